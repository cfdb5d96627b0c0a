//! Bounded text, word wrap and figures.

use core::fmt::{self, Display, Write};
use core::ops::Deref;

/// Ends text that did not fit. No wording uses it otherwise, so tests can look for it.
pub const CUT: char = '…';

/// Up to `BYTES` of text. What does not fit is dropped, and the text ends in [`CUT`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text<const BYTES: usize>(heapless::String<BYTES>);

/// Enough for a full row of the terminal, in letters of three bytes.
pub type Line = Text<240>;

impl<const BYTES: usize> Text<BYTES> {
    pub fn of(content: impl Display) -> Self {
        let mut text = Self::default();
        text.add(content);
        text
    }

    pub fn add(&mut self, content: impl Display) {
        if write!(self.0, "{content}").is_err() {
            while self.0.push(CUT).is_err() && self.0.pop().is_some() {}
        }
    }

    /// Adds a sentence or paragraph, after `gap` unless it is the first.
    pub fn join(&mut self, gap: &str, content: impl Display) {
        if !self.is_empty() {
            self.add(gap);
        }
        self.add(content);
    }
}

impl<const BYTES: usize> Deref for Text<BYTES> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const BYTES: usize> Display for Text<BYTES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

/// A host's words on one line and in at most `letters` cells: it is their middle that goes.
pub fn abridged(text: &str, letters: usize) -> impl Display {
    const GAP: &str = "...";
    let count = text.chars().count();
    let kept = letters.saturating_sub(GAP.len());
    let dropped = if count > letters { kept - kept / 2..count - kept / 2 } else { 0..0 };
    fmt::from_fn(move |out| {
        text.chars().enumerate().try_for_each(|(index, letter)| match letter {
            _ if dropped.contains(&index) => {
                out.write_str(if index == dropped.start { GAP } else { "" })
            }
            _ if letter.is_whitespace() => out.write_char(' '),
            _ if letter == CUT || !naqbu_render::can_draw(letter) => out.write_char('?'),
            _ => out.write_char(letter),
        })
    })
}

/// How many cells the text takes.
pub fn width(text: &str) -> i16 {
    text.chars().count() as i16
}

/// Breaks text at spaces and newlines into lines of at most `columns` cells. A longer word is
/// broken after a hyphen, if it has one.
pub fn wrap(text: &str, columns: i16) -> impl Iterator<Item = &str> {
    let columns = columns.max(1) as usize;
    text.lines().flat_map(move |paragraph| {
        let mut rest = Some(paragraph);
        core::iter::from_fn(move || {
            let text = rest.take()?;
            let Some((limit, next)) = text.char_indices().nth(columns) else { return Some(text) };
            let space = if next == ' ' { Some(limit) } else { text[..limit].rfind(' ') };
            let end = space.or_else(|| Some(text[..limit].rfind('-')? + 1)).unwrap_or(limit);
            rest = Some(text[end..].trim_start()).filter(|rest| !rest.is_empty());
            Some(text[..end].trim_end())
        })
    })
}

/// A count in at most nine cells: `1,234,567`, then `12,345K`, `12,345M` and so on.
#[derive(Clone, Copy)]
pub struct Figure(pub u64);

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut count, mut unit) = (self.0, "");
        for larger in ["K", "M", "G", "T", "P"] {
            if count >= if unit.is_empty() { 10_000_000 } else { 1_000_000 } {
                (count, unit) = (count / 1000, larger);
            }
        }
        let (millions, thousands, ones) = (count / 1_000_000, count / 1000 % 1000, count % 1000);
        let digits: Text<16> = match count {
            0..1000 => Text::of(format_args!("{ones}{unit}")),
            1000..1_000_000 => Text::of(format_args!("{thousands},{ones:03}{unit}")),
            _ => Text::of(format_args!("{millions},{thousands:03},{ones:03}")),
        };
        digits.fmt(f)
    }
}

/// A figure with its noun: `1 turn`, `2 turns`.
pub struct Counted(pub u64, pub &'static str);

impl Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", Figure(self.0), self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// Its content with the first letter in upper case.
pub struct Capital<T>(pub T);

impl<T: Display> Display for Capital<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = Line::of(&self.0);
        let mut letters = line.chars();
        let Some(first) = letters.next() else { return Ok(()) };
        write!(f, "{}{}", first.to_uppercase(), letters.as_str())
    }
}

/// Seconds as minutes and seconds: `4:05`.
pub struct Clock(pub u64);

impl Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:02}", self.0 / 60, self.0 % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_does_not_fit_is_marked() {
        let mut text = Text::<8>::of("Šamaš");
        assert_eq!(&*text, "Šamaš");
        text.add(" rises");
        assert_eq!(&*text, "Šama…");
    }

    #[test]
    fn a_word_that_is_too_long_for_a_line_breaks_after_its_hyphen() {
        assert!(wrap("zaqiqu dream-spirit", 11).eq(["zaqiqu", "dream-", "spirit"]));
        assert!(wrap("zaqiqu dream-spirit", 13).eq(["zaqiqu", "dream-spirit"]));
    }

    #[test]
    fn wrapping_counts_letters_and_keeps_paragraphs() {
        let lines: Vec<_> = wrap("āšipu ḫul speaks\n\nunbreakable", 9).collect();
        assert_eq!(lines, ["āšipu ḫul", "speaks", "", "unbreakab", "le"]);
    }

    #[test]
    fn figures_never_pass_nine_cells() {
        let shown =
            [7, 1000, 9_999_999, 10_000_000, 999_999_999, u64::MAX].map(|n| Figure(n).to_string());
        assert_eq!(shown, ["7", "1,000", "9,999,999", "10,000K", "999,999K", "18,446P"]);
    }
}
