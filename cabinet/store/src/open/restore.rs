//! Putting a backup in place of what is stored, and undoing that.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use naqbu_records::{Policy, SettingOverride, Wiring};
use naqbu_text::log;

use crate::archives::archive::{ArchiveHeader, ArchiveKind};
use crate::archives::backup::{self, Backup};
use crate::archives::items::{self, Item};
use crate::error::{ArchiveError, Result};
use crate::open::inner::StoreInner;
use crate::options::StoreOptions;
use crate::singletons::events::Events;
use crate::singletons::membership::Membership;
use crate::singletons::money::{BooksChange, BooksCopy, RestoreId, Restores};
use crate::singletons::names::RemovedNames;
use crate::singletons::settings::{CabinetId, RestoredSettings, SettingsInForce};
use crate::singletons::table::{OffersGuide, Overrides, ServiceCode, Singleton};
use crate::system::entropy::entropy;
use crate::system::state_dir::StateDir;
use crate::tables::books::Merged;
use crate::tables::collections::CollectionRecord;
use crate::tables::flood::game_record::GameRecord;
use crate::tables::flood::retention;
use crate::tables::score_record::ScoreRecord;
use crate::tables::withdrawals::Withdrawal;
use crate::tables::{books, collections, scores};
use crate::transaction::{Transaction, key};

const PLAY_TABLES: [&str; 6] =
    ["houses", "snapshots", "parts", "scores", "standings", "flood_games"];

impl Backup {
    /// Puts it in place of what a state directory holds. It is refused while that is in use.
    pub fn restore_to(&self, state_dir: &Path, options: StoreOptions) -> Result<(), ArchiveError> {
        let folder = StateDir(state_dir.to_owned());
        let mut store = StoreInner::open(folder.clone(), options)?;
        self.restore(&mut store).map_err(|failure| failure.in_archiving(&folder.database()))?;
        store.finish();
        Ok(())
    }

    /// It is one transaction, in which the file is checked again.
    pub(crate) fn restore(&self, store: &mut StoreInner) -> Result<()> {
        let undo_file = store.folder.before_restore();
        let is_undo_file = self.is_read_from(&undo_file);
        store.transact(|tx, options| {
            if let Some(change) = tx.singleton::<Restores>()?.undone_by(self.undoes) {
                return self.undo(tx, change);
            }
            let id = RestoreId(entropy()?);
            let header = ArchiveHeader::new(ArchiveKind::GoodCopy, options.calendar.today());
            if !is_undo_file {
                match backup::write(tx, &undo_file, ArchiveHeader { undoes: Some(id), ..header }) {
                    Err(damage) if damage.is_damage() => return Err(damage),
                    Err(failure) => log(format_args!("the restore cannot be undone: {failure}")),
                    Ok(_) => {}
                }
            }
            self.replace(tx, id, options.configured)
        })?;
        store.maintenance.renew_copy();
        store.review_settings()
    }

    /// Everything is as the file has it, but for the money that has come in since.
    fn undo(&self, tx: &Transaction<'_>, change: &BooksChange) -> Result<()> {
        change.take_back(tx)?;
        let revisions = later_revisions(tx)?;
        tx.clear(&PLAY_TABLES)?;
        tx.clear(&["outbox", "flood_outbox", "replays"])?;
        self.reader()?.each(|item| match item {
            Item::Singleton(Singleton::Accounts(_) | Singleton::WrongTries(_)) => Ok(()),
            // These say what the server has been told, which no restore changes.
            Item::Singleton(Singleton::RemovedNames(_)) | Item::Withdrawal(_) => Ok(()),
            Item::Day(_) => Ok(()),
            Item::Singleton(Singleton::Restores(then)) => tx.set(Restores { last: None, ..then }),
            item => with_latest_revision(item, &revisions).put(tx),
        })?;
        items::reconcile(tx)
    }

    fn replace(&self, tx: &Transaction<'_>, id: RestoreId, configured: Policy) -> Result<()> {
        let before = BooksCopy::of(tx)?;
        let mut adopted = tx.singleton::<Restores>()?.adopted;
        let mut own = before.clone();
        let changes_identity = tx.singleton::<CabinetId>()? != self.contents.cabinet.id;
        // After the wrong cabinet's backup, the right one must not be added on top of it.
        if changes_identity
            && let Some(mistake) = &adopted
            && (mistake.before.cabinet == self.contents.cabinet.id || mistake.is_latest(tx)?)
        {
            mistake.take_back(tx)?;
            tx.set(mistake.before.cabinet)?;
            own = BooksCopy::of(tx)?;
        }
        self.replace_records(tx, configured)?;
        let after = BooksCopy::of(tx)?;
        if changes_identity {
            let change = BooksChange::between(own, after.clone());
            adopted = Some(change).filter(|it| it.before.cabinet != self.contents.cabinet.id);
        }
        tx.set(Restores { last: Some((id, BooksChange::between(before, after))), adopted })
    }

