//! By these a cabinet notices that a backup has been restored. [`naqbu_wire::receipts`] says how.

use std::collections::{BTreeSet, HashMap};

use naqbu_wire::{Receipt, Receipts, Revision, RunId, RunLabel};

use super::{CabinetNumber, Db, Result, Store, random, runs, sql};

/// The receipt of each of some cabinets.
pub(super) async fn current(db: &mut Db, cabinets: &[CabinetNumber]) -> Result<Vec<Receipt>> {
    let asked = BTreeSet::from_iter(cabinets).into_iter().map(|&id| [id.into()]).collect();
    let mut found = HashMap::new();
    for row in sql::run_for(db, "SELECT * FROM receipts WHERE cabinet IN ({rows})", asked).await? {
        let cabinet = CabinetNumber(sql::integer(&row, "cabinet")?);
        found.insert(cabinet, Receipt(sql::integer(&row, "receipt")?));
    }
    Ok(cabinets.iter().map(|id| found.get(id).copied().unwrap_or_default()).collect())
}

/// Gives new receipts to the `changed` cabinets, and returns the receipts of each of `cabinets`.
pub(super) async fn renew(
    db: &mut Db,
    cabinets: &[CabinetNumber],
    changed: &[CabinetNumber],
) -> Result<Vec<Receipts>> {
    let before = current(db, cabinets).await?;
    // Few enough bits for JavaScript to hold.
    let new = Receipt(u64::from_be_bytes(random()?) >> 11);
    let changed = BTreeSet::from_iter(changed);
    let upsert = "INSERT INTO receipts VALUES {rows}
        ON CONFLICT (cabinet) DO UPDATE SET receipt = excluded.receipt";
    let rows = changed.iter().map(|&&id| [id.into(), new.0.cast_signed().into()]).collect();
    sql::run_for(db, upsert, rows).await?;
    let both =
        |(id, before)| Receipts { before, after: if changed.contains(id) { new } else { before } };
    Ok(cabinets.iter().zip(before).map(both).collect())
}

impl Store {
    /// A cabinet's receipts for a request that changed nothing.
    pub(crate) async fn unchanged_receipts(&self, cabinet: CabinetNumber) -> Result<Receipts> {
        let receipt = current(&mut *self.readers.acquire().await?, &[cabinet]).await?[0];
        Ok(Receipts { before: receipt, after: receipt })
    }

    /// Those of some runs that are not stored at that revision or a higher one.
    pub(crate) async fn missing(&self, mut asked: Vec<RunLabel>) -> Result<Vec<RunLabel>> {
        let ids = asked.iter().map(|label| [runs::id_value(label.run.0)]).collect();
        let select = "SELECT id, revision FROM runs WHERE id IN ({rows})";
        let mut stored = HashMap::new();
        for row in sql::run_for(&mut *self.readers.acquire().await?, select, ids).await? {
            let id = RunId(u128::from_be_bytes(sql::bytes(&row, "id")?));
            stored.insert(id, Revision(sql::integer(&row, "revision")?));
        }
        asked.retain(|label| stored.get(&label.run).is_none_or(|&kept| kept < label.revision));
        Ok(asked)
    }
}
