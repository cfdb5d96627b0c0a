//! The handlers that take a cabinet's token. Their attributes and doc comments go into the OpenAPI
//! description.

use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use naqbu_wire::{
    Ack, Acks, Batch, CabinetStatus, FloodRun, Hiding, HidingAck, MAX_BATCH, MAX_FLOOD_BATCH,
    MAX_LISTED_RUNS, Outcome, Report, ReportAck, Run, RunLabel, RunList, routes, schemas,
};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::App;
use super::error::{ApiError, JsonReply, truncated};
use super::requests::{Sender, in_time, read_body, read_json};
use crate::store::{ArrivedReport, Cabinet, Post, card_of};

/// This many runs of the Descent, or days of takings, cost a cabinet as much as one request.
const RUNS_TO_A_REQUEST: usize = 10;
/// Likewise for the runs that it asks about.
const LABELS_TO_A_REQUEST: usize = 100;
/// Hiding holds up every other writer, so it costs as much as this many requests.
const HIDING_COST: u32 = 20;

/// Check a token, and learn of events
#[utoipa::path(
    get, path = routes::CABINET, operation_id = "checkToken", security(("token" = [])),
    responses(
        (status = 200, body = CabinetStatus,
            description = "Whom it belongs to, its receipt, and its events with their seeds."),
        (status = 401), (status = 429), (status = 503),
    ),
)]
pub(super) async fn status(
    State(app): State<Arc<App>>,
    Sender(cabinet): Sender,
) -> JsonReply<CabinetStatus> {
    Ok(Json(app.store.cabinet_status(cabinet, app.now()).await?))
}

/// Each run of a batch, or why it is rejected, with enough of it to acknowledge it.
type Labelled<T> = Vec<(RunLabel, Result<T, String>)>;

async fn read_batch<T: DeserializeOwned>(
    app: &App,
    body: Body,
    most: usize,
) -> Result<Labelled<T>, ApiError> {
    let body = read_body(app, body).await?;
    let malformed = |why| ApiError::bad_request(format!("the body is not a batch of runs: {why}"));
    let Batch::<&RawValue> { runs } = serde_json::from_slice(&body).map_err(malformed)?;
    if runs.len() > most {
        return Err(ApiError::too_large(format!("a batch is at most {most} runs")));
    }
    let read = |(index, json): (usize, &RawValue)| {
        let label = serde_path_to_error::deserialize(json)
            .map_err(|error| ApiError::bad_request(format!("runs[{index}]: {error}")))?;
        Ok((label, serde_path_to_error::deserialize(json).map_err(truncated)))
    };
    runs.into_iter().enumerate().map(read).collect()
}

async fn acknowledge(app: &App, cabinet: &Cabinet, batch: Labelled<Post>) -> JsonReply<Acks> {
    let (mut posts, mut faults) = (Vec::new(), Vec::new());
    for (label, post) in batch {
        faults.push((label, post.map(|post| posts.push(post)).err()));
    }
    let saved = app.post_batcher.save(posts).await?;
    let receipts = match saved.first() {
        Some(&(_, receipts)) => receipts,
        None => app.store.unchanged_receipts(cabinet.id).await?,
    };
    let mut outcomes = saved.into_iter().map(|(outcome, _)| outcome);
    let ack = |(RunLabel { run, revision }, fault): (RunLabel, Option<String>)| {
        let outcome =
            fault.map(|reason| Outcome::Rejected { reason }).or_else(|| outcomes.next())?;
        app.metrics.count_run(&outcome);
        let card = (!matches!(outcome, Outcome::Rejected { .. })).then(|| card_of(run));
        Some(Ack { run, revision, card, outcome })
    };
    Ok(Json(Acks { acks: faults.into_iter().filter_map(ack).collect(), receipts }))
}

/// Post finished runs of the Descent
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
    Sender(cabinet): Sender,
    body: Body,
) -> JsonReply<Acks> {
    let batch = read_batch::<Run>(&app, body, MAX_BATCH).await?;
    app.posts.spend(cabinet.id, (batch.len() / RUNS_TO_A_REQUEST) as u32, Instant::now())?;
    let posts =
        batch.into_iter().map(|(label, run)| (label, run.map(|run| Post::new(&cabinet, run))));
    in_time(&app, acknowledge(&app, &cabinet, posts.collect())).await
}

