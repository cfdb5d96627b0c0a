//! The handlers of the Descent's boards. Their attributes and doc comments go into the OpenAPI description.

use std::sync::Arc;

use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use naqbu_wire::{
    Board, BoardPage, Measure, OVERVIEW_ROWS, Overview, Period, Venue, routes, schemas,
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::App;
use super::error::{ApiError, JsonReply};
use super::requests::bearer;
use crate::store::MAX_ROWS;

pub(super) fn rows_asked_for(limit: Option<u64>) -> Result<u8, ApiError> {
    match u8::try_from(limit.unwrap_or(OVERVIEW_ROWS as u64)) {
        Ok(rows @ 1..=MAX_ROWS) => Ok(rows),
        _ => Err(ApiError::bad_request(format!("limit runs from 1 to {MAX_ROWS}"))),
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct OverviewQuery {
    /// One venue; the world if absent.
    venue: Option<Venue>,
    /// All time if absent.
    #[serde(default)]
    #[param(value_type = Option<schemas::Period>)]
    period: Period,
}

/// All that a cabinet shows
#[utoipa::path(
    get, path = routes::OVERVIEW, operation_id = "readOverview", params(OverviewQuery),
    responses(
        (status = 200, body = Overview,
            description = "The top ten of each board, with and without heirs. With a cabinet's \
                live token, the hidden names too."),
        (status = 400), (status = 404), (status = 429), (status = 503),
    ),
)]
pub(super) async fn overview(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    query: Result<Query<OverviewQuery>, QueryRejection>,
) -> JsonReply<Overview> {
    let OverviewQuery { venue, period } = query?.0;
    let boards = Board::ALL.map(|board| Board { period, ..board });
    let lists = boards.map(|board| [(board, false), (board, true)]).concat();
    let boards = app.store.boards(&app.scope(venue), &lists, OVERVIEW_ROWS as u8).await?;
    let boards = boards.ok_or_else(ApiError::no_such_venue)?;
    let mut hidden_names = Vec::new();
    if let Some(token) = bearer(&headers)
        && let Some(cabinet) = app.store.cabinet_with_token(&token).await?
        && !cabinet.revoked
    {
        hidden_names = app.store.names_hidden_from(&cabinet).await?;
    }
    Ok(Json(Overview { boards, hidden_names }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct BoardQuery {
    /// One venue; the world if absent.
    venue: Option<Venue>,
    /// All time if absent.
    #[serde(default)]
    #[param(value_type = Option<schemas::Period>)]
    period: Period,
    /// Leaves out runs that began with an inheritance.
    #[serde(default)]
    self_made: bool,
    /// Rows.
    #[param(minimum = 1, maximum = 100, default = 10)]
    limit: Option<u64>,
}

/// One board
#[utoipa::path(
    get, path = routes::BOARD, operation_id = "readBoard",
    params(("board" = schemas::Board, Path), BoardQuery),
    responses(
        (status = 200, body = BoardPage,
            description = "Each player's best run, best first. Ties go to the run that arrived first."),
        (status = 400), (status = 404), (status = 429), (status = 503),
    ),
)]
pub(super) async fn board(
    State(app): State<Arc<App>>,
    measure: Result<Path<Measure>, PathRejection>,
    query: Result<Query<BoardQuery>, QueryRejection>,
) -> JsonReply<BoardPage> {
    let (measure, BoardQuery { venue, period, self_made, limit }) = (measure?.0, query?.0);
    let board = Board { period, ..Board::of(measure) };
    let rows = rows_asked_for(limit)?;
    let pages = app.store.boards(&app.scope(venue), &[(board, self_made)], rows).await?;
    pages.and_then(|mut pages| pages.pop()).map(Json).ok_or_else(ApiError::no_such_venue)
}
