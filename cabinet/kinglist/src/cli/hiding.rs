//! `name ...` and `run ...`

use clap::Subcommand;
use naqbu_wire::{HeroName, HiddenName};

use crate::store::{RunReference, Store, Visibility};

#[derive(Subcommand)]
pub(super) enum NameCommand {
    /// Hides a name in any case, with any numeral or number, and with digits for letters
    Hide { name: HeroName },
    /// Puts a hidden name back, or allows one that the word filter refuses
    #[command(alias = "unhide")]
    Show { name: HeroName },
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
        Ok(vec![describe_change(HiddenName::from(&name).as_str(), visibility, runs)])
    }
}

#[derive(Subcommand)]
pub(super) enum RunCommand {
    /// Takes one run off the boards
    Hide {
        /// The id on its card, or its card's link
        id: RunReference,
    },
    /// Puts a hidden run back
    #[command(alias = "unhide")]
    Show {
        /// The id on its card, or its card's link
        id: RunReference,
    },
}

impl RunCommand {
    pub(super) async fn run(self, store: &Store) -> anyhow::Result<Vec<String>> {
        let (RunReference(card), visibility) = match self {
            Self::Hide { id } => (id, Visibility::Hidden),
            Self::Show { id } => (id, Visibility::Shown),
        };
        store.set_run_visibility(card, visibility).await?;
        Ok(vec![format!("run {card} is {}", in_words(visibility))])
    }
}

fn in_words(visibility: Visibility) -> &'static str {
    if visibility == Visibility::Hidden { "hidden" } else { "shown again" }
}

pub(super) fn describe_change(name: &str, visibility: Visibility, runs: usize) -> String {
    format!("{name} is {} (runs: {runs})", in_words(visibility))
}
