//! The handlers by which a cabinet gets its token and gives it up. Their attributes and doc
//! comments go into the OpenAPI description.

use std::sync::Arc;
use std::time::Instant;

use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::{Extension, Json};
use naqbu_wire::{CabinetInfo, Pairing, PairingPoll, PairingRequest, PairingStatus, routes};

use super::App;
use super::error::JsonReply;
use super::limits::Client;
use super::requests::{Sender, bearer, in_time, read_json};

/// Ask to join, and get a code to show
#[utoipa::path(
    post, path = routes::PAIRINGS, operation_id = "beginPairing", request_body = PairingRequest,
    responses(
        (status = 200, body = Pairing, description = "Show the code, and poll with the secret."),
        (status = 400), (status = 408), (status = 413), (status = 429), (status = 503),
    ),
)]
pub(super) async fn begin(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    body: Body,
) -> JsonReply<Pairing> {
    app.pairings.spend(client.site(), 1, Instant::now())?;
    let PairingRequest { name } = read_json(&app, body, "a request to join").await?;
    in_time(&app, app.store.begin_pairing(&name, app.now())).await.map(Json)
}

/// Learn whether the code has been approved, and collect the token
#[utoipa::path(
    post, path = routes::PAIRING_POLL, operation_id = "pollPairing", request_body = PairingPoll,
    responses(
        (status = 200, body = PairingStatus, description = "Poll again while it is waiting."),
        (status = 400), (status = 408), (status = 413), (status = 429), (status = 503),
    ),
)]
pub(super) async fn poll(State(app): State<Arc<App>>, body: Body) -> JsonReply<PairingStatus> {
    let PairingPoll { secret } = read_json(&app, body, "a pairing's secret").await?;
    Ok(Json(app.store.pairing_status(&secret, app.now()).await?))
}

/// Leave, and have the token revoked
#[utoipa::path(
    post, path = routes::LEAVE, operation_id = "leave", security(("token" = [])),
    responses(
        (status = 200, body = CabinetInfo, description = "Who has left. Its runs and takings stay."),
        (status = 401), (status = 429), (status = 503),
    ),
)]
pub(super) async fn leave(
    State(app): State<Arc<App>>,
    Sender(cabinet): Sender,
    headers: HeaderMap,
) -> JsonReply<CabinetInfo> {
    if let Some(token) = bearer(&headers) {
        in_time(&app, app.store.give_up_token(&token)).await?;
    }
    Ok(Json(cabinet.info))
}
