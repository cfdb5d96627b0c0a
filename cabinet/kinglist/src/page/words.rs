//! Numbers, dates and times, in the game's words.

use naqbu_records::Amount;
use naqbu_wire::{Entry, Event, EventState, Period, UnixTime};

use crate::store::{Arrival, Ranking};

pub(super) const WHAT_IT_IS: &str = "Naqbu is an arcade game: ten floors down to the god Enki.";

/// A number with its thousands marked.
pub(crate) fn with_commas(number: impl Into<u64>) -> String {
    match number.into() {
        number @ ..1000 => number.to_string(),
        number => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

pub(crate) fn count(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{} {noun}s", with_commas(number)),
    }
}

pub(super) fn ordinal(rank: u32) -> String {
    let ending = match (rank % 100, rank % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    with_commas(rank) + ending
}

fn amount(amount: Amount) -> String {
    match amount {
        Amount::Depth(depth) => depth.to_string(),
        Amount::Count(number, noun) => count(number, noun),
        Amount::Gold(gold) => format!("{} gold", with_commas(gold.0)),
    }
}

/// What a run is ranked by.
pub(super) fn ranked_figure(ranking: Ranking, entry: &Entry) -> String {
    match ranking {
        Ranking::Descent(measure) => amount(measure.amount(&entry.score())),
        Ranking::Flood | Ranking::Event(_) => {
            count(entry.flood.map_or(0, |flood| flood.points), "point")
        }
    }
}

/// A Flood game's length, as `4:07`.
pub(super) fn length(ticks: u32) -> String {
    let seconds = ticks / naqbu_rules::TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn date(arrival: Arrival) -> String {
    let day = arrival.day().map(|day| day.strftime("%-d %b %Y"));
    day.unwrap_or_else(|| arrival.month().strftime("%b %Y")).to_string()
}

pub(crate) fn moment(time: UnixTime) -> String {
    let minutes = time.day().start().until(time) / 60;
    let date = time.day().date().strftime("%-d %b %Y");
    format!("{date}, {:02}:{:02} UTC", minutes / 60, minutes % 60)
}

pub(crate) fn span(seconds: u64) -> String {
    match seconds / 60 {
        0 => "under a minute".to_owned(),
        minutes @ ..60 => format!("{minutes} min"),
        minutes @ ..2880 => format!("{} h {} min", minutes / 60, minutes % 60),
        minutes => format!("{} days", minutes / 1440),
    }
}

/// How far an event has got.
pub(crate) fn progress(event: &Event, now: UnixTime) -> String {
    match event.state {
        EventState::Coming => format!("Begins in {}", span(now.until(event.starts))),
        EventState::Running => format!("Ends in {}", span(now.until(event.ends))),
        EventState::Closing => format!("Over; final in {}", span(now.until(event.closes))),
        EventState::Final => "Final standings".to_owned(),
    }
}

/// Where an event is held.
pub(super) fn held_at(event: &Event) -> String {
    match &event.venues[..] {
        [] => "Every venue".to_owned(),
        venues @ ([_] | [_, _] | [_, _, _]) => {
            Vec::from_iter(venues.iter().map(|venue| venue.as_str())).join(", ")
        }
        venues => count(venues.len() as u64, "venue"),
    }
}

/// Whose runs a board holds. An empty venue is the world.
pub(super) fn scope(venue: &str, period: Period) -> String {
    let place = if venue.is_empty() { "The world" } else { venue };
    format!("{place} · {}", if period == Period::Month { "this month" } else { "all time" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_and_spans_read_as_english() {
        let ranks = [1, 2, 3, 4, 11, 112, 1021].map(ordinal).join(" ");
        assert_eq!(ranks, "1st 2nd 3rd 4th 11th 112th 1,021st");
        let spans = [59, 60, 3600, 172_799, 172_800].map(span).join(", ");
        assert_eq!(spans, "under a minute, 1 min, 1 h 0 min, 47 h 59 min, 2 days");
    }
}
