//! Tells a rude word inside a compound from the same letters inside a real name.
//!
//! No list could hold every name. But the rest of a rude compound is English ("Big", "head"), and
//! the rest of a name is not ("Mah", "Ig").

use std::ops::Range;

use super::built_in::{AFTER, BEFORE};
use super::spelling::Spelling;

/// A word with fewer letters than this turns up by chance too often to prove anything.
const TELLING_LENGTH: usize = 4;
/// The shortest word that can follow a first syllable.
const SHORTEST_REST: usize = 3;

/// Whether the rude word of this length, which was found at `span`, was put there on purpose.
pub(super) fn is_deliberate(text: &Spelling, span: &Range<usize>, length: usize) -> bool {
    let (before, after) = (is_english_before(text, span.start), is_english_after(text, span.end));
    let is_telling = |part: Range<usize>| part.len() >= TELLING_LENGTH;
    before && after
        || length >= TELLING_LENGTH
            && (text.is_disguised(span)
                || before && parts_from(text, span.end).any(is_telling)
                || after && parts_up_to(text, span.start).any(is_telling))
}

/// In a name, the word's last consonant nearly always begins the next syllable.
pub(super) fn is_first_syllable(text: &Spelling, span: &Range<usize>) -> bool {
    text.letters_from(span.end) >= SHORTEST_REST
        && text.has_new_consonant_at(span.end)
        && is_english_before(text, span.start)
}

/// Whether known parts lead back from here to the start of the word.
fn is_english_before(text: &Spelling, index: usize) -> bool {
    reaches_an_edge(text, index, |at| parts_up_to(text, at).map(|part| part.start))
}

/// Whether known parts lead on from here to the end of the word.
fn is_english_after(text: &Spelling, index: usize) -> bool {
    reaches_an_edge(text, index, |at| parts_from(text, at).map(|part| part.end))
}

fn reaches_an_edge<Steps: Iterator<Item = usize>>(
    text: &Spelling,
    from: usize,
    steps: impl Fn(usize) -> Steps,
) -> bool {
    let (mut reached, mut tried) = (vec![from], 0);
    while let Some(&at) = reached.get(tried) {
        if text.is_between_words(at) {
            return true;
        }
        for next in steps(at) {
            if !reached.contains(&next) {
                reached.push(next);
            }
        }
        tried += 1;
    }
    false
}

fn parts_up_to(text: &Spelling, end: usize) -> impl Iterator<Item = Range<usize>> {
    BEFORE.iter().filter_map(move |part| text.span_of(part, end.checked_sub(part.len())?))
}

fn parts_from(text: &Spelling, start: usize) -> impl Iterator<Item = Range<usize>> {
    AFTER.iter().filter_map(move |part| text.span_of(part, start))
}
