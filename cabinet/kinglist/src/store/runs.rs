//! Rows of `runs`.

use std::collections::BTreeSet;

use naqbu_rules::{Name, Numeral};
use naqbu_wire::{CabinetId, CardId, Class, HeroName, HiddenName, HouseId, Revision, Run, RunId};
use sha2::{Digest, Sha256};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::flood_row::StoredFlood;
use super::lists::{ListPosition, VenueId};
use super::names::PostedName;
use super::sql::{self, Value};
use super::{Arrival, CabinetNumber, Db, Month, Result, RunNumber};

/// A house within its cabinet, so that no cabinet can post in another's houses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Player(pub(super) i64);

impl Player {
    pub(super) fn of(run: &Run) -> Self {
        let hash =
            Sha256::digest([run.cabinet.0.to_be_bytes(), run.house.0.to_be_bytes()].concat());
        Self(i64::from_be_bytes(hash.as_chunks().0[0]))
    }

    pub(super) fn read(row: &AnyRow) -> Result<Self> {
        row.try_get("player").map(Self)
    }

    pub(super) fn as_rows(players: &BTreeSet<Self>) -> Vec<[Value; 1]> {
        players.iter().map(|player| [player.0.into()]).collect()
    }
}

/// A run with what the server adds to it.
#[derive(Clone)]
pub(super) struct StoredRun {
    pub(super) number: RunNumber,
    pub(super) player: Player,
    /// The cabinet whose token posted it.
    pub(super) sender: CabinetNumber,
    pub(super) venue: Option<VenueId>,
    pub(super) arrival: Arrival,
    /// For a Flood game, its name, its ids and what the two games share.
    pub(super) run: Run,
    pub(super) flood: Option<StoredFlood>,
}

impl StoredRun {
    pub(super) fn places(&self) -> Vec<ListPosition> {
        match self.flood {
            Some(flood) => flood.places(self.number, self.arrival.month, self.venue),
            None => ListPosition::all(&self.run, self.number, self.arrival.month, self.venue),
        }
    }

    pub(super) fn posted_name(&self) -> PostedName {
        PostedName {
            sender: self.sender,
            name: self.run.name.letters().to_owned(),
            venue: self.venue,
        }
    }

    pub(super) fn read(row: &AnyRow) -> Result<Self> {
        let id = |column| sql::bytes(row, column).map(u128::from_be_bytes);
        let count = |column| sql::integer(row, column).map(i64::cast_unsigned);
        let name =
            Name::new(&row.try_get::<String, _>("name")?).map_err(|_| sql::damaged("name"))?;
        let run = Run {
            run: read_id(row)?,
            revision: Revision(sql::integer(row, "revision")?),
            house: HouseId(id("house")?),
            cabinet: CabinetId(id("origin")?),
            name: HeroName::new(name, Numeral(sql::integer(row, "numeral")?)),
            class: if sql::flag(row, "class")? { Class::Asipu } else { Class::Warrior },
            depth: sql::integer(row, "depth")?,
            level: sql::integer(row, "level")?,
            kills: count("kills")?,
            turns: count("turns")?,
            gold: count("gold")?,
            won: sql::flag(row, "won")?,
            inherited: sql::flag(row, "inherited")?,
        };
        Ok(Self {
            number: RunNumber(row.try_get("number")?),
            player: Player::read(row)?,
            sender: CabinetNumber(row.try_get("sender")?),
            venue: VenueId::read(row, "venue")?,
            arrival: Arrival {
                month: Month(sql::integer(row, "month")?),
                second: row.try_get("arrived")?,
            },
            run,
            flood: StoredFlood::read(row)?,
        })
    }

    /// In the order of [`save`].
    fn values(&self) -> [Value; 24] {
        let [flood, points, event] = StoredFlood::values(self.flood);
        let run = &self.run;
        let class = match run.class {
            Class::Warrior => 0,
            Class::Asipu => 1,
        };
        [
            self.number.into(),
            id_value(run.run.0),
            i64::from(run.revision.0).into(),
            id_value(run.house.0),
            id_value(run.cabinet.0),
            self.player.0.into(),
            self.sender.into(),
            VenueId::value(self.venue),
            i64::from(self.arrival.month.0).into(),
            run.name.letters().into(),
            HiddenName::from(&run.name).as_str().into(),
            i64::from(run.name.numeral()).into(),
            class.into(),
            i64::from(run.depth).into(),
            i64::from(run.level).into(),
            run.kills.cast_signed().into(),
            run.turns.cast_signed().into(),
            run.gold.cast_signed().into(),
            i64::from(run.won).into(),
            i64::from(run.inherited).into(),
            self.arrival.second.into(),
            flood,
            points,
            event,
        ]
    }
}

/// A hash, so that a printed link outlives a restored backup, and the run's id stays secret.
pub(crate) fn card_of(run: RunId) -> CardId {
    let hash = Sha256::new_with_prefix("naqbu card").chain_update(run.0.to_be_bytes()).finalize();
    CardId(u64::from_be_bytes(hash.as_chunks().0[0]))
}

pub(super) fn read_id(row: &AnyRow) -> Result<RunId> {
    sql::bytes(row, "id").map(u128::from_be_bytes).map(RunId)
}

pub(super) fn id_value(id: u128) -> Value {
    id.to_be_bytes().as_slice().into()
}

pub(super) fn read_all(rows: Vec<AnyRow>) -> Result<Vec<StoredRun>> {
    rows.iter().map(StoredRun::read).collect()
}

/// Every run of some players that is not hidden.
pub(super) async fn shown_of(db: &mut Db, players: &BTreeSet<Player>) -> Result<Vec<StoredRun>> {
    let select = "SELECT * FROM shown_runs WHERE player IN ({rows})";
    read_all(sql::run_for(db, select, Player::as_rows(players)).await?)
}

pub(super) async fn count(db: &mut Db) -> Result<i64> {
    sql::only(&sql::run(db, "SELECT runs FROM ledger", []).await?)?.try_get("runs")
}

/// Adds the new runs and replaces the revised ones.
pub(super) async fn save(db: &mut Db, runs: &[StoredRun]) -> Result<()> {
    let upsert = "INSERT INTO runs (number, id, revision, house, origin, player, sender, venue,
        month, name, folded_name, numeral, class, depth, level, kills, turns, gold, won, inherited,
        arrived, flood, points, event) VALUES {rows} ON CONFLICT (number) DO UPDATE SET
        revision = excluded.revision, house = excluded.house, player = excluded.player,
        sender = excluded.sender, venue = excluded.venue, name = excluded.name,
        folded_name = excluded.folded_name, numeral = excluded.numeral, class = excluded.class,
        depth = excluded.depth, level = excluded.level, kills = excluded.kills,
        turns = excluded.turns, gold = excluded.gold, won = excluded.won,
        inherited = excluded.inherited";
    sql::run_for(db, upsert, runs.iter().map(StoredRun::values).collect()).await.map(drop)
}
