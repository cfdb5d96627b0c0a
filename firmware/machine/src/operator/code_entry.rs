//! The operator's code being given, or a new code or seal being chosen.

use naqbu_records::{Denial, Millis, Seal, ServiceReply};
use naqbu_render::Scene;
use naqbu_ui::seal::{SealEntry, SealText};
use naqbu_ui::text::{Clock, Line};
use naqbu_ui::theme;

use super::action::ServicePage;
use super::exchange::Answer;
use super::state::{Operator, Subject};

#[derive(Default)]
pub(crate) struct CodeEntry {
    pub entry: SealEntry,
    /// When the store last answered a try.
    pub answered_at: Millis,
    first: Option<Seal>,
    is_mismatched: bool,
}

impl CodeEntry {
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

impl Operator {
    pub(crate) fn code_words(&self, id: ServicePage, now: Millis) -> SealText {
        let (title, question, advice) = match (id, &self.subject) {
            (ServicePage::Code, _) => (Line::of("Service"), "Give the operator's code.", ""),
            (ServicePage::NewSeal, Subject::House(house)) => (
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
        let CodeEntry { first, is_mismatched, .. } = &self.code_entry;
        let (note, colour) = match id {
            ServicePage::Code => (self.verdict(now), theme::WARNING),
            _ if *is_mismatched => (Line::of("The two differed. Choose again."), theme::WARNING),
            _ => (Line::of(advice), theme::QUIET),
        };
        let question = if first.is_some() { "Once more, to be sure." } else { question };
        (title, question, (note, colour))
    }

    pub(crate) fn draw_code_entry(&self, id: ServicePage, scene: &mut Scene, now: Millis) {
        let words = self.code_words(id, now);
        self.code_entry.entry.draw(scene, words);
    }

    fn verdict(&self, now: Millis) -> Line {
        match self.exchange.reading() {
            _ if self.exchange.is_reading() => Line::of("Checking."),
            Answer::Service(ServiceReply::Denied(Denial::Wrong { tries_left })) => {
                Line::of(format_args!("That is not the code. Tries left: {tries_left}."))
            }
            Answer::Service(ServiceReply::Denied(Denial::Locked { wait })) => {
                match (*wait - (now - self.code_entry.answered_at)).0.div_ceil(1000) {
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
