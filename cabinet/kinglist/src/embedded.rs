//! A server inside another program.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Context;
use clap::Parser;
use naqbu_wire::Run;
use tokio::runtime::Runtime;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::http::{ServeOptions, Server};
use crate::store::{Arrival, Database, IfMissing, Post, Store, Token};
use crate::{Cli, Clock};

/// The real server on a free loopback port, with threads of its own. Dropping it stops it.
pub struct Embedded {
    runtime: Runtime,
    database: String,
    store: Store,
    clock: Clock,
    address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Embedded {
    /// Serves `sqlite:FILE` or `postgres://...` with the default limits.
    pub fn start(database: &str) -> anyhow::Result<Self> {
        Self::start_with(database, &[], Arc::new(SystemTime::now))
    }

    /// Like [`Self::start`], with options of `serve` and a clock.
    pub fn start_with(database: &str, options: &[&str], clock: Clock) -> anyhow::Result<Self> {
        let arguments = ["", "--listen=127.0.0.1:0"].iter().chain(options);
        let options = ServeOptions::try_parse_from(arguments)?;
        let runtime = Runtime::new()?;
        let store = runtime.block_on(Store::open(&Database::new(database)?, IfMissing::Create))?;
        let server = runtime.block_on(Server::bind(store.clone(), options, clock.clone()))?;
        let address = server.address;
        let (stop, stopped) = oneshot::channel();
        let task = runtime.spawn(server.run_until(async { stopped.await.unwrap_or_default() }));
        let (database, running) = (database.to_owned(), Some((stop, task)));
        Ok(Self { runtime, database, store, clock, address, running })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Runs an operator's command, such as `["cabinet", "add", "lobby"]`, and returns its output.
    pub fn operate(&self, command: &[&str]) -> anyhow::Result<String> {
        let program = ["naqbu-kinglist", "--database", &self.database];
        self.runtime
            .block_on(Cli::try_parse_from(program.iter().chain(command))?.run_at((self.clock)()))
    }

    /// Adds many cabinets, each with its name and venue, and returns their tokens.
    pub fn add_cabinets(
        &self,
        cabinets: impl Iterator<Item = (String, String)>,
    ) -> anyhow::Result<Vec<String>> {
        let add = |(name, venue): (String, String)| {
            Ok(self.runtime.block_on(self.store.add_cabinet(&name, Some(&venue.parse()?)))?.0)
        };
        cabinets.map(add).collect()
    }

    /// Stores many runs in one transaction, as if each had been posted with its token.
    pub fn preload(&self, runs: Vec<(&str, Run)>) -> anyhow::Result<()> {
        self.runtime.block_on(async {
            let (mut senders, mut posts) = (HashMap::new(), Vec::new());
            for (token, run) in runs {
                if !senders.contains_key(token) {
                    let sender = self.store.cabinet_with_token(&Token(token.to_owned())).await?;
                    senders.insert(token, sender.context("no cabinet has that token")?);
                }
                run.check()?;
                posts.push(Post::new(&senders[token], run));
            }
            self.store.save_posts(posts, Arrival::at((self.clock)())).await?;
            Ok(())
        })
    }
}

impl Drop for Embedded {
    fn drop(&mut self) {
        if let Some((stop, task)) = self.running.take() {
            drop(stop);
            // A panic in the server has been printed already.
            let _ = self.runtime.block_on(task);
        }
        self.runtime.block_on(self.store.close());
    }
}
