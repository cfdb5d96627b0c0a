//! Text as the letters that a reader would take it for.

use std::ops::Range;

use deunicode::deunicode_with_tofu;

/// Each character, and the letters that it is used in place of.
#[rustfmt::skip]
const STAND_INS: [(u8, &[u8]); 13] = [
    (b'0', b"o"), (b'1', b"il"), (b'2', b"z"), (b'3', b"e"), (b'4', b"a"), (b'5', b"s"),
    (b'6', b"g"), (b'7', b"t"), (b'8', b"b"), (b'9', b"g"), (b'@', b"a"), (b'$', b"s"),
    (b'!', b"i"),
];

/// The set of ASCII characters that one character can be read as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Letter(u128);

impl Letter {
    fn exactly(character: u8) -> Self {
        Self(1 << character.to_ascii_lowercase())
    }

    /// None for spaces and punctuation.
    fn loosely(character: u8) -> Option<Self> {
        let readings = match STAND_INS.iter().find(|(stand_in, _)| *stand_in == character) {
            Some((_, readings)) => *readings,
            None if character.eq_ignore_ascii_case(&b'v') => b"u",
            None if character.is_ascii_alphabetic() => b"",
            None => return None,
        };
        let all = readings.iter().chain([&character]).map(|&reading| Self::exactly(reading).0);
        Some(Self(all.fold(0, |set, reading| set | reading)))
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

fn ascii(text: &str) -> Vec<u8> {
    deunicode_with_tofu(text, " ").into_bytes()
}

/// A listed number is only itself, or "420" would refuse "Amazon".
pub(super) fn letters_of_entry(entry: &str) -> Box<[Letter]> {
    let entry = ascii(entry);
    let is_number = !entry.iter().any(u8::is_ascii_alphabetic);
    let letter = |character: u8| {
        let is_exact = character.is_ascii_alphabetic() || is_number;
        Letter::loosely(character)
            .map(|loose| if is_exact { Letter::exactly(character) } else { loose })
    };
    entry.iter().copied().filter_map(letter).collect()
}

#[derive(Clone, Copy)]
struct Place {
    character: u8,
    letter: Letter,
    /// A space or punctuation comes before it.
    after_gap: bool,
}

impl Place {
    fn is_letter(&self) -> bool {
        self.character.is_ascii_alphabetic()
    }
}

/// A text's letters, with its spaces and punctuation left out.
pub(super) struct Spelling(Vec<Place>);

impl Spelling {
    pub fn of(text: &str) -> Self {
        let mut after_gap = false;
        let place = |character| {
            let letter = Letter::loosely(character);
            let after_gap = std::mem::replace(&mut after_gap, letter.is_none());
            Some(Place { character, letter: letter?, after_gap })
        };
        Self(ascii(text).into_iter().filter_map(place).collect())
    }

    /// The places where `word` may begin. Most words are ruled out here, cheaply.
    pub fn starts_of(&self, word: &[Letter]) -> Range<usize> {
        let has = |letter: &Letter| self.0.iter().any(|at| at.letter.meets(*letter));
        0..if word.iter().all(has) { self.0.len() } else { 0 }
    }

    /// Every place where `word` can end if it begins at `start`, with any letter repeated.
    pub fn ends_of(&self, word: &[Letter], start: usize) -> Vec<usize> {
        let run = |letter: Letter, from: usize| {
            let length = self.0[from..].iter().take_while(|at| at.letter.meets(letter)).count();
            from + 1..=from + length
        };
        let mut ends: Vec<_> = run(word[0], start).collect();
        for &letter in &word[1..] {
            if ends.is_empty() {
                break;
            }
            ends = ends.into_iter().flat_map(|from| run(letter, from)).collect();
            ends.sort_unstable();
            ends.dedup();
        }
        // A number is not a word, or "Ea455" would be refused.
        let is_number = |end| self.0[start..end].iter().all(|at| at.character.is_ascii_digit());
        ends.retain(|&end| {
            !is_number(end) || word[0].meets(Letter::exactly(self.0[start].character))
        });
        ends
    }

    /// Where `word` lies if it begins at `start`, with no gap and no letter repeated.
    pub fn span_of(&self, word: &[Letter], start: usize) -> Option<Range<usize>> {
        let span = start..start + word.len();
        let mut pairs = self.0.get(span.clone())?.iter().zip(word);
        let is_there = pairs.all(|(at, letter)| at.letter.meets(*letter));
        (is_there && self.is_unbroken(&span)).then_some(span)
    }

    /// Whether a digit or a sign stands for a letter here. The digits that end "Diana1" do not.
    pub fn is_disguised(&self, span: &Range<usize>) -> bool {
        self.0[span.clone()].windows(2).any(|pair| !pair[0].is_letter() && pair[1].is_letter())
    }

    /// How many letters there are from here to the next gap.
    pub fn letters_from(&self, index: usize) -> usize {
        self.0[index..].iter().take_while(|at| at.is_letter() && !at.after_gap).count()
    }

    /// Whether the letter here is a consonant that makes no one sound with the letter before it.
    pub fn has_new_consonant_at(&self, index: usize) -> bool {
        let [last, next] = [index - 1, index].map(|at| self.0[at].character.to_ascii_lowercase());
        next != last && !b"aeiouyh".contains(&next)
    }

    pub fn is_unbroken(&self, span: &Range<usize>) -> bool {
        !self.0[span.start + 1..span.end].iter().any(|at| at.after_gap)
    }

    pub fn stands_alone(&self, span: &Range<usize>) -> bool {
        self.is_between_words(span.start) && self.is_between_words(span.end)
    }

    /// Words meet at a gap, at the capital in "BigName", and around the digits of "Name99".
    pub fn is_between_words(&self, index: usize) -> bool {
        let (before, after) = self.0.split_at(index);
        let (Some(last), Some(next)) = (before.last(), after.first()) else { return true };
        let splits_a_number = last.character.is_ascii_digit() && next.character.is_ascii_digit();
        let is_at_an_end = [before, after].iter().any(|side| !side.iter().any(Place::is_letter));
        next.after_gap
            || last.character.is_ascii_lowercase() && next.character.is_ascii_uppercase()
            || is_at_an_end && !splits_a_number
    }
}
