//! What the last screen says of a game, both drawn and spoken.

use naqbu_records::{BOARD_ROWS, Delivery, EventId, FloodBoard, FloodPlace, WorldRank};
use naqbu_rules::{Fate, FloodResult, Game, Name, Points};
use naqbu_ui::text::{Capital, Clock, Counted, Figure, Line};

use super::ScoreStatus;
use crate::screens::sign::PostedRun;
use crate::words::Death;

pub(in crate::flood) struct Report<'a> {
    pub game: &'a Game,
    /// The first credit's.
    pub result: FloodResult,
    /// With every continue.
    pub points: Points,
    pub name: Name,
    pub score_status: &'a ScoreStatus,
    pub posted: Option<PostedRun<'a>>,
}

impl Report<'_> {
    pub fn is_won(&self) -> bool {
        self.game.fate() == Fate::Won
    }

    pub fn headline(&self) -> &'static str {
        if self.is_won() { "ENKI YIELDS" } else { "GAME OVER" }
    }

    pub fn cause(&self) -> Line {
        match self.game.fate() {
            Fate::Dead(harm) => {
                Line::of(format_args!("{} on floor {}", Capital(Death(harm)), self.game.depth().0))
            }
            _ => Line::of("The waters fall back, and you sail home"),
        }
    }

    pub fn summary(&self) -> Line {
        let (kills, time) = (self.result.kills.into(), self.result.seconds().into());
        match self.points == self.result.points {
            true => Line::of(format_args!("{} in {}", Counted(kills, "kill"), Clock(time))),
            false => Line::of(format_args!("{} with continues", Figure(self.points.0.into()))),
        }
    }

    /// The place that is most worth telling: the first board that it made, or else the last.
    pub fn place(&self) -> Option<FloodPlace> {
        let ScoreStatus::Stored(ranks) = self.score_status else { return None };
        let made = ranks.0.iter().find(|place| place.rank as usize <= BOARD_ROWS);
        made.or(ranks.0.last()).copied()
    }

    pub fn rank(&self) -> Line {
        let Some(FloodPlace { board, rank, is_best, .. }) = self.place() else {
            return Line::of(match self.score_status {
                ScoreStatus::Stored(_) if self.result.points == Points(0) => "NO SCORE",
                ScoreStatus::Stored(_) => "PRACTICE: NOT RANKED",
                ScoreStatus::Storing | ScoreStatus::NotStored => "SCORE NOT RECORDED",
            });
        };
        let (before, after) = match board {
            FloodBoard::AllTime => ("ALL-TIME", "OVERALL"),
            FloodBoard::Today => ("TODAY'S", "TODAY"),
            FloodBoard::Event(EventId::Cabinet(_)) => ("EVENT", "HERE"),
            FloodBoard::Event(EventId::Server(_)) => ("CABINET'S", "HERE"),
        };
        // A name has one row, which a better game may hold.
        let rank = Figure(rank.into());
        match is_best {
            true => Line::of(format_args!("{before} No. {rank}")),
            false => Line::of(format_args!("WOULD BE No. {rank} {after}")),
        }
    }

    /// Once the server has answered.
    pub fn world_rank(&self) -> Option<Line> {
        let Delivery::FloodRanked(rank) = self.posted?.delivery else { return None };
        let is_event = matches!(self.place()?.board, FloodBoard::Event(_));
        let Some(WorldRank { place, is_this_run }) = rank else {
            return Some(Line::of("No world rank"));
        };
        let (board, place) = (if is_event { "EVENT" } else { "WORLD" }, Figure(place.into()));
        Some(Line::of(format_args!("{board} {} {place}", if is_this_run { "No." } else { "BEST" })))
    }

    /// How near the next place was.
    pub fn gap(&self) -> Line {
        match self.place().map(|place| place.next_above) {
            Some(Some(rival)) => {
                let gap = u64::from(rival.points.0.saturating_sub(self.result.points.0));
                match rival.name == self.name {
                    true if gap == 0 => Line::of("Level with your best"),
                    true => Line::of(format_args!("{} off your best", Figure(gap))),
                    false => Line::of(format_args!("{} to beat {}", Figure(gap + 1), rival.name)),
                }
            }
            Some(None) => Line::of("The score to beat!"),
            None if matches!(self.score_status, ScoreStatus::Stored(_)) => Line::default(),
            None => Line::of("Tell the operator"),
        }
    }
}
