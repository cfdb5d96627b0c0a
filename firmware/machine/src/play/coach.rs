//! Decides when a hint is shown, and when the Descent guide is offered.

use naqbu_records::{Millis, Preferences};
use naqbu_rules::{Depth, Event, Gold, Turn};
use strum::VariantArray;

use super::Play;
use crate::action::{Action, Menu};
use crate::words::advice::{AdviceSet, Hint};
use crate::words::help::Lesson;

/// A hint that stops being true sooner than this was not read, and is given again.
const HINT_READING: Millis = Millis(2500);
/// After this long, any command ends a hint.
const HINT_LIFE: Millis = Millis(12_000);

const LESSON_DEPTH: Depth = Depth(4);
const LESSON_GOLD: Gold = Gold(500);

#[derive(Default)]
pub(crate) struct Coach {
    pub hint: Option<(Hint, Millis)>,
    pub stairs_declined: bool,
    /// A returning player is being reminded, until they do anything.
    pub recap: bool,
    /// On offer until the next command.
    pub lesson: Option<Lesson>,
}

impl Play {
    /// Called after every command.
    pub(super) fn advise(&mut self, now: Millis, settings: Preferences) {
        (self.coach.stairs_declined, self.coach.lesson) = (false, None);
        if !settings.hints {
            self.coach.hint = None;
            return;
        }
        let (game, given) = (&self.world.game, &mut self.header.hints_given);
        let arrived = game.events().iter().any(|event| matches!(event, Event::Arrived { .. }));
        if let Some((hint, since)) = self.coach.hint {
            let has_hit = game.events().iter().any(|event| matches!(event, Event::Hit { .. }));
            if now - since >= HINT_LIFE || (hint == Hint::Attack && has_hit) {
                self.coach.hint = None;
            } else if !hint.applies(game) {
                self.coach.hint = None;
                if now - since < HINT_READING && !arrived {
                    given.remove(hint);
                }
            }
        }
        let showing = self.coach.hint.map(|(hint, _)| hint as u8);
        let due =
            Hint::VARIANTS.iter().copied().find(|&hint| !given.has(hint) && hint.applies(game));
        if let Some(hint) = due.filter(|&hint| showing.is_none_or(|showing| (hint as u8) < showing))
        {
            given.add(hint);
            self.coach.hint = Some((hint, now));
        }
        if arrived && game.turn() > Turn(0) && !game.foes_in_view() {
            let hero = game.hero();
            let rich_return =
                game.depth().is_town() && !game.deepest().is_town() && hero.gold >= LESSON_GOLD;
            self.coach.lesson =
                Lesson::VARIANTS.iter().copied().filter(|&lesson| !given.has(lesson)).find(
                    |lesson| match lesson {
                        Lesson::Home => rich_return,
                        Lesson::Deep => game.depth().is_deep(),
                        Lesson::Inheritance => rich_return || game.depth() >= LESSON_DEPTH,
                        Lesson::Incantations => {
                            game.incantations().count() > 1 && game.depth() >= LESSON_DEPTH
                        }
                        Lesson::Recall => game.depth() >= LESSON_DEPTH,
                        Lesson::Saving | Lesson::Backups => {
                            game.depth() >= LESSON_DEPTH && !self.saving.is_failing()
                        }
                    },
                );
            self.coach.lesson.into_iter().for_each(|lesson| given.add(lesson));
        }
    }

    /// Takes up the Descent guide's invitation.
    pub(super) fn read_lesson(&mut self) -> Option<Action> {
        self.coach.lesson.take().map(|lesson| Action::Open(Menu::DescentGuide(lesson)))
    }
}
