//! Any page of a board, and search by name. None of it reads more as a board grows longer.

use naqbu_wire::{CardId, HiddenName};

use super::list_copy::ListCopy;
use super::listing::{ListedRun, listed};
use super::lists::{ListId, ListPosition};
use super::{Reader, Result, cards, rank_index, sql};

/// How many players a list ranks.
#[derive(Clone, Copy)]
pub(crate) struct ListLength {
    pub(crate) players: u32,
    /// False if a filtered list has more players than it keeps.
    pub(crate) is_whole: bool,
}

impl Reader {
    pub(crate) async fn list_length(&mut self, list: ListId) -> Result<ListLength> {
        if list.is_ranked() {
            let players = rank_index::count(&mut self.0, list).await?;
            return Ok(ListLength { players, is_whole: true });
        }
        let select = "SELECT cutoff, players FROM shortlists WHERE list = $1";
        let rows = sql::run(&mut self.0, select, [list.0.into()]).await?;
        let Some(row) = rows.first() else { return Ok(ListLength { players: 0, is_whole: true }) };
        let is_whole = ListPosition::read(row, "cutoff")? == list.end();
        Ok(ListLength { players: sql::integer(row, "players")?, is_whole })
    }

    /// Up to `rows` runs, after the best `skipped`.
    pub(crate) async fn list_page(
        &mut self,
        list: ListId,
        skipped: u32,
        rows: u32,
    ) -> Result<Vec<ListedRun>> {
        let (start, further) = if list.is_ranked() && skipped > 0 {
            rank_index::seek(&mut self.0, list, skipped.into()).await?
        } else {
            (list.start(), skipped.into())
        };
        let chosen = "SELECT place, run, 0 AS rank FROM standings
            WHERE place >= $1 AND place < $2 ORDER BY place LIMIT 0 + $3 OFFSET $4";
        let values = vec![start.into(), list.end().into(), i64::from(rows).into(), further.into()];
        let mut runs = listed(&mut self.0, chosen, "place", values).await?;
        runs.iter_mut().zip(1..).for_each(|(run, row)| run.entry.rank = skipped + row);
        Ok(runs)
    }

    /// Up to `rows` players whose names begin like this: by name, and equal names by rank. With
    /// `after`, it goes on from that run.
    pub(crate) async fn search(
        &mut self,
        list: ListId,
        name: &HiddenName,
        after: Option<CardId>,
        rows: u32,
    ) -> Result<Vec<ListedRun>> {
        if !list.is_ranked() {
            let top = ListCopy::of_top(&mut self.0, list).await?;
            return self.search_copy(&top, name, after, rows).await;
        }
        let mut from = (name.clone(), list.start());
        if let Some(run) = cards::any_run(&mut self.0, after).await?
            && let Some(&place) = run.places().iter().find(|place| place.list == list)
        {
            from = from.max((HiddenName::from(&run.run.name), place));
        }
        // The brace sorts after every letter and digit.
        let names_end = format!("{name}{{");
        let mut values = vec![from.0.as_str().into(), from.1.into(), names_end.as_str().into()];
        values.extend([i64::from(rows).into(), list.0.into()]);
        let chosen = rank_index::with_ranks(
            "SELECT place, run FROM standings WHERE ranked_list >= 0 AND ranked_list = $5
             AND (name, place) > ($1, $2) AND name < $3 ORDER BY name, place LIMIT 0 + $4",
        );
        listed(&mut self.0, &chosen, "folded_name, place", values).await
    }
}
