//! The handlers under `/v1/`. Their attributes and doc comments go into the OpenAPI description.

use std::sync::Arc;
use std::time::Instant;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::{Extension, Json};
use naqbu_wire::{
    Ack, Acks, Batch, Board, BoardPage, CabinetInfo, Hiding, HidingAck, MAX_BATCH,
    MAX_REQUEST_BYTES, Measure, OVERVIEW_ROWS, Outcome, Overview, Period, Revision, Run, RunId,
    Venue, routes, schemas,
};
use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::IntoParams;

use super::App;
use super::error::{ApiError, truncated};
use super::limits::Client;
use crate::store::{Cabinet, MAX_ROWS, Post, Token, card_of};

type JsonReply<T> = Result<Json<T>, ApiError>;

/// This many runs cost a cabinet as much as one request.
const RUNS_TO_A_REQUEST: usize = 10;
/// Hiding holds up every other writer, so it costs as much as this many requests.
const HIDING_COST: u32 = 20;

fn bearer(headers: &HeaderMap) -> Option<Token> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| Token(token.trim().to_owned()))
}

/// Finds the token's cabinet and charges it for the request. Bad tokens count against the address,
/// but never so as to shut out a good one behind the same router.
async fn authenticate(app: &App, client: Client, headers: &HeaderMap) -> Result<Cabinet, ApiError> {
    let message = match bearer(headers) {
        Some(token) => match app.store.cabinet_with_token(&token).await? {
            Some(cabinet) if cabinet.revoked => "this token has been revoked",
            Some(cabinet) => {
                app.posts.spend(cabinet.id, 1, Instant::now())?;
                return Ok(cabinet);
            }
            None => "this server does not know that token",
        },
        None => "this needs a cabinet's token, as `Authorization: Bearer TOKEN`",
    };
    app.bad_tokens.spend(client, 1, Instant::now())?;
    Err(ApiError::new(StatusCode::UNAUTHORIZED, "bad_token", message))
}

/// Check a token
#[utoipa::path(
    get, path = routes::CABINET, operation_id = "checkToken", security(("token" = [])),
    responses(
        (status = 200, body = CabinetInfo, description = "Whom it belongs to."),
        (status = 401), (status = 429), (status = 503),
    ),
)]
pub(super) async fn cabinet(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
) -> JsonReply<CabinetInfo> {
    Ok(Json(authenticate(&app, client, &headers).await?.info))
}

async fn read_body(app: &App, body: Body) -> Result<Bytes, ApiError> {
    let too_large = || ApiError::too_large(format!("a body is at most {MAX_REQUEST_BYTES} bytes"));
    if body.size_hint().lower() > MAX_REQUEST_BYTES as u64 {
        return Err(too_large());
    }
    let reading = axum::body::to_bytes(body, MAX_REQUEST_BYTES);
    let Ok(read) = tokio::time::timeout(app.options.client_timeout(), reading).await else {
        let message = "the body took too long to arrive";
        return Err(ApiError::new(StatusCode::REQUEST_TIMEOUT, "too_slow", message));
    };
    read.map_err(|error| match error.into_inner() {
        cause if cause.is::<http_body_util::LengthLimitError>() => too_large(),
        _ => ApiError::bad_request("the body was cut short"),
    })
}

/// Enough of a run to acknowledge it, however bad the rest is.
#[derive(Deserialize)]
struct RunLabel {
    run: RunId,
    revision: Revision,
}

/// Post finished runs
#[utoipa::path(
    post, path = routes::RUNS, operation_id = "postRuns", security(("token" = [])),
    request_body = Batch,
    responses(
        (status = 200, body = Acks, description = "One acknowledgement for each run, in order, \
            sent once they are on disk. A bad run is rejected alone."),
        (status = 400), (status = 401), (status = 408), (status = 413),
        (status = 429), (status = 503),
    ),
)]
pub(super) async fn post_runs(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
    body: Body,
) -> JsonReply<Acks> {
    let cabinet = authenticate(&app, client, &headers).await?;
    let body = read_body(&app, body).await?;
    let malformed = |why| ApiError::bad_request(format!("the body is not a batch of runs: {why}"));
    let Batch::<&RawValue> { runs } = serde_json::from_slice(&body).map_err(malformed)?;
    if runs.len() > MAX_BATCH {
        return Err(ApiError::too_large(format!("a batch is at most {MAX_BATCH} runs")));
    }
    app.posts.spend(cabinet.id, (runs.len() / RUNS_TO_A_REQUEST) as u32, Instant::now())?;

    let (mut posts, mut faults) = (Vec::new(), Vec::new());
    for (index, json) in runs.into_iter().enumerate() {
        let label: RunLabel = serde_path_to_error::deserialize(json)
            .map_err(|error| ApiError::bad_request(format!("runs[{index}]: {error}")))?;
        let run = serde_path_to_error::deserialize::<_, Run>(json).map_err(truncated);
        let fault = run.map(|run| posts.push(Post::new(&cabinet, run))).err();
        faults.push((label, fault));
    }
    let mut outcomes = app.batcher.save_posts(posts).await?.into_iter();
    let ack = |(RunLabel { run, revision }, fault): (RunLabel, Option<String>)| {
        let outcome =
            fault.map(|reason| Outcome::Rejected { reason }).or_else(|| outcomes.next())?;
        app.metrics.count_run(&outcome);
        let card = (!matches!(outcome, Outcome::Rejected { .. })).then(|| card_of(run));
        Some(Ack { run, revision, card, outcome })
    };
    Ok(Json(Acks { acks: faults.into_iter().filter_map(ack).collect() }))
}

/// Withdraw a cabinet's own runs, or hide names among them
#[utoipa::path(
    post, path = routes::HIDING, operation_id = "hideOwn", security(("token" = [])),
    request_body = Hiding,
    responses(
        (status = 200, body = HidingAck, description = "The changes are on disk."),
        (status = 400), (status = 401), (status = 408), (status = 413),
        (status = 429), (status = 503),
    ),
)]
pub(super) async fn hide_own(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
    body: Body,
) -> JsonReply<HidingAck> {
    let cabinet = authenticate(&app, client, &headers).await?;
    let hiding: Hiding = serde_json::from_slice(&read_body(&app, body).await?)
        .map_err(|why| ApiError::bad_request(format!("the body is not what to hide: {why}")))?;
    if hiding.longest_list() > MAX_BATCH {
        return Err(ApiError::too_large(format!("a list is at most {MAX_BATCH} runs or names")));
    }
    app.posts.spend(cabinet.id, HIDING_COST, Instant::now())?;
    Ok(Json(app.store.hide_own(&cabinet, &hiding).await?))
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
        && app.store.cabinet_with_token(&token).await?.is_some_and(|cabinet| !cabinet.revoked)
    {
        hidden_names = app.store.hidden_names().await?;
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
    let Ok(rows @ 1..=MAX_ROWS) = u8::try_from(limit.unwrap_or(OVERVIEW_ROWS as u64)) else {
        return Err(ApiError::bad_request(format!("limit runs from 1 to {MAX_ROWS}")));
    };
    let pages = app.store.boards(&app.scope(venue), &[(board, self_made)], rows).await?;
    pages.and_then(|mut pages| pages.pop()).map(Json).ok_or_else(ApiError::no_such_venue)
}
