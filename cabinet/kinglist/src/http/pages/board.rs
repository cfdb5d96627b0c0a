//! `/`

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::response::Html;
use naqbu_wire::{Period, routes};

use crate::http::App;
use crate::http::error::ApiError;
use crate::page::{BoardScreen, Lead, Rows, Site, View};
use crate::store::{KnownVenue, List, ListedRun, Month, Ranking};

/// The venue that an address names, whose spelling there is put right. None is the world.
pub(super) async fn venue(app: &App, typed: &mut String) -> Result<Option<KnownVenue>, ApiError> {
    if typed.is_empty() {
        return Ok(None);
    }
    let name = typed.trim().parse().map_err(|_| ApiError::no_such_venue())?;
    let venue = app.store.linked_venue(&name).await?.ok_or_else(ApiError::no_such_venue)?;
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
    let list_of = |view: &View| {
        let venue = venue.as_ref().filter(|_| !view.venue.is_empty());
        List::of(view.ranking(), view.self_made, month(&app, view.period), venue)
    };
    let list = list_of(&view);
    let mut screen = BoardScreen {
        rows: if view.name.is_empty() {
            page(&app, list, &view).await?
        } else {
            search(&app, list, &view).await?
        },
        length: app.store.list_length(list).await?,
        venues: app.store.venue_menu().await?,
        event,
        events: app.store.events(venue.as_ref().map(|it| &it.name), now).await?.unwrap_or_default(),
        leads: Vec::new(),
        now,
        view,
    };
    for view in screen.other_searches() {
        let runs = matches(&app, list_of(&view), &view, Lead::ROWS).await?;
        screen.leads.extend((!runs.is_empty()).then_some(Lead { view, runs }));
    }
    Ok(Html(screen.render(&site)))
}

async fn page(app: &App, list: List, view: &View) -> Result<Rows, ApiError> {
    let missing = || ApiError::not_found("this board has no such page");
    let end = view.page.unwrap_or(1).checked_mul(View::ROWS);
    let skipped = end.and_then(|end| end.checked_sub(View::ROWS)).ok_or_else(missing)?;
    let runs = app.store.list_page(list, skipped, View::ROWS).await?;
    if runs.is_empty() && skipped > 0 { Err(missing()) } else { Ok(Rows::Page(runs)) }
}

async fn matches(
    app: &App,
    list: List,
    view: &View,
    rows: u32,
) -> Result<Vec<ListedRun>, ApiError> {
    // A numeral may follow, and text that is no name finds nobody.
    match view.name.split(' ').next().unwrap_or_default().parse() {
        Ok(start) => Ok(app.store.search(list, &start, view.after, rows).await?),
        Err(_) => Ok(Vec::new()),
    }
}

async fn search(app: &App, list: List, view: &View) -> Result<Rows, ApiError> {
    let mut runs = matches(app, list, view, View::RESULTS + 1).await?;
    let has_more = runs.len() > View::RESULTS as usize;
    runs.truncate(View::RESULTS as usize);
    Ok(Rows::Found { runs, has_more })
}
