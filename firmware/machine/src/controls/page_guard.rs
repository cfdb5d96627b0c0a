//! Keeps a page up until the presses that brought the player to it have paused.

use naqbu_records::Millis;

#[derive(Default)]
pub(crate) struct PageGuard {
    until: Millis,
    pause: Millis,
    has_refused: bool,
}

impl PageGuard {
    /// A longer pause that is still awaited stays in force.
    pub(crate) fn await_pause(&mut self, pause: Millis, now: Millis) {
        if !self.is_on(now) {
            *self = Self::default();
        }
        (self.until, self.pause) = (self.until.max(now + pause), self.pause.max(pause));
    }

    pub(crate) fn lift(&mut self) {
        *self = Self::default();
    }

    pub(crate) fn is_on(&self, now: Millis) -> bool {
        now < self.until
    }

    /// Whether the player needs telling why their presses do nothing.
    pub(crate) fn is_refusing(&self, now: Millis) -> bool {
        self.has_refused && self.is_on(now)
    }

    /// Says whether a button that is pressed now must be ignored.
    pub(crate) fn refuses_button(&mut self, now: Millis) -> bool {
        self.note_button(now);
        self.has_refused = self.is_on(now);
        self.has_refused
    }

    pub(super) fn note_button(&mut self, now: Millis) {
        if self.is_on(now) {
            self.until = now + self.pause;
        }
    }
}
