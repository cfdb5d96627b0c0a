//! Takes secrets out of text that is to be sent to somebody.

const HIDDEN: &str = "(hidden)";
/// A run of so many letters and digits is taken for a key or an old token.
const SHORTEST_KEY: usize = 24;
const SECRET_NAMES: [&str; 5] = ["token", "pass", "psk", "secret", "key="];

/// Hides the `known` secrets, and whatever looks like one.
pub fn scrub(text: &str, known: &[String]) -> String {
    let known = known.iter().filter(|secret| !secret.is_empty());
    let text = known.fold(text.to_owned(), |text, secret| text.replace(secret, HIDDEN));
    let words = text.split_inclusive(char::is_whitespace).map(|piece| {
        let word = piece.trim_end();
        without_keys(&without_value(&without_login(word))) + &piece[word.len()..]
    });
    words.collect()
}

/// An address can hold a secret before its host, and in its query.
fn without_login(word: &str) -> String {
    let Some((scheme, rest)) = word.split_once("://") else { return word.to_owned() };
    let rest =
        rest.rsplit_once('@').map_or(rest.to_owned(), |(_, host)| format!("{HIDDEN}@{host}"));
    let rest = rest.split_once('?').map_or(rest.clone(), |(path, _)| format!("{path}?{HIDDEN}"));
    format!("{scheme}://{rest}")
}

/// As in `wifi.password=...` on the kernel's command line. `KEY=` lists an input device's keys.
fn without_value(word: &str) -> String {
    let name =
        word.split_inclusive('=').next().filter(|name| name.ends_with('=') && *name != "KEY=");
    match name {
        Some(name) if SECRET_NAMES.iter().any(|secret| name.to_lowercase().contains(secret)) => {
            format!("{name}{HIDDEN}")
        }
        _ => word.to_owned(),
    }
}

fn without_keys(word: &str) -> String {
    let is_end = |letter: char| !letter.is_ascii_alphanumeric();
    let runs = word.split_inclusive(is_end).flat_map(|piece| {
        let run = piece.trim_end_matches(is_end);
        [if run.len() >= SHORTEST_KEY { HIDDEN } else { run }, &piece[run.len()..]]
    });
    runs.collect()
}
