use std::io::Write;

use anyhow::ensure;

use super::*;

const NEW_ON_TRIAL: Boot = Boot { slot: Slot::B, kind: BootKind::Trial };
const NEW_PROVEN: Boot = Boot { slot: Slot::B, kind: BootKind::Proven };
const OLD_AGAIN: Boot = Boot { slot: Slot::A, kind: BootKind::Fallback };
/// More than any boot takes.
const STEPS: usize = 15;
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
    fn keep_state(&self, state: &Path, _: &Path) -> Result<()> {
        ensure!(fs::read_to_string(state.join(DATABASE))?.starts_with("old"));
        Ok(())
    }

    fn book_tally(&self, state: &Path, tally: &Path) -> Result<()> {
        append(&state.join(DATABASE), &fs::read_to_string(tally)?);
        append(&state.join(DATABASE), &fs::read_to_string(books_beside(tally)).unwrap_or_default());
        ensure!(!self.is_full);
        Ok(())
    }

    fn clear_code(&self, state: &Path) -> Result<()> {
        ensure!(!self.is_full);
        let file = state.join(DATABASE);
        Ok(fs::write(&file, fs::read_to_string(&file)?.replace(" with a code", ""))?)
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
        card.keep_books("stale");
        card
    }

    fn file(&self, name: &str) -> PathBuf {
        self.places.at(STATE).join(name)
    }

    fn store(&self, text: &str) {
        fs::create_dir_all(self.places.at(STATE)).unwrap();
        fs::write(self.file(DATABASE), text).unwrap();
    }

    fn keep_books(&self, text: &str) {
        fs::write(books_beside(&self.file(TALLY_FILE)), text).unwrap();
    }

    fn insert_coin(&self) {
        [DATABASE, TALLY_FILE].iter().for_each(|name| append(&self.file(name), "c"));
    }

    /// Boots with a power cut after so many steps, and then again. Gives the database.
    fn boot(&self, boot: Boot, steps: usize) -> String {
        for _ in 0..steps {
            if !step(&self.places, self, boot).unwrap() {
                book_tallies(&self.places, self, boot).ok();
            }
        }
        let settle = || assert!((0..STEPS).any(|_| !step(&self.places, self, boot).unwrap()));
        settle();
        book_tallies(&self.places, self, boot).ok();
        settle();
        code::clear_with(&self.places, self).ok();
        assert_eq!(self.file(TALLY_FILE).exists(), boot.kind == BootKind::Trial);
        assert!(!books_beside(&self.file(TALLY_FILE)).exists());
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
fn each_trials_books_are_booked_once_and_in_order_wherever_the_power_is_cut() {
    for steps in 0..STEPS {
        let mut card = Card::new();
        for (books, is_full) in [(" first", true), (" second", false)] {
            card.boot(NEW_ON_TRIAL, 0);
            card.store("migrated");
            card.keep_books(books);
            card.is_full = is_full;
            card.boot(OLD_AGAIN, steps);
        }
        assert_eq!(card.boot(OLD_AGAIN, 0), "old first second");
        assert_eq!(disk::list(&card.places.at(STATE)).len(), 1);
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
    while step(&card.places, &card, OLD_AGAIN).unwrap() {}
    book_tallies(&card.places, &card, OLD_AGAIN).unwrap();
    fs::rename(card.places.kept(BOOKED), scratch).unwrap();
    assert_eq!(card.boot(OLD_AGAIN, 0), "oldc");
}

#[test]
fn money_that_cannot_be_booked_waits_through_another_failed_update_and_is_booked_once() {
    for steps in 0..STEPS {
        let mut card = Card { is_full: true, ..Card::new() };
        for _ in 0..2 {
            card.boot(NEW_ON_TRIAL, 0);
            card.store("migrated ");
            card.insert_coin();
            assert_eq!(card.boot(OLD_AGAIN, steps), "old");
        }
        card.store("old, played on ");
        card.is_full = false;
        assert_eq!(card.boot(OLD_AGAIN, steps), "old, played on cc");
        assert_eq!(card.boot(OLD_AGAIN, 0), "old, played on cc");
        assert_eq!(card.set_aside(DATABASE), "migrated c");
    }
}

#[test]
fn a_code_is_cleared_once_however_many_boots_that_takes_but_never_a_first_code() {
    let mut card = Card { is_full: true, ..Card::new() };
    card.store("old with a code");
    code::ask_to_clear(&card.places).unwrap();
    assert_eq!(card.boot(OLD_AGAIN, 0), "old with a code");
    assert!(!card.places.status().has_cleared_code);
    card.is_full = false;
    assert_eq!(card.boot(OLD_AGAIN, 0), "old");
    assert!(card.places.status().has_cleared_code);

    fs::remove_file(card.file(DATABASE)).unwrap();
    code::ask_to_clear(&card.places).unwrap();
    card.store("old with a code");
    assert_eq!(card.boot(OLD_AGAIN, 0), "old with a code");
}

#[test]
fn going_back_brings_no_cleared_code_back_and_clears_no_new_one() {
    for (left, boot, expected) in [
        ("migrated with a code", OLD_AGAIN, "old"),
        ("migrated with a code", NEW_PROVEN, "migrated with a code"),
        ("old, played on with a code", OLD_AGAIN, "old, played on with a code"),
    ] {
        let card = Card::new();
        card.store("old with a code");
        card.boot(NEW_ON_TRIAL, 0);
        code::ask_to_clear(&card.places).unwrap();
        assert_eq!(card.boot(NEW_ON_TRIAL, 0), "old");
        card.store(left);
        assert_eq!(card.boot(NEW_ON_TRIAL, 0), left);
        assert_eq!(card.boot(boot, 0), expected);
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
