//! The command line.

use std::sync::Arc;
use std::time::SystemTime;

use clap::{Parser, Subcommand};
use naqbu_wire::{BadText, HiddenName, Venue};
use sd_notify::NotifyState;
use tokio::signal::unix::{SignalKind, signal};

use crate::http::{ServeOptions, Server};
use crate::store::{Cabinet, Database, IfMissing, Store, Visibility};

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
}

#[derive(Subcommand)]
enum CabinetCommand {
    /// Adds a cabinet and prints its token, which cannot be shown again
    Add {
        /// What you call it; never shown in public
        #[arg(value_parser = cabinet_name)]
        name: String,
        /// Where it stands; cabinets at one venue share its boards
        #[arg(long, value_name = "NAME")]
        venue: Option<Venue>,
    },
    /// Lists the cabinets: name, venue, token and visibility, separated by tabs
    List,
    /// Stops a cabinet's token from working; its runs stay
    Revoke { name: String },
    /// Prints a new token for a cabinet, in place of its old one
    Renew { name: String },
    /// Takes a cabinet's runs, past and future, off the boards
    Hide { name: String },
    /// Puts a hidden cabinet's runs back
    #[command(alias = "unhide")]
    Show { name: String },
}

#[derive(Subcommand)]
enum NameCommand {
    /// Hides a name, in any case and with any numeral
    Hide { name: HiddenName },
    /// Puts a hidden name back
    #[command(alias = "unhide")]
    Show { name: HiddenName },
    /// Lists the hidden names
    List,
}

/// A cabinet's name keeps to the same rule as a venue's.
fn cabinet_name(text: &str) -> Result<String, BadText> {
    text.parse::<Venue>().map(String::from)
}

impl Cli {
    /// Carries out the command, and returns what it has to print.
    pub async fn run(self) -> anyhow::Result<String> {
        let database = Database::new(&self.database)?;
        let command =
            self.command.unwrap_or_else(|| Command::Serve(ServeOptions::parse_from([""])));
        let if_missing = match command {
            Command::Serve(_) | Command::Cabinet(CabinetCommand::Add { .. }) => IfMissing::Create,
            _ => IfMissing::Refuse,
        };
        let store = Store::open(&database, if_missing).await?;
        let lines = match command {
            Command::Serve(options) => serve(&store, &database, options).await.map(|()| vec![]),
            Command::Cabinet(command) => command.run(&store).await,
            Command::Name(command) => command.run(&store).await,
        };
        store.close().await;
        Ok(lines?.into_iter().map(|line| line + "\n").collect())
    }
}

async fn serve(store: &Store, database: &Database, options: ServeOptions) -> anyhow::Result<()> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let server = Server::bind(store.clone(), options, Arc::new(SystemTime::now)).await?;
    eprintln!("serving {database} on http://{}", server.address);
    // This fails harmlessly outside systemd.
    let _ = sd_notify::notify(&[NotifyState::Ready]);
    let stop = async {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        eprintln!("stopping");
    };
    server.run_until(stop).await;
    Ok(())
}

impl CabinetCommand {
    async fn run(self, store: &Store) -> anyhow::Result<Vec<String>> {
        let set_visibility = async |name: &str, visibility| {
            let runs = store.set_cabinet_visibility(name, visibility).await;
            runs.map(|runs| describe_change(name, visibility, runs))
        };
        let line = match self {
            Self::List => return Ok(store.cabinets().await?.iter().map(describe).collect()),
            Self::Add { name, venue } => store.add_cabinet(&name, venue.as_ref()).await?.0,
            Self::Renew { name } => store.renew_token(&name).await?.0,
            Self::Revoke { name } => {
                store.revoke_token(&name).await?;
                format!("{name} can no longer post")
            }
            Self::Hide { name } => set_visibility(&name, Visibility::Hidden).await?,
            Self::Show { name } => set_visibility(&name, Visibility::Shown).await?,
        };
        Ok(vec![line])
    }
}

impl NameCommand {
    async fn run(self, store: &Store) -> anyhow::Result<Vec<String>> {
        let (name, visibility) = match self {
            Self::List => {
                return Ok(store.hidden_names().await?.into_iter().map(String::from).collect());
            }
            Self::Hide { name } => (name, Visibility::Hidden),
            Self::Show { name } => (name, Visibility::Shown),
        };
        let runs = store.set_name_visibility(&name, visibility).await?;
        Ok(vec![describe_change(name.as_str(), visibility, runs)])
    }
}

fn describe_change(name: &str, visibility: Visibility, runs: usize) -> String {
    let state = if visibility == Visibility::Hidden { "hidden" } else { "shown again" };
    format!("{name} is {state} (runs: {runs})")
}

fn describe(Cabinet { info, revoked, .. }: &Cabinet) -> String {
    let venue = info.venue.as_ref().map_or("-", Venue::as_str);
    let token = if *revoked { "revoked" } else { "valid" };
    let visibility = if info.hidden { "hidden" } else { "shown" };
    [&info.name, venue, token, visibility].join("\t")
}
