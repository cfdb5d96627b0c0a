//! The command line. Each group of commands has a file.

mod cabinet;
mod event;
mod hiding;
mod operator;
mod serve;
mod venue;

use std::time::SystemTime;

use clap::{Parser, Subcommand};

use crate::http::ServeOptions;
use crate::store::{Database, IfMissing, Store};
use cabinet::CabinetCommand;
use event::EventCommand;
use hiding::{NameCommand, RunCommand};
use operator::OperatorCommand;
use serve::serve;
use venue::VenueCommand;

/// The King List online: Naqbu's score server. With no command it serves.
#[derive(Parser)]
#[command(name = "naqbu-kinglist", version)]
pub struct Cli {
    /// `sqlite:FILE`, or `postgres://USER:PASSWORD@HOST/DATABASE`
    #[arg(long, global = true, value_name = "URL", default_value = "sqlite:kinglist.db")]
    #[arg(env = "NAQBU_KINGLIST_DATABASE", hide_env_values = true)]
    database: String,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Serves the API and the public page until SIGTERM or SIGINT
    Serve(ServeOptions),
    /// Manages the cabinets that may post
    #[command(subcommand)]
    Cabinet(CabinetCommand),
    /// Keeps names off every board, the cabinets' own included
    #[command(subcommand)]
    Name(NameCommand),
    /// Hides one run, or puts it back
    #[command(subcommand)]
    Run(RunCommand),
    /// Corrects the venues' names
    #[command(subcommand)]
    Venue(VenueCommand),
    /// Manages tournaments
    #[command(subcommand)]
    Event(EventCommand),
    /// Manages the keys to the fleet's page
    #[command(subcommand)]
    Operator(OperatorCommand),
}

impl Cli {
    /// Carries out the command, and returns what it has to print.
    pub async fn run(self) -> anyhow::Result<String> {
        self.run_at(SystemTime::now()).await
    }

    pub(crate) async fn run_at(self, now: SystemTime) -> anyhow::Result<String> {
        let database = Database::new(&self.database)?;
        let command =
            self.command.unwrap_or_else(|| Command::Serve(ServeOptions::parse_from([""])));
        let if_missing = match command {
            Command::Serve(_)
            | Command::Cabinet(CabinetCommand::Add { .. })
            | Command::Event(EventCommand::Add { .. })
            | Command::Operator(OperatorCommand::Add { .. }) => IfMissing::Create,
            _ => IfMissing::Refuse,
        };
        let store = Store::open(&database, if_missing).await?;
        let lines = match command {
            Command::Serve(options) => serve(&store, &database, options).await.map(|()| vec![]),
            Command::Cabinet(command) => command.run(&store, now.into()).await,
            Command::Name(command) => command.run(&store).await,
            Command::Run(command) => command.run(&store).await,
            Command::Venue(command) => command.run(&store).await,
            Command::Event(command) => command.run(&store, now.into()).await,
            Command::Operator(command) => command.run(&store).await,
        };
        store.close().await;
        Ok(lines?.into_iter().map(|line| line + "\n").collect())
    }
}
