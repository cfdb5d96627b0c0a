//! An operator's word list. Each entry works as its writer meant, or is skipped with the reason.

use deunicode::deunicode_char;

use super::spelling::letters_of_entry;
use super::{Scope, Word};

const SEPARATORS: [char; 6] = [',', ';', '\t', '，', '；', '、'];
const QUOTES: [char; 9] = ['"', '\'', '“', '”', '„', '‘', '’', '«', '»'];
const BULLETS: [char; 6] = ['-', '*', '•', '·', '–', '—'];
/// They join the pieces of one word, as in "red-cap" or "s&m".
const JOINERS: &str = "-_.'&+ ";
/// They stand for letters.
const SIGNS: &str = "@$!";
/// With fewer letters than this, an abbreviation or a syllable is inside too many innocent names.
const DISTINCT_LENGTH: usize = 6;
/// From here on, in Chinese, Japanese, Korean and emoji, a character is a syllable or a word.
const FIRST_SYLLABIC: char = '\u{2e80}';
/// A report quotes no more of an entry than this.
const LONGEST_QUOTE: usize = 40;

/// The words of one file.
#[derive(Default)]
pub struct WordList(pub(super) Vec<Word>);

/// An entry that is not in force.
#[derive(Debug, thiserror::Error)]
#[error("skipped `{entry}`: it {cause}")]
pub struct Skipped {
    /// Counted from 1.
    pub line: usize,
    entry: String,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("has a byte that is not UTF-8; save the file as UTF-8")]
    Undecodable,
    #[error("is more than one word; put commas between words, or \"quotes\" round a phrase")]
    SeveralWords,
    #[error("has '{0}', and there are no wildcards; a word is found inside longer ones anyway")]
    Wildcard(char),
    #[error("has {0:?}, which is no part of a word; a comment begins with #")]
    Punctuation(char),
    #[error("has '{0}', which has no spelling in Latin letters")]
    Unspellable(char),
    #[error("is not a word of two letters or more")]
    TooShort,
}

impl WordList {
    /// Words are on lines of their own, or between commas, semicolons or tabs.
    pub fn parse(text: &str, mut skip: impl FnMut(Skipped)) -> Self {
        let mut words = Vec::new();
        for (line, entries) in (1..).zip(text.lines()) {
            let entries = without_marker(entries.split('#').next().unwrap_or_default().trim());
            for entry in without_notes(entries).split(SEPARATORS).map(str::trim) {
                match word(entry) {
                    Ok(word) => words.push(word),
                    // A spreadsheet's empty cell.
                    Err(_) if entry.trim_matches(QUOTES).is_empty() => {}
                    Err(cause) => {
                        let shown = entry.chars().filter(|character| !character.is_control());
                        skip(Skipped { line, entry: shown.take(LONGEST_QUOTE).collect(), cause });
                    }
                }
            }
        }
        Self(words)
    }

    /// How many words are in force.
    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// Takes "1." or a bullet off the front of a line.
fn without_marker(line: &str) -> &str {
    let after_digits = line.trim_start_matches(|character: char| character.is_ascii_digit());
    let rest = if after_digits.len() < line.len() {
        let is_decimal = |rest: &&str| rest.starts_with(|next: char| next.is_ascii_digit());
        after_digits.strip_prefix(['.', ')']).filter(|rest| !rest.is_empty() && !is_decimal(rest))
    } else {
        line.strip_prefix(BULLETS).filter(|rest| rest.starts_with(char::is_whitespace))
    };
    rest.unwrap_or(line).trim_start()
}

/// Takes out each remark in brackets that follows a word and a space.
fn without_notes(line: &str) -> String {
    let mut kept = String::new();
    for piece in line.split_inclusive([')', ']']) {
        let before_note = piece.split_once(['(', '[']).map(|(before, _)| before);
        let is_note = |before: &&str| before.ends_with([' ', '\t']) && piece.ends_with([')', ']']);
        kept += before_note.filter(is_note).unwrap_or(piece);
    }
    kept
}

fn word(entry: &str) -> Result<Word, Cause> {
    let is_quoted = entry.trim_start_matches(['=', ' ']).starts_with(QUOTES);
    let is_padding = |character: char| character.is_whitespace() || QUOTES.contains(&character);
    let entry = entry.trim_start_matches(is_padding);
    let (entry, is_marked) = entry.strip_prefix('=').map_or((entry, false), |rest| (rest, true));
    let entry = entry.trim_matches(is_padding).trim_end_matches(['.', '!']);

    entry.chars().try_for_each(check_character)?;
    if entry.starts_with('!') {
        return Err(Cause::Punctuation('!'));
    }
    if entry.contains(char::is_whitespace) && !is_quoted {
        return Err(Cause::SeveralWords);
    }
    let letters = letters_of_entry(entry);
    if letters.len() < 2 {
        return Err(Cause::TooShort);
    }
    let is_alone = is_marked || letters.len() < DISTINCT_LENGTH && entry.chars().any(is_piecewise);
    Ok(Word { letters, scope: if is_alone { Scope::Alone } else { Scope::Anywhere } })
}

fn check_character(character: char) -> Result<(), Cause> {
    let is_usable = |ascii: char| {
        ascii.is_ascii_alphanumeric() || JOINERS.contains(ascii) || SIGNS.contains(ascii)
    };
    match (character, deunicode_char(character)) {
        (char::REPLACEMENT_CHARACTER, _) => Err(Cause::Undecodable),
        ('*' | '?' | '%', _) => Err(Cause::Wildcard(character)),
        (_, None | Some("[?]" | "[?] ")) => Err(Cause::Unspellable(character)),
        _ if character.is_control() => Err(Cause::Punctuation(character)),
        (_, Some(latin)) if character.is_alphabetic() || latin.chars().all(is_usable) => Ok(()),
        _ => Err(Cause::Punctuation(character)),
    }
}

/// Whether an entry with this character is written in pieces, and not letter by letter.
fn is_piecewise(character: char) -> bool {
    let latin = deunicode_char(character).unwrap_or_default();
    character >= FIRST_SYLLABIC && latin.len() > 1
        || !character.is_alphabetic() && latin.contains(|ascii| JOINERS.contains(ascii))
}
