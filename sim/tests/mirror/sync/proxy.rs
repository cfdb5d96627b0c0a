//! The real King List server, behind a front that can speak TLS and can misbehave.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, sleep};
use std::time::Duration;

use naqbu_kinglist::Embedded;
use naqbu_wire::{Acks, Batch, Outcome, Run, routes};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::Value;
use socket2::{Domain, Socket, Type};
use tempfile::TempDir;

#[derive(Clone, Copy, Debug, Default)]
pub enum Fault {
    #[default]
    None,
    Silent,
    Drips,
    Redirects(u16),
    LoginPage,
    /// 429, with this `Retry-After`.
    Busy(u32),
    Status(u16),
    HugeBody,
    /// The server gets the request, and the cabinet no reply.
    DropsReply,
    /// The same, for posts alone.
    DropsPostReplies,
    /// The server does not get the request, and the cabinet gets this.
    Answers(&'static str),
    /// Gives this status to any request that it dislikes.
    TurnsAway(u16, fn(&str) -> bool),
    Rewrites(fn(String) -> String),
}

#[derive(Default)]
pub struct Log {
    pub fault: Fault,
    /// Where requests go.
    server: Option<SocketAddr>,
    /// The first line and the body of each request.
    pub requests: Vec<(String, String)>,
    /// Every `Authorization` header that has come.
    pub tokens: BTreeSet<String>,
    /// How often the server has taken each revision of each run as new.
    pub arrivals: BTreeMap<(u128, u32), u32>,
    /// Calls on which the cabinet has been left waiting, and has not hung up.
    pub held: u32,
}

pub struct FaultProxy {
    server: Arc<Embedded>,
    /// Bound from the start, so that while it is down the port is nobody else's.
    socket: Socket,
    tls: Option<Arc<ServerConfig>>,
    log: Arc<Mutex<Log>>,
    disk: Option<TempDir>,
}

impl FaultProxy {
    pub fn down() -> Self {
        let disk = tempfile::tempdir().unwrap();
        let server = Embedded::start(&database_in(&disk)).unwrap();
        Self { disk: Some(disk), ..Self::down_before(server.into()) }
    }

    /// In front of a server that may have other fronts too.
    pub fn before(server: Arc<Embedded>) -> Self {
        let proxy = Self::down_before(server);
        proxy.come_up();
        proxy
    }

    fn down_before(server: Arc<Embedded>) -> Self {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
        let log = Mutex::new(Log { server: Some(server.address()), ..Log::default() }).into();
        Self { server, socket, tls: None, log, disk: None }
    }

    /// A copy of the database, which must be idle.
    pub fn back_up(&self) -> TempDir {
        let (disk, copy) = (self.disk.as_ref().unwrap(), tempfile::tempdir().unwrap());
        for file in ["k.db", "k.db-wal"] {
            fs::copy(disk.path().join(file), copy.path().join(file)).unwrap();
        }
        copy
    }

    pub fn restore(&mut self, backup: TempDir) {
        self.server = Embedded::start(&database_in(&backup)).unwrap().into();
        self.log().server = Some(self.server.address());
        self.disk = Some(backup);
    }

