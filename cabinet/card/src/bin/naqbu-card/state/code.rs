//! Clears a forgotten operator's code.
//!
//! The request is a file in the state folder, and in a trial's copy of it. So whichever of the two
//! lasts is cleared exactly once.

use anyhow::Result;
use naqbu_text::log;

use super::game::{Game, InstalledGame};
use super::{STATE, copy_for};
use crate::boot::Slot;
use crate::disk;
use crate::places::Places;

const REQUEST: &str = "clear-code";

/// A folder that has no store yet is passed over, or its first code would be cleared.
pub fn ask_to_clear(places: &Places) -> Result<()> {
    for folder in [copy_for(places, Slot::A), copy_for(places, Slot::B), places.at(STATE)] {
        if disk::list(&folder).iter().any(|(name, _)| name.starts_with("naqbu.")) {
            disk::replace(&folder.join(REQUEST), b"", disk::PRIVATE)?;
        }
    }
    Ok(())
}

/// After a failure the request stays for the next boot.
pub fn clear_if_asked(places: &Places) -> Result<()> {
    clear_with(places, &InstalledGame)
}

pub(super) fn clear_with(places: &Places, game: &impl Game) -> Result<()> {
    let state = places.at(STATE);
    if !state.join(REQUEST).exists() {
        return Ok(());
    }
    game.clear_code(&state)?;
    disk::remove(&state.join(REQUEST))?;
    log("the operator's code is cleared");
    places.change_status(|status| status.has_cleared_code = true)
}
