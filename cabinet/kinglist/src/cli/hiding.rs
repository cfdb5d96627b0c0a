//! `name ...`

use clap::Subcommand;
use naqbu_wire::HiddenName;

use crate::store::{Store, Visibility};

#[derive(Subcommand)]
pub(super) enum NameCommand {
    /// Hides a name, in any case and with any numeral
    Hide { name: HiddenName },
    /// Puts a hidden name back
    #[command(alias = "unhide")]
    Show { name: HiddenName },
    /// Lists the hidden names
    List,
}

impl NameCommand {
    pub(super) async fn run(self, store: &Store) -> anyhow::Result<Vec<String>> {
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

pub(super) fn describe_change(name: &str, visibility: Visibility, runs: usize) -> String {
    let state = if visibility == Visibility::Hidden { "hidden" } else { "shown again" };
    format!("{name} is {state} (runs: {runs})")
}
