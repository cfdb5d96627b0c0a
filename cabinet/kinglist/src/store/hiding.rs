//! Keeping runs, names and cabinets off the boards. The runs stay, so it can be undone.

use std::collections::BTreeSet;

use anyhow::{Context, ensure};
use naqbu_wire::{CardId, HeroName, HiddenName, MAX_HIDDEN_NAMES, RunId};

use super::lists::VenueId;
use super::names::{self, Affected, NameFilter, PostedName};
use super::runs::{self, Player};
use super::sql::{self, Value};
use super::{CabinetNumber, Db, Result, Store, cabinets, cards, reranking, shortlists};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visibility {
    Shown,
    Hidden,
}

/// Who hid a run. None can undo another's choice, except that the operator overrules a venue.
#[derive(Clone, Copy)]
pub(super) enum HiddenBy {
    Operator = 0,
    Cabinet = 1,
    Venue = 2,
}

impl Store {
    /// Hides or shows a name and its lookalikes. Showing also overrules the word filter, for that
    /// name alone. Returns how many runs bear the names that changed.
    pub(crate) async fn set_name_visibility(
        &self,
        typed: &HeroName,
        visibility: Visibility,
    ) -> anyhow::Result<usize> {
        let name = HiddenName::from(typed);
        let value = || [name.as_str().into()];
        let mut db = self.write().await?;
        let hidden = hidden_names(&mut db).await?;
        if visibility == Visibility::Hidden {
            let has_room = hidden.len() < MAX_HIDDEN_NAMES || hidden.contains(&name);
            ensure!(has_room, "no more than {MAX_HIDDEN_NAMES} names can be hidden");
            let insert = "INSERT INTO hidden_names VALUES ($1) ON CONFLICT DO NOTHING";
            sql::run(&mut db, insert, value()).await?;
            sql::run(&mut db, "DELETE FROM allowed_names WHERE name = $1", value()).await?;
        } else {
            sql::run(&mut db, "DELETE FROM hidden_names WHERE name = $1", value()).await?;
            let is_covered = NameFilter::load(&mut db).await?.blocks(typed.letters());
            let was_hidden = is_covered || hidden.contains(&name);
            ensure!(was_hidden, "the name {name} is not hidden; see `name list`");
            if is_covered {
                sql::run(&mut db, "INSERT INTO allowed_names VALUES ($1)", value()).await?;
            }
        }
        let like = Some(std::slice::from_ref(&name));
        let runs = review_names(&mut db, Affected { sender: None, like }).await?;
        db.commit().await?;
        Ok(runs)
    }

    /// Returns how many runs the cabinet has posted.
    pub(crate) async fn set_cabinet_visibility(
        &self,
        name: &str,
        visibility: Visibility,
    ) -> anyhow::Result<usize> {
        let mut db = self.write().await?;
        let id = cabinets::named(&mut db, name).await?.id;
        let hidden = i64::from(visibility == Visibility::Hidden);
        let update = "UPDATE cabinets SET hidden = $1 WHERE id = $2";
        sql::run(&mut db, update, [hidden.into(), id.into()]).await?;
        let runs = rank_again(&mut db, "sender = $1", vec![vec![id.into()]]).await?;
        db.commit().await?;
        Ok(runs)
    }

    /// Hides one run, or undoes that. Its player's next best takes its places.
    pub(crate) async fn set_run_visibility(
        &self,
        card: CardId,
        visibility: Visibility,
    ) -> anyhow::Result<()> {
        let mut db = self.write().await?;
        let run = cards::any_run(&mut db, Some(card)).await?.map(|stored| stored.run.run);
        let run = run.with_context(|| format!("there is no run with the card {card}"))?;
        let mut changed = mark_runs(&mut db, &[run], HiddenBy::Operator, visibility).await?;
        if visibility == Visibility::Shown {
            changed += mark_runs(&mut db, &[run], HiddenBy::Venue, visibility).await?;
        }
        let is_done = changed > 0 || visibility == Visibility::Hidden;
        ensure!(is_done, "the run {card} was not hidden by `run hide`");
        Ok(db.commit().await?)
    }

    /// In order.
    pub(crate) async fn hidden_names(&self) -> Result<Vec<HiddenName>> {
        hidden_names(&mut *self.readers.acquire().await?).await
    }
}

async fn hidden_names(db: &mut Db) -> Result<Vec<HiddenName>> {
    let mut names: Vec<HiddenName> = sql::names(db, "SELECT name FROM hidden_names").await?;
    names.sort();
    Ok(names)
}

/// Returns how many of the runs changed.
pub(super) async fn mark_runs(
    db: &mut Db,
    ids: &[RunId],
    by: HiddenBy,
    visibility: Visibility,
) -> Result<usize> {
    let change = match visibility {
        Visibility::Hidden => {
            "INSERT INTO hidden_runs VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING id"
        }
        Visibility::Shown => {
            "DELETE FROM hidden_runs WHERE id = $1 AND by_cabinet = $2 RETURNING id"
        }
    };
    let mut changed = Vec::new();
    for id in ids.iter().map(|id| runs::id_value(id.0)) {
        if !sql::run(db, change, [id.clone(), (by as i64).into()]).await?.is_empty() {
            changed.push(vec![id]);
        }
    }
    rank_again(db, "id = $1", changed).await
}

/// Brings the boards into line with the lists of names. Returns how many runs that affects.
pub(super) async fn review_names(db: &mut Db, affected: Affected<'_>) -> Result<usize> {
    let changed = names::review(db, affected).await?;
    let changed = changed.iter().map(PostedName::values).map(Vec::from).collect();
    rank_again(db, PostedName::MATCHES, changed).await
}

/// Like [`review_names`], for each cabinet with runs at a venue.
pub(super) async fn review_names_at(
    db: &mut Db,
    venue: VenueId,
    like: Option<&[HiddenName]>,
) -> Result<()> {
    let select = "SELECT sender FROM runs WHERE venue = $1
        UNION SELECT sender FROM blocked_names WHERE venue = $1";
    for row in sql::run(db, select, [VenueId::value(Some(venue))]).await? {
        let sender = Some(CabinetNumber(sql::integer(&row, "sender")?));
        review_names(db, Affected { sender, like }).await?;
    }
    Ok(())
}

/// Works out afresh every player with a run that meets the condition, for any of these sets of its
/// values. Returns the number of such runs.
pub(super) async fn rank_again(
    db: &mut Db,
    condition: &str,
    value_sets: Vec<Vec<Value>>,
) -> Result<usize> {
    let select = format!("SELECT player FROM runs WHERE {condition}");
    let (mut players, mut runs) = (BTreeSet::new(), 0);
    for values in value_sets {
        for row in sql::run(db, &select, values).await? {
            players.insert(Player::read(&row)?);
            runs += 1;
        }
    }
    let mut short = BTreeSet::new();
    for players in Vec::from_iter(players).chunks(1000) {
        let players = players.iter().copied().collect();
        short.extend(reranking::update(db, Vec::new(), &players).await?);
    }
    shortlists::refill(db, &short).await?;
    Ok(runs)
}
