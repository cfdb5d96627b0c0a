//! Keeps the game's state usable by the older system while a newer one is on trial, and loses no
//! money in going back.
//!
//! Each step is one rename, or work in a scratch folder, and the next is chosen only by which
//! folders exist. So after a power cut the same code simply carries on.

pub mod code;
mod game;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use naqbu_card::tally::{TALLY_FILE, books_beside};
use naqbu_text::log;

use crate::boot::{Boot, BootKind, Slot};
use crate::places::Places;
use crate::{disk, program};
use game::{Game, InstalledGame};

const STATE: &str = "/var/lib/naqbu";
const SCRATCH: &str = "scratch";
/// The copy from before a failed trial, which has only to take the state's place.
const READY: &str = "state-to-put-back";
/// The last state that could not be kept, with its tally. Nothing reads it.
const SET_ASIDE: &str = "state-of-failed-update";
/// In a state folder, this and a number name a failed trial's tally that its books still lack.
const UNBOOKED: &str = "unbooked-tally-";
/// The state with those tallies booked and removed, which has only to take its place.
const BOOKED: &str = "state-with-money-booked";

/// All that a boot does before the game starts. A booking that fails is left for the next boot.
pub fn get_ready(places: &Places, boot: Boot) -> Result<()> {
    settle(places, boot)?;
    if let Err(why) = book_tallies(places, &InstalledGame, boot) {
        log(format_args!("a failed update's money is not booked yet: {why:#}"));
    }
    settle(places, boot)
}

/// Takes, restores or drops the copy, as this boot requires. Only dropping is safe beside the game.
pub fn settle(places: &Places, boot: Boot) -> Result<()> {
    while step(places, &InstalledGame, boot)? {}
    Ok(())
}

/// Where the state waits for this slot, while the other is on trial.
fn copy_for(places: &Places, slot: Slot) -> PathBuf {
    places.kept(&format!("state-of-{slot}"))
}

/// Whether there was anything to do.
fn step(places: &Places, game: &impl Game, Boot { slot, kind }: Boot) -> Result<bool> {
    let (own, others) = (copy_for(places, slot), copy_for(places, slot.other()));
    let [scratch, ready, aside, booked] =
        [SCRATCH, READY, SET_ASIDE, BOOKED].map(|name| places.kept(name));
    let state = places.at(STATE);
    let tally = state.join(TALLY_FILE);
    let books = books_beside(&tally);
    match (kind == BootKind::Trial, own.exists(), others.exists()) {
        _ if scratch.exists() => disk::remove(&scratch)?,
        _ if booked.exists() && state.exists() => disk::rename(&state, &scratch)?,
        _ if booked.exists() => disk::rename(&booked, &state)?,
        _ if ready.join(TALLY_FILE).exists() => {
            let name = format!("{UNBOOKED}{}", unbooked_tallies(&ready).len() + 1);
            match books.exists() {
                true => disk::rename(&books, &books_beside(&ready.join(name)))?,
                false => disk::rename(&ready.join(TALLY_FILE), &ready.join(name))?,
            }
        }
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
        (false, true, _) => match game.keep_state(&state, &own) {
            Ok(()) => disk::rename(&own, &scratch)?,
            Err(why) => {
                log(format_args!("the state cannot stay as the update left it: {why:#}"));
                disk::rename(&own, &ready)?;
            }
        },
        (false, false, true) => disk::rename(&others, &scratch)?,
        (false, false, false) if tally.exists() => disk::remove(&tally)?,
        (false, false, false) if books.exists() => disk::remove(&books)?,
        (true, false, true) | (false, false, false) => return Ok(false),
    }
    Ok(true)
}

/// The two folders share one tally, so it outlasts a version that empties the state folder.
fn copy_with_new_tally(state: &Path, scratch: &Path) -> Result<()> {
    let tally = state.join(TALLY_FILE);
    fs::create_dir_all(state)?;
    disk::remove(&tally)?;
    disk::remove(&books_beside(&tally))?;
    copy(state, scratch)?;
    let owner = fs::metadata(state)?;
    fchown(File::create_new(&tally)?, Some(owner.uid()), Some(owner.gid()))?;
    fs::hard_link(&tally, scratch.join(TALLY_FILE))?;
    sync(scratch)
}

/// Oldest first.
fn unbooked_tallies(folder: &Path) -> Vec<PathBuf> {
    let files = disk::list(folder).into_iter();
    let named = files.filter(|(name, _)| name.starts_with(UNBOOKED)).map(|(_, file)| file);
    let mut tallies: Vec<_> = named.filter(|file| file.extension().is_none()).collect();
    tallies.sort_by_key(|file| (file.as_os_str().len(), file.clone()));
    tallies
}

/// It works in a copy, which is thrown away if it fails or is cut short, so the money is booked
/// exactly once. A trial's books must gain only what its own tally counts.
fn book_tallies(places: &Places, game: &impl Game, boot: Boot) -> Result<()> {
    let (state, scratch) = (places.at(STATE), places.kept(SCRATCH));
    if boot.kind == BootKind::Trial || unbooked_tallies(&state).is_empty() {
        return Ok(());
    }
    copy(&state, &scratch)?;
    for tally in unbooked_tallies(&scratch) {
        game.book_tally(&scratch, &tally)?;
        disk::remove(&books_beside(&tally))?;
        disk::remove(&tally)?;
    }
    log("the money taken meanwhile is booked in the copy");
    sync(&scratch)?;
    disk::rename(&scratch, &places.kept(BOOKED))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    program::output(Command::new("cp").arg("-a").args([from, to])).map(drop)
}

fn sync(folder: &Path) -> Result<()> {
    program::output(Command::new("sync").arg("-f").arg(folder)).map(drop)
}
