//! `/v1/openapi.json`, generated from the handlers' attributes and the wire types.

use std::sync::LazyLock;

use axum::http::header;
use axum::response::IntoResponse;
use naqbu_wire::{MAX_REQUEST_BYTES, Problem};
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityScheme};
use utoipa::openapi::{Content, Header, Ref, RefOr, Response};
use utoipa::{OpenApi, PartialSchema};

use super::{api, cabinets, events, fleet, monitoring, pages, pairings};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "The King List", version = "1", license(name = "MIT", identifier = "MIT"),
        description = "Naqbu's score server. Later versions may add fields to replies. Kills, \
            turns and gold are written exactly: above 2^53 they need a parser that does not use \
            doubles.",
    ),
    servers((url = "..")),
    paths(
        cabinets::post_runs, cabinets::post_floods, cabinets::hide_own, cabinets::missing,
        cabinets::report, cabinets::status, api::overview, api::board, events::flood_board,
        events::list, events::standings, fleet::json, fleet::page, fleet::actions::submit,
        fleet::csv::export, show, monitoring::health, monitoring::metrics, pages::board::show,
        pages::card::show, pages::card::replay, pages::tv::show,
        pairings::begin, pairings::poll, pairings::leave,
    ),
    components(schemas(Problem)),
)]
struct Api;

/// This description
#[utoipa::path(get, path = "/v1/openapi.json", operation_id = "describe", responses(
    (status = 200, body = Object, description = "OpenAPI 3.1."), (status = 429),
))]
pub(super) async fn show() -> impl IntoResponse {
    static JSON: LazyLock<String> = LazyLock::new(generate);
    let headers =
        [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "max-age=3600")];
    (headers, JSON.as_str())
}

fn generate() -> String {
    let mut api = Api::openapi();
    let components = api.components.get_or_insert_default();
    for (name, command) in [("token", "cabinet"), ("key", "operator")] {
        let scheme = HttpBuilder::new().scheme(HttpAuthScheme::Bearer);
        let scheme = scheme.description(Some(format!("From `naqbu-kinglist {command} add`.")));
        components.add_security_scheme(name, SecurityScheme::Http(scheme.build()));
    }
    for (path, item) in &mut api.paths.paths {
        for operation in item.get.iter_mut().chain(&mut item.post) {
            // utoipa would group the operations by their Rust modules.
            operation.tags = None;
            for (status, response) in &mut operation.responses.responses {
                if let RefOr::T(response) = response {
                    describe_error(path, status, response);
                }
            }
        }
    }
    // utoipa spells the registered formats `uint8` to `uint64` with a hyphen.
    api.to_pretty_json().expect("the description is plain data").replace("\"u-int", "\"uint")
}

/// An error status means the same on every route, so a handler only lists those that it can give.
/// The body is a [`Problem`] in the API, and elsewhere a page.
fn describe_error(path: &str, status: &str, response: &mut Response) {
    response.description = match status {
        "400" => "The body or the query is malformed.".into(),
        "401" => "The token or key is missing, unknown or revoked.".into(),
        "403" => "The key is another venue's, or the form is another site's.".into(),
        "404" => "There is no such board, event or venue.".into(),
        "408" => "The body took too long to arrive.".into(),
        "413" => format!("More than {MAX_REQUEST_BYTES} bytes, or too many runs."),
        "429" => "Over the rate limit.".into(),
        "503" => "The database is down, full or locked, or too many posts are waiting.".into(),
        _ => return,
    };
    if !pages::is_api(path) {
        response.content.insert("text/html".into(), Content::new(Some(String::schema())).into());
    } else {
        let problem = Content::new(Some(Ref::from_schema_name("Problem")));
        response.content.insert("application/json".into(), problem.into());
        if matches!(status, "429" | "503") {
            let mut wait = Header::new(u64::schema());
            wait.description = Some("Seconds to wait.".into());
            response.headers.insert("Retry-After".into(), wait.into());
        }
    }
}
