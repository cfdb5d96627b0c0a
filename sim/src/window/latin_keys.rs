//! Commands and names are in Latin letters. Where a keyboard's language has another alphabet, a
//! key types what it would on a US keyboard, which such keyboards print beside their own letters.

use winit::keyboard::{Key, KeyCode};

/// Each key's characters on a US keyboard, without and with Shift.
#[rustfmt::skip]
const US: [(KeyCode, &str); 42] = {
    use KeyCode::*;
    [
        (Digit1, "1!"), (Digit2, "2@"), (Digit3, "3#"), (Digit4, "4$"), (Digit5, "5%"),
        (Digit6, "6^"), (Digit7, "7&"), (Digit8, "8*"), (Digit9, "9("), (Digit0, "0)"),
        (Minus, "-_"), (Equal, "=+"),
        (KeyQ, "qQ"), (KeyW, "wW"), (KeyE, "eE"), (KeyR, "rR"), (KeyT, "tT"),
        (KeyY, "yY"), (KeyU, "uU"), (KeyI, "iI"), (KeyO, "oO"), (KeyP, "pP"),
        (KeyA, "aA"), (KeyS, "sS"), (KeyD, "dD"), (KeyF, "fF"), (KeyG, "gG"),
        (KeyH, "hH"), (KeyJ, "jJ"), (KeyK, "kK"), (KeyL, "lL"), (Semicolon, ";:"),
        (KeyZ, "zZ"), (KeyX, "xX"), (KeyC, "cC"), (KeyV, "vV"), (KeyB, "bB"),
        (KeyN, "nN"), (KeyM, "mM"), (Comma, ",<"), (Period, ".>"), (Slash, "/?"),
    ]
};

/// What Greek, Hebrew and Bulgarian have in the places of Q and W.
const PUNCTUATION_FOR_LETTERS: [(KeyCode, char); 4] =
    [(KeyCode::KeyQ, ';'), (KeyCode::KeyQ, '/'), (KeyCode::KeyQ, ','), (KeyCode::KeyW, '\'')];

/// What the letters typed so far show of the keyboard's language, which winit does not tell. It
/// decides whether punctuation in a letter's place is meant, as in Dvorak, or not, as in Greek.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum AlphabetGuess {
    #[default]
    Unknown,
    /// Latin, with letters in other places than a US keyboard's.
    Rearranged,
    NotLatin,
}

impl AlphabetGuess {
    /// The character that a key stands in for, if not the one that it has `typed`.
    pub fn latin_for(
        &mut self,
        code: KeyCode,
        typed: Key<&str>,
        unshifted: Key<&str>,
        has_shift: bool,
    ) -> Option<&'static str> {
        let (plain, shifted) = US.iter().find(|(key, _)| *key == code)?.1.split_at(1);
        let is_letters_place = plain.starts_with(char::is_alphabetic);
        let own = if let Key::Character(text) = unshifted { text.chars().next() } else { None };
        let stands_in = match own {
            // Its owner has made it Escape, or the like.
            _ if matches!(typed, Key::Named(_)) => false,
            Some(own) if is_of_another_alphabet(own) => {
                *self = Self::NotLatin;
                true
            }
            Some(own) if own.is_ascii_alphabetic() => {
                if !plain.starts_with(own) {
                    *self = Self::Rearranged;
                } else if *self == Self::NotLatin {
                    *self = Self::Unknown;
                }
                false
            }
            _ if *self == Self::Rearranged => false,
            // Greek has its accent in the semicolon's place.
            _ if code == KeyCode::Semicolon => matches!(typed, Key::Dead(_)),
            _ if *self == Self::NotLatin => is_letters_place,
            own => own.is_some_and(|own| PUNCTUATION_FOR_LETTERS.contains(&(code, own))),
        };
        stands_in.then_some(if has_shift { shifted } else { plain })
    }
}

/// Unicode has Latin first. Later come more of its letters, and then symbols that all scripts use.
fn is_of_another_alphabet(character: char) -> bool {
    !matches!(character, ..'\u{370}' | '\u{1e00}'..'\u{1f00}' | '\u{2000}'..'\u{2c00}')
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    /// What a row of keys types. Each has its character without Shift, then any with it.
    fn typed(keys: &[(KeyCode, &str)]) -> String {
        let mut alphabet = AlphabetGuess::default();
        let press = |&(code, both): &(KeyCode, &str)| {
            let (plain, shifted) = both.split_once(' ').unwrap_or((both, both));
            let key = |text| if text == "´" { Key::Dead(None) } else { Key::Character(text) };
            let latin = alphabet.latin_for(code, key(shifted), key(plain), plain != shifted);
            latin.unwrap_or(shifted).to_owned()
        };
        keys.iter().map(press).collect()
    }

    #[test]
    fn other_alphabets_type_as_a_us_keyboard_does() {
        let russian = [(KeyE, "у У"), (KeyA, "ф"), (Period, "ю Ю"), (Comma, "б"), (Semicolon, "ж")];
        assert_eq!(typed(&russian), "Ea>,;");
        let greek = [(KeyQ, ";"), (Semicolon, "´"), (KeyW, "ς Σ"), (KeyQ, ";"), (Slash, "/ ?")];
        assert_eq!(typed(&greek), "q;Wq?");
        assert_eq!(typed(&[(KeyQ, "/"), (KeyW, "'"), (Period, "ץ <")]), "qw>", "Hebrew");
        assert_eq!(typed(&[(KeyL, "م /"), (KeyB, "لا"), (Digit5, "۵")]), "Lb5", "Arabic, Persian");
        assert_eq!(typed(&[(KeyH, "ܐ"), (KeyM, ".")]), "hm", "Syriac");
    }

    #[test]
    fn their_own_punctuation_is_kept() {
        assert_eq!(typed(&[(KeyA, "ф"), (Slash, "."), (Digit7, "7 ?")]), "a.?");
    }

    #[test]
    fn latin_keyboards_type_their_own_characters() {
        let french = [(KeyM, ","), (Digit2, "é"), (KeyQ, "a A"), (Semicolon, "m"), (Comma, "; .")];
        assert_eq!(typed(&french), ",éAm.");
        let dvorak = [(KeyQ, "'"), (KeyW, ", <"), (KeyE, "."), (KeyZ, ";")];
        assert_eq!(typed(&dvorak), "'<.;");
        assert_eq!(typed(&[(KeyJ, "h"), (KeyA, "a"), (KeyQ, ";")]), "ha;", "Programmer Dvorak");
        assert_eq!(typed(&[(KeyI, "ı"), (Semicolon, "ş")]), "ış", "Turkish");
    }

    #[test]
    fn a_change_of_language_is_followed() {
        let to_greek_and_back = [(KeyH, "h"), (KeyQ, ";"), (KeyH, "η"), (KeyA, "a"), (KeyE, ".")];
        assert_eq!(typed(&to_greek_and_back), "hqha.");
    }
}
