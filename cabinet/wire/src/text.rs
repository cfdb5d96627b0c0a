//! Text that people chose, and that other people will see.

use std::fmt;
use std::str::FromStr;

use naqbu_rules::{Name, Numeral};
use serde::{Deserialize, Serialize};

/// Why some text is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum BadText {
    #[error("a name is 1 to 12 of the letters A to Z and digits")]
    Name,
    #[error("only a numeral may follow a name: II to XCIX, then 100 to 65535")]
    Numeral,
    #[error("it must be 1 to 40 visible characters, with no space at either end")]
    Label,
}

/// A hero's name with the numeral that heirs add: `Ea`, `Ea II`, `Ea 100`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct HeroName {
    pub(crate) letters: Name,
    pub(crate) numeral: Numeral,
}

impl HeroName {
    /// The founder's numeral is 1, and is not written.
    pub fn new(letters: Name, numeral: Numeral) -> Self {
        Self { letters, numeral: numeral.max(Numeral::FIRST) }
    }

    /// The name without its numeral.
    pub fn letters(&self) -> &str {
        self.letters.as_str()
    }

    /// Which bearer of the name this is, from 1.
    pub fn numeral(&self) -> u16 {
        self.numeral.0
    }
}

impl FromStr for HeroName {
    type Err = BadText;
    fn from_str(text: &str) -> Result<Self, BadText> {
        let (letters, written) = text.split_at(text.find(' ').unwrap_or(text.len()));
        let letters = Name::new(letters).map_err(|_| BadText::Name)?;
        let mut numerals = written.trim_start().parse().into_iter().chain(1..100).map(Numeral);
        let numeral = numerals.find(|numeral| numeral.to_string() == written);
        Ok(Self::new(letters, numeral.ok_or(BadText::Numeral)?))
    }
}

impl fmt::Display for HeroName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.letters, self.numeral)
    }
}

/// A name in lower case and without a numeral. Hiding it hides every spelling and every heir.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct HiddenName(String);

impl HiddenName {
    /// The letters.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&HeroName> for HiddenName {
    fn from(name: &HeroName) -> Self {
        Self(name.letters().to_ascii_lowercase())
    }
}

impl FromStr for HiddenName {
    type Err = BadText;
    fn from_str(text: &str) -> Result<Self, BadText> {
        Ok(Self::from(&text.parse::<HeroName>()?))
    }
}

impl fmt::Display for HiddenName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The name of a place that has cabinets, in any alphabet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Venue(String);

impl Venue {
    /// The text, which may hold anything visible: escape it.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Venue {
    type Err = BadText;
    fn from_str(text: &str) -> Result<Self, BadText> {
        // Line separators, and the marks that turn the text around them backwards.
        let upsets_layout = |character: char| {
            character.is_control()
                || matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
                || matches!(character, '\u{2066}'..='\u{2069}')
        };
        let is_label = (1..=40).contains(&text.chars().count())
            && text.trim() == text
            && !text.contains(upsets_layout);
        is_label.then(|| Self(text.to_owned())).ok_or(BadText::Label)
    }
}

impl fmt::Display for Venue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Lets serde read and write some types as their text.
macro_rules! sent_as_text {
    ($($name:ident),*) => {$(
        impl TryFrom<String> for $name {
            type Error = <Self as std::str::FromStr>::Err;
            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }
    )*};
}
pub(crate) use sent_as_text;

sent_as_text!(HeroName, HiddenName, Venue);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_numeral_reads_back() {
        let ea = |numeral| HeroName::new(Name::new("Ea").unwrap(), Numeral(numeral));
        for name in (1..300).chain([u16::MAX]).map(ea) {
            assert_eq!(name.to_string().parse(), Ok(name));
        }
        assert_eq!(ea(49).to_string(), "Ea XLIX");
    }

    #[test]
    fn a_name_has_one_spelling() {
        for text in ["", " II", "Gilgamesh1234", "<b>", "Éa", "Ea\n"] {
            assert_eq!(text.parse::<HeroName>(), Err(BadText::Name), "{text}");
        }
        for text in ["Ea ", "Ea I", "Ea ii", "Ea IIII", "Ea 2", "Ea 0100", "Ea +100", "Ea 65536"] {
            assert_eq!(text.parse::<HeroName>(), Err(BadText::Numeral), "{text}");
        }
    }

    #[test]
    fn a_hidden_name_loses_its_case_and_numeral() {
        assert_eq!("EnKi IV".parse::<HiddenName>().unwrap().as_str(), "enki");
    }

    #[test]
    fn a_venue_is_one_short_visible_line() {
        for text in ["Café <Ur> & Sons", "秋葉原", &"é".repeat(40)] {
            assert_eq!(text.parse::<Venue>().unwrap().as_str(), text);
        }
        for text in ["", " Ur", "Ur\nUk", "\u{1b}[2J", "Ur\u{202e}", &"a".repeat(41)] {
            assert_eq!(text.parse::<Venue>(), Err(BadText::Label), "{text:?}");
        }
    }
}
