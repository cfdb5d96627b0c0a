//! Runs' public ids.

use std::str::FromStr;

use naqbu_wire::{CardId, RunId};

use super::runs::{self, StoredRun, card_of};
use super::{Db, Result, sql};

/// Lets some runs, of either game, be found by their cards.
pub(super) async fn add(db: &mut Db, ids: Vec<RunId>) -> Result<()> {
    let row = |id: RunId| [card_of(id).0.cast_signed().into(), runs::id_value(id.0)];
    let insert = "INSERT INTO cards VALUES {rows} ON CONFLICT DO NOTHING";
    sql::run_for(db, insert, ids.into_iter().map(row).collect()).await.map(drop)
}

/// The run with this card, hidden or not.
pub(super) async fn any_run(db: &mut Db, card: Option<CardId>) -> Result<Option<StoredRun>> {
    let Some(card) = card else { return Ok(None) };
    run_in(db, "runs", card).await
}

/// The run with this card, unless it is hidden.
pub(super) async fn shown_run(db: &mut Db, card: CardId) -> Result<Option<StoredRun>> {
    run_in(db, "shown_runs", card).await
}

async fn run_in(db: &mut Db, table: &str, card: CardId) -> Result<Option<StoredRun>> {
    let select = format!("SELECT * FROM {table} WHERE id = (SELECT id FROM cards WHERE card = $1)");
    Ok(runs::read_all(sql::run(db, &select, [card.0.cast_signed().into()]).await?)?.pop())
}

/// A run as an operator names it: by its card's id or link, or by the id that it was posted with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunReference(pub(crate) CardId);

impl FromStr for RunReference {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let path = text.trim().split(['?', '#']).next().unwrap_or_default();
        let id = path.rsplit('/').next().unwrap_or_default();
        let card = id.parse().ok().or_else(|| RunId::try_from(id.to_owned()).ok().map(card_of));
        card.map(Self).ok_or("a run is named by the 16 digits on its card, or by its card's link")
    }
}
