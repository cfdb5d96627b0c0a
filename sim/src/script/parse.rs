//! The script language, read into steps.

use naqbu_host::Playback;
use naqbu_machine::{Direction, Input, Key};
use naqbu_records::{Millis, Switch};
use naqbu_text::{Undecodable, nearest};
use strum::VariantArray;

use super::pointing;
use super::step::ScriptStep;

const VERBS: [&str; 12] = [
    "tap", "hold", "release", "wait", "type", "key", "touch", "drag", "wheel", "text", "shot",
    "status",
];
/// A hundred days: far enough to pass any 32-bit timer, near enough to catch a slipped finger.
const LONGEST_WAIT: u64 = 100 * 24 * 60 * 60 * 1000;
/// As in `shift+up+left`.
const LONGEST_CHORD: usize = 3;

const NAMED_KEYS: [(&str, Key); 8] = [
    ("enter", Key::Enter),
    ("return", Key::Enter),
    ("escape", Key::Escape),
    ("esc", Key::Escape),
    ("tab", Key::Tab),
    ("backspace", Key::Backspace),
    ("space", Key::Char(' ')),
    ("hash", Key::Char('#')),
];
const ARROWS: [(&str, (i16, i16)); 4] =
    [("up", (0, -1)), ("down", (0, 1)), ("left", (-1, 0)), ("right", (1, 0))];

/// Made on demand, since a line's steps take a hundred times the room of its text.
pub type Steps<'a> = Box<dyn Iterator<Item = ScriptStep> + 'a>;

/// The steps of one line. A blank line or a comment has none.
pub fn parse_line(line: &str) -> Result<Steps<'_>, String> {
    let line = line.split('#').next().unwrap_or(line).trim();
    Undecodable::check(line).map_err(|byte| byte.to_string())?;
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (verb, rest) = (verb.to_lowercase(), rest.trim());
    match (verb.as_str(), rest) {
        ("", _) => Ok(steps([])),
        ("text", "") => Ok(steps([ScriptStep::Text])),
        ("status", "") => Ok(steps([ScriptStep::Status])),
        ("text" | "status", _) => Err(format!("`{verb}` takes nothing after it, not `{rest}`")),
        ("tap" | "hold" | "release", "") => Err(format!("`{verb}` needs a switch, such as `up`")),
        ("wait", "") => Err("`wait` needs a number of milliseconds".into()),
        ("type" | "key", "") => Err(format!("`{verb}` needs something to type")),
        ("shot", "") => Err("`shot` needs the name of a PNG file".into()),
        ("tap", _) => Ok(steps(
            edges(rest, Input::Press)?
                .chain([ScriptStep::Wait(Playback::TAP)])
                .chain(edges(rest, Input::Release)?)
                .chain([ScriptStep::Wait(Playback::PAUSE)]),
        )),
        ("hold", _) => edges(rest, Input::Press),
        ("release", _) => edges(rest, Input::Release),
        ("wait", _) => Ok(steps([ScriptStep::Wait(milliseconds(rest)?)])),
        ("type", _) => Ok(steps(rest.chars().map(Key::Char).flat_map(typed))),
        ("key", _) => key(rest).map(typed).map(steps),
        ("touch", _) => pointing::touch(rest).map(steps),
        ("drag", _) => pointing::drag(rest).map(steps),
        ("wheel", _) => pointing::wheel(rest).map(steps),
        ("shot", _) => Ok(steps([ScriptStep::Shot(rest.into())])),
        _ => Err(format!("there is no line `{verb}`; the lines are {}", VERBS.join(", "))),
    }
}

fn steps<'a>(steps: impl IntoIterator<Item = ScriptStep> + 'a) -> Steps<'a> {
    Box::new(steps.into_iter())
}

fn typed(key: Key) -> [ScriptStep; 2] {
    [ScriptStep::Input(Input::Key(key)), ScriptStep::Wait(Playback::PAUSE)]
}

