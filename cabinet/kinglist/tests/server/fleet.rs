//! Servers, and a client that asks them in turn and holds every reply to the OpenAPI description.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, UNIX_EPOCH};

use naqbu_kinglist::{Clock, Embedded};
use naqbu_wire::*;
use serde::de::DeserializeOwned;
use sqlx::Connection;
use tempfile::TempDir;

use crate::openapi;
use crate::postgres::Postgres;
use crate::program::{agent, at_once};

/// 2027-01-01 00:00:00 UTC. The servers' clock starts a second before.
pub const NEW_YEAR: u64 = 1_798_761_600;

pub struct Backend {
    pub url: String,
    pub copies: usize,
    /// The folder or the PostgreSQL, which must outlive the servers.
    pub _keep: Arc<dyn Send + Sync>,
}

impl Backend {
    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        let url = format!("sqlite:{}/kinglist.db", folder.path().display());
        Self { url, copies: 1, _keep: Arc::new(folder) }
    }

    pub fn postgres() -> Self {
        let postgres = Postgres::shared();
        Self { url: postgres.new_database(), copies: 2, _keep: postgres }
    }

    pub fn run_sql(&self, statements: &str) {
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            sqlx::any::install_default_drivers();
            let url = self.url.replace("sqlite:", "sqlite://");
            let mut db = sqlx::AnyConnection::connect(&url).await.unwrap();
            sqlx::raw_sql(sqlx::AssertSqlSafe(statements)).execute(&mut db).await.unwrap();
            db.close().await.unwrap();
        });
    }

    /// Starts the copies at the same moment, so that they race to migrate.
    pub fn serve(self, options: &[&str]) -> Fleet {
        let now = Arc::new(AtomicU64::new(NEW_YEAR - 1));
        let seconds = now.clone();
        let clock: Clock =
            Arc::new(move || UNIX_EPOCH + Duration::from_secs(seconds.load(Ordering::Relaxed)));
        let start = |_| Embedded::start_with(&self.url, options, clock.clone()).unwrap();
        Fleet { copies: at_once(self.copies, start), turn: 0.into(), now, backend: self }
    }
}

pub struct Fleet {
    pub copies: Vec<Embedded>,
    turn: AtomicUsize,
    pub now: Arc<AtomicU64>,
    pub backend: Backend,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: String,
}

