//! Putting a backup in place of what is stored, and undoing that.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use naqbu_records::{Policy, Ranking, RunId, SettingOverride, Wiring};

use serde::{Deserialize, Serialize};

use super::archive::{Heading, Kind, Reader, RestoreId};
use super::backup::{self, Backup};
use super::books::{self, BooksChange, BooksCopy, Till};
use super::folder::Folder;
use super::heroes::Hero;
use super::items::{self, Item};
use super::keeper::Keeper;
use super::scores::{self, ScoreRecord};
use super::session::Session;
use super::settings::{RestoredSettings, SettingsInForce};
use super::singles::{CabinetId, Choices, Code, Single};
use super::{ArchiveError, Result, StoreOptions, entropy};
use crate::log;

const PLAY_TABLES: [&str; 5] = ["houses", "snapshots", "parts", "scores", "standings"];

/// What restores have done to the books.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Restores {
    /// The last restore, until it is undone.
    last: Option<(RestoreId, BooksChange)>,
    /// The books that came with the last change of identity.
    adopted: Option<BooksChange>,
}

impl Restores {
    /// The change to take back, if this is the file that the last restore left.
    pub fn undone_by(&self, backup: &Backup) -> Option<&BooksChange> {
        self.last.as_ref().filter(|(id, _)| Some(*id) == backup.undoes).map(|(_, change)| change)
    }

    pub fn follow_reset(&mut self, reset: fn(&mut Till)) {
        let last = self.last.as_mut().map(|(_, change)| change);
        last.into_iter().chain(&mut self.adopted).for_each(|change| change.follow_reset(reset));
    }
}

impl Backup {
    /// Puts it in place of what a state directory holds. It is refused while that is in use.
    pub fn restore_to(&self, state_dir: &Path, options: StoreOptions) -> Result<(), ArchiveError> {
        let folder = Folder(state_dir.to_owned());
        let mut keeper = Keeper::open(folder.clone(), options)?;
        self.restore(&mut keeper).map_err(|failure| failure.in_archiving(&folder.database()))?;
        keeper.finish();
        Ok(())
    }

    /// It is one transaction, in which the file is checked again.
    pub(super) fn restore(&self, keeper: &mut Keeper) -> Result<()> {
        let undo_file = keeper.folder.before_restore();
        let is_undo_file = self.file.canonicalize().ok() == undo_file.canonicalize().ok();
        keeper.transact(|session, options| {
            if let Some(change) = session.single::<Restores>()?.undone_by(self) {
                return self.undo(session, change);
            }
            let id = RestoreId(entropy()?);
            let heading = Heading::new(Kind::GoodCopy, options.calendar.today());
            if !is_undo_file {
                match backup::write(session, &undo_file, Heading { undoes: Some(id), ..heading }) {
                    Err(damage) if damage.is_damage() => return Err(damage),
                    Err(failure) => log(format_args!("the restore cannot be undone: {failure}")),
                    Ok(_) => {}
                }
            }
            self.replace(session, id, options.configured)
        })?;
        keeper.upkeep.renew_copy();
        keeper.review_settings()
    }

    /// Everything is as the file has it, but for the money that has come in since.
    fn undo(&self, session: &Session<'_>, change: &BooksChange) -> Result<()> {
        change.take_back(session)?;
        let revisions = later_revisions(session)?;
        session.clear(&PLAY_TABLES)?;
        session.clear(&["outbox"])?;
        Reader::open(&self.file, Kind::Backup)?.each(|item| match item {
            Item::Single(Single::Till(_) | Single::WrongTries(_)) | Item::Day(_) => Ok(()),
            Item::Single(Single::Restores(then)) => session.set(Restores { last: None, ..then }),
            Item::Score(record) => put_score(session, record, &revisions),
            item => item.put(session),
        })?;
        items::settle(session)
    }

    fn replace(&self, session: &Session<'_>, id: RestoreId, configured: Policy) -> Result<()> {
        let before = BooksCopy::of(session)?;
        let mut adopted = session.single::<Restores>()?.adopted;
        let mut own = before.clone();
        let changes_identity = session.single::<CabinetId>()? != self.contents.cabinet.id;
        // After the wrong cabinet's backup, the right one must not be added on top of it.
        if changes_identity
            && let Some(mistake) = &adopted
            && (mistake.former_cabinet() == self.contents.cabinet.id
                || mistake.is_latest(session)?)
        {
            mistake.take_back(session)?;
            session.set(mistake.former_cabinet())?;
            own = BooksCopy::of(session)?;
        }
        self.replace_records(session, configured)?;
        let after = BooksCopy::of(session)?;
        if changes_identity {
            let change = BooksChange::between(own, after.clone());
            adopted = Some(change).filter(|it| it.former_cabinet() != self.contents.cabinet.id);
        }
        session.set(Restores { last: Some((id, BooksChange::between(before, after))), adopted })
    }

