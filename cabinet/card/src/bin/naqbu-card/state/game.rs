//! What only the game can do, since only it knows the store's format.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::program;

pub trait Game {
    /// It fails unless the state is whole, and books whatever it lacks of the copy's tally.
    fn keep_state(&self, state: &Path, copy: &Path) -> Result<()>;
    /// Adds the money in a tally, and in the books beside it, to this state's books and credits.
    fn book_tally(&self, state: &Path, tally: &Path) -> Result<()>;
    /// Forgets the operator's code.
    fn clear_code(&self, state: &Path) -> Result<()>;
}

/// The running system's own.
pub struct InstalledGame;

impl Game for InstalledGame {
    fn keep_state(&self, state: &Path, copy: &Path) -> Result<()> {
        program::output(on(state).arg("keep-state").arg(copy)).map(drop)
    }

    fn book_tally(&self, state: &Path, tally: &Path) -> Result<()> {
        program::output(on(state).arg("book-tally").arg(tally)).map(drop)
    }

    fn clear_code(&self, state: &Path) -> Result<()> {
        program::output(on(state).arg("clear-code")).map(drop)
    }
}

/// Nothing else would end a hang this early in a boot.
fn on(state: &Path) -> Command {
    let mut command = Command::new("timeout");
    command.args(["300", "naqbu-cabinet", "--state-dir"]).arg(state);
    command
}
