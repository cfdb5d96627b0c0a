//! The handler of the public page.

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Html;
use naqbu_wire::{Board, Venue, routes};

use super::{ApiError, App};
use crate::page::{self, PageQuery};

/// The public page
#[utoipa::path(get, path = routes::PAGE, operation_id = "showPage", params(PageQuery), responses(
    (status = 200, description = "One board.", body = String, content_type = "text/html"),
    (status = 400, body = String, content_type = "text/html"),
    (status = 404, body = String, content_type = "text/html"),
    (status = 429),
    (status = 503, body = String, content_type = "text/html"),
))]
pub(super) async fn show(
    State(app): State<Arc<App>>,
    query: Result<Query<PageQuery>, QueryRejection>,
) -> (StatusCode, Html<String>) {
    match board(&app, query.ok().map(|query| query.0)).await {
        Ok(html) => (StatusCode::OK, Html(html)),
        Err(error) => (error.status, Html(page::error(&error.problem.message))),
    }
}

async fn board(app: &App, query: Option<PageQuery>) -> Result<String, ApiError> {
    let query = query.ok_or_else(|| ApiError::bad_request("that link names no board"))?;
    let venue = (!query.venue.is_empty()).then(|| query.venue.parse::<Venue>());
    let scope = app.scope(venue.transpose().map_err(|_| ApiError::no_such_venue())?);
    let board = Board { period: query.period, ..Board::of(query.board) };
    let pages = app.store.boards(&scope, &[(board, query.self_made)], page::ROWS).await?;
    let top = pages.and_then(|mut pages| pages.pop()).ok_or_else(ApiError::no_such_venue)?;
    Ok(page::board(&query, &app.store.venues().await?, &top))
}
