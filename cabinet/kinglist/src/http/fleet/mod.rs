//! The handlers that take an operator's key.

mod access;
pub(super) mod actions;
pub(super) mod csv;

use std::sync::Arc;

use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::{Extension, Json};
use naqbu_wire::{FleetStatus, PairingCode, Venue, routes};
use serde::Deserialize;
use utoipa::IntoParams;

use super::App;
use super::error::{ApiError, JsonReply};
use super::limits::Client;
use crate::fleet_page::{self, Action, Fields, FleetView, Notice};
use crate::store::{FleetScope, MOST_WEEKS, Weeks};
pub(super) use access::Access;

pub(super) const PAGE: &str = "/fleet";
const USUAL_WEEKS: u8 = 12;
/// Whatever the public pages allow, this one runs no script and is never framed.
const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; \
    base-uri 'none'; frame-ancestors 'none'";

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct FleetQuery {
    /// One venue; all that the key opens if absent or empty.
    #[serde(default)]
    #[param(max_length = 40)]
    venue: String,
    /// Weeks of takings, with the present one.
    #[param(minimum = 1, maximum = 54, default = 12)]
    weeks: Option<u64>,
    /// Which 50 cabinets. A page past the end is the last.
    #[param(minimum = 1, maximum = 1000000, default = 1)]
    page: Option<u32>,
}

impl FleetQuery {
    async fn scope(&self, app: &App, access: &Access) -> Result<FleetScope, ApiError> {
        let asked = (!self.venue.is_empty()).then(|| self.venue.parse::<Venue>());
        let asked = asked.transpose().map_err(|_| ApiError::no_such_venue())?;
        let Ok(weeks @ 1..=MOST_WEEKS) = self.weeks.map_or(Ok(USUAL_WEEKS), u8::try_from) else {
            return Err(ApiError::bad_request(format!("weeks runs from 1 to {MOST_WEEKS}")));
        };
        let (weeks, page) = (Weeks::up_to(app.now().day(), weeks), self.page.unwrap_or(1));
        Ok(FleetScope { venue: access.venue(app, asked.as_ref()).await?, weeks, page })
    }

    async fn read(&self, app: &App, access: &Access) -> Result<FleetStatus, ApiError> {
        let fleet = app.store.fleet(self.scope(app, access).await?, app.now()).await?;
        fleet.ok_or_else(ApiError::no_such_venue)
    }
}

/// The fleet's health and takings
#[utoipa::path(
    get, path = routes::FLEET, operation_id = "readFleet", security(("key" = [])), params(FleetQuery),
    responses(
        (status = 200, body = FleetStatus, description = "Those that are down or unwell come first."),
        (status = 400), (status = 401), (status = 403), (status = 404), (status = 429), (status = 503),
    ),
)]
pub(super) async fn json(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
    query: Result<Query<FleetQuery>, QueryRejection>,
) -> JsonReply<FleetStatus> {
    let access = Access::of(&app, client, &headers).await?;
    query?.read(&app, &access).await.map(Json)
}

/// What a form has just done, as the address that it leads to says.
#[derive(Deserialize)]
pub(super) struct Done {
    done: Action,
}

/// The code in a link that a cabinet shows. A link fills in no other field.
#[derive(Deserialize)]
pub(super) struct LinkedCode {
    code: PairingCode,
}

/// The operator's page
#[utoipa::path(
    get, path = PAGE, operation_id = "showFleet", security(("key" = [])), params(FleetQuery),
    responses(
        (status = 200, description = "The page.", body = String, content_type = "text/html"),
        (status = 400), (status = 401), (status = 403), (status = 404), (status = 429),
        (status = 503),
    ),
)]
pub(super) async fn page(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
    query: Result<Query<FleetQuery>, QueryRejection>,
    done: Result<Query<Done>, QueryRejection>,
    linked: Result<Query<LinkedCode>, QueryRejection>,
) -> Response {
    let shown = async {
        let access = Access::of(&app, client, &headers).await?;
        let notice = done.ok().map(|done| Notice::Done(done.done));
        let typed = linked.map(|linked| Fields::only("code", linked.code.to_string()));
        render(&app, &access, &query?.0, notice, &typed.unwrap_or_default()).await
    };
    shown.await.map_or_else(error_page, |page| html(StatusCode::OK, page))
}

async fn render(
    app: &App,
    access: &Access,
    query: &FleetQuery,
    notice: Option<Notice>,
    typed: &Fields,
) -> Result<String, ApiError> {
    let fleet = query.read(app, access).await?;
    let (operator, venue) = (&access.operator, fleet.venue.as_ref());
    let events = app.store.events(venue, fleet.now).await?.unwrap_or_default();
    let venues = if operator.venue.is_none() {
        app.store.reader().await?.venues().await?
    } else {
        Vec::new()
    };
    let moderation = app.store.moderation(operator, venue).await?;
    let proof = access.proof();
    Ok(fleet_page::page(&FleetView {
        operator,
        proof,
        fleet,
        venues,
        events,
        moderation,
        notice,
        typed,
    }))
}

fn html(status: StatusCode, page: String) -> Response {
    (status, [(header::CONTENT_SECURITY_POLICY, POLICY)], Html(page)).into_response()
}

fn error_page(error: ApiError) -> Response {
    let page = match error.status {
        StatusCode::UNAUTHORIZED => fleet_page::sign_in(None),
        _ => fleet_page::error(&error.problem.message),
    };
    html(error.status, page)
}