    fn replace_records(&self, tx: &Transaction<'_>, configured: Policy) -> Result<()> {
        let already_queued = self.runs_already_queued(tx)?;
        let revisions = later_revisions(tx)?;
        tx.clear(&PLAY_TABLES)?;
        retention::drop_unused_replays(tx)?;
        tx.set(Events::default())?;
        tx.set(OffersGuide(false))?;
        let is_own = tx.singleton::<CabinetId>()? == self.contents.cabinet.id;
        self.take_settings(tx, is_own)?;
        // Those that only this cabinet has are the later, and so go back in last.
        let own_collections = collections::all(tx)?;
        tx.clear(&["collections"])?;
        let mut merged = Merged::Ignored;
        self.reader()?.each(|item| match item {
            Item::Singleton(Singleton::Accounts(accounts)) => {
                merged = books::merge(tx, accounts)?;
                Ok(())
            }
            Item::Singleton(Singleton::Overrides(choices)) => {
                self.take_choices(tx, choices, configured)
            }
            Item::Singleton(
                Singleton::CabinetId(_)
                | Singleton::CabinetName(_)
                | Singleton::Events(_)
                | Singleton::ServiceCode(ServiceCode(Some(_))),
            ) => item.put(tx),
            Item::Singleton(Singleton::Wiring(_)) if tx.singleton::<Wiring>()?.is_empty() => {
                item.put(tx)
            }
            Item::Singleton(Singleton::RemovedNames(names)) => {
                tx.change(|own: &mut RemovedNames| own.merge(&names))
            }
            Item::Singleton(Singleton::Membership(joined)) => {
                tx.change(|own: &mut Membership| own.merge(joined, is_own))
            }
            // The rest are this machine's own.
            Item::Singleton(_) => Ok(()),
            Item::Day(day) if merged != Merged::Ignored => day.add(tx),
            Item::Day(_) => Ok(()),
            Item::OutboxEntry(entry) if already_queued.contains(&entry.run.id.0) => Ok(()),
            Item::QueuedGame(queued)
                if revisions.get(&queued.game.id.0) >= Some(&queued.revision) =>
            {
                Ok(())
            }
            Item::Withdrawal(Withdrawal { run, .. })
                if tx.find::<Withdrawal>(key(run.0))?.is_some() =>
            {
                Ok(())
            }
            Item::Queued(mut runs) => {
                runs.retain(|(run, _)| !already_queued.contains(&run.0));
                Item::Queued(runs).put(tx)
            }
            Item::Hero(hero) => Item::Hero(hero.into_restored()?).put(tx),
            item => with_latest_revision(item, &revisions).put(tx),
        })?;
        for record in &own_collections {
            // Books that never saw this collection still count its coins as in the box.
            if merged == Merged::Adopted && tx.find::<CollectionRecord>(key(record.id))?.is_none() {
                books::deduct(tx, record.collection.takings)?;
            }
            tx.put(record)?;
        }
        items::reconcile(tx)
    }

    /// Coin mode that came from an earlier backup stays, and so do the secrets that the cabinet's
    /// own daily backup lacks.
    fn take_settings(&self, tx: &Transaction<'_>, is_own: bool) -> Result<()> {
        let Some(mut settings) = self.settings.clone() else { return Ok(()) };
        if let (SettingsInForce(Some(in_force)), true) = (tx.singleton()?, is_own) {
            settings.take_secrets(&in_force);
        }
        if tx.singleton::<RestoredSettings>()?.0.is_coin_mode() {
            settings.set_coin_mode();
        }
        tx.set(SettingsInForce(Some(settings.clone())))?;
        tx.set(RestoredSettings(settings))
    }

    /// A restore may begin coin mode, but never ends it.
    fn take_choices(
        &self,
        tx: &Transaction<'_>,
        mut choices: Overrides,
        configured: Policy,
    ) -> Result<()> {
        let Overrides(own) = tx.singleton()?;
        // Free play here stays free only if the backup's cabinet was, by its menu or its config.
        let was_coin_mode = self.settings.as_ref().is_some_and(|it| it.is_coin_mode());
        let keeps_own = !was_coin_mode || !configured.with(&own).free_play;
        if keeps_own && !choices.0.contains(&SettingOverride::FreePlay(false)) {
            let is_of_coins = |it: &SettingOverride| matches!(it, SettingOverride::FreePlay(_));
            choices.0.retain(|choice| !is_of_coins(choice));
            own.into_iter().filter(is_of_coins).for_each(|choice| choices.make(choice));
        }
        tx.set(choices)
    }

    /// The runs in the backup's outbox that this cabinet has sent, is about to, or has withdrawn.
    fn runs_already_queued(&self, tx: &Transaction<'_>) -> Result<HashSet<u128>> {
        let mut runs = HashSet::new();
        self.reader()?.each(|item| {
            let queued = match item {
                Item::OutboxEntry(entry) => vec![(entry.run.id, entry.revision)],
                Item::Queued(queued) => queued,
                _ => Vec::new(),
            };
            for (run, revision) in queued {
                if scores::find(tx, run)?.is_some_and(|known| known.revision >= revision) {
                    runs.insert(run.0);
                }
            }
            Ok(())
        })?;
        Ok(runs)
    }
}

/// The server keeps only a run's highest revision, so the count must go on from this cabinet's.
fn later_revisions(tx: &Transaction<'_>) -> Result<HashMap<u128, u32>> {
    let mut revisions = HashMap::new();
    for id in tx.ids("SELECT id FROM scores", [])? {
        let ScoreRecord { run, revision, .. } = tx.at(id)?;
        if revision > 1 {
            revisions.insert(run.id.0, revision);
        }
    }
    let games = tx.all::<GameRecord>("", [])?;
    revisions.extend(games.iter().map(|record| (record.game.id.0, record.revision)));
    Ok(revisions)
}

fn with_latest_revision(mut item: Item, revisions: &HashMap<u128, u32>) -> Item {
    let (run, revision) = match &mut item {
        Item::Score(record) => (record.run.id, &mut record.revision),
        Item::FloodGame(record) => (record.game.id, &mut record.revision),
        _ => return item,
    };
    *revision = revisions.get(&run.0).copied().unwrap_or_default().max(*revision);
    item
}
