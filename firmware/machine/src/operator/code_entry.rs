//! The operator's code being given, or a new code or seal being chosen.

use naqbu_records::{Millis, Seal};
use naqbu_ui::seal::SealEntry;

#[derive(Default)]
pub(crate) struct CodeEntry {
    pub entry: SealEntry,
    /// When the store last answered a try.
    pub answered_at: Millis,
    /// A new one, until it has been entered again.
    pub first: Option<Seal>,
    pub is_mismatched: bool,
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
