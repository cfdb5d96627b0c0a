//! The latest presses, whether or not they counted: what to show, and who is hammering.

use naqbu_records::{Millis, Switch};
use naqbu_rules::Direction;
use naqbu_ui::input::{Button, Key};
use strum::EnumCount;

use super::page_guard::PageGuard;

/// How long a press is shown. It outlasts the diagonal's grace.
pub(crate) const PRESS_SHOWN: Millis = Millis(120);
/// A press this soon after the last on its switch repeats it.
const REPEAT: Millis = Millis(600);
/// The most between two presses of a button that is being hammered in a fight.
const FLURRY: Millis = Millis(350);
/// Presses left over from a fight have stopped once there has been none for this long.
pub(super) const PAUSE: Millis = Millis(2000);
/// Each page after a game waits at least this long for a pause of its own.
const PAGE_PAUSE: Millis = Millis(1000);

/// A press, as it is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Press {
    Stick(Direction),
    Button(Button),
    /// A key that is no direction.
    Key,
}

impl Press {
    pub(crate) fn button(self) -> Option<Button> {
        if let Self::Button(button) = self { Some(button) } else { None }
    }
}

#[derive(Default)]
pub(crate) struct Presses {
    pub page_guard: PageGuard,
    latest: Option<(Press, Millis)>,
    /// When each switch last closed, and when before that.
    closings: [[Option<Millis>; 2]; Switch::COUNT],
    left_over_until: Millis,
}

impl Presses {
    /// `pointing` is the whole stick's direction.
    pub(super) fn note_switch(&mut self, switch: Switch, pointing: Option<Direction>, now: Millis) {
        let closings = &mut self.closings[switch as usize];
        *closings = [Some(now), closings[0]];
        let stick = pointing.map_or(Press::Key, Press::Stick);
        self.note(Button::on(switch).map_or(stick, Press::Button), now);
    }

    pub(crate) fn note_key(&mut self, key: Key, now: Millis) {
        self.note(key.direction().or(key.run()).map_or(Press::Key, Press::Stick), now);
    }

    /// The press to show now, and its age.
    pub(crate) fn shown(&self, now: Millis) -> Option<(Press, Millis)> {
        self.latest.map(|(press, at)| (press, now - at)).filter(|&(_, age)| age < PRESS_SHOWN)
    }

    /// Whether a press of this switch now would repeat its last.
    pub(crate) fn would_repeat(&self, switch: Switch, now: Millis) -> bool {
        self.closings[switch as usize][0].is_some_and(|last| now - last < REPEAT)
    }

    /// Whether its last press, just made, repeated the one before.
    pub(crate) fn has_repeated(&self, switch: Switch, now: Millis) -> bool {
        self.is_within(REPEAT, switch, now)
    }

    /// Whether it is being pressed as fast as in a fight.
    pub(crate) fn is_hammered(&self, switch: Switch, now: Millis) -> bool {
        self.is_within(FLURRY, switch, now)
    }

    /// Its next press repeats nothing.
    pub(crate) fn forget(&mut self, switch: Switch) {
        self.closings[switch as usize] = [None; 2];
    }

    /// A screen has cut a fight short. Presses are left over from that fight until they pause.
    pub(crate) fn expect_left_overs(&mut self, now: Millis) {
        self.left_over_until = now + PAUSE;
    }

    /// A page has come up after a game, and must not be passed unseen.
    pub(crate) fn guard_page(&mut self, now: Millis) {
        self.expect_left_overs(now);
        self.page_guard.await_pause(PAGE_PAUSE, now);
    }

    /// The player has done something that nobody does in a fight.
    pub(crate) fn end_left_overs(&mut self) {
        self.left_over_until = Millis(0);
    }

    pub(crate) fn are_left_over(&self, now: Millis) -> bool {
        now < self.left_over_until
    }

    fn note(&mut self, press: Press, now: Millis) {
        self.latest = Some((press, now));
        if !matches!(press, Press::Stick(_)) {
            self.page_guard.note_button(now);
        }
        if self.are_left_over(now) {
            self.expect_left_overs(now);
        }
    }

    fn is_within(&self, gap: Millis, switch: Switch, now: Millis) -> bool {
        let [Some(last), Some(before)] = self.closings[switch as usize] else { return false };
        last - before < gap && now - last < gap
    }
}
