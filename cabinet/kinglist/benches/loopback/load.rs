//! Clients, each a thread with one connection.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use naqbu_wire::{Ack, Acks, Batch, MAX_BATCH, Outcome, routes};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::players;
use crate::program::{agent, at_once};

const READERS: usize = 4;
pub const POSTERS: usize = 32;

pub struct Load<'a> {
    pub servers: Vec<SocketAddr>,
    pub tokens: &'a [String],
    /// The next run's number.
    pub next: &'a AtomicU64,
}

/// Posts some JSON, and reads the answer. Nothing if the server has gone.
pub fn send<T: DeserializeOwned>(
    agent: &ureq::Agent,
    server: SocketAddr,
    path: &str,
    token: &str,
    body: &impl Serialize,
) -> Option<T> {
    let request = agent.post(format!("http://{server}{path}"));
    let request = request.header("authorization", format!("Bearer {token}"));
    let mut reply = request.send(serde_json::to_vec(body).unwrap()).ok()?;
    let body = reply.body_mut().read_to_string().ok()?;
    Some(serde_json::from_str(&body).expect(&body))
}

impl Load<'_> {
    /// Has each client do `step` until the time is up or it returns nothing. With a `rate`, the
    /// clients together take that many steps a second.
    pub fn drive<T: Send>(
        &self,
        clients: usize,
        rate: Option<u32>,
        time: Duration,
        step: impl Fn(&ureq::Agent, SocketAddr, u32) -> Option<T> + Sync,
    ) -> Vec<T> {
        let began = Instant::now();
        let client = |index: usize| {
            let (agent, server) = (agent(), self.servers[index % self.servers.len()]);
            let turns = (index as u32..).step_by(clients).map_while(|turn| {
                let due = rate.map_or(Duration::ZERO, |rate| Duration::from_secs(1) * turn / rate);
                std::thread::sleep(due.saturating_sub(began.elapsed()));
                (began.elapsed() < time).then(|| step(&agent, server, turn))?
            });
            turns.collect::<Vec<_>>()
        };
        at_once(clients, client).into_iter().flatten().collect()
    }

    /// The 99th percentile of the time that a read takes.
    pub fn read(&self, rate: Option<u32>, time: Duration) -> Duration {
        self.read_paths(rate, time, |turn| players::board_path(turn.into()))
    }

    /// Like [`Self::read`], with a path for each turn.
    pub fn read_paths(
        &self,
        rate: Option<u32>,
        time: Duration,
        path: impl Fn(u32) -> String + Sync,
    ) -> Duration {
        let mut times = self.drive(READERS, rate, time, |agent, server, turn| {
            let url = format!("http://{server}{}", path(turn));
            let began = Instant::now();
            let mut reply = agent.get(&url).call().unwrap();
            let body = reply.body_mut().read_to_string().unwrap();
            assert_eq!(reply.status(), 200, "{url}: {body}");
            Some(began.elapsed())
        });
        times.sort();
        times[times.len() * 99 / 100]
    }

    /// Nothing if the server has gone.
    fn post(&self, agent: &ureq::Agent, server: SocketAddr, numbers: &[u64]) -> Option<Acks> {
        let batch = Batch { runs: numbers.iter().copied().map(players::run).collect() };
        let token = &self.tokens[players::cabinet_of(numbers[0])];
        send(agent, server, routes::RUNS, token, &batch)
    }

    /// Posts new runs, one to a request, and returns the numbers of those acknowledged.
    pub fn post_new(&self, rate: Option<u32>, time: Duration) -> Vec<u64> {
        self.drive(POSTERS, rate, time, |agent, server, _| {
            let number = self.next.fetch_add(1, Ordering::Relaxed);
            let Acks { acks, .. } = self.post(agent, server, &[number])?;
            let Outcome::Stored { ranks } = acks[0].outcome else { panic!("{acks:?}") };
            assert!(ranks.kills.is_some() || players::is_rude(&players::run(number).name));
            Some(number)
        })
    }

    /// Posts up to a batch of runs that were posted before.
    pub fn post_again(&self, numbers: &[u64]) -> Vec<Ack> {
        self.post(&agent(), self.servers[0], numbers).unwrap().acks
    }

    /// Posts acknowledged runs again, and counts those that the server no longer has.
    pub fn count_lost(&self, acknowledged: &[u64]) -> usize {
        let acks = acknowledged.chunks(MAX_BATCH).flat_map(|numbers| self.post_again(numbers));
        acks.filter(|ack| !matches!(ack.outcome, Outcome::Duplicate { .. })).count()
    }
}
