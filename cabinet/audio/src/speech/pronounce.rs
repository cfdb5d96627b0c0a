//! Respells the screen's words so that an English voice says them as a reader would.

const LETTERS: &[(&str, &str)] = &[
    ("š", "sh"),
    ("Š", "Sh"),
    ("ḫ", "kh"),
    ("Ḫ", "Kh"),
    ("×", "times "),
    ("@", "at sign"),
    (">", "greater than sign"),
    ("<", "less than sign"),
    // Between double brackets, espeak-ng reads phonemes.
    ("[", "("),
    ("]", ")"),
];

const WORDS: &[(&str, &str)] = &[
    ("ft", "feet"),
    ("HP", "health"),
    ("SP", "spell points"),
    ("AC", "armor class"),
    ("XP", "experience"),
    ("Esc", "Escape"),
];

/// These are read in full only after a distance, because E is also a button.
const BEARINGS: &[(&str, &str)] = &[
    ("N", "north"),
    ("NE", "north-east"),
    ("E", "east"),
    ("SE", "south-east"),
    ("S", "south"),
    ("SW", "south-west"),
    ("W", "west"),
    ("NW", "north-west"),
];

pub(super) fn respell(text: &str) -> String {
    let text = LETTERS.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    let text = deunicode::deunicode(&text);
    let mut before = '.';
    let words = text.split_whitespace().map(|word| {
        let (stem, stops) = word.split_at(word.trim_end_matches(['.', ',', ':', ';', ')']).len());
        let said = |table: &[(&str, &'static str)]| {
            table.iter().find(|(from, _)| *from == stem).map(|row| row.1)
        };
        let stem = match stem {
            // Inside a sentence it is the button, and not the article.
            "A" if !".!?:".contains(before) => "[['eI]]",
            _ if before.is_ascii_digit() => said(BEARINGS).or(said(WORDS)).unwrap_or(stem),
            _ => said(WORDS).unwrap_or(stem),
        };
        before = word.chars().last().unwrap_or(before);
        format!("{stem}{stops}")
    });
    words.collect::<Vec<_>>().join(" ")
}
