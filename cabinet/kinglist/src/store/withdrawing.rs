//! A cabinet hiding its own runs and names.

use std::collections::BTreeSet;

use naqbu_wire::{Hiding, HidingAck, MAX_OWN_HIDDEN_NAMES, RunId};

use super::hiding::{HiddenBy, mark_runs, review_names};
use super::names::Affected;
use super::{Cabinet, CabinetNumber, Db, Result, Store, Visibility, receipts, runs, sql};

/// As with a revision, a cabinet restored from a backup takes over once its old token is revoked.
async fn may_withdraw(db: &mut Db, sender: CabinetNumber, run: RunId) -> Result<bool> {
    let select = "SELECT 1 FROM runs WHERE id = $1
        AND (sender = $2 OR (SELECT revoked FROM cabinets WHERE cabinets.id = sender) = 1)";
    Ok(!sql::run(db, select, [runs::id_value(run.0), sender.into()]).await?.is_empty())
}

impl Store {
    /// Carries out a cabinet's changes, in one transaction that is on disk before this returns.
    pub(crate) async fn hide_own(&self, cabinet: &Cabinet, hiding: &Hiding) -> Result<HidingAck> {
        let (sender, mut ack) = (cabinet.id, HidingAck::default());
        let mut db = self.write().await?;
        for (ids, visibility) in
            [(&hiding.hide_runs, Visibility::Hidden), (&hiding.show_runs, Visibility::Shown)]
        {
            let mut own = Vec::new();
            for &id in ids {
                let is_own = may_withdraw(&mut db, sender, id).await?;
                if is_own { &mut own } else { &mut ack.unknown_runs }.push(id);
            }
            mark_runs(&mut db, &own, HiddenBy::Cabinet, visibility).await?;
        }

        let select = "SELECT name FROM cabinet_hidden_names WHERE sender = $1";
        let mut hidden = BTreeSet::new();
        for row in sql::run(&mut db, select, [sender.into()]).await? {
            hidden.extend(sql::parsed(&row, "name")?);
        }
        let mut changed = Vec::new();
        for name in &hiding.hide_names {
            if hidden.len() >= MAX_OWN_HIDDEN_NAMES && !hidden.contains(name) {
                ack.refused_names.push(name.clone());
            } else if hidden.insert(name.clone()) {
                let insert = "INSERT INTO cabinet_hidden_names VALUES ($1, $2)";
                sql::run(&mut db, insert, [sender.into(), name.as_str().into()]).await?;
                changed.push(name.clone());
            }
        }
        for name in hiding.show_names.iter().filter(|&name| hidden.contains(name)) {
            let delete = "DELETE FROM cabinet_hidden_names WHERE sender = $1 AND name = $2";
            sql::run(&mut db, delete, [sender.into(), name.as_str().into()]).await?;
            changed.push(name.clone());
        }
        if !changed.is_empty() {
            review_names(&mut db, Affected { sender: Some(sender), like: Some(&changed) }).await?;
        }
        ack.receipts = receipts::renew(&mut db, &[sender], &[sender]).await?[0];
        db.commit().await?;
        Ok(ack)
    }
}
