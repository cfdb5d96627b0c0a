//! Decides when a hint is shown, and when the Descent guide is offered.

use naqbu_records::{HintsGiven, Millis, Preferences};
use naqbu_rules::{ContextAction, Depth, Event, Gold, Turn};
use naqbu_ui::input::KeyLayout;
use naqbu_ui::text::Text;
use strum::VariantArray;

use super::{ActButton, Play};
use crate::action::{Action, Menu};
use crate::words::advice::Hint;
use crate::words::help::Lesson;
use crate::words::opening::{Opening, opening};

/// A hint that stops being true sooner than this was not read, and is given again.
const HINT_READING: Millis = Millis(2500);
/// After this long, any command ends a hint.
const HINT_LIFE: Millis = Millis(12_000);

/// After this long, any command ends the opening words.
const OPENING_LIFE: Millis = Millis(6000);

const LESSON_DEPTH: Depth = Depth(4);
const LESSON_GOLD: Gold = Gold(500);

#[derive(Default)]
pub(crate) struct Coach {
    pub hint: Option<(Hint, Millis)>,
    pub stairs_declined: bool,
    /// A returning player is being reminded, until they do anything.
    pub recap: bool,
    /// What a new hero is told, hints on or off, and since when.
    opening: Option<(Opening, Millis)>,
    /// On offer until the next command.
    pub lesson: Option<Lesson>,
}

impl Play {
    /// Tells a hero who begins in Eridu the goal, and an heir what they have been left.
    pub(crate) fn open_with_the_goal(&mut self, now: Millis) {
        let game = &self.world.game;
        self.coach.opening = game.depth().is_town().then(|| (opening(game), now));
    }

    /// Those words while they last and nothing is being asked, with any hint under them.
    pub(crate) fn opening_words(
        &self,
        settings: Preferences,
        keys: KeyLayout,
    ) -> Option<Text<400>> {
        let mut words = Text::of(&self.coach.opening.as_ref().filter(|_| !self.is_asking())?.0);
        if let Some((hint, _)) = self.coach.hint.filter(|_| settings.hints) {
            words.join("\n\n", hint.words(&self.world.game, keys));
        }
        Some(words)
    }

    /// Called after every command.
    pub(super) fn advise(&mut self, now: Millis, settings: Preferences) {
        (self.coach.stairs_declined, self.coach.lesson) = (false, None);
        let has_left = !self.world.game.depth().is_town();
        self.coach.opening.take_if(|(_, since)| has_left || now - *since >= OPENING_LIFE);
        if !settings.hints {
            self.coach.hint = None;
            return;
        }
        // A bit for each hint and lesson that this run has had.
        let (game, HintsGiven(mut given)) = (&self.world.game, self.header.hints_given);
        let arrived = game.events().iter().any(|event| matches!(event, Event::Arrived { .. }));
        if let Some((hint, since)) = self.coach.hint {
            let has_hit = game.events().iter().any(|event| matches!(event, Event::Hit { .. }));
            if now - since >= HINT_LIFE || (hint == Hint::Attack && has_hit) {
                self.coach.hint = None;
            } else if !self.is_true(hint) {
                self.coach.hint = None;
                if now - since < HINT_READING && !arrived {
                    given &= !hint.bit();
                }
            }
        }
        let showing = self.coach.hint.map(|(hint, _)| hint as u8);
        let mut unseen = Hint::VARIANTS.iter().copied().filter(|hint| given & hint.bit() == 0);
        let due = unseen.find(|&hint| self.is_true(hint));
        if let Some(hint) = due.filter(|&hint| showing.is_none_or(|showing| (hint as u8) < showing))
        {
            given |= hint.bit();
            self.coach.hint = Some((hint, now));
        }
        if arrived && game.turn() > Turn(0) && !game.foes_in_view() {
            let (depth, is_rich) = (game.depth(), game.hero().gold >= LESSON_GOLD);
            let rich_return = depth.is_town() && !game.deepest().is_town() && is_rich;
            let is_far_down = depth >= LESSON_DEPTH;
            let mut unseen = Lesson::VARIANTS.iter().copied().filter(|it| given & it.bit() == 0);
            self.coach.lesson = unseen.find(|lesson| match lesson {
                Lesson::Home => rich_return,
                Lesson::Deep => depth.is_deep(),
                Lesson::Inheritance => rich_return || is_far_down,
                Lesson::Incantations => game.incantations().count() > 1 && is_far_down,
                Lesson::Recall => is_far_down,
                Lesson::Saving | Lesson::Backups => is_far_down && !self.saving.is_failing(),
            });
            given |= self.coach.lesson.map_or(0, Lesson::bit);
        }
        self.header.hints_given = HintsGiven(given);
    }

    /// Whether the moment calls for it, and A would do what it says.
    fn is_true(&self, hint: Hint) -> bool {
        use ActButton::{Approach, Explore, Here, Strike, ToStairs};
        use ContextAction::{Descend, Eat, Fire};
        hint.applies(&self.world.game)
            && match hint {
                Hint::Attack => {
                    matches!(self.act_button(), Strike(..) | Approach { .. } | Here(Fire { .. }))
                }
                Hint::Eat => matches!(self.act_button(), Here(Eat(_))),
                Hint::Stairs => matches!(self.act_button(), ToStairs(_) | Here(Descend)),
                Hint::Explore => matches!(self.act_button(), Explore),
                Hint::Heal | Hint::Fire | Hint::Rest | Hint::Unknown => true,
            }
    }

    /// Takes up the Descent guide's invitation.
    pub(super) fn read_lesson(&mut self) -> Option<Action> {
        self.coach.lesson.take().map(|lesson| Action::Open(Menu::DescentGuide(lesson)))
    }
}
