//! Takings for a spreadsheet.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use naqbu_wire::Takings;
use serde::Deserialize;
use utoipa::IntoParams;

use super::{Access, FleetQuery};
use crate::http::App;
use crate::http::error::ApiError;
use crate::http::limits::Client;
use crate::store::{FleetScope, Grouping, TakingsRow};

pub(in crate::http) const PATH: &str = "/fleet.csv";
/// It may read every day of every cabinet, so it costs as much as this many reads.
const COST: u32 = 20;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(in crate::http) struct CsvQuery {
    /// What a row adds up within its week; a cabinet if absent.
    #[serde(default)]
    #[param(inline)]
    by: Grouping,
}

/// A name as a cell. A spreadsheet would read one that does not begin with a letter as a formula,
/// a number or a date, unless an apostrophe comes first.
fn cell(name: Option<String>) -> String {
    name.map_or_else(String::new, |name| {
        let mark = if name.starts_with(char::is_alphabetic) { "" } else { "'" };
        format!("\"{mark}{}\"", name.replace('"', "\"\""))
    })
}

/// Takings by week, as CSV
#[utoipa::path(
    get, path = PATH, operation_id = "exportTakings", security(("key" = [])),
    params(FleetQuery, CsvQuery),
    responses(
        (status = 200, description = "Every page's, in UTF-8.", body = String, content_type = "text/csv"),
        (status = 400), (status = 401), (status = 403), (status = 404), (status = 429), (status = 503),
    ),
)]
pub(in crate::http) async fn export(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
    query: Result<Query<FleetQuery>, QueryRejection>,
    grouping: Result<Query<CsvQuery>, QueryRejection>,
) -> Result<impl IntoResponse, ApiError> {
    let access = Access::of(&app, client, &headers).await?;
    let FleetScope { venue, weeks, .. } = query?.scope(&app, &access).await?;
    app.reads.spend(client, COST, Instant::now())?;
    let mut text = format!("week,venue,cabinet,{}\r\n", Takings::NAMES.join(","));
    let add = |TakingsRow { monday, venue, cabinet, takings }| {
        let figures = takings.figures().map(|figure| figure.to_string()).join(",");
        write!(text, "{monday},{},{},{figures}\r\n", cell(venue), cell(cabinet))
            .expect("a String takes any text");
    };
    if !app.store.export_takings(venue.as_ref(), weeks, grouping?.by, add).await? {
        return Err(ApiError::no_such_venue());
    }
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"takings.csv\""),
    ];
    Ok((headers, text))
}