    fn replace_records(&self, session: &Session<'_>, configured: Policy) -> Result<()> {
        let already_queued = self.runs_already_queued(session)?;
        let revisions = later_revisions(session)?;
        session.clear(&PLAY_TABLES)?;
        self.take_settings(session)?;
        let mut takes_books = false;
        Reader::open(&self.file, Kind::Backup)?.each(|item| match item {
            Item::Single(Single::Till(till)) => {
                takes_books = books::merge(session, till)?;
                Ok(())
            }
            Item::Single(Single::Choices(choices)) => {
                self.take_choices(session, choices, configured)
            }
            Item::Single(
                Single::CabinetId(_) | Single::CabinetName(_) | Single::Code(Code(Some(_))),
            ) => item.put(session),
            Item::Single(Single::Wiring(_)) if session.single::<Wiring>()?.is_empty() => {
                item.put(session)
            }
            // The rest are this machine's own.
            Item::Single(_) => Ok(()),
            Item::Day(day) if takes_books => day.add(session),
            Item::Day(_) => Ok(()),
            Item::Score(record) => put_score(session, record, &revisions),
            Item::OutboxEntry(parcel) if already_queued.contains(&parcel.score.run.0) => Ok(()),
            Item::Queued(mut runs) => {
                runs.retain(|(run, _)| !already_queued.contains(&run.0));
                Item::Queued(runs).put(session)
            }
            Item::Hero(hero) => Item::Hero(second_life(hero)?).put(session),
            item => item.put(session),
        })?;
        items::settle(session)
    }

    /// Coin mode that came from an earlier backup stays.
    fn take_settings(&self, session: &Session<'_>) -> Result<()> {
        let Some(mut settings) = self.settings.clone() else { return Ok(()) };
        if session.single::<RestoredSettings>()?.0.is_coin_mode() {
            settings.set_coin_mode();
        }
        session.set(SettingsInForce(Some(settings.clone())))?;
        session.set(RestoredSettings(settings))
    }

    /// A restore may begin coin mode, but never ends it.
    fn take_choices(
        &self,
        session: &Session<'_>,
        mut choices: Choices,
        configured: Policy,
    ) -> Result<()> {
        let Choices(own) = session.single()?;
        // Free play here stays free only if the backup's cabinet was, by its menu or its config.
        let keeps_own = match self.settings.as_ref().is_some_and(|it| it.is_coin_mode()) {
            true => !configured.with(&own).free_play,
            false => true,
        };
        if keeps_own && !choices.0.contains(&SettingOverride::FreePlay(false)) {
            let is_of_coins =
                |choice: &SettingOverride| matches!(choice, SettingOverride::FreePlay(_));
            choices.0.retain(|choice| !is_of_coins(choice));
            own.into_iter().filter(is_of_coins).for_each(|choice| choices.make(choice));
        }
        session.set(choices)
    }

    /// The runs in the backup's outbox that this cabinet has sent, is about to, or has withdrawn.
    fn runs_already_queued(&self, session: &Session<'_>) -> Result<HashSet<u128>> {
        let mut runs = HashSet::new();
        Reader::open(&self.file, Kind::Backup)?.each(|item| {
            let queued = match item {
                Item::OutboxEntry(parcel) => vec![(parcel.score.run, parcel.revision)],
                Item::Queued(queued) => queued,
                _ => Vec::new(),
            };
            for (run, revision) in queued {
                if scores::find(session, run)?.is_some_and(|known| known.revision >= revision) {
                    runs.insert(run.0);
                }
            }
            Ok(())
        })?;
        Ok(runs)
    }
}

/// The server heeds only a run's highest revision, so the count must go on from this cabinet's.
fn later_revisions(session: &Session<'_>) -> Result<HashMap<u128, u32>> {
    let mut revisions = HashMap::new();
    for id in session.ids("SELECT id FROM scores", [])? {
        let ScoreRecord { score, revision, .. } = session.at(id)?;
        if revision > 1 {
            revisions.insert(score.run.0, revision);
        }
    }
    Ok(revisions)
}

fn put_score(
    session: &Session<'_>,
    record: ScoreRecord,
    revisions: &HashMap<u128, u32>,
) -> Result<()> {
    let known = revisions.get(&record.score.run.0).copied().unwrap_or_default();
    scores::put(session, &ScoreRecord { revision: record.revision.max(known), ..record })
}

/// A hero from a file may have been played on since, and even ended. So they go unranked, under a
/// new id that cannot replace that score.
pub(super) fn second_life(mut hero: Hero) -> Result<Hero> {
    hero.header.id = RunId(entropy()?);
    if hero.header.ranking == Ranking::Ranked {
        hero.header.ranking = Ranking::Restored;
    }
    Ok(hero)
}
