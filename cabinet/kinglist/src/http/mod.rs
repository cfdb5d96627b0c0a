//! The web server: its options, its routes, and what every request passes through.

mod api;
mod cabinets;
mod connections;
mod error;
mod events;
mod fleet;
mod fleet_metrics;
mod health;
mod limits;
mod listener;
mod metrics;
mod monitoring;
mod openapi;
mod pages;
mod pairings;
mod requests;
mod whole_lists;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use naqbu_wire::{Outcome, Receipts, UnixTime, Venue, routes};

use crate::store::{
    Arrival, ArrivedReport, BoardScope, CabinetNumber, Month, OperatorNumber, Post, Store,
};
use crate::verify::Verifier;
use crate::write_batcher::WriteBatcher;
use crate::{Clock, fleet_page};
use error::ApiError;
use health::WriteCheck;
use limits::{Client, RateLimiter};
pub(crate) use listener::Server;
use metrics::Metrics;
use whole_lists::WholeLists;

/// The options of `serve`.
#[derive(clap::Parser)]
pub(crate) struct ServeOptions {
    /// Address and port
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8750")]
    #[arg(env = "NAQBU_KINGLIST_LISTEN")]
    listen: SocketAddr,
    /// Posts a second from one cabinet, where each ten runs count as one more; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 20, env = "NAQBU_KINGLIST_POST_RATE")]
    post_rate: u32,
    /// Reads a second from one address; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 20, env = "NAQBU_KINGLIST_READ_RATE")]
    read_rate: u32,
    /// Seconds that a client may take over a request's headers, and again over its body
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    #[arg(env = "NAQBU_KINGLIST_CLIENT_TIMEOUT", value_parser = clap::value_parser!(u16).range(1..))]
    client_timeout: u16,
    /// Connections open at once from one address, unless it is a proxy's; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 64, env = "NAQBU_KINGLIST_CONNECTIONS")]
    connections: u32,
    /// Addresses of reverse proxies, whose X-Forwarded-For is believed
    #[arg(long, value_name = "IP,...", value_delimiter = ',', default_value = "127.0.0.1,::1")]
    #[arg(env = "NAQBU_KINGLIST_PROXIES")]
    proxies: Vec<IpAddr>,
}

impl ServeOptions {
    fn most_connections_from(&self, peer: IpAddr) -> u32 {
        let is_exempt = self.connections == 0 || self.proxies.contains(&peer.to_canonical());
        if is_exempt { u32::MAX } else { self.connections }
    }

    fn client_timeout(&self) -> Duration {
        Duration::from_secs(self.client_timeout.into())
    }
}

/// What the handlers share. None of it but the store outlives the process, or needs to.
struct App {
    store: Store,
    post_batcher: WriteBatcher<Post, (Outcome, Receipts)>,
    report_batcher: WriteBatcher<ArrivedReport, Receipts>,
    verifier: Verifier,
    write_check: WriteCheck,
    whole_lists: WholeLists,
    clock: Clock,
    options: ServeOptions,
    posts: RateLimiter<CabinetNumber>,
    reads: RateLimiter<Client>,
    bad_tokens: RateLimiter<Client>,
    /// Requests to join.
    pairings: RateLimiter<Client>,
    /// Codes typed, by operator, so that none can guess another's.
    approvals: RateLimiter<OperatorNumber>,
    metrics: Metrics,
}

impl App {
    fn new(store: Store, options: ServeOptions, clock: Clock) -> Self {
        let shared = (store.clone(), clock.clone());
        // One reader ranks all of a transaction's posts, which leaves the others to the boards.
        let post_batcher = WriteBatcher::start(move |posts| {
            let (store, clock) = shared.clone();
            async move {
                let saved = store.save_posts(posts, Arrival::at(clock())).await?;
                Ok(store.outcomes(&saved.results).await?.into_iter().zip(saved.receipts).collect())
            }
        });
        let shared = (store.clone(), clock.clone());
        let report_batcher = WriteBatcher::start(move |reports| {
            let (store, clock) = shared.clone();
            async move { store.save_reports(reports, clock().into()).await }
        });
        Self {
            post_batcher,
            report_batcher,
            verifier: Verifier::new(),
            write_check: WriteCheck::default(),
            whole_lists: WholeLists::default(),
            store,
            clock,
            posts: RateLimiter::new(options.post_rate),
            reads: RateLimiter::new(options.read_rate),
            bad_tokens: RateLimiter::new(1),
            pairings: RateLimiter::with_burst(30, Duration::from_secs(20)),
            approvals: RateLimiter::with_burst(20, Duration::from_secs(10)),
            metrics: Metrics::new(),
            options,
        }
    }

    fn now(&self) -> UnixTime {
        (self.clock)().into()
    }

    fn scope(&self, venue: Option<Venue>) -> BoardScope {
        BoardScope { venue, month: Month::of((self.clock)()) }
    }
}

fn router(app: Arc<App>) -> Router {
    let file = |kind: &'static str, text: &'static str| {
        let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=3600")];
        get(async move || (headers, text))
    };
    Router::new()
        .merge(pages::routes())
        .merge(pages::files())
        .route(routes::OVERVIEW, get(api::overview))
        .route(routes::BOARD, get(api::board))
        .route(routes::FLOOD_BOARD, get(events::flood_board))
        .route(routes::EVENTS, get(events::list))
        .route(routes::EVENT, get(events::standings))
        .route(routes::FLEET, get(fleet::json))
        .route(fleet::PAGE, get(fleet::page).post(fleet::actions::submit))
        .route(fleet::csv::PATH, get(fleet::csv::export))
        .route("/fleet.css", file("text/css; charset=utf-8", fleet_page::STYLE))
        .route("/v1/openapi.json", get(openapi::show))
        .route(routes::PAIRING_POLL, post(pairings::poll))
        .route_layer(middleware::from_fn_with_state(app.clone(), limit_reads))
        .route(routes::PAIRINGS, post(pairings::begin))
        .route(routes::LEAVE, post(pairings::leave))
        .route(routes::RUNS, post(cabinets::post_runs))
        .route(routes::FLOODS, post(cabinets::post_floods))
        .route(routes::MISSING, post(cabinets::missing))
        .route(routes::REPORT, post(cabinets::report))
        .route(routes::HIDING, post(cabinets::hide_own))
        .route(routes::CABINET, get(cabinets::status))
        .route("/healthz", get(monitoring::health))
        .route("/metrics", get(monitoring::metrics))
        .fallback(async |uri: Uri| {
            let hint = if pages::is_api(uri.path()) { "; see /v1/openapi.json" } else { "" };
            ApiError::not_found(&format!("there is nothing here{hint}"))
        })
        .method_not_allowed_fallback(async || {
            let message = "this path does not take that method";
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "bad_method", message)
        })
        .layer(middleware::from_fn_with_state(app.clone(), around_request))
        .layer(middleware::from_fn(pages::finish))
        .with_state(app)
}

async fn limit_reads(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    app.reads.spend(client, 1, Instant::now())?;
    Ok(next.run(request).await)
}

/// The longest that the server works on one request.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(25);

/// Bounds, counts and adds the common headers to every reply.
async fn around_request(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let route = request.extensions().get::<MatchedPath>().cloned();
    let began = Instant::now();
    let timeout = app.options.client_timeout() + REQUEST_TIMEOUT;
    let mut response = tokio::time::timeout(timeout, next.run(request))
        .await
        .unwrap_or_else(|_| ApiError::busy().into_response());
    let route = route.as_ref().map_or("other", MatchedPath::as_str);
    app.metrics.count_request(route, response.status(), began.elapsed());
    for (name, value) in [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
