//! Hiding from the fleet's page. An operator of every venue hides as the command line does. One of
//! a single venue hides only there, and cannot undo what anybody else has hidden.

use anyhow::{Context, ensure};
use naqbu_wire::{CardId, HeroName, HiddenName, MAX_OWN_HIDDEN_NAMES, Venue};

use super::hiding::{self, HiddenBy};
use super::listing::listed;
use super::lists::VenueId;
use super::{
    Cabinet, Db, ListedRun, Operator, Result, Store, Visibility, cards, runs, sql, venues,
};

const LISTED_RUNS: i64 = 10;
/// A venue's newest runs are looked for among so many of everybody's.
const RECENT_RUNS: i64 = 20_000;

/// What an operator may hide, or has hidden.
pub(crate) struct Moderation {
    pub(crate) newest: Vec<ListedRun>,
    /// The newest of them.
    pub(crate) hidden_runs: Vec<ListedRun>,
    pub(crate) hidden_names: Vec<HiddenName>,
}

async fn names_at(db: &mut Db, venue: Option<VenueId>) -> Result<Vec<HiddenName>> {
    let select = "SELECT name FROM venue_hidden_names WHERE venue = $1 ORDER BY name";
    let rows = sql::run(db, select, [VenueId::value(venue)]).await?;
    rows.iter().filter_map(|row| sql::parsed(row, "name").transpose()).collect()
}

impl Store {
    /// `venue` is the one being shown.
    pub(crate) async fn moderation(
        &self,
        operator: &Operator,
        venue: Option<&Venue>,
    ) -> Result<Moderation> {
        let everywhere =
            if operator.venue.is_none() { Some(self.hidden_names().await?) } else { None };
        let mut db = self.readers.acquire().await?;
        let venue = venues::id_of(&mut db, venue).await?.ok_or(sqlx::Error::RowNotFound)?;
        let newest = format!(
            "SELECT number AS run, 0 AS rank FROM shown_runs
             WHERE number > $2 AND (venue = $1 OR $1 = 0)
             ORDER BY number DESC LIMIT {LISTED_RUNS}"
        );
        let hidden = format!(
            "SELECT DISTINCT number AS run, 0 AS rank FROM hidden_runs CROSS JOIN runs
             WHERE by_cabinet IN ($2, {}) AND runs.id = hidden_runs.id AND (venue = $1 OR $1 = 0)
             ORDER BY run DESC LIMIT {LISTED_RUNS}",
            HiddenBy::Venue as i64
        );
        let by = if operator.venue.is_none() { HiddenBy::Operator } else { HiddenBy::Venue };
        let values = [VenueId::value(venue), (by as i64).into()];
        let recent =
            vec![VenueId::value(venue), (runs::count(&mut db).await? - RECENT_RUNS).into()];
        Ok(Moderation {
            newest: listed(&mut db, &newest, "-run", recent).await?,
            hidden_runs: listed(&mut db, &hidden, "-run", values.into()).await?,
            hidden_names: match everywhere {
                Some(names) => names,
                None => names_at(&mut db, venue).await?,
            },
        })
    }

    /// The names that a cabinet keeps off its own boards: everybody's and its venue's, in order.
    pub(crate) async fn names_hidden_from(&self, cabinet: &Cabinet) -> Result<Vec<HiddenName>> {
        let mut names = self.hidden_names().await?;
        names.extend(names_at(&mut *self.readers.acquire().await?, cabinet.venue).await?);
        names.sort();
        names.dedup();
        Ok(names)
    }

    pub(crate) async fn moderate_name(
        &self,
        operator: &Operator,
        name: &HeroName,
        visibility: Visibility,
    ) -> anyhow::Result<()> {
        let Some(venue) = &operator.venue else {
            return self.set_name_visibility(name, visibility).await.map(drop);
        };
        let mut db = self.write().await?;
        let (venue, name) = (venues::named(&mut db, venue).await?.id, HiddenName::from(name));
        let hidden = names_at(&mut db, Some(venue)).await?;
        let change = if visibility == Visibility::Hidden {
            let has_room = hidden.len() < MAX_OWN_HIDDEN_NAMES || hidden.contains(&name);
            ensure!(has_room, "a venue can hide no more than {MAX_OWN_HIDDEN_NAMES} names");
            "INSERT INTO venue_hidden_names VALUES ($1, $2) ON CONFLICT DO NOTHING"
        } else {
            ensure!(hidden.contains(&name), "this venue has not hidden the name {name}");
            "DELETE FROM venue_hidden_names WHERE venue = $1 AND name = $2"
        };
        sql::run(&mut db, change, [VenueId::value(Some(venue)), name.as_str().into()]).await?;
        hiding::review_names_at(&mut db, venue, Some(&[name])).await?;
        Ok(db.commit().await?)
    }

    pub(crate) async fn moderate_run(
        &self,
        operator: &Operator,
        card: CardId,
        visibility: Visibility,
    ) -> anyhow::Result<()> {
        let Some(venue) = &operator.venue else {
            return self.set_run_visibility(card, visibility).await;
        };
        let mut db = self.write().await?;
        let venue = venues::named(&mut db, venue).await?.id;
        let stored = cards::any_run(&mut db, Some(card)).await?;
        let stored = stored.filter(|stored| stored.venue == Some(venue));
        let run =
            stored.with_context(|| format!("this venue has no run with the card {card}"))?.run.run;
        let changed = hiding::mark_runs(&mut db, &[run], HiddenBy::Venue, visibility).await?;
        ensure!(
            changed > 0 || visibility == Visibility::Hidden,
            "this venue has not hidden that run"
        );
        Ok(db.commit().await?)
    }
}
