//! A house's seal: being made, or being asked for.

use core::fmt::Display;
use core::ops::Range;

use naqbu_records::{Denial, HouseId, Millis, Seal};
use naqbu_render::Scene;
use naqbu_rules::Name;
use naqbu_ui::seal::{SealEntry, SealText};
use naqbu_ui::text::{Clock, Line};
use naqbu_ui::theme::{DANGER, QUIET, WARNING};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SealStep {
    Opening(HouseId),
    First,
    Again(Seal),
    /// The first again, because the last two differed.
    Mismatched,
}

pub(crate) struct Sealing {
    pub step: SealStep,
    pub entry: SealEntry,
    name: Name,
    tries_left: Option<u8>,
    locked: Range<Millis>,
}

impl Sealing {
    pub(crate) fn new(name: Name, step: SealStep) -> Self {
        Self { step, entry: SealEntry::default(), name, tries_left: None, locked: Range::default() }
    }

    /// `tried` says whether a seal was given, or the lock only looked at.
    pub(crate) fn deny(&mut self, denial: Denial, tried: bool, now: Millis) {
        (self.tries_left, self.locked) = match denial {
            Denial::Wrong { tries_left } => (tried.then_some(tries_left), Range::default()),
            Denial::Locked { wait } => (None, now..now + wait),
        };
    }

    pub(crate) fn words(&self, now: Millis) -> SealText {
        let question = match self.step {
            SealStep::Opening(_) => "Roll out your seal.",
            SealStep::First | SealStep::Mismatched => "Choose a seal that you will remember.",
            SealStep::Again(_) => "Now the same six moves again.",
        };
        let note = |colour, words: &dyn Display| (Line::of(words), colour);
        let note = match (self.step, self.tries_left) {
            _ if now < self.locked.end => {
                // Speech asks as of the last move, which came before the lock.
                let wait = Clock((self.locked.end - now.max(self.locked.start)).0.div_ceil(1000));
                note(DANGER, &format_args!("Too many wrong seals. The house is locked for {wait}."))
            }
            (_, Some(1)) => note(DANGER, &"That is not its seal. One try is left before it locks."),
            (_, Some(tries)) => {
                note(WARNING, &format_args!("That is not its seal. {tries} tries are left."))
            }
            (SealStep::Opening(_), _) => note(QUIET, &"Forgotten? The operator can reset it."),
            (SealStep::Mismatched, _) => {
                note(WARNING, &"Those two were not the same. Begin again.")
            }
            _ => note(
                QUIET,
                &"Only this seal will open your house, with its hero and all that it owns.",
            ),
        };
        (Line::of(format_args!("The house of {}", self.name)), question, note)
    }

    pub(crate) fn draw(&self, scene: &mut Scene, now: Millis) {
        self.entry.draw(scene, self.words(now));
    }
}
