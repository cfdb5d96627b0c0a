//! What every cabinet's request goes through: its token, its body, and its time limits.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use naqbu_wire::MAX_REQUEST_BYTES;
use serde::de::DeserializeOwned;

use super::App;
use super::error::ApiError;
use super::limits::Client;
use crate::store::{Cabinet, Token};

/// With [`SAVE_TIMEOUT`], well under the 15 seconds after which a cabinet gives up.
const TOKEN_TIMEOUT: Duration = Duration::from_secs(3);
const SAVE_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) fn bearer(headers: &HeaderMap) -> Option<Token> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| Token(token.trim().to_owned()))
}

/// Bad tokens count against the address, but never so as to shut out a good one behind the same
/// router.
pub(super) fn refuse_token(app: &App, client: Client, message: &str) -> ApiError {
    match app.bad_tokens.spend(client, 1, Instant::now()) {
        Ok(()) => ApiError::new(StatusCode::UNAUTHORIZED, "bad_token", message),
        Err(too_soon) => too_soon.into(),
    }
}

/// The cabinet whose token came with a request, which has been charged for it.
pub(super) struct Sender(pub(super) Cabinet);

impl FromRequestParts<Arc<App>> for Sender {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, ApiError> {
        let client = *parts.extensions.get().expect("the listener names every request's client");
        authenticate(app, client, &parts.headers).await.map(Self)
    }
}

async fn authenticate(app: &App, client: Client, headers: &HeaderMap) -> Result<Cabinet, ApiError> {
    let Some(token) = bearer(headers) else {
        let message = "this needs a cabinet's token, as `Authorization: Bearer TOKEN`";
        return Err(refuse_token(app, client, message));
    };
    let found = tokio::time::timeout(TOKEN_TIMEOUT, app.store.cabinet_with_token(&token)).await;
    let message = match found.map_err(|_| ApiError::slow_database())?? {
        Some(cabinet) if cabinet.revoked => "this token has been revoked",
        Some(cabinet) => {
            app.posts.spend(cabinet.id, 1, Instant::now())?;
            return Ok(cabinet);
        }
        None => "this server does not know that token",
    };
    Err(refuse_token(app, client, message))
}

pub(super) async fn read_body(app: &App, body: Body) -> Result<Bytes, ApiError> {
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

/// `what` says what the body should be.
pub(super) async fn read_json<T: DeserializeOwned>(
    app: &App,
    body: Body,
    what: &str,
) -> Result<T, ApiError> {
    serde_json::from_slice(&read_body(app, body).await?)
        .map_err(|why| ApiError::bad_request(format!("the body is not {what}: {why}")))
}

/// Gives up on a write while its cabinet is still listening. It may yet be saved, which does no
/// harm: whatever a cabinet sends can be sent again.
pub(super) async fn in_time<T, E: Into<ApiError>>(
    app: &App,
    saving: impl Future<Output = Result<T, E>>,
) -> Result<T, ApiError> {
    let saved = tokio::time::timeout(SAVE_TIMEOUT, saving).await;
    let saved =
        saved.map_or_else(|_| Err(ApiError::slow_database()), |saved| saved.map_err(E::into));
    saved.inspect_err(|_| app.write_check.note_failure())
}
