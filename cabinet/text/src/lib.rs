//! Reads files that people edit, however their editor saved them, and writes to the journal.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use toml_parser::lexer::TokenKind;

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when nobody is listening.
pub fn log(message: impl Display) {
    writeln!(io::stderr(), "naqbu: {message}").ok();
}

/// Why a text file could not be read.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    /// The operating system's reason.
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    /// It is over the caller's limit, in bytes.
    #[error("is larger than the limit of {} KiB", .0 / 1024)]
    TooLarge(u64),
    /// It holds binary data, or UTF-16 with no byte-order mark.
    #[error("is not a text file; save it as UTF-8")]
    NotText,
}

/// A byte that could not be decoded, somewhere other than in a comment.
#[derive(Debug, thiserror::Error)]
#[error("this line has a byte that is not UTF-8; save the file as UTF-8")]
pub struct Undecodable;

impl Undecodable {
    /// Checks a part of what [`read_text`] gave.
    pub fn check(text: &str) -> Result<(), Self> {
        if text.contains(char::REPLACEMENT_CHARACTER) { Err(Self) } else { Ok(()) }
    }

    /// The first line of a TOML file that has one, counted from 1.
    pub fn line_in_toml(text: &str) -> Option<usize> {
        let tokens = toml_parser::Source::new(text).lex();
        let spans = tokens.filter(|token| token.kind() != TokenKind::Comment).map(|it| it.span());
        let mut offsets = spans.filter_map(|span| {
            let token = text.get(span.start()..span.end())?;
            Some(span.start() + token.find(char::REPLACEMENT_CHARACTER)?)
        });
        offsets.next().map(|offset| line_at(text, offset))
    }
}

/// The line that holds this byte, counted from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Reads at most `limit` bytes of UTF-8, or of UTF-16 with a byte-order mark, as text with plain
/// spaces and `\n` line ends. A byte that cannot be decoded becomes U+FFFD: see [`Undecodable`].
pub fn read_text(source: impl Read, limit: u64) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(TextError::TooLarge(limit));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        return Err(TextError::NotText);
    }
    Ok(text
        .trim_end_matches(DOS_END_OF_FILE)
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(NO_BREAK_SPACE, " ")
        .replace(INVISIBLE, ""))
}

/// The same for a file.
pub fn read_file(file: &Path, limit: u64) -> Result<String, TextError> {
    read_text(File::open(file)?, limit)
}

const DOS_END_OF_FILE: char = '\u{1a}';
const NO_BREAK_SPACE: char = '\u{a0}';
/// The byte-order mark of a file that was joined on, and the zero-width space of a web page.
const INVISIBLE: [char; 2] = ['\u{feff}', '\u{200b}'];

/// The candidate most like `word`, for "did you mean".
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |candidate| strsim::jaro_winkler(word, candidate);
    candidates.into_iter().min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}
