//! Keeps the game's state usable by the older system while a newer one is on trial, and loses no
//! money in going back.
//!
//! Each step is one rename, or work in a scratch folder, and the next is chosen only by which
//! folders exist. So after a power cut the same code simply carries on.

mod game;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use naqbu_card::tally::TALLY_FILE;
use naqbu_text::log;

use crate::boot::{Boot, BootKind, Slot};
use crate::places::Places;
use crate::{disk, program};
use game::{Game, InstalledGame};

const STATE: &str = "/var/lib/naqbu";
const SCRATCH: &str = "scratch";
/// The copy with the trial's money booked, which has only to take the state's place.
const READY: &str = "state-to-put-back";
/// The last state that could not be kept, with its tally. Nothing reads it.
const SET_ASIDE: &str = "state-of-failed-update";

/// Takes, restores or drops the copy, as this boot requires. Only dropping is safe beside the game.
pub fn settle(places: &Places, boot: Boot) -> Result<()> {
    while step(places, &InstalledGame, boot)? {}
    Ok(())
}

/// Whether there was anything to do.
fn step(places: &Places, game: &impl Game, Boot { slot, kind }: Boot) -> Result<bool> {
    let copy_for = |slot: Slot| places.kept(&format!("state-of-{slot}"));
    let (own, others) = (copy_for(slot), copy_for(slot.other()));
    let [scratch, ready, aside] = [SCRATCH, READY, SET_ASIDE].map(|name| places.kept(name));
    let state = places.at(STATE);
    let tally = state.join(TALLY_FILE);
    match (kind == BootKind::Trial, own.exists(), others.exists()) {
        _ if scratch.exists() => disk::remove(&scratch)?,
        (_, true, _) if ready.exists() => disk::rename(&own, &scratch)?,
        _ if ready.exists() => match (state.exists(), aside.exists()) {
            (true, true) => disk::rename(&aside, &scratch)?,
            (true, false) => disk::rename(&state, &aside)?,
            (false, _) => disk::rename(&ready, &state)?,
        },
        // This was for the system that the update has overwritten.
        (true, true, _) => disk::rename(&own, &scratch)?,
        (true, false, false) => {
            log("copying the state, in case this system fails");
            copy_with_new_tally(&state, &scratch)?;
            disk::rename(&scratch, &others)?;
        }
        (false, true, _) => match game.check_state(&state, &own) {
            Ok(()) => disk::rename(&own, &scratch)?,
            Err(why) => {
                log(format_args!("the state cannot stay as the update left it: {why:#}"));
                let booked = copy_with_tally_booked(game, &own, &scratch).inspect_err(|why| {
                    log(format_args!("the money in {TALLY_FILE} is not booked: {why:#}"))
                });
                disk::rename(if booked.is_ok() { &scratch } else { &own }, &ready)?;
            }
        },
        (false, false, true) => disk::rename(&others, &scratch)?,
        (false, false, false) if tally.exists() => disk::remove(&tally)?,
        (true, false, true) | (false, false, false) => return Ok(false),
    }
    Ok(true)
}

/// The two folders share one tally, so it outlasts a version that empties the state folder.
fn copy_with_new_tally(state: &Path, scratch: &Path) -> Result<()> {
    let tally = state.join(TALLY_FILE);
    fs::create_dir_all(state)?;
    disk::remove(&tally)?;
    copy(state, scratch)?;
    let owner = fs::metadata(state)?;
    fchown(File::create_new(&tally)?, Some(owner.uid()), Some(owner.gid()))?;
    fs::hard_link(&tally, scratch.join(TALLY_FILE))?;
    sync(scratch)
}

/// A try that is cut short is thrown away, so the money is booked exactly once.
fn copy_with_tally_booked(game: &impl Game, own: &Path, scratch: &Path) -> Result<()> {
    copy(own, scratch)?;
    game.book_tally(scratch)?;
    log("the money taken meanwhile is booked in the copy");
    sync(scratch)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    program::output(Command::new("cp").arg("-a").args([from, to])).map(drop)
}

fn sync(folder: &Path) -> Result<()> {
    program::output(Command::new("sync").arg("-f").arg(folder)).map(drop)
}
