//! `/`

use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::response::Html;
use naqbu_wire::{HiddenName, Period, routes};

use crate::http::App;
use crate::http::error::ApiError;
use crate::http::limits::Client;
use crate::page::{BoardScreen, OtherResults, Rows, Site, View};
use crate::store::{KnownVenue, ListCopy, ListId, ListLength, ListedRun, Month, Ranking, Reader};

/// With no more runs than this, a search takes in the whole of a cut list without being asked.
const FEW_RUNS: i64 = 50_000;
/// Working out a whole list counts as one read for each so many stored runs.
const RUNS_TO_A_READ: i64 = 5000;

/// The venue that an address names, whose spelling there is put right. None is the world.
pub(super) async fn venue(
    reader: &mut Reader,
    typed: &mut String,
) -> Result<Option<KnownVenue>, ApiError> {
    if typed.is_empty() {
        return Ok(None);
    }
    let name = typed.trim().parse().map_err(|_| ApiError::no_such_venue())?;
    let venue = reader.linked_venue(&name).await?.ok_or_else(ApiError::no_such_venue)?;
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
    (status = 400), (status = 404), (status = 429), (status = 503),
))]
pub(in crate::http) async fn show(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    site: Site,
    query: Result<Query<View>, QueryRejection>,
) -> Result<Html<String>, ApiError> {
    let Query(mut view) = query.map_err(|_| ApiError::bad_request("that link names no board"))?;
    view.name = view.name.trim().to_owned();
    if view.name.chars().count() > View::LONGEST_NAME {
        return Err(ApiError::bad_request("no name is that long"));
    }
    let now = app.now();
    let mut reader = app.store.reader().await?;
    let venue = venue(&mut reader, &mut view.venue).await?;
    let mut event = None;
    if let Ranking::Event(id) = view.ranking() {
        let found = reader.event(id, now).await?;
        event = Some(found.ok_or_else(|| ApiError::not_found("there is no such event"))?);
    }
    let list_of = |view: &View| {
        let venue = venue.as_ref().filter(|_| !view.venue.is_empty()).map(|venue| venue.id);
        view.ranking().list(view.self_made, month(&app, view.period), venue)
    };
    let list = list_of(&view);
    let (mut length, mut copy) = (reader.list_length(list).await?, None);
    if let Some(stored_runs) = needs_whole_list(&mut reader, &view, length).await? {
        drop(reader);
        let whole = whole_list(&app, client, list, stored_runs).await?;
        length = ListLength { players: whole.players(), is_whole: true };
        // The link to the last page was made before the length was known.
        view.page = view.page.map(|page| page.min(length.players.div_ceil(View::ROWS).max(1)));
        (reader, copy) = (app.store.reader().await?, Some(whole));
    }
    let mut screen = BoardScreen {
        rows: if view.name.is_empty() {
            page(&mut reader, list, copy.as_deref(), &view).await?
        } else {
            let mut runs =
                matches(&mut reader, list, copy.as_deref(), &view, View::RESULTS + 1).await?;
            let has_more = runs.len() > View::RESULTS as usize;
            runs.truncate(View::RESULTS as usize);
            Rows::Found { runs, has_more }
        },
        length,
        venues: reader.venue_menu().await?,
        event,
        events: reader.events(venue.as_ref(), now).await?,
        other_results: Vec::new(),
        now,
        view,
    };
    for view in screen.other_searches() {
        let runs = matches(&mut reader, list_of(&view), None, &view, OtherResults::ROWS).await?;
        screen.other_results.extend((!runs.is_empty()).then_some(OtherResults { view, runs }));
    }
    drop(reader);
    Ok(Html(screen.render(&site)))
}

/// How many runs are stored, if the view goes past the top that a cut list keeps.
async fn needs_whole_list(
    reader: &mut Reader,
    view: &View,
    length: ListLength,
) -> Result<Option<i64>, ApiError> {
    let is_search = !view.name.is_empty();
    if length.is_whole || !is_search && view.page.unwrap_or(1) <= length.players / View::ROWS {
        return Ok(None);
    }
    let stored_runs = reader.count_runs().await?;
    Ok((!is_search || view.whole || stored_runs <= FEW_RUNS).then_some(stored_runs))
}

async fn whole_list(
    app: &App,
    client: Client,
    list: ListId,
    stored_runs: i64,
) -> Result<Arc<ListCopy>, ApiError> {
    if let Some(copy) = app.whole_lists.recent(list, app.now()) {
        return Ok(copy);
    }
    // At most half a minute's allowance, so that it is never out of reach.
    let reads = (stored_runs / RUNS_TO_A_READ).min(30 * i64::from(app.options.read_rate));
    app.reads.spend(client, reads as u32, Instant::now())?;
    app.whole_lists.work_out(&app.store, list, stored_runs, app.now()).await
}

async fn page(
    reader: &mut Reader,
    list: ListId,
    copy: Option<&ListCopy>,
    view: &View,
) -> Result<Rows, ApiError> {
    let missing = || ApiError::not_found("this board has no such page");
    let end = view.page.unwrap_or(1).checked_mul(View::ROWS);
    let skipped = end.and_then(|end| end.checked_sub(View::ROWS)).ok_or_else(missing)?;
    let runs = match copy {
        Some(copy) => reader.page_of_copy(copy, skipped, View::ROWS).await?,
        None => reader.list_page(list, skipped, View::ROWS).await?,
    };
    if runs.is_empty() && skipped > 0 { Err(missing()) } else { Ok(Rows::Page(runs)) }
}

async fn matches(
    reader: &mut Reader,
    list: ListId,
    copy: Option<&ListCopy>,
    view: &View,
    rows: u32,
) -> Result<Vec<ListedRun>, ApiError> {
    // A numeral may follow, and text that is no name finds nobody.
    let Ok(start) = view.name.split(' ').next().unwrap_or_default().parse::<HiddenName>() else {
        return Ok(Vec::new());
    };
    Ok(match copy {
        Some(copy) => reader.search_copy(copy, &start, view.after, rows).await?,
        None => reader.search(list, &start, view.after, rows).await?,
    })
}
