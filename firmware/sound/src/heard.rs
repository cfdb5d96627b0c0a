//! What a host is given to play or to say.

use core::fmt;

use crate::cues::Cue;

/// One thing to be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard<'a> {
    /// A sound.
    Cue(Cue),
    /// The player has moved on, so what is still unsaid is stale, unless it is a warning.
    Hush,
    /// Words for a player who cannot see the screen.
    Announcement(Announcement<'a>),
}

/// A sentence or a paragraph, on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Announcement<'a> {
    /// The words, as the screen spells them.
    pub text: &'a str,
    /// How soon they are wanted.
    pub urgency: Urgency,
    /// Whether the player has asked to have them spoken.
    pub aloud: bool,
}

impl Announcement<'_> {
    /// No text has more bytes.
    pub const LONGEST: usize = 3000;
}

/// As a line of a transcript.
impl fmt::Display for Announcement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.urgency == Urgency::Warning { "warning" } else { "say" };
        write!(f, "{kind}: {}", self.text)
    }
}

/// How soon an announcement is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// At once, cutting off anything but another warning.
    Warning,
    /// In its turn. It tells what has just happened, so it is dropped if that turn is long in coming.
    News,
    /// In its turn. It tells what is on the screen.
    Screen,
}
