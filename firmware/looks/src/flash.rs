//! Limits how often the whole screen may flash.

use naqbu_records::Millis;

/// A little over half a second, so that no second holds a third start at any frame rate.
const SPACING: Millis = Millis(550);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FlashLimiter {
    next: Millis,
}

impl FlashLimiter {
    /// Whether a flash may start at this time; if so it is counted.
    pub(crate) fn claim(&mut self, start: Millis) -> bool {
        let open = start >= self.next;
        if open {
            self.next = start + SPACING;
        }
        open
    }

    /// When a pulse that cannot be left out may start: now if it can be claimed, and otherwise
    /// after a whole spacing, so that asking again and again only keeps putting it off.
    pub(crate) fn defer(&mut self, now: Millis) -> Millis {
        if self.claim(now) {
            return now;
        }
        self.next = now + SPACING + SPACING;
        now + SPACING
    }
}
