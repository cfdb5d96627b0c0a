//! The Flood's boards. The games are few enough for a board to be read straight from an index.

use std::collections::HashSet;

use naqbu_records::{BOARD_ROWS, FloodBoard, FloodPlace, FloodRanks, RECENT_NAMES, RunId};
use naqbu_rules::Name;
use rusqlite::params_from_iter;

use crate::error::Result;
use crate::singletons::events::Events;
use crate::system::calendar::Calendar;
use crate::tables::boards::PLACES_CENSORED;
use crate::tables::censor::Censor;
use crate::tables::flood::game_record::{GameRecord, event_key};
use crate::tables::score_record::RankState;
use crate::transaction::{Transaction, bytes, key};

/// Reads the boards as they stand today.
#[derive(Clone, Copy)]
pub(crate) struct Boards<'a> {
    pub tx: &'a Transaction<'a>,
    pub calendar: &'a Calendar,
}

impl Boards<'_> {
    /// Every board that can be shown.
    pub fn all(self) -> Result<Vec<FloodBoard>> {
        let Events(events) = self.tx.singleton()?;
        let events = events.iter().map(|event| FloodBoard::Event(event.id));
        Ok(FloodBoard::of(None).chain(events).collect())
    }

    /// Gives the row id and the place of each name's best game, from the top, while `wants_more`.
    /// With `most` as [`RankState::Hidden`], hidden games take part too.
    pub fn scan(
        self,
        board: FloodBoard,
        most: RankState,
        mut wants_more: impl FnMut(i64, &[u8]) -> Result<bool>,
    ) -> Result<()> {
        let (filter, values) = match board {
            FloodBoard::AllTime => ("event = ?", vec![event_key(None)]),
            FloodBoard::Event(id) => ("event = ?", vec![event_key(Some(id))]),
            FloodBoard::Today => {
                let day = self.calendar.board_day().key().into();
                ("day = ? AND event = ?", vec![day, event_key(None)])
            }
        };
        let mut query = self.tx.prepare_cached(&format!(
            "SELECT id, player, place FROM flood_games
             WHERE {filter} AND showing BETWEEN {} AND {} ORDER BY place, id",
            RankState::Shown as u8,
            most as u8,
        ))?;
        let (mut rows, mut players) = (query.query(params_from_iter(values))?, HashSet::new());
        while let Some(row) = rows.next()? {
            if players.insert(bytes(row, 1).to_vec()) && !wants_more(row.get(0)?, bytes(row, 2))? {
                break;
            }
        }
        Ok(())
    }

    pub fn top(self, board: FloodBoard, censor: &Censor<'_>) -> Result<Vec<GameRecord>> {
        let mut top = Vec::new();
        self.scan(board, RankState::Shown, |id, _| {
            top.extend(self.allowed(id, censor)?);
            Ok(top.len() < BOARD_ROWS)
        })?;
        Ok(top)
    }

    pub fn ranks(self, game: RunId, censor: &Censor<'_>) -> Result<FloodRanks> {
        let found = self.tx.rows::<GameRecord>("WHERE run = ?", [key(game.0)])?.pop();
        let is_shown = |(_, record): &(i64, GameRecord)| {
            record.game.ranked && !record.hidden && censor.allows(record.game.name.as_str())
        };
        let Some((id, record)) = found.filter(is_shown) else { return Ok(FloodRanks::default()) };
        let is_of_today = record.began.day == self.calendar.board_day();
        let boards = FloodBoard::of(record.game.event);
        let boards = boards.filter(|&board| board != FloodBoard::Today || is_of_today);
        let places = boards.map(|board| self.place(board, id, &record, censor));
        Ok(FloodRanks(places.collect::<Result<_>>()?))
    }

    fn place(
        self,
        board: FloodBoard,
        id: i64,
        record: &GameRecord,
        censor: &Censor<'_>,
    ) -> Result<FloodPlace> {
        let (own_place, mut above, mut is_best) = (record.place(), Vec::new(), false);
        self.scan(board, RankState::Shown, |other, place| {
            let is_above = (place, other) < (&own_place[..], id);
            if is_above
                && (above.len() >= PLACES_CENSORED as usize
                    || self.allowed(other, censor)?.is_some())
            {
                above.push(other);
            }
            is_best = other == id;
            Ok(is_above)
        })?;
        let nearest = above.iter().rev().find_map(|&id| self.allowed(id, censor).transpose());
        let next_above = nearest.transpose()?.map(|record| record.game.into());
        Ok(FloodPlace { board, rank: above.len() as u32 + 1, is_best, next_above })
    }

    pub fn recent_names(self, censor: &Censor<'_>) -> Result<heapless::Vec<Name, RECENT_NAMES>> {
        let latest = "SELECT max(id) FROM flood_games WHERE named AND showing = ?
                      GROUP BY player ORDER BY 1 DESC";
        let ids = self.tx.ids(latest, [RankState::Shown as u8])?;
        let allowed = ids.into_iter().filter_map(|id| self.allowed(id, censor).transpose());
        allowed.take(RECENT_NAMES).map(|record| Ok(record?.game.name)).collect()
    }

    /// The game in this row, unless its name is refused.
    fn allowed(self, id: i64, censor: &Censor<'_>) -> Result<Option<GameRecord>> {
        let record: GameRecord = self.tx.at(id)?;
        Ok(censor.allows(record.game.name.as_str()).then_some(record))
    }
}
