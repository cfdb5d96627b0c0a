//! A filtered list of the Descent, copied into memory to be searched or paged.
//!
//! The standings keep only the top of such a list. The whole of it is worked out from the runs,
//! which takes longer the more there are.

use std::collections::HashMap;

use naqbu_rules::{Class, Depth, Gold, Name, Numeral, Score, Turn};
use naqbu_wire::{CardId, HiddenName};

use super::listing::{self, ListedRun};
use super::lists::{ListId, VenueId};
use super::packed::{self, Line};
use super::sql::{self, Value};
use super::{Db, Reader, Result, RunNumber, cards, runs};

/// So many runs are looked at by one statement.
const SCANNED_AT_ONCE: i64 = if cfg!(test) { 50 } else { 20_000 };

/// Each player's run and folded name, best first.
pub(crate) struct ListCopy(Vec<(RunNumber, Name)>);

impl ListCopy {
    pub(crate) fn players(&self) -> u32 {
        self.0.len() as u32
    }

    /// The part that the standings keep.
    pub(super) async fn of_top(db: &mut Db, list: ListId) -> Result<Self> {
        let rest = "standings WHERE place > $1 AND place < $2 ORDER BY place";
        let lines = packed::select(db, "run, name", rest, [list.start().into(), list.end().into()]);
        let row = |mut line: Line| Ok((RunNumber(line.parsed()?), line.name()?));
        lines.await?.iter().map(row).collect::<Result<_>>().map(Self)
    }

    /// The runs at some indices, in that order, without any that have since been hidden.
    async fn runs_at(&self, db: &mut Db, indices: Vec<usize>) -> Result<Vec<ListedRun>> {
        if indices.is_empty() {
            return Ok(Vec::new());
        }
        let mut numbers = Vec::from_iter(indices.iter().map(|&at| Value::from(self.0[at].0)));
        // Few lengths make few statements, which then stay prepared.
        numbers.resize(numbers.len().next_multiple_of(25), 0.into());
        let chosen = format!(
            "SELECT number AS run, 0 AS rank FROM shown_runs WHERE number IN {}",
            sql::placeholders(1, numbers.len(), true)
        );
        let mut found = listing::listed(db, &chosen, "-run", numbers).await?;
        let ranked = |at: usize| {
            let mut run =
                found.swap_remove(found.iter().position(|run| run.number == self.0[at].0)?);
            run.entry.rank = at as u32 + 1;
            Some(run)
        };
        Ok(indices.into_iter().filter_map(ranked).collect())
    }
}

/// The figures that rank a run, with its folded name.
fn read_score(line: &mut Line) -> Result<Score> {
    Ok(Score {
        name: line.name()?,
        depth: Depth(line.parsed()?),
        level: line.parsed()?,
        kills: line.count()?,
        turns: Turn(line.count()?),
        gold: Gold(line.count()?),
        won: line.flag()?,
        numeral: Numeral::FIRST,
        class: Class::Warrior,
        inherited: false,
    })
}

impl Reader {
    /// Every player of one of the Descent's lists.
    pub(crate) async fn copy_whole(&mut self, list: ListId) -> Result<ListCopy> {
        let (board, self_made) = list.board().ok_or(sqlx::Error::RowNotFound)?;
        let fields = "player, number, folded_name, depth, level, kills, turns, gold, won";
        let rest = "shown_runs WHERE number > $1 AND number <= $2 AND flood = 0
            AND (venue = $3 OR $3 = 0) AND (month = $4 OR $4 = 0) AND (inherited = 0 OR $5 = 0)";
        let month = list.month().map_or(0, |month| i64::from(month.0));
        let filter = [VenueId::value(list.venue()), month.into(), i64::from(self_made).into()];
        let mut best = HashMap::new();
        for after in (0..runs::count(&mut self.0).await?).step_by(SCANNED_AT_ONCE as usize) {
            let values = [&[after, after + SCANNED_AT_ONCE].map(Value::from)[..], &filter].concat();
            for mut line in packed::select(&mut self.0, fields, rest, values).await?.iter() {
                let (player, number): (i64, _) = (line.parsed()?, RunNumber(line.parsed()?));
                let score = read_score(&mut line)?;
                let Some(key) = board.sort_key(&score) else { continue };
                let new = ((key.packed(), number), score.name);
                let held = best.entry(player).or_insert(new);
                if new.0 < held.0 {
                    *held = new;
                }
            }
        }
        let mut best = Vec::from_iter(best.into_values());
        best.sort_unstable_by_key(|&(place, _)| place);
        Ok(ListCopy(best.iter().map(|&((_, number), name)| (number, name)).collect()))
    }

    /// Like [`Self::list_page`].
    pub(crate) async fn page_of_copy(
        &mut self,
        copy: &ListCopy,
        skipped: u32,
        rows: u32,
    ) -> Result<Vec<ListedRun>> {
        let indices = (skipped as usize..copy.0.len()).take(rows as usize);
        copy.runs_at(&mut self.0, indices.collect()).await
    }

    /// Like [`Self::search`].
    pub(crate) async fn search_copy(
        &mut self,
        copy: &ListCopy,
        start: &HiddenName,
        after: Option<CardId>,
        rows: u32,
    ) -> Result<Vec<ListedRun>> {
        let last = cards::any_run(&mut self.0, after).await?.map(|run| {
            let index = copy.0.iter().position(|&(number, _)| number == run.number);
            (HiddenName::from(&run.run.name), index)
        });
        let last = last.as_ref().map(|(name, index)| (name.as_str(), *index));
        let all = copy.0.iter().enumerate().map(|(index, (_, name))| (name.as_str(), index));
        let mut found = Vec::from_iter(all.filter(|&(name, index)| {
            name.starts_with(start.as_str()) && Some((name, Some(index))) > last
        }));
        if found.len() > rows as usize {
            found.select_nth_unstable(rows as usize);
            found.truncate(rows as usize);
        }
        found.sort_unstable();
        let indices = Vec::from_iter(found.iter().map(|&(_, index)| index));
        copy.runs_at(&mut self.0, indices).await
    }
}
