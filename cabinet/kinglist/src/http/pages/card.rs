//! `/r/{card}`, and its replay.

use std::sync::Arc;

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::{Html, IntoResponse};
use naqbu_wire::{CardId, Event, Measure, UnixTime, routes, schemas};
use serde::Deserialize;

use crate::http::App;
use crate::http::error::ApiError;
use crate::page::{CardScreen, Site, is_replay_withheld};
use crate::store::Eligibility;

pub(super) const REPLAY: &str = "/r/{card}/replay";

#[derive(Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::http) struct CardQuery {
    /// For a Descent, the board whose neighbours are shown; where it stands highest if absent.
    #[param(value_type = Option<schemas::Board>)]
    board: Option<Measure>,
}

/// A hidden run is not told from one that never was.
fn no_such_run() -> ApiError {
    ApiError::not_found("no run is shown at this address")
}

async fn event_of(
    app: &App,
    eligibility: Option<Eligibility>,
    now: UnixTime,
) -> Result<Option<Event>, ApiError> {
    let Some(Eligibility::Event(event)) = eligibility else { return Ok(None) };
    Ok(app.store.reader().await?.event(event, now).await?)
}

/// A run's own page
#[utoipa::path(
    get, path = routes::CARD, operation_id = "showCard", params(("card" = CardId, Path), CardQuery),
    responses(
        (status = 200, description = "Its ranks and neighbours.", body = String, content_type = "text/html"),
        (status = 400), (status = 404), (status = 429), (status = 503),
    ),
)]
pub(in crate::http) async fn show(
    State(app): State<Arc<App>>,
    site: Site,
    card: Result<Path<CardId>, PathRejection>,
    query: Result<Query<CardQuery>, QueryRejection>,
) -> Result<Html<String>, ApiError> {
    let Path(card) = card.map_err(|_| no_such_run())?;
    let Query(query) = query.map_err(|_| ApiError::bad_request("that link names no board"))?;
    let mut card = app.store.run_card(card, query.board).await?.ok_or_else(no_such_run)?;
    let now = app.now();
    let event = event_of(&app, card.eligibility, now).await?;
    if event.is_none() && matches!(card.eligibility, Some(Eligibility::Event(_))) {
        // Its tournament has been removed.
        card.focus = None;
    }
    Ok(Html(CardScreen { card, event, now }.render(&site)))
}

/// A Flood game's replay
#[utoipa::path(
    get, path = REPLAY, operation_id = "downloadReplay", params(("card" = CardId, Path)),
    responses(
        (status = 200, description = "The file that `naqbu-sim replay` reads. A tournament's is \
            kept back until it ends.", content_type = "application/octet-stream"),
        (status = 404), (status = 429), (status = 503),
    ),
)]
pub(in crate::http) async fn replay(
    State(app): State<Arc<App>>,
    card: Result<Path<CardId>, PathRejection>,
) -> Result<impl IntoResponse, ApiError> {
    let Path(card) = card.map_err(|_| no_such_run())?;
    let found = app.store.replay(card).await?;
    let (eligibility, bytes) =
        found.ok_or_else(|| ApiError::not_found("there is no such replay"))?;
    let event = event_of(&app, Some(eligibility), app.now()).await?;
    if matches!(eligibility, Eligibility::TournamentLost(_))
        || event.as_ref().is_some_and(is_replay_withheld)
    {
        return Err(ApiError::not_found("this replay is kept back until its tournament ends"));
    }
    let file = format!("attachment; filename=\"{card}.replay\"");
    Ok(([(header::CONTENT_DISPOSITION, file)], bytes))
}
