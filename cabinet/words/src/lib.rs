//! Which names may be shown in public.

mod built_in;
mod compound;
mod list;
mod lookalike;
mod spelling;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use list::{Skipped, WordList};
pub use lookalike::Lookalikes;
use spelling::{Letter, Spelling};

/// Refuses text that spells a denied word, unless that is only part of an allowed one.
#[derive(Clone, PartialEq, Eq)]
pub struct WordFilter {
    denied: Arc<[Word]>,
    allowed: Arc<[Word]>,
}

impl Default for WordFilter {
    /// The built-in lists.
    fn default() -> Self {
        Self { denied: built_in::DENIED.clone(), allowed: built_in::ALLOWED.clone() }
    }
}

impl fmt::Debug for WordFilter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} denied and {} allowed words", self.denied.len(), self.allowed.len())
    }
}

impl WordFilter {
    /// The text of the built-in lists, by which stored verdicts can be told to be stale.
    pub const BUILT_IN_LISTS: [&str; 3] = [built_in::DENY, built_in::ALLOW, built_in::PARTS];

    /// The built-in lists with the operator's own, which have the last word.
    pub fn with(deny: WordList, allow: WordList) -> Self {
        let overruled = |word: &&Word| deny.0.iter().any(|own| own.letters == word.letters);
        let allowed = built_in::ALLOWED.iter().filter(|word| !overruled(word)).cloned();
        let allowed = allowed.chain(allow.0).collect();
        Self { denied: built_in::DENIED.iter().cloned().chain(deny.0).collect(), allowed }
    }

    /// Whether a name, or a venue's, may be shown.
    pub fn allows(&self, text: &str) -> bool {
        let text = Spelling::of(text);
        let excused = |rude: Range<usize>| {
            let mut innocent = self.allowed.iter().flat_map(|word| word.found_in(&text));
            innocent.any(|span| span.start <= rude.start && rude.end <= span.end)
        };
        self.denied.iter().flat_map(|word| word.found_in(&text)).all(excused)
    }
}

/// Where a word counts. Each includes those above it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// Only where it stands alone.
    Alone,
    /// Also when joined to English words, as in "Naziboy" but not "Ignazio".
    Compound,
    /// Also as a whole first syllable, as in "Shitzilla" but not "Shital".
    FirstSyllable,
    /// Inside any longer word.
    Anywhere,
}

#[derive(Clone, PartialEq, Eq)]
struct Word {
    letters: Box<[Letter]>,
    scope: Scope,
}

impl Word {
    fn found_in(&self, text: &Spelling) -> impl Iterator<Item = Range<usize>> {
        text.starts_of(&self.letters).flat_map(move |start| {
            let spans = text.ends_of(&self.letters, start).into_iter().map(move |end| start..end);
            // A part of a word has no gap in it, or "Bass Hit" would be refused.
            spans.filter(|span| {
                text.stands_alone(span) || text.is_unbroken(span) && self.counts_inside(text, span)
            })
        })
    }

    fn counts_inside(&self, text: &Spelling, span: &Range<usize>) -> bool {
        let is_compound = || compound::is_deliberate(text, span, self.letters.len());
        match self.scope {
            Scope::Alone => false,
            Scope::Compound => is_compound(),
            Scope::FirstSyllable => is_compound() || compound::is_first_syllable(text, span),
            Scope::Anywhere => true,
        }
    }
}
