//! The operator's code being given, or a new code or seal being chosen.

use naqbu_records::{Denial, Millis, Seal, ServiceReply};

use naqbu_render::Scene;

use super::desk::Answer;
use super::{Leaf, Service, Subject};
use crate::ui::seal::{SealEntry, SealText, SealWords};
use crate::ui::text::{Clock, Line};
use crate::ui::theme;

#[derive(Default)]
pub(crate) struct Signet {
    pub entry: SealEntry,
    /// When the store last answered a try.
    pub answered_at: Millis,
    first: Option<Seal>,
    is_mismatched: bool,
}

impl Signet {
    /// Gives a new seal once it has been entered twice alike.
    pub(crate) fn confirm(&mut self, seal: Seal) -> Option<Seal> {
        let Some(first) = self.first.take() else {
            (self.first, self.is_mismatched) = (Some(seal), false);
            return None;
        };
        self.is_mismatched = first != seal;
        (first == seal).then_some(seal)
    }
}

impl Service {
    /// Whether the buttons have opened the menu with no code, and are asking for one first.
    pub(crate) fn is_first_code(&self) -> bool {
        self.leaf() == Some(Leaf::NewCode) && self.menus.all().len() == 1
    }

    pub(crate) fn signet_words(&self, leaf: Leaf, now: Millis) -> SealText {
        let (title, question, advice) = match (leaf, &self.subject) {
            (Leaf::Code, _) => (Line::of("Service"), "Give the operator's code.", ""),
            (Leaf::NewSeal, Subject::House(house)) => (
                Line::of(format_args!("The house of {}", house.name)),
                "Let its player choose a new seal.",
                "The old seal will no longer open the house.",
            ),
            _ => (
                Line::of("Operator's code"),
                if self.is_first_code() {
                    "Choose a code for this menu."
                } else {
                    "Choose a code."
                },
                "If it is forgotten, only naqbu-cabinet clear-code removes it.",
            ),
        };
        let Signet { first, is_mismatched, .. } = &self.signet;
        let (note, colour) = match leaf {
            Leaf::Code => (self.verdict(now), theme::WARNING),
            _ if *is_mismatched => (Line::of("The two differed. Choose again."), theme::WARNING),
            _ => (Line::of(advice), theme::QUIET),
        };
        let question = if first.is_some() { "Once more, to be sure." } else { question };
        (title, question, (note, colour))
    }

    pub(crate) fn draw_signet(&self, leaf: Leaf, scene: &mut Scene, now: Millis) {
        let (title, question, (note, colour)) = self.signet_words(leaf, now);
        self.signet.entry.draw(scene, SealWords { title: &title, question, note: (&note, colour) });
    }

    fn verdict(&self, now: Millis) -> Line {
        match self.desk.reading() {
            _ if self.desk.is_reading() => Line::of("Checking."),
            Answer::Service(ServiceReply::Denied(Denial::Wrong { tries_left })) => {
                Line::of(format_args!("That is not the code. Tries left: {tries_left}."))
            }
            Answer::Service(ServiceReply::Denied(Denial::Locked { wait })) => {
                match (*wait - (now - self.signet.answered_at)).0.div_ceil(1000) {
                    0 => Line::default(),
                    left => Line::of(format_args!(
                        "Too many wrong codes. Try again in {}.",
                        Clock(left)
                    )),
                }
            }
            Answer::Awaited => Line::default(),
            _ => Line::of("The code cannot be checked, because the storage has failed."),
        }
    }
}
