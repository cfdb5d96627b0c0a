//! The lists that are built into the program. Each file explains its own marks.

use std::sync::{Arc, LazyLock};

use super::spelling::{Letter, letters_of_entry};
use super::{Scope, Word};

pub(super) const DENY: &str = include_str!("../../../assets/words/built-in-deny.txt");
pub(super) const ALLOW: &str = include_str!("../../../assets/words/built-in-allow.txt");
pub(super) const PARTS: &str = include_str!("../../../assets/words/compound-parts.txt");

pub(super) static DENIED: LazyLock<Arc<[Word]>> = LazyLock::new(|| words(DENY));
pub(super) static ALLOWED: LazyLock<Arc<[Word]>> = LazyLock::new(|| words(ALLOW));

/// What a rude compound may have before its rude word.
pub(super) static BEFORE: LazyLock<Vec<Box<[Letter]>>> =
    LazyLock::new(|| parts(|part| !part.starts_with('-')));
/// What it may have after it.
pub(super) static AFTER: LazyLock<Vec<Box<[Letter]>>> =
    LazyLock::new(|| parts(|part| !part.ends_with('-')));

fn entries(list: &str) -> impl Iterator<Item = &str> {
    let lines = list.lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(|line| line.split([',', ' '])).filter(|entry| !entry.is_empty())
}

fn words(list: &str) -> Arc<[Word]> {
    let scope = |entry: &str| match entry.chars().next() {
        Some('=') => Scope::Alone,
        Some('~') => Scope::Compound,
        Some('^') => Scope::FirstSyllable,
        _ => Scope::Anywhere,
    };
    entries(list)
        .map(|entry| Word { letters: letters_of_entry(entry), scope: scope(entry) })
        .collect()
}

fn parts(fits: fn(&&str) -> bool) -> Vec<Box<[Letter]>> {
    let rude = entries(DENY).filter(|entry| !entry.starts_with('='));
    entries(PARTS).filter(fits).chain(rude).map(letters_of_entry).collect()
}
