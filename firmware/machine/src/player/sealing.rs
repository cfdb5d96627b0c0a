//! A house's seal: being made, or being asked for.

use core::ops::Range;

use naqbu_records::{Denial, HouseId, Millis, Seal};
use naqbu_render::Scene;
use naqbu_rules::Name;
use naqbu_ui::seal::{SealEntry, SealText};
use naqbu_ui::text::{Clock, Line};
use naqbu_ui::theme;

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
        let (note, colour) = match (self.step, self.tries_left) {
            _ if now < self.locked.end => {
                // Speech asks as of the last move, which came before the lock.
                let wait = Clock((self.locked.end - now.max(self.locked.start)).0.div_ceil(1000));
                (
                    Line::of(format_args!("Too many wrong seals. The house is locked for {wait}.")),
                    theme::DANGER,
                )
            }
            (_, Some(1)) => {
                (Line::of("That is not its seal. One try is left before it locks."), theme::DANGER)
            }
            (_, Some(tries)) => (
                Line::of(format_args!("That is not its seal. {tries} tries are left.")),
                theme::WARNING,
            ),
            (SealStep::Opening(_), _) => {
                (Line::of("Forgotten? The operator can reset it."), theme::QUIET)
            }
            (SealStep::Mismatched, _) => {
                (Line::of("Those two were not the same. Begin again."), theme::WARNING)
            }
            _ => (
                Line::of(
                    "Only this seal will open your house, with its hero and all that it owns.",
                ),
                theme::QUIET,
            ),
        };
        (Line::of(format_args!("The house of {}", self.name)), question, (note, colour))
    }

    pub(crate) fn draw(&self, scene: &mut Scene, now: Millis) {
        let words = self.words(now);
        self.entry.draw(scene, words);
    }
}
