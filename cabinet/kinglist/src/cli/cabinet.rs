//! `cabinet ...`

use clap::Subcommand;
use naqbu_wire::{BadText, PairingCode, UnixTime, Venue};

use super::hiding::describe_change;
use crate::store::{Approval, Cabinet, Naming, PastRuns, Store, Visibility};

#[derive(Subcommand)]
pub(super) enum CabinetCommand {
    /// Adds a cabinet and prints its token, which cannot be shown again
    Add {
        /// What you call it; never shown in public
        #[arg(value_parser = cabinet_name)]
        name: String,
        /// Where it stands; cabinets at one venue share its boards
        #[arg(long, value_name = "NAME")]
        venue: Option<Venue>,
    },
    /// Adds the cabinet that is showing this code, which then collects its own token
    Approve {
        code: PairingCode,
        /// What you call it; its own name if absent
        #[arg(long, value_parser = cabinet_name)]
        name: Option<String>,
        /// Where it stands
        #[arg(long, value_name = "NAME")]
        venue: Option<Venue>,
        /// Takes over from the cabinet with that name, whose token stops working
        #[arg(long, requires = "name")]
        replace: bool,
    },
    /// Lists the cabinets: name, venue, token and visibility, separated by tabs
    List,
    /// Stops a cabinet's token from working; its runs stay
    Revoke { name: String },
    /// Prints a new token for a cabinet, in place of its old one
    Renew { name: String },
    /// Moves a cabinet to another venue; its past runs stay where they were played
    Move {
        name: String,
        venue: Venue,
        /// Moves its past runs too
        #[arg(long)]
        with_runs: bool,
    },
    /// Takes a cabinet's runs, past and future, off the boards
    Hide { name: String },
    /// Puts a hidden cabinet's runs back
    #[command(alias = "unhide")]
    Show { name: String },
}

/// A cabinet's name keeps to the same rule as a venue's.
fn cabinet_name(text: &str) -> Result<String, BadText> {
    text.parse::<Venue>().map(String::from)
}

impl CabinetCommand {
    pub(super) async fn run(self, store: &Store, now: UnixTime) -> anyhow::Result<Vec<String>> {
        let set_visibility = async |name: &str, visibility| {
            let runs = store.set_cabinet_visibility(name, visibility).await;
            runs.map(|runs| describe_change(name, visibility, runs))
        };
        let line = match self {
            Self::List => return Ok(store.cabinets().await?.iter().map(describe).collect()),
            Self::Add { name, venue } => store.add_cabinet(&name, venue.as_ref()).await?.0,
            Self::Approve { code, name, venue, replace } => {
                let approval = Approval { code, naming: Naming::of(name, replace)?, venue };
                format!("{} has joined", store.approve_pairing(approval, None, now).await?)
            }
            Self::Renew { name } => store.renew_token(&name).await?.0,
            Self::Revoke { name } => {
                store.revoke_token(&name).await?;
                format!("{name} can no longer post")
            }
            Self::Move { name, venue, with_runs } => {
                let past_runs = if with_runs { PastRuns::Move } else { PastRuns::Stay };
                format!("{name} is now at {}", store.move_cabinet(&name, &venue, past_runs).await?)
            }
            Self::Hide { name } => set_visibility(&name, Visibility::Hidden).await?,
            Self::Show { name } => set_visibility(&name, Visibility::Shown).await?,
        };
        Ok(vec![line])
    }
}

fn describe(Cabinet { info, revoked, .. }: &Cabinet) -> String {
    let venue = info.venue.as_ref().map_or("-", Venue::as_str);
    let token = if *revoked { "revoked" } else { "valid" };
    let visibility = if info.hidden { "hidden" } else { "shown" };
    [&info.name, venue, token, visibility].join("\t")
}