/// Post finished games of the Flood
#[utoipa::path(
    post, path = routes::FLOODS, operation_id = "postFloods", security(("token" = [])),
    request_body = schemas::FloodBatch,
    responses(
        (status = 200, body = Acks, description = "As for runs. A game is rejected if its replay \
            is unsound, gives another result, or is a copy."),
        (status = 400), (status = 401), (status = 408), (status = 413),
        (status = 429), (status = 503),
    ),
)]
pub(super) async fn post_floods(
    State(app): State<Arc<App>>,
    Sender(cabinet): Sender,
    body: Body,
) -> JsonReply<Acks> {
    let batch = read_batch::<FloodRun>(&app, body, MAX_FLOOD_BATCH).await?;
    app.posts.spend(cabinet.id, batch.len() as u32, Instant::now())?;
    let now = app.now();
    let saving = async {
        let mut posts = Vec::new();
        for (label, game) in batch {
            let verdict = match game {
                Ok(game) => app.verifier.verify(game).await?.map_err(truncated),
                Err(why) => Err(why),
            };
            let post = match verdict {
                Ok((game, print)) => Ok(app.store.admit_flood(&cabinet, game, print, now).await?),
                Err(why) => Err(why),
            };
            posts.push((label, post.map(|post| Post::of_flood(&cabinet, post))));
        }
        acknowledge(&app, &cabinet, posts).await
    };
    in_time(&app, saving).await
}

/// Learn what to send again
#[utoipa::path(
    post, path = routes::MISSING, operation_id = "findMissing", security(("token" = [])),
    request_body = RunList,
    responses(
        (status = 200, body = RunList, description = "Those that the server lacks, as after its \
            backup was restored. Ask about every acknowledged run when a receipt is not yours."),
        (status = 400), (status = 401), (status = 408), (status = 413),
        (status = 429), (status = 503),
    ),
)]
pub(super) async fn missing(
    State(app): State<Arc<App>>,
    Sender(cabinet): Sender,
    body: Body,
) -> JsonReply<RunList> {
    let RunList { runs } = read_json(&app, body, "a list of runs").await?;
    if runs.len() > MAX_LISTED_RUNS {
        return Err(ApiError::too_large(format!("a list is at most {MAX_LISTED_RUNS} runs")));
    }
    app.posts.spend(cabinet.id, (runs.len() / LABELS_TO_A_REQUEST) as u32, Instant::now())?;
    Ok(Json(RunList { runs: app.store.missing(runs).await? }))
}

/// Report health and takings
#[utoipa::path(
    post, path = routes::REPORT, operation_id = "report", security(("token" = [])),
    request_body = Report,
    responses(
        (status = 200, body = ReportAck, description = "It is on disk."),
        (status = 400), (status = 401), (status = 408), (status = 413),
        (status = 429), (status = 503),
    ),
)]
pub(super) async fn report(
    State(app): State<Arc<App>>,
    Sender(cabinet): Sender,
    body: Body,
) -> JsonReply<ReportAck> {
    let report: Report = read_json(&app, body, "a report").await?;
    report.check().map_err(ApiError::bad_request)?;
    app.posts.spend(
        cabinet.id,
        (report.takings.len() / RUNS_TO_A_REQUEST) as u32,
        Instant::now(),
    )?;
    let saving = app.report_batcher.save(vec![ArrivedReport::new(&cabinet, report)]);
    Ok(Json(ReportAck { receipts: in_time(&app, saving).await?[0] }))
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
    Sender(cabinet): Sender,
    body: Body,
) -> JsonReply<HidingAck> {
    let hiding: Hiding = read_json(&app, body, "what to hide").await?;
    if hiding.longest_list() > MAX_BATCH {
        return Err(ApiError::too_large(format!("a list is at most {MAX_BATCH} runs or names")));
    }
    app.posts.spend(cabinet.id, HIDING_COST, Instant::now())?;
    // In a task of its own, so that a change which takes long is still finished.
    let store = app.store.clone();
    let saving = tokio::spawn(async move { store.hide_own(&cabinet, &hiding).await });
    in_time(&app, async { saving.await.unwrap_or(Err(sqlx::Error::WorkerCrashed)) }).await.map(Json)
}
