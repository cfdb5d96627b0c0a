//! Reading and writing hours of the day, and the weekly schedule.

use naqbu_records::{Admission, Hour, Schedule, WeekTime, Weekday};
use strum::VariantArray;

const EXAMPLE: &str = r#""Mon-Fri 17:00-19:00 free""#;
pub(super) const AN_HOUR: &str = r#"a whole hour, as in "04:00" or "4am""#;

/// Takes `4`, `04:00`, `4.00`, `4 pm`, `noon` and `midnight`.
pub(super) fn hour(text: &str) -> Option<Hour> {
    let text = text.to_lowercase().replace("midnight", "0").replace("noon", "12");
    let (digits, half) = text.split_at(text.find(['a', 'p']).unwrap_or(text.len()));
    let mut parts = digits.trim().split([':', '.']);
    let number: u8 = parts.next()?.parse().ok()?;
    let hour = match (half, number) {
        ("", 0..=24) => number,
        ("am", 1..=12) => number % 12,
        ("pm", 1..=12) => number % 12 + 12,
        _ => return None,
    };
    parts.all(|minutes| minutes == "00").then(|| hour.into())
}

/// A later rule wins over an earlier. The error follows the key's name.
pub(super) fn schedule<'a>(rules: impl Iterator<Item = &'a str>) -> Result<Schedule, String> {
    let mut schedule = Schedule::default();
    for rule in rules {
        apply(rule, &mut schedule).map_err(|why| format!("has {rule:?}: {why}"))?;
    }
    Ok(schedule)
}

/// A rule has days, a span of hours and an admission, in any order. Days or hours that are left
/// out mean all of them.
fn apply(rule: &str, schedule: &mut Schedule) -> Result<(), String> {
    let (mut days, mut spans, mut admissions) = (Vec::new(), Vec::new(), Vec::new());
    for word in words(rule) {
        let is_named = |admission: &&Admission| <&str>::from(**admission) == word;
        if let Some(admission) = Admission::VARIANTS.iter().find(is_named) {
            admissions.push(*admission);
        } else if let Some(named) = days_of(&word) {
            days.extend(named);
        } else if word.contains(|letter: char| letter.is_ascii_digit()) || word.contains("noon") {
            spans.push(span(&word)?);
        } else {
            return Err(format!(
                "{word:?} is not a day, a time, paid, free or closed; write a rule as {EXAMPLE}"
            ));
        }
    }
    let [admission] = admissions[..] else {
        return Err(format!("a rule says paid, free or closed once, as in {EXAMPLE}"));
    };
    if days.is_empty() {
        days.extend(Weekday::VARIANTS);
    }
    if spans.is_empty() {
        spans.push((Hour::default(), 24));
    }
    for (&day, &(from, length)) in days.iter().flat_map(|day| spans.iter().map(move |it| (day, it)))
    {
        let start = WeekTime::new(day, from);
        (0..length).for_each(|hours| schedule.set(start.plus_minutes(hours * 60), admission));
    }
    Ok(())
}

/// In lower case, with each range as one word.
fn words(rule: &str) -> Vec<String> {
    let rule = rule.to_lowercase().replace(['–', '—'], "-").replace([',', '&'], " ");
    let rule = rule.replace("all day", "").replace("every day", "daily");
    let mut words: Vec<String> = Vec::new();
    for word in rule.split_whitespace().filter(|word| !["and", "from", "every"].contains(word)) {
        let word = if ["to", "until"].contains(&word) { "-" } else { word.trim_end_matches(':') };
        let goes_on =
            word.starts_with('-') || ["am", "pm"].contains(&word.split('-').next().unwrap_or(word));
        match words.last_mut() {
            Some(last) if goes_on || last.ends_with('-') => *last += word,
            _ => words.push(word.into()),
        }
    }
    words
}

fn days_of(word: &str) -> Option<Vec<Weekday>> {
    let day = |word: &str| {
        let is_it = |day: &Weekday| {
            <&str>::from(day).to_lowercase().starts_with(word.trim_end_matches('s'))
        };
        Weekday::VARIANTS.iter().position(is_it).filter(|_| word.trim_end_matches('s').len() >= 3)
    };
    let (first, last) = match word {
        "daily" | "everyday" => (0, 6),
        "weekdays" | "weekday" => (0, 4),
        "weekends" | "weekend" => (5, 6),
        _ => {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            (day(first)?, day(last)?)
        }
    };
    let week = Weekday::VARIANTS.iter().copied().cycle();
    Some(week.skip(first).take((last + 7 - first) % 7 + 1).collect())
}

/// Its start, and its length in hours. An end that is no later than the start is on the next day.
fn span(word: &str) -> Result<(Hour, u64), String> {
    let (from, to) =
        word.split_once('-').ok_or(format!("{word:?} needs an end, as in {EXAMPLE}"))?;
    // "5-7pm" would be read as fourteen hours.
    let is_bare = |time: &str| !time.ends_with(['m', 'n', 't']);
    if is_bare(from) != is_bare(to) && word.contains(['a', 'p']) {
        return Err(format!("{word:?} needs am or pm after both times"));
    }
    let read = |time| hour(time).ok_or(format!("{time:?} is not {AN_HOUR}"));
    let (from, to) = (read(from)?, read(to)?);
    Ok((from, u64::from(to.get() + 23 - from.get()) % 24 + 1))
}

/// Rules that give this schedule. Days in a row that are alike share theirs.
pub(super) fn rules(schedule: &Schedule) -> Vec<String> {
    let hours =
        |day| Vec::from_iter((0..24).map(|hour| schedule.at(WeekTime::new(day, Hour::from(hour)))));
    let short = |day: Weekday| &<&str>::from(day)[..3];
    let mut rules = Vec::new();
    for alike in Weekday::VARIANTS.chunk_by(|&one, &next| hours(one) == hours(next)) {
        let days = match *alike {
            [first, .., last] => format!("{}-{}", short(first), short(last)),
            _ => short(alike[0]).to_owned(),
        };
        let mut from = 0;
        for run in hours(alike[0]).chunk_by(Admission::eq) {
            let to = from + run.len();
            if run[0] != Admission::Paid {
                rules.push(format!("{days} {from:02}:00-{to:02}:00 {}", <&str>::from(run[0])));
            }
            from = to;
        }
    }
    rules
}
