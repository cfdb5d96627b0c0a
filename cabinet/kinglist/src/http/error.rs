//! The replies with any status but 200.

use std::time::Duration;

use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use naqbu_wire::{Board, Problem};

use super::limits::TooSoon;
use crate::verify::Busy;
use crate::write_batcher::WriteError;

pub(super) type JsonReply<T> = Result<Json<T>, ApiError>;

pub(super) struct ApiError {
    pub(super) status: StatusCode,
    pub(super) problem: Problem,
    retry_after: Option<Duration>,
}

/// Messages may quote a client's text, which could be as long as its request.
pub(super) fn truncated(message: impl ToString) -> String {
    message.to_string().chars().take(300).collect()
}

impl ApiError {
    pub(super) fn new(status: StatusCode, error: &str, message: impl ToString) -> Self {
        let problem = Problem { error: error.to_owned(), message: truncated(message) };
        Self { status, problem, retry_after: None }
    }

    pub(super) fn bad_request(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad_request", message)
    }

    pub(super) fn forbidden(message: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", message)
    }

    pub(super) fn slow_database() -> Self {
        Self::unavailable("the database is down, locked or too slow; try again shortly")
    }

    pub(super) fn not_found(message: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", message)
    }

    pub(super) fn no_such_venue() -> Self {
        Self::not_found("there is no such venue")
    }

    pub(super) fn too_large(message: String) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
    }

    pub(super) fn busy() -> Self {
        Self::unavailable("the server is too busy; try again shortly")
    }

    pub(super) fn unavailable(message: &str) -> Self {
        let error = Self::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", message);
        Self { retry_after: Some(Duration::from_secs(5)), ..error }
    }

    /// The cause is for the operator, not for the public.
    fn database(cause: &sqlx::Error) -> Self {
        eprintln!("the database failed: {cause}");
        if matches!(cause, sqlx::Error::PoolTimedOut) {
            return Self::slow_database();
        }
        Self::unavailable("the server cannot use its database; try again shortly")
    }
}

impl From<sqlx::Error> for ApiError {
    fn from(cause: sqlx::Error) -> Self {
        Self::database(&cause)
    }
}

impl From<WriteError> for ApiError {
    fn from(cause: WriteError) -> Self {
        match cause {
            WriteError::Busy => Self::busy(),
            WriteError::Database(cause) => Self::database(&cause),
        }
    }
}

impl From<Busy> for ApiError {
    fn from(_: Busy) -> Self {
        Self::busy()
    }
}

impl From<TooSoon> for ApiError {
    fn from(TooSoon(wait): TooSoon) -> Self {
        let message = "too many requests; wait as long as Retry-After says";
        let error = Self::new(StatusCode::TOO_MANY_REQUESTS, "too_many_requests", message);
        Self { retry_after: Some(wait), ..error }
    }
}

impl From<QueryRejection> for ApiError {
    fn from(rejection: QueryRejection) -> Self {
        Self::bad_request(rejection.body_text())
    }
}

impl From<PathRejection> for ApiError {
    fn from(_: PathRejection) -> Self {
        let names = Board::ALL.map(|board| serde_json::to_value(board.measure).unwrap_or_default());
        let names = Vec::from_iter(names.iter().filter_map(|name| name.as_str()));
        Self::not_found(&format!("the boards are {} and flood", names.join(", ")))
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(&self.problem)).into_response();
        // Outside the API it is made into a page.
        response.extensions_mut().insert(self.problem);
        let headers = response.headers_mut();
        if let Some(wait) = self.retry_after {
            headers.insert(header::RETRY_AFTER, (wait.as_secs_f64().ceil() as u64).into());
        }
        if self.status == StatusCode::UNAUTHORIZED {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
