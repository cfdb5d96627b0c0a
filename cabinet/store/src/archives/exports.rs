//! One house and its hero in a file, to move or to keep.

use std::path::Path;

use naqbu_records::HouseId;

use crate::archives::archive::{self, ArchiveHeader, ArchiveKind, ArchiveReader};
use crate::archives::items::Item;
use crate::error::{FileProblem, Result};
use crate::system::calendar::Day;
use crate::tables::heroes::{self, EncodedRun};
use crate::tables::houses::{self, HouseRecord};
use crate::tables::scores;
use crate::transaction::Transaction;

#[derive(Clone)]
pub(crate) struct HouseExport {
    pub record: HouseRecord,
    hero: Option<EncodedRun>,
}

impl HouseExport {
    pub fn of(tx: &Transaction<'_>, house: HouseId) -> Result<Option<Self>> {
        let Some(record) = houses::find(tx, house)? else { return Ok(None) };
        let hero = record.hero.map(|_| EncodedRun::of(&heroes::load(tx, house)?)).transpose()?;
        Ok(Some(Self { record, hero }))
    }

    pub fn write(self, file: &Path, made: Option<Day>) -> Result<()> {
        archive::write(file, ArchiveHeader::new(ArchiveKind::House, made), |append| {
            append(Item::House(self.record))?;
            self.hero.map_or(Ok(()), |hero| append(Item::Hero(hero)))
        })
    }

    pub fn read(file: &Path) -> Result<Self> {
        let not_a_house = || FileProblem::WrongKind("one house and its own hero").of(file).into();
        let (mut record, mut hero) = (None::<HouseRecord>, None::<EncodedRun>);
        ArchiveReader::open(file, ArchiveKind::House)?.each(|item| {
            let is_first = match item {
                Item::House(found) => record.replace(found).is_none(),
                Item::Hero(found) => hero.replace(found).is_none(),
                _ => false,
            };
            if is_first { Ok(()) } else { Err(not_a_house()) }
        })?;
        let mut record = record.ok_or_else(not_a_house)?;
        let run = hero.as_ref().and_then(|hero| hero.run().ok()).map(|run| run.scored());
        let is_own = run.map(|run| run.house) == record.hero.map(|_| record.house.id);
        record.hero = run;
        if is_own { Ok(Self { record, hero }) } else { Err(not_a_house()) }
    }

    /// Puts it in place of the same house, if that is here. A house that is sealed here stays so.
    pub fn import(self, tx: &Transaction<'_>) -> Result<()> {
        let Self { mut record, hero } = self;
        let id = record.house.id;
        if let Some(here) = houses::find(tx, id)? {
            record.seal_hash = here.seal_hash.or(record.seal_hash);
            record.house.name = record.house.name.or(here.house.name);
        }
        if !record.is_guest() {
            scores::move_to_sealed_house(tx, id)?;
        }
        heroes::discard(tx, id)?;
        record.note_payment(None);
        houses::put_as_latest(tx, HouseRecord { played: 0, lost_hero: false, ..record })?;
        hero.map_or(Ok(()), |hero| Item::Hero(hero.into_restored()?).put(tx))
    }
}
