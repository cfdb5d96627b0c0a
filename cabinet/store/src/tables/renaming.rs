//! The operator's renaming of a score.

use naqbu_records::{HouseId, RunId};
use naqbu_rules::Name;

use crate::error::Result;
use crate::tables::flood::games;
use crate::tables::score_record::ScoreRecord;
use crate::tables::{heroes, houses, scores};
use crate::transaction::{Transaction, key};

/// Says whether either game has a score with this id. In the Descent the old name leaves the whole
/// house, or its next heir would bring it back.
pub(crate) fn rename(tx: &Transaction<'_>, run: RunId, name: Name) -> Result<bool> {
    let Some(ScoreRecord { run: renamed, .. }) = scores::find(tx, run)? else {
        return games::edit(tx, run, |record| record.game.name = name);
    };
    let is_old = |other: Name| other.as_str().eq_ignore_ascii_case(renamed.score.name.as_str());
    for mut record in tx.all::<ScoreRecord>("WHERE house = ?", [key(renamed.house.0)])? {
        if is_old(record.run.score.name) {
            record.run.score.name = name;
            scores::enter(tx, record)?;
        }
    }
    rename_house(tx, renamed.house, is_old, name).map(|()| true)
}

fn rename_house(
    tx: &Transaction<'_>,
    house: HouseId,
    is_old: impl Fn(Name) -> bool,
    name: Name,
) -> Result<()> {
    let Some(mut record) = houses::find(tx, house)? else { return Ok(()) };
    record.house.name = record.house.name.map(|own| if is_old(own) { name } else { own });
    if let Some(estate) = record.house.estate.as_mut().filter(|estate| is_old(estate.name())) {
        estate.rename(name);
    }
    if record.hero.is_some_and(|hero| is_old(hero.score.name)) {
        let mut run = heroes::load(tx, house)?;
        run.game.rename_house(name);
        heroes::save(tx, &run)?;
        record.hero = Some(run.scored());
    }
    tx.put(&record).map(drop)
}
