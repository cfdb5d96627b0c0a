//! The letters that every face can draw.

use core::ops::RangeInclusive;

const ASCII: RangeInclusive<char> = ' '..='~';
/// Box drawing and block elements.
const BOXES: RangeInclusive<char> = '\u{2500}'..='\u{259f}';
pub(crate) const ASCII_COUNT: usize = 95;
const BOX_COUNT: usize = 160;

/// Everything else, in code point order.
#[rustfmt::skip]
const OTHERS: &[char] = &[
    '£', '¤', '¥', '§', '©', '«', '°', '±', '·', '»', 'Â', 'Ê', 'Î', '×', 'Û', 'â',
    'ê', 'î', '÷', 'û', 'Ā', 'ā', 'Ē', 'ē', 'Ī', 'ī', 'Š', 'š', 'Ū', 'ū', 'Ω', 'Ḫ',
    'ḫ', 'Ṣ', 'ṣ', 'Ṭ', 'ṭ', '–', '—', '‘', '’', '“', '”', '†', '‡', '•', '…', '‹',
    '›', '€', '←', '↑', '→', '↓', '↔', '↕', '↖', '↗', '↘', '↙', '−', '∙', '∞', '∴',
    '∵', '≈', '≡', '≤', '≥', '⌂', '■', '□', '▪', '▫', '▲', '△', '▴', '▶', '▸', '►',
    '▼', '▽', '▾', '◀', '◂', '◄', '◆', '◇', '◊', '○', '◎', '●', '◦', '★', '☆', '☼',
    '☾', '♠', '♣', '♥', '♦', '♪', '✓', '✗', '✦', '✧', '✳', '✶', '✸', '✿', '❀',
];

/// How many letters there are.
pub(crate) const COUNT: usize = ASCII_COUNT + BOX_COUNT + OTHERS.len();

/// Every letter that can be drawn. Any other is drawn as `?`.
pub fn repertoire() -> impl Iterator<Item = char> + Clone {
    ASCII.chain(BOXES).chain(OTHERS.iter().copied())
}

/// Whether `letter` is in the [`repertoire`].
pub fn can_draw(letter: char) -> bool {
    position(letter).is_some()
}

/// Whether `letter` reaches its cell's edges, to join its neighbours.
#[inline]
pub(crate) fn joins(letter: char) -> bool {
    BOXES.contains(&letter)
}

/// Where `letter` comes in the [`repertoire`].
#[inline]
pub(crate) fn position(letter: char) -> Option<usize> {
    if ASCII.contains(&letter) {
        Some(letter as usize - *ASCII.start() as usize)
    } else if BOXES.contains(&letter) {
        Some(ASCII_COUNT + letter as usize - *BOXES.start() as usize)
    } else {
        OTHERS.binary_search(&letter).ok().map(|index| ASCII_COUNT + BOX_COUNT + index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_is_found_where_the_repertoire_lists_it() {
        for (index, letter) in repertoire().enumerate() {
            assert_eq!(position(letter), Some(index), "{letter}");
        }
        assert!(!can_draw('\n') && !can_draw('字'));
    }
}
