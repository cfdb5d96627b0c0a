//! What only the game can do, since only it knows the store's format.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::program;

pub trait Game {
    /// It fails unless the state is whole, and holds all that the copy and its tally do.
    fn check_state(&self, state: &Path, copy: &Path) -> Result<()>;
    /// Adds the money in this state's tally to its books and credits.
    fn book_tally(&self, state: &Path) -> Result<()>;
}

/// The running system's own.
pub struct InstalledGame;

impl Game for InstalledGame {
    fn check_state(&self, state: &Path, copy: &Path) -> Result<()> {
        program::output(on(state).arg("check-state").arg(copy)).map(drop)
    }

    fn book_tally(&self, state: &Path) -> Result<()> {
        program::output(on(state).arg("book-tally")).map(drop)
    }
}

/// Nothing else would end a hang this early in a boot.
fn on(state: &Path) -> Command {
    let mut command = Command::new("timeout");
    command.args(["300", "naqbu-cabinet", "--state-dir"]).arg(state);
    command
}
