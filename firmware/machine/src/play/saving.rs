//! Whether the run in play has anything to save, and when.

use naqbu_records::Millis;

/// A change is saved within this long, and a failed save is tried again after it.
const AUTOSAVE: Millis = Millis(3000);

/// `next` is when the next save is due. There is none while one is on its way to the store.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Saving {
    UpToDate,
    Due(Millis),
    /// The player has asked, and is told how it went.
    Asked {
        next: Option<Millis>,
    },
    Failing {
        next: Option<Millis>,
    },
}

impl Saving {
    /// When the next save is due, if anything is unsaved.
    pub(crate) fn due(self) -> Option<Millis> {
        match self {
            Self::UpToDate => None,
            Self::Due(at) => Some(at),
            Self::Asked { next } | Self::Failing { next } => next,
        }
    }

    pub(crate) fn is_failing(self) -> bool {
        matches!(self, Self::Failing { .. })
    }

    pub(crate) fn note_change(&mut self, now: Millis) {
        self.set_due(self.due().or(Some(now + AUTOSAVE)));
    }

    /// The change is one that is saved at once.
    pub(crate) fn bring_forward(&mut self, now: Millis) {
        self.set_due(Some(now));
    }

    pub(crate) fn ask(&mut self, now: Millis) {
        *self = Self::Asked { next: Some(now) };
    }

    /// All that was unsaved has gone into a request.
    pub(crate) fn send(&mut self) {
        self.set_due(None);
    }

    /// Gives what the player is told, if anything.
    pub(super) fn succeed(&mut self) -> Option<&'static str> {
        let is_news = matches!(self, Self::Asked { .. } | Self::Failing { .. });
        *self = self.due().map_or(Self::UpToDate, Self::Due);
        is_news.then_some("Saved.")
    }

    /// Gives what the player is told, if anything.
    pub(super) fn fail(&mut self, now: Millis) -> Option<&'static str> {
        let is_news = !self.is_failing();
        *self = Self::Failing { next: Some(now + AUTOSAVE) };
        is_news.then_some("The game cannot be saved just now. It will keep trying.")
    }

    fn set_due(&mut self, due: Option<Millis>) {
        match self {
            Self::UpToDate | Self::Due(_) => *self = due.map_or(Self::UpToDate, Self::Due),
            Self::Asked { next } | Self::Failing { next } => *next = due,
        }
    }
}
