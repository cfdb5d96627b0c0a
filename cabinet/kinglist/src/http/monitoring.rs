//! The handlers that monitors call.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;

use super::error::ApiError;
use super::fleet::Access;
use super::limits::Client;
use super::requests::bearer;
use super::{App, fleet_metrics};

/// This copy's metrics, and the fleet's
#[utoipa::path(get, path = "/metrics", operation_id = "readMetrics", responses(
    (status = 200, body = String, description = "Prometheus's text format. Takings are included \
        only for an operator's key, and a venue's key narrows the fleet to that venue."),
    (status = 401), (status = 429), (status = 503),
))]
pub(super) async fn metrics(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, ApiError> {
    let runs = app.store.count_runs().await.ok();
    let is_writable = runs.is_some() && app.write_check.passes(&app.store).await;
    let (mut operator, mut fleet) = (None, None);
    // With the database down, no key can be checked, and that it is down must still be told.
    if runs.is_some() {
        if bearer(&headers).is_some() {
            operator = Some(Access::of(&app, client, &headers).await?.operator);
        }
        let venue = operator.as_ref().and_then(|operator| operator.venue.as_ref());
        fleet = app.store.whole_fleet(venue, app.now()).await.ok();
    }
    let encoding = tokio::task::spawn_blocking(move || {
        app.metrics.encode(runs, is_writable, |all| {
            let Some((cabinets, venues)) = &fleet else { return };
            fleet_metrics::register_health(all, cabinets);
            if operator.is_some() {
                fleet_metrics::register_takings(all, cabinets, venues);
            }
        })
    });
    let text = encoding.await.map_err(|_| ApiError::busy())?;
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}

/// Whether this copy can read and write its database
#[utoipa::path(get, path = "/healthz", operation_id = "checkHealth", responses(
    (status = 200, body = String, description = "It can."), (status = 503),
))]
pub(super) async fn health(State(app): State<Arc<App>>) -> Result<&'static str, ApiError> {
    if !app.write_check.passes(&app.store).await {
        return Err(ApiError::unavailable("the database is down, full or locked"));
    }
    app.store.count_runs().await?;
    Ok("ok\n")
}
