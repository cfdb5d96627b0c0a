//! The handlers of the public pages, and what turns any other fault outside the API into a page.

pub(super) mod board;
pub(super) mod card;
mod site;
pub(super) mod tv;

use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use naqbu_wire::{Problem, routes};

use super::App;
use crate::page::{self, Site, assets};

/// The pages that read the database.
pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route(routes::PAGE, get(board::show))
        .route(routes::CARD, get(card::show))
        .route(card::REPLAY, get(card::replay))
        .route(tv::PATH, get(tv::show))
        .route("/tv/", get(without_slash))
        .route("/fleet/", get(without_slash))
}

/// People type these addresses by hand. The way is relative, so that it holds below any path.
async fn without_slash(uri: Uri) -> Redirect {
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::temporary(&format!("..{}{query}", uri.path().trim_end_matches('/')))
}

pub(super) fn files() -> Router<Arc<App>> {
    assets::ALL.iter().fold(Router::new(), |router, asset| {
        let headers =
            [(header::CONTENT_TYPE, asset.content_type), (header::CACHE_CONTROL, "max-age=3600")];
        router.route(&format!("/{}", asset.name), get(async move || (headers, asset.bytes)))
    })
}

/// Whether programs ask for this path, and not people.
pub(super) fn is_api(path: &str) -> bool {
    let first = path.split('/').nth(1).unwrap_or_default();
    let is_version = first.strip_prefix('v').is_some_and(|number| number.parse::<u8>().is_ok());
    is_version || matches!(first, "healthz" | "metrics") || path.ends_with(".csv")
}

const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; script-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'";

/// Shows a [`Problem`] outside the API as a page, and says what a page may load and who may frame it.
pub(super) async fn finish(request: Request, next: Next) -> Response {
    let path = request.uri().path();
    let site = (!is_api(path)).then(|| Site::of(request.uri(), request.headers()));
    let is_tv = path == tv::PATH;
    let mut response = next.run(request).await;
    if let (Some(site), Some(Problem { message, .. })) = (site, response.extensions_mut().remove())
    {
        let (mut head, _) = response.into_parts();
        let (heading, message) = match head.status {
            StatusCode::NOT_FOUND => ("Not on any tablet", message.as_str()),
            StatusCode::TOO_MANY_REQUESTS => ("One moment", "too many requests came at once"),
            status if status.is_server_error() => ("One moment", message.as_str()),
            _ => ("That link is broken", message.as_str()),
        };
        head.headers.remove(header::CONTENT_TYPE);
        head.headers.remove(header::CONTENT_LENGTH);
        response = (head, Html(page::error(&site, heading, message))).into_response();
    }
    let headers = response.headers_mut();
    let framing = if is_tv { "" } else { "; frame-ancestors 'none'" };
    if let Ok(policy) = HeaderValue::try_from(format!("{POLICY}{framing}")) {
        headers.entry(header::CONTENT_SECURITY_POLICY).or_insert(policy);
    }
    if is_tv {
        // In a sandboxed frame the page has no origin, and must still be able to fetch itself.
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    }
    response
}
