//! Keeps the game's state usable by the older system while a newer one is on trial.
//!
//! Each step is one rename, or work in a scratch folder, and the next is chosen only by which
//! folders exist. So after a power cut the same code simply carries on.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::boot::{Boot, BootKind, Slot};
use crate::places::Places;
use crate::{disk, program};

const STATE: &str = "/var/lib/naqbu";
const SCRATCH: &str = "scratch";
/// What the last system that failed had made of the state. Nothing reads it.
const SET_ASIDE: &str = "state-of-failed-update";

/// Takes, restores or drops the copy, as this boot requires. Only dropping is safe beside the game.
pub fn settle(places: &Places, boot: Boot) -> Result<()> {
    while step(places, boot)? {}
    Ok(())
}

/// Whether there was anything to do.
fn step(places: &Places, Boot { slot, kind }: Boot) -> Result<bool> {
    let copy_for = |slot: Slot| places.kept(&format!("state-of-{slot}"));
    let (own, others) = (copy_for(slot), copy_for(slot.other()));
    let (state, scratch, aside) = (places.at(STATE), places.kept(SCRATCH), places.kept(SET_ASIDE));
    match (kind == BootKind::Trial, own.exists(), others.exists()) {
        _ if scratch.exists() => disk::remove(&scratch)?,
        // This was for the system that the update has overwritten.
        (true, true, _) => disk::rename(&own, &scratch)?,
        (true, false, false) => {
            fs::create_dir_all(&state)?;
            program::output(Command::new("cp").arg("-a").args([&state, &scratch]))?;
            program::output(Command::new("sync").arg("-f").arg(&scratch))?;
            disk::rename(&scratch, &others)?;
        }
        (false, true, _) if !state.exists() => disk::rename(&own, &state)?,
        (false, true, _) if aside.exists() => disk::rename(&aside, &scratch)?,
        (false, true, _) => disk::rename(&state, &aside)?,
        (false, false, true) => disk::rename(&others, &scratch)?,
        (true, false, true) | (false, false, false) => return Ok(false),
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEW_ON_TRIAL: Boot = Boot { slot: Slot::B, kind: BootKind::Trial };
    const NEW_PROVEN: Boot = Boot { slot: Slot::B, kind: BootKind::Proven };
    const OLD_AGAIN: Boot = Boot { slot: Slot::A, kind: BootKind::Fallback };
    /// More than any boot takes.
    const STEPS: usize = 5;

    struct Card(Places, #[expect(dead_code, reason = "it holds the folder")] tempfile::TempDir);

    impl Card {
        /// Earlier updates have left what they can.
        fn with_state(text: &str) -> Self {
            let folder = tempfile::tempdir().unwrap();
            let card = Self(Places::under(folder.path()), folder);
            for leftover in [SET_ASIDE, "state-of-B"] {
                fs::create_dir_all(card.0.kept(leftover).join("old")).unwrap();
            }
            card.play(text);
            card
        }

        fn play(&self, text: &str) {
            fs::create_dir_all(self.0.at(STATE)).unwrap();
            fs::write(self.0.at(STATE).join("naqbu.db"), text).unwrap();
        }

        fn cut_after(&self, steps: usize, boot: Boot) {
            for _ in 0..steps {
                step(&self.0, boot).unwrap();
            }
        }

        fn boot(&self, boot: Boot) -> String {
            settle(&self.0, boot).unwrap();
            fs::read_to_string(self.0.at(STATE).join("naqbu.db")).unwrap()
        }
    }

    #[test]
    fn the_old_system_gets_its_own_state_back_wherever_the_power_is_cut() {
        for steps in 0..STEPS {
            let card = Card::with_state("old");
            card.cut_after(steps, NEW_ON_TRIAL);
            assert_eq!(card.boot(NEW_ON_TRIAL), "old");
            card.play("migrated");
            assert_eq!(card.boot(NEW_ON_TRIAL), "migrated");
            card.cut_after(steps, OLD_AGAIN);
            assert_eq!(card.boot(OLD_AGAIN), "old");
            assert_eq!(fs::read(card.0.kept(SET_ASIDE).join("naqbu.db")).unwrap(), b"migrated");
            card.play("more coins");
            assert_eq!(card.boot(OLD_AGAIN), "more coins");
        }
    }

    #[test]
    fn half_a_copy_is_never_restored() {
        let card = Card::with_state("old");
        fs::create_dir_all(card.0.kept(SCRATCH)).unwrap();
        fs::write(card.0.kept(SCRATCH).join("naqbu.db"), "ol").unwrap();
        assert_eq!(card.boot(OLD_AGAIN), "old");
    }

    #[test]
    fn a_proven_system_keeps_its_state_through_the_next_failed_update() {
        for steps in 0..STEPS {
            let card = Card::with_state("old");
            card.boot(NEW_ON_TRIAL);
            card.play("migrated");
            card.cut_after(steps, NEW_PROVEN);
            assert_eq!(card.boot(Boot { slot: Slot::A, kind: BootKind::Trial }), "migrated");
            card.play("migrated again");
            assert_eq!(card.boot(Boot { slot: Slot::B, kind: BootKind::Fallback }), "migrated");
        }
    }
}
