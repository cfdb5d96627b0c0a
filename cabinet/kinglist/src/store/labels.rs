//! When two typed names are the same, and when one cannot be seen.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const APOSTROPHES: [char; 11] = ['\'', '`', '´', '‘', '’', '‛', '′', 'ʹ', 'ʻ', 'ʼ', '＇'];

/// Spaces, Unicode's default ignorable code points, and other characters that are drawn blank.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffc}' | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d159}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// The text without its case, spaces and apostrophes, in one Unicode form.
pub(super) fn folded(text: &str) -> String {
    let counts = |character: &char| !is_blank(*character) && !APOSTROPHES.contains(character);
    // By way of capitals, so that "ß" meets "ss".
    let capitals = text.chars().filter(counts).nfkd().flat_map(char::to_uppercase);
    capitals.flat_map(char::to_lowercase).filter(counts).nfkc().collect()
}

pub(super) fn is_visible(text: &str) -> bool {
    !folded(text).chars().all(is_combining_mark)
}

pub(super) fn ensure_visible(text: &str) -> anyhow::Result<()> {
    anyhow::ensure!(is_visible(text), "a name needs visible characters, and {text:?} has none");
    Ok(())
}

/// An operator's or an event's name keeps to the same rules as a venue's.
pub(super) fn ensure_label(text: &str) -> anyhow::Result<()> {
    text.parse::<naqbu_wire::Venue>()
        .map_err(|why| anyhow::anyhow!("{text:?} cannot be a name: {why}"))?;
    ensure_visible(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_alike() {
        let spellings =
            ["JOE’S  CAFÉ", "joes\u{a0}cafe\u{301}", "Ｊｏｅ´s\u{200b}Café", "Joeʼs Café"];
        spellings.iter().for_each(|other| assert_eq!(folded(other), folded("Joe's Café")));
        assert_eq!(folded("Straße"), folded("STRASSE"));
        assert_ne!(folded("Ur 1"), folded("Ur 2"));
        assert_ne!(folded("バー"), folded("パー"));
    }

    #[test]
    fn blank_names_are_told_from_visible_ones() {
        for blank in ["\u{200b}", "\u{3164}\u{2800}", "\u{feff}\u{301}", "\u{e0041}"] {
            assert!(!is_visible(blank), "{blank:?}");
        }
        assert!(["秋葉原", "🕹\u{fe0f}", "&"].into_iter().all(is_visible));
    }
}
