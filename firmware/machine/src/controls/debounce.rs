//! Turns a chattering contact into clean edges.

use naqbu_records::Millis;

/// One contact. It believes the first edge at once, then looks again when the chatter is over.
#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    raw: bool,
    closed: bool,
    changed_at: Millis,
    settles_at: Millis,
    /// It has been closed for so long that it counts as open, until it really is.
    stuck: bool,
}

impl Contact {
    pub(super) fn sense(&mut self, closed: bool) {
        self.raw = closed;
    }

    pub(super) fn is_closed(self) -> bool {
        self.closed && !self.stuck
    }

    pub(super) fn closed_since(self) -> Option<Millis> {
        self.is_closed().then_some(self.changed_at)
    }

    pub(super) fn is_stuck(self) -> bool {
        self.stuck
    }

    /// Says whether it has just now been closed for `limit`.
    pub(super) fn sticks(&mut self, now: Millis, limit: Millis) -> bool {
        let sticks = self.is_closed() && now - self.changed_at >= limit;
        self.stuck |= sticks;
        sticks
    }

    /// The new state, if it changed.
    pub(super) fn edge(&mut self, now: Millis, debounce: Millis) -> Option<bool> {
        if self.raw == self.closed || now < self.settles_at {
            return None;
        }
        self.closed = self.raw;
        (self.changed_at, self.settles_at) = (now, now + debounce);
        (!core::mem::take(&mut self.stuck)).then_some(self.closed)
    }
}
