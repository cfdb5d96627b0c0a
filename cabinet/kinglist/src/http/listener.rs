//! Connections: how many, how slow and how long they may be, and how they end.

use std::convert::Infallible;
use std::io::{Read, Write};
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use axum::Router;
use axum::http::{HeaderValue, header};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::connections::OpenConnections;
use super::limits::Client;
use super::{App, REQUEST_TIMEOUT, ServeOptions, router};
use crate::Clock;
use crate::store::Store;

/// With the database's, these stay under the usual limit of 1,024 open files.
const MOST_CONNECTIONS: u32 = 900;
const MOST_HEADER_BYTES: usize = 32 * 1024;
/// After this a connection's next reply is its last.
const KEEP_ALIVE: Duration = Duration::from_secs(60);
/// How long requests under way may delay a stop.
const GRACE: Duration = Duration::from_secs(10);
/// How long a refused client may go on sending. Closing at once could destroy the refusal.
const LINGER: Duration = Duration::from_secs(2);

pub(crate) struct Server {
    listener: TcpListener,
    pub(crate) address: SocketAddr,
    app: Arc<App>,
}

impl Server {
    pub(crate) async fn bind(store: Store, options: ServeOptions, clock: Clock) -> Result<Self> {
        let failure = || format!("cannot listen on {}", options.listen);
        let listener = TcpListener::bind(options.listen).await.with_context(failure)?;
        let address = listener.local_addr()?;
        Ok(Self { listener, address, app: Arc::new(App::new(store, options, clock)) })
    }

    /// Serves until `stop`, then finishes the requests under way.
    pub(crate) async fn run_until(self, stop: impl Future<Output = ()>) {
        let Self { listener, app, .. } = self;
        let router = router(app.clone());
        let slots = Arc::new(Semaphore::new(MOST_CONNECTIONS as usize));
        let (stopping, is_stopping) = watch::channel(false);
        let open = OpenConnections::default();
        let accept = async {
            while let Ok(slot) = slots.clone().acquire_owned().await {
                match listener.accept().await {
                    Ok((stream, peer)) => {
                        let most = app.options.most_connections_from(peer.ip());
                        let Some(counted) = open.admit(Client::at(peer.ip()), most) else {
                            turn_away(stream);
                            continue;
                        };
                        let (app, router) = (app.clone(), router.clone());
                        let serving = serve(stream, peer.ip(), app, router, is_stopping.clone());
                        tokio::spawn(async move {
                            serving.await;
                            drop((slot, counted));
                        });
                    }
                    Err(error) => {
                        eprintln!("cannot accept a connection: {error}");
                        sleep(Duration::from_millis(100)).await;
                    }
                }
            }
        };
        tokio::select! {
            () = accept => {}
            () = stop => {}
        }
        drop(listener);
        stopping.send_replace(true);
        let _ = timeout(GRACE, slots.acquire_many(MOST_CONNECTIONS)).await;
    }
}

/// Tells an address that it holds too many connections, without waiting for it.
fn turn_away(stream: TcpStream) {
    let body =
        r#"{"error":"too_many_requests","message":"too many connections from this address"}"#;
    let reply = format!(
        "HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\nRetry-After: 1\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    if let Ok(mut stream) = stream.into_std() {
        // Closing with the request unread would destroy the reply. Neither call blocks.
        let _ = stream.read(&mut [0; 4096]);
        let _ = stream.write(reply.as_bytes());
    }
}

/// Answers one connection's requests until it ends.
async fn serve(
    mut stream: TcpStream,
    peer: IpAddr,
    app: Arc<App>,
    router: Router,
    mut is_stopping: watch::Receiver<bool>,
) {
    let _ = stream.set_nodelay(true);
    let (began, client_timeout) = (Instant::now(), app.options.client_timeout());
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<Incoming>| {
        let client = Client::of(peer, request.headers(), &app.options.proxies);
        request.extensions_mut().insert(client);
        let reply = router.call(request);
        async move {
            let mut response = reply.await?;
            if began.elapsed() > KEEP_ALIVE {
                let close = HeaderValue::from_static("close");
                response.headers_mut().insert(header::CONNECTION, close);
            }
            Ok::<_, Infallible>(response)
        }
    });
    {
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(client_timeout);
        http.max_buf_size(MOST_HEADER_BYTES);
        let mut connection = pin!(http.serve_connection(TokioIo::new(&mut stream), service));
        // Time for the last request's headers, body and reply: this drops a client that never reads.
        let lifetime = KEEP_ALIVE + 3 * client_timeout + REQUEST_TIMEOUT;
        tokio::select! {
            ended = timeout(lifetime, connection.as_mut()) => if !matches!(ended, Ok(Ok(()))) {
                return;
            },
            _ = is_stopping.changed() => {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
                return;
            }
        }
    }
    let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}
