//! The words of the pages on which a code or seal is entered.

use naqbu_records::{Denial, Millis, ServiceReply};
use naqbu_ui::seal::SealText;
use naqbu_ui::text::{Clock, Line};
use naqbu_ui::theme;

use crate::operator::action::ServicePage;
use crate::operator::exchange::Answer;
use crate::operator::state::{Operator, Subject};

impl Operator {
    pub(crate) fn code_words(&self, id: ServicePage, now: Millis) -> SealText {
        let (entry, is_first_code) = (&self.code_entry, self.is_first_code());
        let (title, question, advice) = match (id, &self.subject) {
            (ServicePage::Code, _) => (Line::of("Service"), "Give the operator's code.", ""),
            (ServicePage::NewSeal, Subject::House(house)) => (
                Line::of(format_args!("The house of {}", house.name)),
                "Let its player choose a new seal.",
                "The old seal will no longer open the house.",
            ),
            _ => (
                Line::of("Operator's code"),
                if is_first_code { "Choose a code for this menu." } else { "Choose a code." },
                "Write it down. The stick cannot reset it.",
            ),
        };
        let note = match id {
            ServicePage::Code => (self.verdict(now), theme::WARNING),
            _ if entry.is_mismatched => {
                (Line::of("The two differed. Choose again."), theme::WARNING)
            }
            _ => (Line::of(advice), theme::QUIET),
        };
        let question = if entry.first.is_some() { "Once more, to be sure." } else { question };
        (title, question, note)
    }

    fn verdict(&self, now: Millis) -> Line {
        match self.exchange.reading() {
            _ if self.exchange.is_reading() => Line::of("Checking."),
            Answer::Service(ServiceReply::Denied(Denial::Wrong { tries_left })) => {
                Line::of(format_args!("That is not the code. Tries left: {tries_left}."))
            }
            Answer::Service(ServiceReply::Denied(Denial::Locked { wait })) => {
                let left = (*wait - (now - self.code_entry.answered_at)).0.div_ceil(1000);
                if left == 0 {
                    return Line::default();
                }
                Line::of(format_args!("Too many wrong codes. Try again in {}.", Clock(left)))
            }
            Answer::Awaited => Line::default(),
            _ => Line::of("The code cannot be checked, because the storage has failed."),
        }
    }
}