impl Reply {
    pub fn json<T: DeserializeOwned>(&self) -> T {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn is_refusal(&self, status: u16, mentioning: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        let Problem { message, .. } = serde_json::from_str(&self.body).unwrap();
        assert!(message.contains(mentioning), "{message}");
    }
}

pub fn ask(at: SocketAddr, method: &str, path: &str, token: Option<&str>, body: &str) -> Reply {
    let bearer = token.map(|token| format!("Bearer {token}"));
    let headers = Vec::from_iter(bearer.as_deref().map(|bearer| ("authorization", bearer)));
    ask_with(at, method, path, &headers, body)
}

pub fn ask_with(
    at: SocketAddr,
    method: &str,
    path: &str,
    headers: &[(&str, &str)],
    body: &str,
) -> Reply {
    let mut request =
        ureq::http::Request::builder().method(method).uri(format!("http://{at}{path}"));
    for &(name, value) in headers {
        request = request.header(name, value);
    }
    let response = match method {
        "POST" => agent().run(request.body(body).unwrap()),
        _ => agent().run(request.body(()).unwrap()),
    };
    let (head, mut body) = response.unwrap().into_parts();
    let body = String::from_utf8_lossy(&body.read_to_vec().unwrap()).into_owned();
    let reply = Reply { status: head.status.as_u16(), headers: head.headers, body };
    openapi::check_reply(method, path, &reply);
    reply
}

/// The start of a post, to which more headers may be added.
pub fn post_head(token: &str) -> String {
    format!("POST /v1/runs HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n")
}

/// Opens a connection and sends the start of a request.
pub fn send_raw(at: SocketAddr, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(at).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

/// All that the server sends before it closes the connection.
pub fn read_to_close(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

impl Fleet {
    /// The next copy's.
    pub fn address(&self) -> SocketAddr {
        self.copies[self.turn.fetch_add(1, Ordering::Relaxed) % self.copies.len()].address()
    }

    pub fn operate(&self, command: &[&str]) -> String {
        self.copies[0].operate(command).unwrap().trim_end().to_owned()
    }

    /// Returns its token.
    pub fn add_cabinet(&self, name: &str, venue: &str) -> String {
        self.operate(&["cabinet", "add", name, "--venue", venue])
    }

    pub fn get(&self, path: &str) -> Reply {
        ask(self.address(), "GET", path, None, "")
    }

    pub fn cabinet_info(&self, token: &str) -> CabinetInfo {
        ask(self.address(), "GET", routes::CABINET, Some(token), "").json()
    }

    pub fn post_text(&self, token: &str, body: &str) -> Reply {
        ask(self.address(), "POST", routes::RUNS, Some(token), body)
    }

    pub fn post_all(&self, token: &str, runs: &[Run]) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for runs in runs.chunks(MAX_BATCH) {
            // On a crowded machine a full batch can miss the server's deadline. A cabinet would retry.
            let mut replies = (0..5).map(|_| self.post_text(token, &batch(runs)));
            let Acks { acks, .. } = replies.find(|it| it.status != 503).expect("always 503").json();
            let labels = runs.iter().map(|run| (run.run, run.revision));
            assert!(acks.iter().map(|ack| (ack.run, ack.revision)).eq(labels));
            outcomes.extend(acks.into_iter().map(|ack| ack.outcome));
        }
        outcomes
    }

    pub fn post(&self, token: &str, run: &Run) -> Outcome {
        self.post_all(token, std::slice::from_ref(run)).remove(0)
    }

    /// Posts a run, and returns the card that its acknowledgement names.
    pub fn post_for_card(&self, token: &str, run: &Run) -> CardId {
        let Acks { acks, .. } = self.post_text(token, &batch(std::slice::from_ref(run))).json();
        acks[0].card.unwrap_or_else(|| panic!("{acks:?}"))
    }

    /// Posts a run that is too good to believe, and shows it as the operator.
    pub fn post_and_show(&self, token: &str, run: &Run) -> CardId {
        let card = self.post_for_card(token, run);
        self.operate(&["run", "show", &card.to_string()]);
        card
    }

    pub fn overview_for(&self, token: &str) -> Overview {
        ask(self.address(), "GET", routes::OVERVIEW, Some(token), "").json()
    }

    /// `board` may have a query.
    pub fn entries(&self, board: &str) -> Vec<Entry> {
        self.get(&format!("/v1/boards/{board}")).json::<BoardPage>().entries
    }

    pub fn names(&self, board: &str) -> Vec<String> {
        self.entries(board).iter().map(|entry| entry.name.to_string()).collect()
    }

    pub fn count_runs(&self) -> u64 {
        let metrics = self.get("/metrics").body;
        let count = metrics.lines().find_map(|line| line.strip_prefix("naqbu_kinglist_runs "));
        count.unwrap().parse().unwrap()
    }
}

pub fn batch(runs: &[Run]) -> String {
    serde_json::to_string(&Batch { runs: runs.to_vec() }).unwrap()
}

/// An ordinary death, in a house of its own.
pub fn death(id: u128, name: &str) -> Run {
    Run {
        run: RunId(id),
        revision: Revision(1),
        house: HouseId(id),
        cabinet: CabinetId(1),
        name: name.parse().unwrap(),
        class: Class::Warrior,
        depth: 3,
        level: 4,
        kills: 20,
        turns: 900,
        gold: 300,
        won: false,
        inherited: false,
    }
}

pub fn victory(id: u128, name: &str) -> Run {
    Run { depth: 10, level: 15, kills: 200, turns: 9000, gold: 5000, won: true, ..death(id, name) }
}

#[track_caller]
pub fn stored(outcome: Outcome) -> Ranks {
    let Outcome::Stored { ranks } = outcome else { panic!("not stored: {outcome:?}") };
    ranks
}

#[track_caller]
pub fn duplicate(outcome: Outcome) -> Ranks {
    let Outcome::Duplicate { ranks } = outcome else { panic!("not a duplicate: {outcome:?}") };
    ranks
}

#[track_caller]
pub fn rejected(outcome: Outcome, mentioning: &str) {
    let Outcome::Rejected { reason } = outcome else { panic!("not rejected: {outcome:?}") };
    assert!(reason.contains(mentioning), "{reason}");
}
