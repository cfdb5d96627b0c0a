//! Types on the screen's keyboard with the stick, by reading where its keys are.

use crate::tester::Tester;

impl Tester {
    /// The keyboard must just have been opened.
    pub fn spell(&mut self, text: &str) {
        let (mut row, mut column) = (0, 0);
        for letter in text.chars() {
            if self.place_of_key(letter).is_none() {
                self.taps("c");
            }
            let (to_row, to_column) = self.place_of_key(letter).expect("a key");
            // The top row has no wide keys.
            self.tap_times("up", row);
            self.tap_times(
                if to_column > column { "right" } else { "left" },
                to_column.abs_diff(column),
            );
            self.tap_times("down", to_row);
            self.taps("a");
            (row, column) = (to_row, to_column);
        }
    }

    fn place_of_key(&mut self, letter: char) -> Option<(usize, usize)> {
        let (label, text) =
            (if letter == ' ' { "Space".to_owned() } else { letter.to_string() }, self.text());
        text.lines().filter(|line| line.contains("││")).enumerate().find_map(|(row, line)| {
            let mut keys = line.trim_matches(['│', ' ']).split("││").map(str::trim);
            // Caps, which comes before Space, is two places wide.
            Some((row, keys.position(|key| key == label)? + usize::from(letter == ' ')))
        })
    }
}
