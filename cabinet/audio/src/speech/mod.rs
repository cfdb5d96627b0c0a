//! Spoken mode: which announcement is said when, and the program that says it.

mod espeak;
mod pronounce;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use naqbu_records::Millis;
use naqbu_sound::{BLOCK, Block, Urgency};

pub(crate) use self::espeak::{Espeak, VoiceState, WhenLate};
pub use self::espeak::{VoiceSettings, try_voice};

/// With more waiting than this, the oldest makes way, unless it is a warning.
const MOST_WAITING: usize = 16;
/// News that has waited this long is no longer what is happening.
const STALE_NEWS: Millis = Millis(12_000);

/// Turns text into sound.
pub(crate) trait Voice {
    /// Dropping the utterance stops it. It yields `None` for a millisecond that is not ready yet.
    fn utter(&self, text: &str) -> Utterance;
}

pub(crate) type Utterance = Box<dyn Iterator<Item = Option<Block>>>;

struct Waiting {
    urgency: Urgency,
    text: String,
    since: Millis,
}

pub(crate) struct Speech {
    voice: Box<dyn Voice>,
    speaking: Option<(Urgency, Utterance)>,
    /// Warnings first.
    waiting: VecDeque<Waiting>,
    /// Counts the blocks that have been asked for.
    now: Millis,
}

impl Speech {
    pub(crate) fn new(voice: impl Voice + 'static) -> Self {
        Self { voice: Box::new(voice), speaking: None, waiting: VecDeque::new(), now: Millis(0) }
    }

    pub(crate) fn say(&mut self, urgency: Urgency, text: &str) {
        let warnings = self.waiting.partition_point(|next| next.urgency == Urgency::Warning);
        let words = Waiting { urgency, text: text.to_owned(), since: self.now };
        if urgency == Urgency::Warning {
            self.interrupt();
            self.waiting.insert(warnings, words);
        } else {
            self.waiting.push_back(words);
        }
        if self.waiting.len() > MOST_WAITING {
            let oldest = self.waiting.iter().position(|next| next.urgency != Urgency::Warning);
            self.waiting.remove(oldest.unwrap_or(0));
        }
    }

    /// Drops all but the warnings.
    pub(crate) fn hush(&mut self) {
        self.interrupt();
        self.waiting.retain(|next| next.urgency == Urgency::Warning);
    }

    /// Drops everything.
    pub(crate) fn stop(&mut self) {
        self.speaking = None;
        self.waiting.clear();
    }

    /// The next millisecond, while anything is being said.
    pub(crate) fn block(&mut self) -> Option<Block> {
        self.now += Millis(1);
        loop {
            if let Some(block) = self.speaking.as_mut().and_then(|(_, words)| words.next()) {
                return Some(block.unwrap_or([0; BLOCK]));
            }
            self.speaking = None;
            let Waiting { urgency, text, since } = self.waiting.pop_front()?;
            if urgency != Urgency::News || self.now < since + STALE_NEWS {
                self.speaking = Some((urgency, self.voice.utter(&text)));
            }
        }
    }

    fn interrupt(&mut self) {
        self.speaking.take_if(|(urgency, _)| *urgency != Urgency::Warning);
    }
}