fn edges(names: &str, edge: fn(Switch) -> Input) -> Result<Steps<'_>, String> {
    let switches = names.split('+').map(|name| switch(name.trim()));
    switches.clone().try_for_each(|switch| switch.map(drop))?;
    Ok(steps(switches.flatten().map(edge).map(ScriptStep::Input)))
}

fn switch(name: &str) -> Result<Switch, String> {
    name.parse().map_err(|_| {
        let names: Vec<&str> = Switch::VARIANTS.iter().map(Into::into).collect();
        format!("there is no switch `{name}`; the switches are {}, joined with +", names.join(" "))
    })
}

fn milliseconds(text: &str) -> Result<Millis, String> {
    let span = text.parse().ok().filter(|span| *span <= LONGEST_WAIT).map(Millis);
    span.ok_or_else(|| {
        format!("`wait` takes a whole number of milliseconds up to {LONGEST_WAIT}, not `{text}`")
    })
}

fn key(chord: &str) -> Result<Key, String> {
    if let Some(character) = only_character(chord) {
        return Ok(Key::Char(character));
    }
    let lower = chord.to_lowercase();
    let names: Vec<_> = lower.splitn(LONGEST_CHORD, '+').map(str::trim).collect();
    let key = match names[..] {
        ["ctrl", letter] => only_character(letter).filter(char::is_ascii_alphabetic).map(Key::Ctrl),
        ["shift", ref rest @ ..] => arrow(rest).map(Key::ShiftArrow).or_else(|| {
            let letter = only_character(&rest.concat()).filter(char::is_ascii_alphabetic)?;
            Some(Key::Char(letter.to_ascii_uppercase()))
        }),
        _ => look_up(&NAMED_KEYS, &lower).or_else(|| arrow(&names).map(Key::Arrow)),
    };
    key.ok_or_else(|| {
        let known =
            NAMED_KEYS.map(|(name, _)| name).into_iter().chain(ARROWS.map(|(name, _)| name));
        format!(
            "there is no key `{chord}`; use one character, ctrl+ a letter, shift+ an arrow, or a \
             name such as `{}`",
            nearest(&lower, known).unwrap_or_default()
        )
    })
}

/// One arrow, or two that make a diagonal.
fn arrow(names: &[&str]) -> Option<Direction> {
    let (east, south) = match *names {
        [only] => look_up(&ARROWS, only)?,
        [first, second] if first != second => {
            let (first, second) = (look_up(&ARROWS, first)?, look_up(&ARROWS, second)?);
            (first.0 + second.0, first.1 + second.1)
        }
        _ => return None,
    };
    Direction::from_delta(east, south)
}

fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
}

fn only_character(text: &str) -> Option<char> {
    text.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_closes_its_switches_for_120_ms_then_waits_300() {
        let steps = vec![
            ScriptStep::Input(Input::Press(Switch::Up)),
            ScriptStep::Input(Input::Press(Switch::Left)),
            ScriptStep::Wait(Millis(120)),
            ScriptStep::Input(Input::Release(Switch::Up)),
            ScriptStep::Input(Input::Release(Switch::Left)),
            ScriptStep::Wait(Millis(300)),
        ];
        assert_eq!(parse_line("  TAP\tUp + left  # north-west").map(Vec::from_iter), Ok(steps));
    }

    #[test]
    fn keys_are_named_as_people_write_them() {
        let toward = |east, south| Direction::from_delta(east, south).unwrap();
        for (chord, expected) in [
            ("R", Key::Char('R')),
            ("+", Key::Char('+')),
            ("shift+r", Key::Char('R')),
            ("Ctrl+S", Key::Ctrl('s')),
            ("ESC", Key::Escape),
            ("space", Key::Char(' ')),
            ("left", Key::Arrow(toward(-1, 0))),
            ("shift+down+right", Key::ShiftArrow(toward(1, 1))),
        ] {
            assert_eq!(key(chord), Ok(expected), "{chord}");
        }
        for chord in ["ctrl+", "ctrl+enter", "up+down", "up+up", "shift", "alt+x", "entr"] {
            assert!(key(chord).is_err(), "{chord}");
        }
    }
}
