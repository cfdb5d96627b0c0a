//! Wordings for the ear.

use core::fmt::{self, Display, Write};

use naqbu_rules::{Game, Hunger, Pos};
use naqbu_ui::text::Figure;

/// Text that was laid out for the eye, as sentences on one line: its rows end in stops, its columns
/// in commas, and its ornaments are left out.
pub(crate) struct Plain<'a>(pub &'a str);

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut last, mut gap) = (None, "");
        let is_open = |last: char| !".,:;!?\"".contains(last);
        for row in self.0.lines() {
            let columns = row.trim_start_matches("# ").split("  ");
            for column in columns.flat_map(|column| column.split('·')) {
                for word in column.split(' ').filter(|word| word.contains(is_said)) {
                    if let Some(last) = last {
                        write!(f, "{} ", if is_open(last) { gap } else { "" })?;
                    }
                    // Unmarked, a voice would take it for the English word.
                    let (word, rest) =
                        word.strip_prefix("«me»").map_or((word, ""), |rest| ("mé", rest));
                    for letter in word.chars().chain(rest.chars()).filter(|&letter| is_said(letter))
                    {
                        match letter {
                            '†' => f.write_str("(heir)")?,
                            '◄' => f.write_str("left")?,
                            '►' => f.write_str("right")?,
                            '▲' => f.write_str("up")?,
                            '▼' => f.write_str("down")?,
                            _ => f.write_char(letter)?,
                        }
                        last = Some(letter);
                    }
                    gap = "";
                }
                gap = if gap.is_empty() { "," } else { gap };
            }
            gap = ".";
        }
        if last.is_some_and(is_open) { f.write_char('.') } else { Ok(()) }
    }
}

fn is_said(letter: char) -> bool {
    letter.is_ascii_graphic() || letter.is_alphanumeric() || "×†’–—◄►▲▼".contains(letter)
}

/// From one square to another, in pushes of the stick: `3 east, 1 north`.
pub(crate) struct Offset(pub Pos, pub Pos);

impl Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (east, south) = (self.1.x - self.0.x, self.1.y - self.0.y);
        let across = if east > 0 { "east" } else { "west" };
        let down = if south > 0 { "south" } else { "north" };
        match (east.abs(), south.abs()) {
            (0, 0) => f.write_str("here"),
            (steps, 0) => write!(f, "{steps} {across}"),
            (0, steps) => write!(f, "{steps} {down}"),
            (east, south) => write!(f, "{east} {across}, {south} {down}"),
        }
    }
}

/// The side panel, in brief.
pub(crate) struct Vitals<'a>(pub &'a Game);

impl Display for Vitals<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hero = self.0.hero();
        write!(f, "Health {} of {}", hero.hp.now, hero.hp.max)?;
        if hero.sp.max > 0 {
            write!(f, ", spell points {} of {}", hero.sp.now, hero.sp.max)?;
        }
        if hero.hunger >= Hunger::Hungry {
            write!(f, ", {}", hero.hunger.name())?;
        }
        self.0.statuses().try_for_each(|(status, _)| write!(f, ", {}", status.name()))?;
        write!(f, ", level {}, {} gold", hero.level, Figure(hero.gold.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layout_becomes_punctuation() {
        for (shown, said) in [
            (" 1  Ea II      † Scribe   ★ beat Enki  ", "1, Ea II, (heir) Scribe, beat Enki."),
            ("Level 2,\nin Eridu\n\nŠamaš hears you!", "Level 2, in Eridu. Šamaš hears you!"),
            ("FREE PLAY · CREDITS 2", "FREE PLAY, CREDITS 2."),
            ("# Keys\n◄ ► by 10", "Keys. left right by 10."),
            ("Take the «me», his powers", "Take the mé, his powers."),
            ("· · ·\n✸", ""),
        ] {
            assert_eq!(Plain(shown).to_string(), said);
        }
    }
}
