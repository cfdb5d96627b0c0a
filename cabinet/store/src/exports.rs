//! One house and its hero in a file, to move or to keep.

use std::path::Path;

use naqbu_records::HouseId;

use super::archive::{self, Heading, Kind, Reader};
use super::calendar::Day;
use super::error::Problem;
use super::heroes::{self, Hero};
use super::houses::{self, HouseRecord};
use super::items::Item;
use super::restore::second_life;
use super::session::Session;
use super::{Result, scores};

pub(super) struct Export {
    pub record: HouseRecord,
    hero: Option<Hero>,
}

impl Export {
    pub fn of(session: &Session<'_>, house: HouseId) -> Result<Option<Self>> {
        let Some(record) = houses::find(session, house)? else { return Ok(None) };
        let hero = record.hero.map(|_| Hero::of(&heroes::load(session, house)?)).transpose()?;
        Ok(Some(Self { record, hero }))
    }

    pub fn write(self, file: &Path, made: Option<Day>) -> Result<()> {
        archive::write(file, Heading::new(Kind::House, made), |append| {
            append(Item::House(self.record))?;
            self.hero.map_or(Ok(()), |hero| append(Item::Hero(hero)))
        })
    }

    pub fn read(file: &Path) -> Result<Self> {
        let not_a_house = || Problem::WrongKind("one house and its own hero").of(file).into();
        let (mut record, mut hero) = (None::<HouseRecord>, None::<Hero>);
        Reader::open(file, Kind::House)?.each(|item| {
            let is_first = match item {
                Item::House(found) => record.replace(found).is_none(),
                Item::Hero(found) => hero.replace(found).is_none(),
                _ => false,
            };
            if is_first { Ok(()) } else { Err(not_a_house()) }
        })?;
        let mut record = record.ok_or_else(not_a_house)?;
        let score = hero.as_ref().and_then(|hero| hero.run().ok()).map(|run| run.score());
        let is_own = score.map(|score| score.house) == record.hero.map(|_| record.house.id);
        record.hero = score;
        if is_own { Ok(Self { record, hero }) } else { Err(not_a_house()) }
    }

    /// Puts it in place of the same house, if that is here. A house that is sealed here stays so.
    pub fn import(self, session: &Session<'_>) -> Result<()> {
        let Self { mut record, hero } = self;
        let id = record.house.id;
        if let Some(here) = houses::find(session, id)? {
            record.secret = here.secret.or(record.secret);
            record.house.name = record.house.name.or(here.house.name);
        }
        if !record.is_guest() {
            scores::adopt(session, id)?;
        }
        heroes::discard(session, id)?;
        record.note_payment(None);
        houses::keep(session, HouseRecord { played: 0, lost_hero: false, ..record })?;
        hero.map_or(Ok(()), |hero| Item::Hero(second_life(hero)?).put(session))
    }
}
