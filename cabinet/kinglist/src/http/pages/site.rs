//! Working out, from a request, where its visitor thinks the pages are.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};

use crate::page::Site;

/// Longer than any real address.
const LONGEST: usize = 300;

impl Site {
    pub(super) fn of(uri: &Uri, headers: &HeaderMap) -> Self {
        let root = match uri.path().matches('/').count() {
            0 | 1 => "./".to_owned(),
            slashes => "../".repeat((slashes - 1).min(LONGEST)),
        };
        Self { root, address: address(headers) }
    }
}

/// The headers are the visitor's own to choose, which is safe: the reply is not cached.
fn address(headers: &HeaderMap) -> Option<String> {
    let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let scheme = match (header("x-forwarded-proto"), header("x-forwarded-for")) {
        (Some(scheme @ ("http" | "https")), _) => scheme,
        (None, None) => "http",
        // A proxy that does not give the scheme may not give the host either.
        _ => return None,
    };
    let host = header("x-forwarded-host").or(header("host"))?;
    let prefix = header("x-forwarded-prefix").unwrap_or_default().trim_end_matches('/');
    let address = format!("{scheme}://{host}{prefix}/");
    (address.len() <= LONGEST && address.parse::<Uri>().is_ok()).then_some(address)
}

impl<S: Sync> FromRequestParts<S> for Site {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(&parts.uri, &parts.headers))
    }
}
