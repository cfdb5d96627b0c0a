//! `/`

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::response::Html;
use naqbu_wire::{Period, routes};

use crate::http::App;
use crate::http::error::ApiError;
use crate::page::{BoardScreen, Rows, Site, View};
use crate::store::{KnownVenue, List, Month, Ranking};

/// The venue that an address names, whose spelling there is put right. None is the world.
pub(super) async fn venue(app: &App, typed: &mut String) -> Result<Option<KnownVenue>, ApiError> {
    if typed.is_empty() {
        return Ok(None);
    }
    let name = typed.trim().parse().map_err(|_| ApiError::no_such_venue())?;
    let venue = app.store.venue(&name).await?.ok_or_else(ApiError::no_such_venue)?;
    *typed = venue.name.to_string();
    Ok(Some(venue))
}

/// The month that a board of this period is of.
pub(super) fn month(app: &App, period: Period) -> Option<Month> {
    (period == Period::Month).then(|| Month::of((app.clock)()))
}

/// The public page
#[utoipa::path(get, path = routes::PAGE, operation_id = "showPage", params(View), responses(
    (status = 200, description = "One board.", body = String, content_type = "text/html"),
    (status = 400, body = String, content_type = "text/html"),
    (status = 404, body = String, content_type = "text/html"),
    (status = 429, body = String, content_type = "text/html"),
    (status = 503, body = String, content_type = "text/html"),
))]
pub(in crate::http) async fn show(
    State(app): State<Arc<App>>,
    site: Site,
    query: Result<Query<View>, QueryRejection>,
) -> Result<Html<String>, ApiError> {
    let Query(mut view) = query.map_err(|_| ApiError::bad_request("that link names no board"))?;
    view.name = view.name.trim().to_owned();
    if view.name.chars().count() > View::LONGEST_NAME {
        return Err(ApiError::bad_request("no name is that long"));
    }
    let now = app.now();
    let venue = venue(&app, &mut view.venue).await?;
    let mut event = None;
    if let Ranking::Event(id) = view.ranking() {
        let found = app.store.event(id, now).await?;
        event = Some(found.ok_or_else(|| ApiError::not_found("there is no such event"))?);
    }
    let list = List::of(view.ranking(), view.self_made, month(&app, view.period), venue.as_ref());
    let screen = BoardScreen {
        rows: if view.name.is_empty() {
            page(&app, list, &view).await?
        } else {
            search(&app, list, &view).await?
        },
        length: app.store.list_length(list).await?,
        venues: app.store.venues().await?,
        event,
        events: app.store.events(venue.as_ref().map(|it| &it.name), now).await?.unwrap_or_default(),
        now,
        view,
    };
    Ok(Html(screen.render(&site)))
}

async fn page(app: &App, list: List, view: &View) -> Result<Rows, ApiError> {
    let missing = || ApiError::not_found("this board has no such page");
    let end = view.page.unwrap_or(1).checked_mul(View::ROWS);
    let skipped = end.and_then(|end| end.checked_sub(View::ROWS)).ok_or_else(missing)?;
    let runs = app.store.list_page(list, skipped, View::ROWS).await?;
    if runs.is_empty() && skipped > 0 { Err(missing()) } else { Ok(Rows::Page(runs)) }
}

async fn search(app: &App, list: List, view: &View) -> Result<Rows, ApiError> {
    // A numeral may follow, and text that is no name finds nobody.
    let mut runs = match view.name.split(' ').next().unwrap_or_default().parse() {
        Ok(start) => app.store.search(list, &start, view.after, View::RESULTS + 1).await?,
        Err(_) => Vec::new(),
    };
    let has_more = runs.len() > View::RESULTS as usize;
    runs.truncate(View::RESULTS as usize);
    Ok(Rows::Found { runs, has_more })
}
