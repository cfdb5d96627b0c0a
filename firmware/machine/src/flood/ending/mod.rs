//! The Flood's last screen: the score and its places, a name for the boards, and one more game.

mod naming;
mod picture;
mod report;

use naqbu_records::{FloodRanks, Millis, NameVerdict};
use naqbu_rules::{Class, Name};
use naqbu_sound::Cue;
use naqbu_ui::input::Button::{A, B, C, Start};
use naqbu_ui::input::{Key, KeyLayout, PlayerInput};
use naqbu_ui::legend::Legend;

pub(super) use self::picture::draw;
pub(super) use self::report::Report;
use super::name_entry::NameEntry;
use crate::player::may_begin;
use crate::shared::{PendingRequest, Shared};
use crate::world::SoundQueue;

/// The victory's picture is left uncovered this long.
const CELEBRATION: Millis = Millis(7000);
/// Left alone this long, a name is taken as it stands, and the last screen gives way to the title.
const IDLE_TIMEOUT: Millis = Millis(15_000);
/// Presses left over from the fight, or from the step before, must not pass a step unseen.
const TIME_TO_READ: Millis = Millis(900);

/// What the store has said of the game.
pub(super) enum ScoreStatus {
    Storing,
    Stored(FloodRanks),
    NotStored,
}

pub(super) enum Ending {
    Celebrating { until: Millis },
    Naming(NameEntry),
    OfferingAnother,
}

pub(super) enum Outcome {
    CelebrationOver,
    Again,
    AgainAsOther,
    /// Take the game off the world's boards.
    Withdraw,
    Leave,
}

impl Ending {
    pub(super) fn new(
        is_won: bool,
        name: Name,
        score_status: &ScoreStatus,
        shared: &mut Shared,
    ) -> Self {
        let now = shared.now;
        shared.last_input = now;
        shared.controls.change_screen(now, TIME_TO_READ);
        shared.controls.presses.guard_page(now);
        match score_status {
            ScoreStatus::Stored(ranks) if !ranks.makes_a_board() => Self::OfferingAnother,
            ScoreStatus::Storing | ScoreStatus::NotStored => Self::OfferingAnother,
            ScoreStatus::Stored(_) if is_won => Self::Celebrating { until: now + CELEBRATION },
            ScoreStatus::Stored(_) => {
                let recent = shared.summary.flood.recent_names.iter().copied();
                Self::Naming(NameEntry::new(name, recent))
            }
        }
    }

    pub(super) fn time_left(shared: &Shared) -> Millis {
        shared.last_input + IDLE_TIMEOUT - shared.now
    }

    pub(super) fn tick(&mut self, shared: &mut Shared) -> Option<Outcome> {
        match self {
            Self::Celebrating { until } => {
                return (shared.now >= *until).then_some(Outcome::CelebrationOver);
            }
            _ if Self::time_left(shared) > Millis(0) => {}
            Self::Naming(entry) if entry.name() != entry.offered[0] => {
                shared.store.ask(PendingRequest::CheckName(entry.name()))
            }
            Self::Naming(_) => self.offer_another(shared),
            Self::OfferingAnother => return Some(Outcome::Leave),
        }
        None
    }

    pub(super) fn steer(
        &mut self,
        input: PlayerInput,
        sounds: &mut SoundQueue,
        shared: &mut Shared,
    ) -> Option<Outcome> {
        let is_yes =
            matches!(input, PlayerInput::A | PlayerInput::START | PlayerInput::Key(Key::Enter));
        let is_spelling = matches!(self, Self::Naming(entry) if entry.picked.is_none());
        match (&mut *self, input) {
            (Self::Celebrating { .. }, _) => is_yes.then_some(Outcome::CelebrationOver),
            (Self::Naming(_), PlayerInput::B | PlayerInput::Key(Key::Escape)) if !is_spelling => {
                self.offer_another(shared);
                None
            }
            (Self::Naming(entry), _) => {
                match entry.steer(input) {
                    Some(name) => shared.store.ask(PendingRequest::CheckName(name)),
                    None => sounds.sound(Cue::Move),
                }
                None
            }
            (_, PlayerInput::B | PlayerInput::Key(Key::Escape)) => Some(Outcome::Leave),
            (_, PlayerInput::D | PlayerInput::Key(Key::Char('w' | 'W'))) => Some(Outcome::Withdraw),
            _ if !may_begin(shared) => None,
            (_, PlayerInput::C | PlayerInput::Key(Key::Tab)) => Some(Outcome::AgainAsOther),
            _ => is_yes.then_some(Outcome::Again),
        }
    }

    /// Says whether the name that was sent to be checked is now the game's.
    pub(super) fn take_verdict(&mut self, verdict: NameVerdict, shared: &mut Shared) -> bool {
        let Self::Naming(entry) = self else { return false };
        match verdict {
            NameVerdict::Allowed => self.offer_another(shared),
            NameVerdict::Refused => entry.refuse(),
        }
        verdict == NameVerdict::Allowed
    }

    pub(super) fn legend(&self, class: Class, shared: &Shared) -> Legend {
        let (legend, is_typed) = (Legend::default(), shared.keys == KeyLayout::Roguelike);
        match self {
            Self::Celebrating { .. } => legend.with(A, "Enter", "Enter your name"),
            Self::Naming(_) if is_typed => {
                legend.with(A, "A-Z", "Spell").with(Start, "Enter", "Done")
            }
            Self::Naming(entry) if entry.picked.is_some() => legend
                .with(A, "Enter", format_args!("Keep {}", entry.name()))
                .with(B, "Esc", "Skip"),
            Self::Naming(_) => {
                legend.with(A, "", "Add").with(B, "", "Erase").urging(Start, "", "Done")
            }
            Self::OfferingAnother => {
                let (legend, other) =
                    (legend.with(B, "Esc", "Title"), other_class(class).row().name);
                match (may_begin(shared), shared.credit_status().notice_if_unplayable().is_none()) {
                    (true, _) => legend
                        .with(C, "Tab", format_args!("Play the {other}"))
                        .urging(A, "Enter", "One more"),
                    (false, true) => legend.urging(Start, "Enter", "One more"),
                    (false, false) => legend,
                }
            }
        }
    }

    fn offer_another(&mut self, shared: &mut Shared) {
        *self = Self::OfferingAnother;
        shared.last_input = shared.now;
        shared.change_screen();
        shared.controls.presses.guard_page(shared.now);
    }
}

pub(super) fn other_class(class: Class) -> Class {
    if class == Class::Warrior { Class::Asipu } else { Class::Warrior }
}