    /// Sends a request's head and body straight to the server, and gives its successful answer.
    #[track_caller]
    pub fn send(&self, head: &str, body: &str) -> String {
        let (head, body) = forward(self.server.address(), head, body).unwrap();
        assert!(head.starts_with("HTTP/1.1 200"), "{head}{body}");
        body
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> String {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n"), "")
    }

    /// The names on a public board.
    #[track_caller]
    pub fn names(&self, board: &str) -> Vec<String> {
        let page: Value = serde_json::from_str(&self.get(&format!("/v1/boards/{board}"))).unwrap();
        let name = |entry: &Value| entry["name"].as_str().unwrap().to_owned();
        page["entries"].as_array().unwrap().iter().map(name).collect()
    }

    /// The body of each post to this path.
    pub fn posts(&self, path: &str) -> Vec<String> {
        let (log, start) = (self.log(), format!("POST {path} "));
        let posts = log.requests.iter().filter(|(line, _)| line.starts_with(&start));
        posts.map(|(_, body)| body.clone()).collect()
    }

    pub fn up() -> Self {
        let proxy = Self::down();
        proxy.come_up();
        proxy
    }

    /// With a certificate for `name` from a new authority, which it gives as PEM.
    pub fn secure(name: &str) -> (Self, String) {
        let mut root = CertificateParams::default();
        root.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        root.distinguished_name.push(rcgen::DnType::CommonName, "Test authority");
        let authority = CertifiedIssuer::self_signed(root, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let leaf = CertificateParams::new([name.to_owned()]).unwrap().signed_by(&key, &authority);
        #[expect(deprecated, reason = "ring is the provider that the cabinet uses")]
        let builder =
            ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let builder = builder.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let key = key.serialize_der().try_into().unwrap();
        let tls = builder.with_single_cert(vec![leaf.unwrap().into()], key);
        let proxy = Self { tls: Some(tls.unwrap().into()), ..Self::down() };
        proxy.come_up();
        (proxy, authority.pem())
    }

    pub fn come_up(&self) {
        self.socket.listen(16).unwrap();
        let listener = TcpListener::from(self.socket.try_clone().unwrap());
        let (tls, log) = (self.tls.clone(), Arc::clone(&self.log));
        thread::spawn(move || {
            for stream in listener.incoming().map_while(Result::ok) {
                let (tls, log) = (tls.clone().map(ServerConnection::new), Arc::clone(&log));
                thread::spawn(move || match tls {
                    Some(tls) => answer(StreamOwned::new(tls.unwrap(), stream), &log),
                    None => answer(stream, &log),
                });
            }
        });
    }

    pub fn url(&self) -> String {
        let scheme = if self.tls.is_some() { "https" } else { "http" };
        format!("{scheme}://{}", self.socket.local_addr().unwrap().as_socket().unwrap())
    }

    pub fn operate(&self, command: &[&str]) -> String {
        self.server.operate(command).unwrap().trim().to_owned()
    }

    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap()
    }

    pub fn set(&self, fault: Fault) {
        self.log().fault = fault;
    }

    /// Every batch that a cabinet has tried to post.
    pub fn batches(&self) -> Vec<Batch> {
        self.posts(routes::RUNS).iter().map(|body| serde_json::from_str(body).unwrap()).collect()
    }

    pub fn posted_runs(&self) -> Vec<Run> {
        self.batches().into_iter().flat_map(|batch| batch.runs).collect()
    }

    /// The server holds this many runs, and took no revision of any twice.
    #[track_caller]
    pub fn assert_holds_once(&self, runs: u32) {
        let metrics = self.get("/metrics");
        assert!(metrics.contains(&format!("\nnaqbu_kinglist_runs {runs}\n")), "{metrics}");
        let arrivals = &self.log().arrivals;
        assert!(arrivals.len() >= runs as usize && arrivals.values().all(|&times| times == 1));
    }
}

pub fn database_in(disk: &TempDir) -> String {
    format!("sqlite:{}/k.db", disk.path().display())
}

fn answer(mut stream: impl Read + Write, log: &Mutex<Log>) -> io::Result<()> {
    let (head, body) = read_message(&mut stream)?;
    let (fault, server) = {
        let mut log = log.lock().unwrap();
        log.requests.push((head.lines().next().unwrap_or_default().to_owned(), body.clone()));
        let headers = head.lines().filter_map(|line| line.split_once(": "));
        let tokens = headers.filter(|(name, _)| name.eq_ignore_ascii_case("authorization"));
        log.tokens.extend(tokens.map(|(_, token)| token.to_owned()));
        (log.fault, log.server.unwrap())
    };
    let pass_on = || {
        let (head, body) = forward(server, &head, &body)?;
        let acks = serde_json::from_str(&body).map_or(Vec::new(), |Acks { acks, .. }| acks);
        for ack in acks.iter().filter(|ack| matches!(ack.outcome, Outcome::Stored { .. })) {
            *log.lock().unwrap().arrivals.entry((ack.run.0, ack.revision.0)).or_default() += 1;
        }
        io::Result::Ok((head[9..12].parse::<u16>().unwrap(), body))
    };
    let header = match fault {
        Fault::Redirects(_) => "Location: /v1/boards\r\n".to_owned(),
        Fault::Busy(seconds) => format!("Retry-After: {seconds}\r\n"),
        _ => String::new(),
    };
    let (status, body) = match fault {
        Fault::Silent | Fault::Drips => {
            log.lock().unwrap().held += 1;
            let ended = match fault {
                Fault::Silent => stream.read(&mut [0]).map(drop),
                _ => stream_for_ever(&mut stream, b" ", Duration::from_millis(20)),
            };
            log.lock().unwrap().held -= 1;
            return ended;
        }
        Fault::HugeBody => return stream_for_ever(&mut stream, &[b' '; 1 << 16], Duration::ZERO),
        Fault::DropsReply => return pass_on().map(drop),
        Fault::DropsPostReplies if head.starts_with("POST") => return pass_on().map(drop),
        Fault::Busy(_) => (429, String::new()),
        Fault::LoginPage => (200, "<!doctype html><h1>Sign in to the Wi-Fi</h1>".to_owned()),
        Fault::Answers(body) => (200, body.to_owned()),
        Fault::Status(status) | Fault::Redirects(status) => (status, String::new()),
        Fault::TurnsAway(status, dislikes) if dislikes(&body) => (status, String::new()),
        Fault::Rewrites(change) => pass_on().map(|(status, body)| (status, change(body)))?,
        Fault::None | Fault::DropsPostReplies | Fault::TurnsAway(..) => pass_on()?,
    };
    let length = body.len();
    let head = format!("HTTP/1.1 {status} -\r\n{header}Content-Length: {length}\r\n");
    stream.write_all(format!("{head}Connection: close\r\n\r\n{body}").as_bytes())?;
    stream.flush()
}

/// Answers 200 with a body that goes on until the cabinet hangs up.
fn stream_for_ever(stream: &mut impl Write, chunk: &[u8], pause: Duration) -> io::Result<()> {
    stream.write_all(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")?;
    loop {
        stream.write_all(chunk)?;
        sleep(pause);
    }
}

fn forward(server: SocketAddr, head: &str, body: &str) -> io::Result<(String, String)> {
    let mut stream = TcpStream::connect(server)?;
    stream.write_all(format!("{head}\r\n{body}").as_bytes())?;
    read_message(&mut stream)
}

fn read_message(stream: &mut impl Read) -> io::Result<(String, String)> {
    let (mut reader, mut head, mut length) = (BufReader::new(stream), String::new(), 0);
    for line in reader.by_ref().lines() {
        let line = line?;
        if line.is_empty() {
            break;
        }
        if let Some(value) = line.to_lowercase().strip_prefix("content-length:") {
            length = value.trim().parse().unwrap();
        }
        head += &format!("{line}\r\n");
    }
    let mut body = String::new();
    reader.take(length).read_to_string(&mut body)?;
    Ok((head, body))
}
