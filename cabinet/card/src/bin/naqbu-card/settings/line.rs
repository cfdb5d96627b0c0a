//! One line of the settings file. It looks like TOML, but a value is taken just as it is typed,
//! because a Wi-Fi password may hold quotes and backslashes.

use std::ops::Range;

const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: &[char] = &['\'', '‘', '’'];

pub enum Line<'a> {
    /// Its name, in small letters.
    Heading(String),
    Setting(Setting<'a>),
    /// A setting behind a `#`.
    Disabled(Setting<'a>),
    /// Blank, or any other comment.
    Nothing,
    Unreadable,
}

pub struct Setting<'a> {
    /// In small letters, with `_` between its words and without any section before it.
    pub key: String,
    pub value: &'a str,
    /// Where the value is in the line, with its quotes.
    pub place: Range<usize>,
}

impl<'a> Line<'a> {
    pub fn read(line: &'a str) -> Self {
        let text = line.trim();
        if text.starts_with('#') {
            Setting::read(line).map_or(Self::Nothing, Self::Disabled)
        } else if let Some((name, _)) = text.strip_prefix('[').and_then(|it| it.split_once(']')) {
            Self::Heading(name.trim().to_lowercase())
        } else if text.is_empty() {
            Self::Nothing
        } else {
            Setting::read(line).map_or(Self::Unreadable, Self::Setting)
        }
    }
}

impl<'a> Setting<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let (key, rest) = key_and_rest(line)?;
        let (value, length) = value_of(rest)?;
        let start = line.len() - rest.len();
        Some(Self { key, value, place: start..start + length })
    }
}

/// A line's key, and whatever follows its `=`.
pub fn key_and_rest(line: &str) -> Option<(String, &str)> {
    let (name, rest) = line.split_once('=')?;
    let name = name.trim_start_matches(['#', ' ', '\t']).rsplit('.').next()?;
    let key = name.trim().trim_matches('"').to_lowercase().replace(['-', ' '], "_");
    Some((key, rest.trim_start()))
}

/// The value that the text starts with, and its length with its quotes.
fn value_of(text: &str) -> Option<(&str, usize)> {
    let mut kinds = [DOUBLE_QUOTES, SINGLE_QUOTES].into_iter();
    let Some((quotes, inside)) = kinds.find_map(|it| Some((it, text.strip_prefix(it)?))) else {
        let value = text.split(" #").next().unwrap_or(text).trim_end();
        return Some((value, value.len()));
    };
    let closings = || inside.match_indices(quotes).map(|(at, it)| (at, &inside[at + it.len()..]));
    let ends_line = |rest: &str| rest.trim().is_empty() || rest.trim_start().starts_with('#');
    // In `"a"#b"` the # is part of the value.
    let (end, rest) = closings()
        .find(|(_, rest)| ends_line(rest) && !rest.starts_with('#'))
        .or_else(|| closings().find(|(_, rest)| ends_line(rest)))?;
    Some((&inside[..end], text.len() - rest.len()))
}

/// Undoes what TextEdit and Word do to quotes, dashes and dots as they are typed.
pub fn as_typed(text: &str) -> String {
    text.replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace('—', "--").replace('…', "...")
}
