//! What to tell the writer of a bad line. Following the advice gives what they meant.

use toml::de::DeTable;

use super::Config;
use super::keys::{KEYS, Key, canonical};
use super::value::Value;

/// Less alike than this, from 0 to 1, and a name is not a misspelling of another.
const LEAST_LIKENESS: f64 = 0.6;
#[rustfmt::skip]
const UNITS: [&str; 14] = [
    "ms", "millis", "milliseconds", "s", "sec", "secs", "seconds", "min", "mins", "minutes",
    "hours", "percent", "px", "pixels",
];
const NEGATIONS: [&str; 8] = ["no", "not", "disable", "disabled", "hide", "mute", "forbid", "off"];

/// Keys that people expect, where the most alike of the real ones would mislead.
const EXPECTED_KEYS: [(&[&str], &str); 4] = [
    (
        &["credits_per_coin", "credit_per_coin", "plays_per_coin", "lives_per_coin"],
        "; write `tiers = [\"2 credits for 1 coin\"]` under [coins]",
    ),
    (
        &["coin_mode", "coin_op", "coin_play", "paid", "paid_play", "pay_to_play"],
        "; coin mode is `free_play = false` under [coins]",
    ),
    (
        &["price", "cost", "credits"],
        "; `coins_per_credit` under [coins] is how many coins a credit costs",
    ),
    (&["mute", "muted", "silent"], "; silence is `volume_percent = 0` under [sound]"),
];

/// The common mistakes in a line that TOML refuses. A value that may be secret is never repeated.
pub(super) fn syntax_mistake(line: &str, above: &[&str]) -> Option<String> {
    if line.trim_start().starts_with('[') {
        let section = heading(line);
        let first = above.iter().position(|line| section.is_some() && heading(line) == section);
        return Some(match section.zip(first) {
            Some((name, at)) => {
                format!("[{name}] is already on line {}; put its keys there", at + 1)
            }
            None => "a section is written on its own line, as in [coins]".into(),
        });
    }
    if is_in_list(above) {
        return Some(
            "each item of a list needs \"quotes\" and a comma, and the list ends with ]".into(),
        );
    }
    let is_name = |name: &str| name.chars().all(|it| it.is_alphanumeric() || "_-. \t".contains(it));
    let Some((name, value)) = line.split_once('=').filter(|(name, _)| is_name(name)) else {
        return Some("a line is `key = value`, a [section], or a comment after #".into());
    };
    let name = canonical(name.rsplit('.').next()?);
    let Some(key) = KEYS.iter().find(|key| key.name == name) else {
        let section = above.iter().rev().find_map(|line| heading(line));
        return Some(unknown_key(&name, section.as_deref()));
    };
    let unquoted = value.split('#').next()?.trim();
    let list = (key.value)(&mut Config::default()).list_form();
    Some(match unquoted.chars().next() {
        _ if DeTable::parse(line).is_ok() => format!("`{name}` is set twice"),
        None => format!("`{name}` has no value"),
        Some(first) if first != '\'' && unquoted.contains('\\') => {
            format!("write the value of `{name}` in 'single quotes'")
        }
        Some(first) if list.is_some() && (first == '[' || unquoted.contains(',')) => {
            format!("write the list as in {}", list?.example)
        }
        Some('"' | '\'') => format!("the value of `{name}` must end at its closing quote"),
        // Quotes are the cure only for a value that would then be accepted.
        Some(_) => match (key.value)(&mut Config::default()).set(&name, unquoted) {
            Ok(()) => format!("the value of `{name}` needs \"quotes\""),
            Err(mistake) => mistake,
        },
    })
}

/// Whether these lines leave a list open.
fn is_in_list(lines: &[&str]) -> bool {
    let mut code = lines.iter().rev().filter_map(|line| line.split('#').next());
    code.find(|line| line.contains(['[', ']', '=']))
        .is_some_and(|line| line.contains('[') && !line.contains(']'))
}

fn heading(line: &str) -> Option<String> {
    Some(canonical(line.trim_start().strip_prefix('[')?.split_once(']')?.0))
}

pub(super) fn unknown_section(section: &str) -> String {
    let mut sections: Vec<_> = KEYS.iter().map(|key| key.section).collect();
    sections.dedup();
    let alike = sections.iter().map(|known| (known, likeness(section, known)));
    let nearest = alike.filter(|(_, by)| *by >= LEAST_LIKENESS).max_by(|a, b| a.1.total_cmp(&b.1));
    let advice = match nearest {
        Some((nearest, _)) => format!("the nearest is [{nearest}]"),
        None => format!("the sections are [{}]", sections.join("], [")),
    };
    format!("there is no section [{section}]; {advice}")
}

/// For a name that is not a key of the section which it was written under, if any.
pub(super) fn unknown_key(name: &str, section: Option<&str>) -> String {
    if let Some(key) = KEYS.iter().find(|key| key.name == name) {
        return format!("`{name}` belongs under [{}]", key.section);
    }
    let is_expected =
        |names: &[&str]| names.iter().any(|it| words(it).concat() == words(name).concat());
    let advice = if let Some((_, advice)) = EXPECTED_KEYS.iter().find(|row| is_expected(row.0)) {
        (*advice).to_owned()
    } else if let Some(key) = nearest_key(name, section) {
        format!("; the nearest is `{}` under [{}]{}", key.name, key.section, difference(name, key))
    } else {
        let keys = KEYS.iter().filter(|key| Some(key.section) == section);
        let keys: Vec<_> = keys.map(|key| key.name).collect();
        let section = section.filter(|_| !keys.is_empty());
        section.map(|it| format!("; [{it}] has `{}`", keys.join("`, `"))).unwrap_or_default()
    };
    format!("there is no key `{name}`{advice}")
}

fn nearest_key(name: &str, section: Option<&str>) -> Option<&'static Key> {
    let written = subject(name);
    let scored = KEYS.iter().filter_map(|key| {
        let known = subject(key.name);
        let within = |few: &[&str], many: &[&str]| few.iter().all(|word| many.contains(word));
        let likeness = likeness(&written.concat(), &known.concat());
        let is_near =
            likeness >= LEAST_LIKENESS || within(&written, &known) || within(&known, &written);
        (is_near && !written.is_empty()).then_some((key, Some(key.section) == section, likeness))
    });
    scored.max_by(|a, b| a.2.total_cmp(&b.2).then(a.1.cmp(&b.1))).map(|(key, ..)| key)
}

/// What would go wrong if `name` were changed to this key and its value left as it is.
fn difference(name: &str, key: &Key) -> String {
    let unit = |name| words(name).pop().filter(|word| UNITS.contains(word));
    let is_flag = matches!((key.value)(&mut Config::default()), Value::Flag(_));
    match (unit(name), unit(key.name)) {
        (Some(written), Some("ms")) if written != "ms" => ", which is in milliseconds".into(),
        (Some(written), Some(unit)) if written != unit => format!(", which is in {unit}"),
        _ if is_flag && words(name).iter().any(|word| NEGATIONS.contains(word)) => {
            ", which means the opposite".into()
        }
        _ => String::new(),
    }
}

fn words(name: &str) -> Vec<&str> {
    name.split(['_', ' ']).filter(|word| !word.is_empty()).collect()
}

/// The words of a name that say what it is about.
fn subject(name: &str) -> Vec<&str> {
    let mut words = words(name);
    words.retain(|word| !UNITS.contains(word) && !NEGATIONS.contains(word));
    words
}

fn likeness(a: &str, b: &str) -> f64 {
    strsim::normalized_damerau_levenshtein(a, b)
}
