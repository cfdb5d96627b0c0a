//! The public handlers of events and of the Flood's board. None of them gives a seed.

use std::sync::Arc;

use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use naqbu_wire::{EventId, Events, FloodPage, Period, Standings, Venue, routes, schemas};
use serde::Deserialize;
use utoipa::IntoParams;

use super::App;
use super::api::rows_asked_for;
use super::error::{ApiError, JsonReply};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct EventsQuery {
    /// Only the events that are held at this venue.
    venue: Option<Venue>,
}

/// The events
#[utoipa::path(
    get, path = routes::EVENTS, operation_id = "listEvents", params(EventsQuery),
    responses(
        (status = 200, body = Events, description = "Today's and yesterday's Flood, and up to 48 \
            tournaments that are running, coming or closed within the last week."),
        (status = 400), (status = 404), (status = 429), (status = 503),
    ),
)]
pub(super) async fn list(
    State(app): State<Arc<App>>,
    query: Result<Query<EventsQuery>, QueryRejection>,
) -> JsonReply<Events> {
    let (now, venue) = (app.now(), query?.0.venue);
    let events = app.store.events(venue.as_ref(), now).await?;
    Ok(Json(Events { now, events: events.ok_or_else(ApiError::no_such_venue)? }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct StandingsQuery {
    /// Rows.
    #[param(minimum = 1, maximum = 100, default = 10)]
    limit: Option<u64>,
}

/// One event's standings
#[utoipa::path(
    get, path = routes::EVENT, operation_id = "readStandings",
    params(("event" = EventId, Path), StandingsQuery),
    responses(
        (status = 200, body = Standings, description = "They are final once its state is."),
        (status = 400), (status = 404), (status = 429), (status = 503),
    ),
)]
pub(super) async fn standings(
    State(app): State<Arc<App>>,
    id: Result<Path<EventId>, PathRejection>,
    query: Result<Query<StandingsQuery>, QueryRejection>,
) -> JsonReply<Standings> {
    let unknown = || ApiError::not_found("there is no such event; see /v1/events");
    let (id, rows) = (id.map_err(|_| unknown())?.0, rows_asked_for(query?.0.limit)?);
    let event = app.store.reader().await?.event(id, app.now()).await?.ok_or_else(unknown)?;
    Ok(Json(app.store.standings(event, rows).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct FloodQuery {
    /// One venue; the world if absent.
    venue: Option<Venue>,
    /// All time if absent.
    #[serde(default)]
    #[param(value_type = Option<schemas::Period>)]
    period: Period,
    /// Rows.
    #[param(minimum = 1, maximum = 100, default = 10)]
    limit: Option<u64>,
}

/// The Flood's board
#[utoipa::path(
    get, path = routes::FLOOD_BOARD, operation_id = "readFloodBoard", params(FloodQuery),
    responses(
        (status = 200, body = FloodPage, description = "Verified games only. Ties go to the earlier."),
        (status = 400), (status = 404), (status = 429), (status = 503),
    ),
)]
pub(super) async fn flood_board(
    State(app): State<Arc<App>>,
    query: Result<Query<FloodQuery>, QueryRejection>,
) -> JsonReply<FloodPage> {
    let FloodQuery { venue, period, limit } = query?.0;
    let page = app.store.flood_board(&app.scope(venue), period, rows_asked_for(limit)?).await?;
    page.map(Json).ok_or_else(ApiError::no_such_venue)
}
