use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;

use super::*;

const NEW_ON_TRIAL: Boot = Boot { slot: Slot::B, kind: BootKind::Trial };
const NEW_PROVEN: Boot = Boot { slot: Slot::B, kind: BootKind::Proven };
const OLD_AGAIN: Boot = Boot { slot: Slot::A, kind: BootKind::Fallback };
/// More than any boot takes.
const STEPS: usize = 10;
const DATABASE: &str = "naqbu.db";

/// Its database is a word, and then a `c` for each coin. It reads only those that begin "old".
struct Card {
    places: Places,
    is_full: bool,
    _folder: tempfile::TempDir,
}

fn append(file: &Path, text: &str) {
    File::options().append(true).open(file).unwrap().write_all(text.as_bytes()).unwrap();
}

impl Game for Card {
    fn check_state(&self, state: &Path, _: &Path) -> Result<()> {
        ensure!(fs::read_to_string(state.join(DATABASE))?.starts_with("old"));
        Ok(())
    }

    fn book_tally(&self, state: &Path) -> Result<()> {
        append(&state.join(DATABASE), &fs::read_to_string(state.join(TALLY_FILE))?);
        ensure!(!self.is_full);
        Ok(())
    }
}

impl Card {
    /// Earlier updates have left what they can.
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let card = Self { places: Places::under(folder.path()), is_full: false, _folder: folder };
        for leftover in [SET_ASIDE, "state-of-B"] {
            fs::create_dir_all(card.places.kept(leftover).join("old")).unwrap();
        }
        card.store("old");
        fs::write(card.file(TALLY_FILE), "ccccc").unwrap();
        card
    }

    fn file(&self, name: &str) -> PathBuf {
        self.places.at(STATE).join(name)
    }

    fn store(&self, text: &str) {
        fs::create_dir_all(self.places.at(STATE)).unwrap();
        fs::write(self.file(DATABASE), text).unwrap();
    }

    fn insert_coin(&self) {
        [DATABASE, TALLY_FILE].iter().for_each(|name| append(&self.file(name), "c"));
    }

    /// Boots with a power cut after so many steps, and then again. Gives the database.
    fn boot(&self, boot: Boot, steps: usize) -> String {
        for _ in 0..steps {
            step(&self.places, self, boot).unwrap();
        }
        assert!((0..STEPS).any(|_| !step(&self.places, self, boot).unwrap()));
        assert_eq!(self.file(TALLY_FILE).exists(), boot.kind == BootKind::Trial);
        fs::read_to_string(self.file(DATABASE)).unwrap()
    }

    fn set_aside(&self, name: &str) -> String {
        fs::read_to_string(self.places.kept(SET_ASIDE).join(name)).unwrap()
    }
}

#[test]
fn a_state_that_the_old_system_can_use_stays_wherever_the_power_is_cut() {
    for steps in 0..STEPS {
        let card = Card::new();
        card.boot(NEW_ON_TRIAL, steps);
        card.store("old, played on ");
        card.insert_coin();
        assert_eq!(card.boot(OLD_AGAIN, steps), "old, played on c");
        card.store("spoilt later");
        assert_eq!(card.boot(OLD_AGAIN, 0), "spoilt later");
    }
}

#[test]
fn otherwise_the_copy_comes_back_with_each_coin_once_wherever_the_power_is_cut() {
    for steps in 0..STEPS {
        let card = Card::new();
        assert_eq!(card.boot(NEW_ON_TRIAL, steps), "old");
        card.store("migrated ");
        card.insert_coin();
        assert_eq!(card.boot(NEW_ON_TRIAL, 0), "migrated c");
        card.insert_coin();
        assert_eq!(card.boot(OLD_AGAIN, steps), "oldcc");
        assert_eq!(card.set_aside(DATABASE), "migrated cc");
        assert_eq!(card.boot(OLD_AGAIN, 0), "oldcc");
    }
}

#[test]
fn work_that_a_cut_left_in_the_scratch_folder_counts_for_nothing() {
    let card = Card::new();
    let (state, scratch) = (card.places.at(STATE), card.places.kept(SCRATCH));
    copy_with_new_tally(&state, &scratch).unwrap();
    fs::write(scratch.join(DATABASE), "ol").unwrap();
    assert_eq!(card.boot(NEW_ON_TRIAL, 0), "old");
    card.insert_coin();
    fs::remove_dir_all(state).unwrap();
    copy_with_tally_booked(&card, &card.places.kept("state-of-A"), &scratch).unwrap();
    assert_eq!(card.boot(OLD_AGAIN, 0), "oldc");
}

#[test]
fn a_copy_that_cannot_take_the_money_still_comes_back_and_the_tally_is_kept() {
    for steps in 0..STEPS {
        let card = Card { is_full: true, ..Card::new() };
        card.boot(NEW_ON_TRIAL, 0);
        card.store("migrated ");
        card.insert_coin();
        assert_eq!(card.boot(OLD_AGAIN, steps), "old");
        assert_eq!(card.set_aside(TALLY_FILE), "c");
    }
}

#[test]
fn a_proven_system_keeps_its_state_through_the_next_failed_update() {
    for steps in 0..STEPS {
        let card = Card::new();
        card.boot(NEW_ON_TRIAL, 0);
        card.store("migrated ");
        card.insert_coin();
        for _ in 0..steps {
            step(&card.places, &card, NEW_PROVEN).unwrap();
        }
        assert_eq!(card.boot(Boot { slot: Slot::A, kind: BootKind::Trial }, 0), "migrated c");
        card.store("migrated again");
        assert_eq!(card.boot(Boot { slot: Slot::B, kind: BootKind::Fallback }, 0), "migrated c");
    }
}
