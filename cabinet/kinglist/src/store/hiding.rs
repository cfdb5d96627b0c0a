//! Keeping names and cabinets off the boards. Their runs stay, so it can be undone.

use std::collections::BTreeSet;

use anyhow::ensure;
use naqbu_wire::{HiddenName, MAX_HIDDEN_NAMES};

use super::runs::Player;
use super::sql::{self, Value};
use super::{Db, Result, Store, cabinets, ranking, shortlists};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visibility {
    Shown,
    Hidden,
}

impl Store {
    /// Returns how many runs bear the name.
    pub(crate) async fn set_name_visibility(
        &self,
        name: &HiddenName,
        visibility: Visibility,
    ) -> anyhow::Result<usize> {
        let mut db = self.write().await?;
        let hidden = hidden_names(&mut db).await?;
        let change = match visibility {
            Visibility::Hidden => {
                let has_room = hidden.len() < MAX_HIDDEN_NAMES || hidden.contains(name);
                ensure!(has_room, "no more than {MAX_HIDDEN_NAMES} names can be hidden");
                "INSERT INTO hidden_names VALUES ($1) ON CONFLICT DO NOTHING"
            }
            Visibility::Shown => {
                ensure!(hidden.contains(name), "the name {name} is not hidden; see `name list`");
                "DELETE FROM hidden_names WHERE name = $1"
            }
        };
        sql::run(&mut db, change, [name.as_str().into()]).await?;
        let runs = recompute_players(&mut db, "folded_name", name.as_str().into()).await?;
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
        let runs = recompute_players(&mut db, "sender", id.into()).await?;
        db.commit().await?;
        Ok(runs)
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

/// Works out afresh every player who has a run with this value. Returns the number of such runs.
async fn recompute_players(db: &mut Db, column: &str, value: Value) -> Result<usize> {
    let select = format!("SELECT player FROM runs WHERE {column} = $1");
    let runs = sql::run(db, &select, [value]).await?;
    let players = runs.iter().map(Player::read).collect::<Result<BTreeSet<_>>>()?;
    let mut short = BTreeSet::new();
    for players in Vec::from_iter(players).chunks(1000) {
        let players = players.iter().copied().collect();
        short.extend(ranking::update(db, Vec::new(), &players).await?);
    }
    shortlists::refill(db, &short).await?;
    Ok(runs.len())
}
