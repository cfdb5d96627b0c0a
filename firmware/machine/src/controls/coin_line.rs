//! Tells coins from noise. A button acts on its first edge; a coin must first prove its length.

use naqbu_records::Millis;

/// A pulse that has lasted this long is counted without waiting for its end. Any sooner, and a
/// spike whose end the host reported late could pass for a coin.
const SURELY_A_COIN: Millis = Millis(100);

/// Pulses are measured by the times that the host gives their edges, however late those arrive.
#[derive(Default)]
pub(super) struct CoinLine {
    closed_at: Option<Millis>,
    opened_at: Millis,
    /// The pulse has been counted, so the rest of its chatter is not.
    is_counted: bool,
    unread: u32,
}

impl CoinLine {
    /// `shortest` is the least that a coin closes the line for, and that it is open between two.
    pub(super) fn sense(&mut self, closed: bool, at: Millis, shortest: Millis) {
        match (closed, self.closed_at) {
            (true, None) => {
                // With no gap at all it is a second slot, closing while the first still is.
                let gap = at - self.opened_at;
                self.is_counted &= Millis(0) < gap && gap < shortest;
                self.closed_at = Some(at);
            }
            (false, Some(since)) => {
                self.count_if(at - since >= shortest);
                (self.closed_at, self.opened_at) = (None, at);
            }
            _ => {}
        }
    }

    /// Takes one coin, if one has gone in by `now`.
    pub(super) fn take(&mut self, now: Millis, shortest: Millis) -> bool {
        self.count_if(self.closed_at.is_some_and(|at| now - at >= SURELY_A_COIN.max(shortest)));
        self.unread.checked_sub(1).map(|left| self.unread = left).is_some()
    }

    fn count_if(&mut self, is_long_enough: bool) {
        if is_long_enough && !self.is_counted {
            (self.is_counted, self.unread) = (true, self.unread.saturating_add(1));
        }
    }
}
