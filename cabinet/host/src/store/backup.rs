//! Backing up the whole cabinet, and restoring it.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use naqbu_machine::{Choice, Ranking, RunId, Wiring};

use super::archive::{self, Heading, Kind, Reader};
use super::calendar::Day;
use super::folder::Folder;
use super::heroes::Hero;
use super::items::{self, Item};
use super::keeper::Keeper;
use super::scores::ScoreRecord;
use super::session::Session;
use super::singles::{Choices, Code, Single};
use super::{ArchiveError, Result, StoreOptions, books, entropy, scores};
use crate::log;

const QUEUED_PER_ITEM: usize = 100;

/// What a backup holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// Houses and guests, archived ones too.
    pub houses: u32,
    /// Living heroes.
    pub heroes: u32,
    /// Finished runs.
    pub scores: u32,
    /// When it was made, unless the clock was unset.
    pub made: Option<Day>,
}

impl Contents {
    fn count(&mut self, item: &Item) {
        match item {
            Item::House(_) => self.houses += 1,
            Item::Hero(_) => self.heroes += 1,
            Item::Score(_) => self.scores += 1,
            Item::Single(_) | Item::Day(_) | Item::Parcel(_) | Item::Queued(_) => {}
        }
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        let houses = counted(self.houses, "house", "houses");
        let heroes = counted(self.heroes, "parked hero", "parked heroes");
        write!(out, "{houses}, {heroes}, {}", counted(self.scores, "score", "scores"))?;
        self.made.map_or(Ok(()), |made| write!(out, ", made {made}"))
    }
}

/// Checks everything stored, and writes it to a file.
pub(super) fn write(session: &Session<'_>, file: &Path, heading: Heading) -> Result<Contents> {
    let mut contents = Contents { made: heading.made, ..Contents::default() };
    archive::write(file, heading, |append| {
        let mut queued = Vec::new();
        items::verify(session, |item| {
            contents.count(&item);
            match item {
                Item::Parcel(parcel)
                    if scores::parcel(session, parcel.score.run)? == Some(parcel) =>
                {
                    queued.push((parcel.score.run, parcel.revision));
                }
                item => append(item)?,
            }
            match queued.len() {
                QUEUED_PER_ITEM => append(Item::Queued(std::mem::take(&mut queued))),
                _ => Ok(()),
            }
        })?;
        append(Item::Queued(queued))
    })?;
    Ok(contents)
}

/// A backup file that has been read to its end and found sound.
#[derive(Debug)]
pub struct Backup {
    file: PathBuf,
    contents: Contents,
}

impl Backup {
    /// Checks every record of the file, and changes nothing.
    pub fn check(file: &Path) -> Result<Self, ArchiveError> {
        let reader = Reader::open(file, Kind::Backup)?;
        let mut contents = Contents { made: reader.heading.made, ..Contents::default() };
        let counted = reader.each(|item| {
            contents.count(&item);
            Ok(())
        });
        counted.map_err(|failure| failure.in_archiving(file))?;
        Ok(Self { file: file.to_owned(), contents })
    }

    /// What it holds.
    pub fn contents(&self) -> Contents {
        self.contents
    }

    /// Puts it in place of what a state directory holds. It is refused while that is in use.
    pub fn restore_to(&self, state_dir: &Path) -> Result<(), ArchiveError> {
        let folder = Folder(state_dir.to_owned());
        let mut keeper = Keeper::open(folder.clone(), StoreOptions::default())?;
        self.restore(&mut keeper).map_err(|failure| failure.in_archiving(&folder.database()))?;
        keeper.finish();
        Ok(())
    }

    /// It is one transaction, in which the file is checked again.
    pub(super) fn restore(&self, keeper: &mut Keeper) -> Result<()> {
        let former = keeper.folder.before_restore();
        let is_undoing = self.file.canonicalize().ok() == former.canonicalize().ok();
        keeper.transact(|session, options| {
            let heading = Heading { kind: Kind::GoodCopy, made: options.calendar.today() };
            if !is_undoing {
                match write(session, &former, heading) {
                    Err(damage) if damage.is_damage() => return Err(damage),
                    Err(failure) => log(format_args!("the restore cannot be undone: {failure}")),
                    Ok(_) => {}
                }
            }
            self.replace_all(session)
        })?;
        keeper.upkeep.renew_copy();
        Ok(())
    }

    fn replace_all(&self, session: &Session<'_>) -> Result<()> {
        let already_queued = self.runs_already_queued(session)?;
        let revisions = later_revisions(session)?;
        session.clear(&["houses", "snapshots", "parts", "scores", "standings"])?;
        let mut takes_books = false;
        Reader::open(&self.file, Kind::Backup)?.each(|item| match item {
            Item::Single(Single::Till(till)) => {
                takes_books = books::merge(session, till)?;
                Ok(())
            }
            Item::Single(Single::Choices(choices)) => take_choices(session, choices),
            Item::Single(Single::CabinetId(_) | Single::Code(Code(Some(_)))) => item.put(session),
            Item::Single(Single::Wiring(_)) if session.single::<Wiring>()?.is_empty() => {
                item.put(session)
            }
            // The rest are this machine's own.
            Item::Single(_) => Ok(()),
            Item::Day(day) if takes_books => day.add(session),
            Item::Day(_) => Ok(()),
            Item::Score(mut record) => {
                let known = revisions.get(&record.score.run.0).copied();
                record.revision = record.revision.max(known.unwrap_or_default());
                Item::Score(record).put(session)
            }
            Item::Parcel(parcel) if already_queued.contains(&parcel.score.run.0) => Ok(()),
            Item::Queued(mut runs) => {
                runs.retain(|(run, _)| !already_queued.contains(&run.0));
                Item::Queued(runs).put(session)
            }
            Item::Hero(hero) => Item::Hero(second_life(hero)?).put(session),
            item => item.put(session),
        })?;
        items::settle(session)
    }

    /// The runs in the backup's outbox that this cabinet has sent, is about to, or has withdrawn.
    fn runs_already_queued(&self, session: &Session<'_>) -> Result<HashSet<u128>> {
        let mut runs = HashSet::new();
        Reader::open(&self.file, Kind::Backup)?.each(|item| {
            let queued = match item {
                Item::Parcel(parcel) => vec![(parcel.score.run, parcel.revision)],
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

/// A restore may begin coin mode, but never ends it.
fn take_choices(session: &Session<'_>, mut choices: Choices) -> Result<()> {
    if !choices.0.contains(&Choice::FreePlay(false)) {
        let is_of_coins = |choice: &Choice| matches!(choice, Choice::FreePlay(_));
        choices.0.retain(|choice| !is_of_coins(choice));
        let Choices(own) = session.single()?;
        own.into_iter().filter(is_of_coins).for_each(|choice| choices.make(choice));
    }
    session.set(choices)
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
