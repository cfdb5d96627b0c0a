//! The host's words, in the firmware's strings.

use core::fmt::{self, Display, Write};

/// As much of the text as fits, on one line.
pub fn fitted<const N: usize>(text: impl Display) -> heapless::String<N> {
    struct Filler<const N: usize>(heapless::String<N>);
    impl<const N: usize> Write for Filler<N> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
            { letters }.try_for_each(|letter| self.0.write_char(letter))
        }
    }
    let mut filler = Filler(heapless::String::new());
    write!(filler, "{text}").ok();
    filler.0
}
