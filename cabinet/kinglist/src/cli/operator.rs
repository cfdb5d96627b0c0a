//! `operator ...`

use clap::Subcommand;
use naqbu_wire::Venue;

use crate::store::{Operator, Store};

#[derive(Subcommand)]
pub(super) enum OperatorCommand {
    /// Adds an operator and prints their key, which cannot be shown again
    Add {
        /// Whose key it is; never shown in public
        name: String,
        /// The only venue that the key opens
        #[arg(long, value_name = "NAME")]
        venue: Option<Venue>,
    },
    /// Lists the operators: name, venue and key, separated by tabs
    List,
    /// Stops an operator's key from working, and signs their browsers out
    Revoke { name: String },
}

impl OperatorCommand {
    pub(super) async fn run(self, store: &Store) -> anyhow::Result<Vec<String>> {
        let line = match self {
            Self::List => return Ok(store.operators().await?.iter().map(describe).collect()),
            Self::Add { name, venue } => store.add_operator(&name, venue.as_ref()).await?.0,
            Self::Revoke { name } => {
                store.revoke_operator(&name).await?;
                format!("the key of {name} no longer works")
            }
        };
        Ok(vec![line])
    }
}

fn describe(Operator { name, venue, revoked, .. }: &Operator) -> String {
    let venue = venue.as_ref().map_or("-", Venue::as_str);
    [name.as_str(), venue, if *revoked { "revoked" } else { "valid" }].join("\t")
}
