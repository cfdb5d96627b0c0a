//! `venue ...`

use clap::Subcommand;
use naqbu_wire::Venue;

use crate::store::Store;

#[derive(Subcommand)]
pub(super) enum VenueCommand {
    /// Renames a venue; if another has the new name, the two become one for good
    Rename { old: Venue, new: Venue },
    /// Lists the venues on the public page
    List,
}

impl VenueCommand {
    pub(super) async fn run(self, store: &Store) -> anyhow::Result<Vec<String>> {
        Ok(match self {
            Self::Rename { old, new } => {
                vec![format!("{old} is now {}", store.rename_venue(&old, &new).await?)]
            }
            Self::List => {
                store.reader().await?.venues().await?.into_iter().map(String::from).collect()
            }
        })
    }
}
