//! `event ...`

use clap::Subcommand;
use jiff::tz::TimeZone;
use naqbu_wire::{Event, UnixTime, Venue};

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
                store
                    .add_tournament(
                        NewTournament { name, starts, ends, grace_minutes, venues },
                        now,
                    )
                    .await?;
                line
            }
            Self::Remove { name } => {
                store.remove_tournament(&name, None).await?;
                format!("{name} is removed")
            }
        };
        Ok(vec![line])
    }
}

fn describe(Event { id, name, state, starts, ends, venues, .. }: &Event) -> String {
    let venues: String = venues.iter().map(|venue| format!("\t{venue}")).collect();
    format!("{name}\t{}\t{starts}\t{ends}\t{id}{venues}", state.word())
}
