//! `/tv`

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::response::Html;
use naqbu_wire::EventState;

use super::board::{month, venue};
use crate::http::App;
use crate::http::error::ApiError;
use crate::page::{BoardTab, Site, Slide, TvQuery, TvScreen};
use crate::store::Ranking;

pub(super) const PATH: &str = "/tv";
const MOST_EVENTS: usize = 6;

/// The page for a venue's screen
#[utoipa::path(get, path = PATH, operation_id = "showTv", params(TvQuery), responses(
    (status = 200, description = "The events and boards in turn. Any page may frame it.",
        body = String, content_type = "text/html"),
    (status = 400), (status = 404), (status = 429), (status = 503),
))]
pub(in crate::http) async fn show(
    State(app): State<Arc<App>>,
    site: Site,
    query: Result<Query<TvQuery>, QueryRejection>,
) -> Result<Html<String>, ApiError> {
    let Query(mut query) = query?;
    if !(1..=TvQuery::MOST_SECONDS).contains(&query.seconds()) {
        return Err(ApiError::bad_request(format!(
            "seconds run from 1 to {}",
            TvQuery::MOST_SECONDS
        )));
    }
    let now = app.now();
    let mut reader = app.store.reader().await?;
    let venue = venue(&mut reader, &mut query.venue).await?;
    let events = reader.events(venue.as_ref(), now).await?.into_iter().take(MOST_EVENTS);
    let mut boards = Vec::from_iter(events.map(|event| (Ranking::Event(event.id), Some(event))));
    boards.extend(BoardTab::all().map(|board| (board.ranking(), None)));

    let mut slides = Vec::new();
    for (ranking, event) in boards {
        let list = ranking.list(false, month(&app, query.period), venue.as_ref().map(|it| it.id));
        let runs = reader.list_page(list, 0, Slide::ROWS).await?;
        // Today's Flood is always running, so there is always a slide.
        let state = event.as_ref().map(|event| event.state);
        if !runs.is_empty() || matches!(state, Some(EventState::Running | EventState::Coming)) {
            slides.push(Slide { ranking, event, runs });
        }
    }
    Ok(Html(TvScreen { query, slides, now }.render(&site)))
}
