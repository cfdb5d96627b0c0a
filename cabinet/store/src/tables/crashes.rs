//! Noticing a save that crashes the game.
//!
//! A file holds the id of the house in play. A crash adds a byte to it as the process dies, which
//! a power cut cannot do.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::Path;

use naqbu_records::HouseId;

use crate::error::Result;
use crate::singletons::table::Crashes;
use crate::system::state_dir::create_for_owner;
use crate::tables::heroes;
use crate::tables::houses::{self, HouseRecord};
use crate::transaction::Transaction;

const CRASHES_KEPT: usize = 16;

#[derive(Default)]
pub(crate) struct CrashFile {
    file: Option<File>,
    house: Option<HouseId>,
}

impl CrashFile {
    /// Starts afresh, and gives the house that was in play if the last process crashed.
    pub fn take_over(path: &Path) -> (Self, Option<HouseId>) {
        let mut mark = [0; size_of::<HouseId>() + 1];
        let was_marked = File::open(path).and_then(|mut file| file.read_exact(&mut mark)).is_ok();
        let [id @ .., _] = mark;
        let file = fs::remove_file(path).or(Ok(())).and_then(|()| create_for_owner(path)).ok();
        (Self { file, house: None }, was_marked.then(|| HouseId(u128::from_be_bytes(id))))
    }

    /// It is not synced, since only a crash that leaves the kernel running will read it.
    pub fn set(&mut self, house: Option<HouseId>) {
        if std::mem::replace(&mut self.house, house) != house
            && let Some(file) = &mut self.file
            && file.set_len(0).and_then(|()| file.rewind()).is_ok()
            && let Some(house) = house
        {
            file.write_all(&house.0.to_be_bytes()).ok();
        }
    }

    pub fn file(&self) -> Option<File> {
        self.file.as_ref()?.try_clone().ok()
    }
}

/// Adds a byte to the crash file if a panic drops it.
pub struct CrashMarker(pub Option<File>);

impl Drop for CrashMarker {
    fn drop(&mut self) {
        if let (true, Some(file)) = (std::thread::panicking(), &mut self.0) {
            file.write_all(b"!").ok();
        }
    }
}

/// One crash may have any cause. After a second with no turn saved between, the save is set aside.
pub(crate) fn record_crash(tx: &Transaction<'_>, house: HouseId) -> Result<()> {
    let Some(record) = houses::find(tx, house)? else { return Ok(()) };
    let Some(hero) = record.hero else { return Ok(()) };
    let (Crashes(mut crashes), suspect) = (tx.singleton()?, (hero.id, hero.score.turns));
    if !crashes.contains(&suspect) {
        crashes.insert(0, suspect);
        crashes.truncate(CRASHES_KEPT);
        return tx.set(Crashes(crashes));
    }
    let earlier = heroes::set_latest_aside(tx, house, "it crashed the game twice")?;
    houses::put(tx, &HouseRecord { hero: earlier, lost_hero: earlier.is_none(), ..record })?;
    let outcome = if earlier.is_some() { "The one before it opens" } else { "The hero is lost" };
    tx.notify_operator(format!(
        "A save of {}{} crashed the game twice and has been set aside. {outcome}.",
        hero.score.name, hero.score.numeral
    ))
}
