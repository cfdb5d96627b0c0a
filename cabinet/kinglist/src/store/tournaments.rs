//! Adding and removing tournaments.

use anyhow::{Context, bail, ensure};
use naqbu_wire::{Day, Event, EventId, Seed, UnixTime, Venue};

use super::events::{self, FIRST_TOURNAMENT, TODAY};
use super::flood_row::TOURNAMENT_LOST;
use super::lists::VenueId;
use super::seeds::{Seeds, TournamentKey};
use super::{Db, Result, Store, flood, labels, sql, venues};

const MOST_VENUES: usize = 100;
const MOST_DAYS: i64 = 366;
/// Tournaments that have not closed, at any one venue or for all.
const MOST_OPEN: i64 = 20;

/// What an operator asks for.
pub(crate) struct NewTournament {
    pub(crate) name: String,
    pub(crate) starts: UnixTime,
    pub(crate) ends: UnixTime,
    pub(crate) grace_minutes: u16,
    /// Everywhere if empty.
    pub(crate) venues: Vec<Venue>,
}

/// The same name gets the same seed again only after a backup has been restored.
async fn unused_seed(db: &mut Db, name: &str) -> anyhow::Result<(TournamentKey, Seed)> {
    let seeds = Seeds::load(db).await?;
    for key in seeds.keys(name) {
        let seed = seeds.tournament(key);
        if events::with_seed(db, seed).await?.is_none() {
            return Ok((key, seed));
        }
    }
    bail!("there have been too many events named {name:?}")
}

impl Store {
    /// Returns how many games it takes back, if it is one that a restore lost.
    pub(crate) async fn add_tournament(
        &self,
        new: NewTournament,
        now: UnixTime,
    ) -> anyhow::Result<usize> {
        let NewTournament { name, starts, ends, grace_minutes, venues: named } = new;
        labels::ensure_label(&name)?;
        let is_taken = labels::folded(&name) == labels::folded(TODAY);
        ensure!(!is_taken, "{TODAY} is the name of the server's own event");
        ensure!(starts < ends, "an event must end after it begins");
        ensure!(
            ends <= starts.plus(MOST_DAYS * Day::SECONDS),
            "an event lasts at most {MOST_DAYS} days"
        );
        ensure!(named.len() <= MOST_VENUES, "an event is for all venues or at most {MOST_VENUES}");

        let mut db = self.write().await?;
        let its_name = vec![name.as_str().into()];
        let is_new = events::tournaments(&mut db, "name = $1 AND removed = 0", its_name, now)
            .await?
            .is_empty();
        ensure!(is_new, "there is already an event named {name:?}");
        let mut held_at = if named.is_empty() { vec![None] } else { Vec::new() };
        for venue in &named {
            held_at.push(venues::id_named(&mut db, Some(venue)).await?);
        }
        let open = "SELECT count(*) AS open FROM tournament_venues CROSS JOIN tournaments
            WHERE venue = $1 AND id = tournament AND removed = 0 AND closes > $2";
        for &venue in &held_at {
            let rows = sql::run(&mut db, open, [VenueId::value(venue), now.0.into()]).await?;
            let has_room = sql::integer::<i64>(sql::only(&rows)?, "open")? < MOST_OPEN;
            ensure!(has_room, "no more than {MOST_OPEN} events can be planned at once");
        }

        let insert = "INSERT INTO tournaments (id, name, seed, starts, ends, closes)
            VALUES ((SELECT count(*) + $1 FROM tournaments), $2, $3, $4, $5, $6) RETURNING id";
        let (key, seed) = unused_seed(&mut db, &name).await?;
        let (seed, closes) = (seed.0.cast_signed(), ends.plus(60 * i64::from(grace_minutes)));
        let mut values =
            vec![i64::from(FIRST_TOURNAMENT).into(), name.as_str().into(), seed.into()];
        values.extend([starts, ends, closes].map(|time| time.0.into()));
        let id: u32 = sql::integer(sql::only(&sql::run(&mut db, insert, values).await?)?, "id")?;
        let rows = held_at.into_iter().map(|venue| [i64::from(id).into(), VenueId::value(venue)]);
        let insert = "INSERT INTO tournament_venues VALUES {rows} ON CONFLICT DO NOTHING";
        sql::run_for(&mut db, insert, rows.collect()).await?;

        let lost = format!(
            "flood = {TOURNAMENT_LOST} AND event = $2 AND EXISTS (SELECT 1 FROM tournament_venues
             AS held WHERE tournament = $1 AND held.venue IN (0, runs.venue))"
        );
        let games =
            flood::add_to_event(&mut db, EventId(id), &lost, Some(i64::from(key.0).into())).await?;
        ensure!(now < ends || games > 0, "that event would be over already: it is now {now}");
        db.commit().await?;
        Ok(games)
    }

    /// With a venue, only a tournament that is held there alone. Its games stay, on no board.
    pub(crate) async fn remove_tournament(
        &self,
        name: &str,
        only_at: Option<&Venue>,
    ) -> anyhow::Result<()> {
        labels::ensure_label(name)?;
        let mut db = self.write().await?;
        let venue = venues::id_named(&mut db, only_at).await?;
        let (named, any_time) = (vec![name.into()], UnixTime::default());
        let found =
            events::tournaments(&mut db, "name = $1 AND removed = 0", named, any_time).await?.pop();
        let found =
            found.with_context(|| format!("there is no event named {name:?}; see `event list`"))?;
        ensure!(
            venue.is_none_or(|venue| found.venues == [venue]),
            "{name:?} is not this venue's own event"
        );
        let id = i64::from(found.event.id.0);
        sql::run(&mut db, "UPDATE tournaments SET removed = 1 WHERE id = $1", [id.into()]).await?;
        Ok(db.commit().await?)
    }

    /// Every tournament, in the order in which they begin.
    pub(crate) async fn tournaments(&self, now: UnixTime) -> Result<Vec<Event>> {
        let mut db = self.readers.acquire().await?;
        let all = events::tournaments(&mut db, "removed = 0 ORDER BY starts, id", Vec::new(), now)
            .await?;
        Ok(all.into_iter().map(|stored| stored.event).collect())
    }
}
