//! Runs as the public sees them.

use naqbu_rules::Numeral;
use naqbu_wire::{CardId, Class, Entry, FloodScore, HeroName, RunId};

use super::packed::{self, Line};
use super::runs::card_of;
use super::sql::{self, Value};
use super::{Arrival, Db, Month, Result, RunNumber};

pub(crate) struct ListedRun {
    pub(crate) entry: Entry,
    pub(crate) card: CardId,
    pub(crate) arrival: Arrival,
    pub(super) number: RunNumber,
}

impl ListedRun {
    fn read(mut line: Line) -> Result<Self> {
        let card = card_of(RunId(u128::from_be_bytes(line.bytes()?)));
        let (number, rank) = (RunNumber(line.parsed()?), line.parsed()?);
        let arrival = Arrival { month: Month(line.parsed()?), second: line.parsed()? };
        let name = HeroName::new(line.name()?, Numeral(line.parsed()?));
        let class = if line.flag()? { Class::Asipu } else { Class::Warrior };
        let (depth, level) = (line.parsed()?, line.parsed()?);
        let (kills, turns, gold) = (line.count()?, line.count()?, line.count()?);
        let (won, inherited) = (line.flag()?, line.flag()?);
        let (is_flood, points) = (line.flag()?, line.parsed()?);
        let mut flood = None;
        if is_flood {
            let kills = kills.try_into().map_err(|_| sql::damaged("kills"))?;
            let ticks = turns.try_into().map_err(|_| sql::damaged("turns"))?;
            flood = Some(FloodScore { points, class, depth, kills, ticks, won });
        }
        let entry = Entry {
            rank,
            name,
            class,
            depth,
            level,
            kills,
            turns,
            gold,
            won,
            inherited,
            venue: line.optional()?,
            card: Some(card),
            flood,
        };
        Ok(Self { entry, card, arrival, number })
    }
}

/// The runs of a query that gives each one's `run` and `rank`, and whatever `order` needs. That must
/// not be `run` itself, or PostgreSQL may walk all the runs to spare itself a sort.
pub(super) async fn listed(
    db: &mut Db,
    chosen: &str,
    order: &str,
    values: Vec<Value>,
) -> Result<Vec<ListedRun>> {
    let fields = format!(
        "{}, number, rank, month, arrived, name, numeral, class, depth, level, kills, turns, gold,
         won, inherited, flood, points, (SELECT name FROM venues WHERE venues.id = runs.venue)",
        packed::hex(db, "id")
    );
    let rest = format!(
        "(WITH chosen AS MATERIALIZED ({chosen}) SELECT * FROM chosen) AS chosen
         CROSS JOIN runs WHERE number = run ORDER BY {order}"
    );
    packed::select(db, &fields, &rest, values).await?.iter().map(ListedRun::read).collect()
}
