//! One hidden name, and the names that a reader would take for it.

use super::spelling::{Letter, Spelling, letters_of_entry};

/// Matches a name in any case, with digits for letters, and as one word of a longer name.
///
/// So "Zorblat" matches "Z0rblat", "Zorblat2" and "BigZorblat", but "Ana" spares "Anastasia".
pub struct Lookalikes(Box<[Letter]>);

impl Lookalikes {
    /// The number that ends a name is only itself, so "Ea6" spares "Ea9" and "Ea66".
    pub fn of(name: &str) -> Self {
        let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
        Self([stem, &name[stem.len()..]].map(letters_of_entry).concat().into())
    }

    /// Whether this name is one of them.
    pub fn include(&self, name: &str) -> bool {
        self.are_in(&Spelling::of(name))
    }

    /// Whether any of `all` includes this name, which is spelt out only once.
    pub fn any_include(all: &[Self], name: &str) -> bool {
        let text = Spelling::of(name);
        all.iter().any(|lookalikes| lookalikes.are_in(&text))
    }

    fn are_in(&self, text: &Spelling) -> bool {
        let word = &self.0;
        let mut spans = text.starts_of(word).filter_map(|start| text.span_of(word, start));
        // `ends_of` knows that a number is not a word.
        !word.is_empty()
            && spans.any(|span| {
                text.stands_alone(&span) && text.ends_of(word, span.start).contains(&span.end)
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_covers_its_disguises_and_spares_other_names() {
        for (hidden, caught, spared) in [
            ("zorblat", "ZORBLAT Zorblat2 Z0rblat 2Zorb1a7 BigZorblat", "Zorb Zorblaton"),
            ("z0rblat", "Z0rblat Zorblat", "Zarblat"),
            ("ea", "Ea Ea99 3a", "Eanna Thea Anu34 34"),
            ("ea6", "Ea6 3A6", "Ea Ea9 Ea66 Eag"),
            ("ana", "Ana", "Anna Diana"),
            ("42", "42", "420 Az"),
        ] {
            let lookalikes = Lookalikes::of(hidden);
            caught.split(' ').for_each(|name| assert!(lookalikes.include(name), "{name}"));
            spared.split(' ').for_each(|name| assert!(!lookalikes.include(name), "{name}"));
        }
    }
}
