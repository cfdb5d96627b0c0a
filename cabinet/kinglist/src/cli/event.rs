//! `event ...`

use anyhow::Context;
use clap::Subcommand;
use jiff::tz::TimeZone;
use naqbu_wire::{Day, Event, EventId, UnixTime, Venue};

use crate::store::{GRACE_MINUTES, NewTournament, Store};
use crate::times;

#[derive(Subcommand)]
pub(super) enum EventCommand {
    /// Adds a tournament, with a seed that cabinets learn only once it has begun
    Add {
        /// What players see
        name: String,
        /// `now`, 2027-01-31T18:00 (in UTC), 2027-01-31T18:00+01:00 or 2027-01-31T18:00[Europe/Berlin]
        #[arg(long, value_name = "TIME", verbatim_doc_comment)]
        from: String,
        /// A game must begin before this
        #[arg(long, value_name = "TIME")]
        to: String,
        /// Holds it only here; repeat it for more venues
        #[arg(long, value_name = "NAME")]
        venue: Vec<Venue>,
        /// How long after the end a game may still arrive
        #[arg(long, value_name = "MINUTES", default_value_t = GRACE_MINUTES)]
        grace: u16,
    },
    /// Lists the tournaments: name, state, start, end, id and any venues, separated by tabs
    List,
    /// Counts the games that were played in time but arrived late, as after an outage or a restore
    Admit {
        /// A tournament's name, or a date such as 2027-01-31 for that day's Flood
        name: String,
    },
    /// Removes a tournament and its standings
    Remove { name: String },
}

impl EventCommand {
    pub(super) async fn run(self, store: &Store, now: UnixTime) -> anyhow::Result<Vec<String>> {
        let line = match self {
            Self::List => return Ok(store.tournaments(now).await?.iter().map(describe).collect()),
            Self::Add { name, from, to, venue: venues, grace: grace_minutes } => {
                let time = |text| times::parse(text, &TimeZone::UTC, now);
                let (starts, ends) = (time(&from)?, time(&to)?);
                let line = format!("{name} runs from {starts} to {ends}");
                let new = NewTournament { name, starts, ends, grace_minutes, venues };
                match store.add_tournament(new, now).await? {
                    0 => line,
                    games => format!("{line}, and has its lost games back (games: {games})"),
                }
            }
            Self::Admit { name } => {
                let event = find(store, &name, now).await?;
                let games = store.admit_late_games(event.id).await?;
                format!("{} now counts its late games (games: {games})", event.name)
            }
            Self::Remove { name } => {
                store.remove_tournament(&name, None).await?;
                format!("{name} is removed")
            }
        };
        Ok(vec![line])
    }
}

async fn find(store: &Store, name: &str, now: UnixTime) -> anyhow::Result<Event> {
    let mut found = store.tournaments(now).await?.into_iter().find(|event| event.name == name);
    if let (None, Ok(day)) = (&found, name.parse::<Day>())
        && day <= now.day()
    {
        found = store.reader().await?.event(EventId(day.0), now).await?;
    }
    found.with_context(|| format!("there is no event named {name:?}; see `event list`"))
}

fn describe(Event { id, name, state, starts, ends, venues, .. }: &Event) -> String {
    let venues: String = venues.iter().map(|venue| format!("\t{venue}")).collect();
    format!("{name}\t{}\t{starts}\t{ends}\t{id}{venues}", state.word())
}
