//! Answers what the service menu asks.

use naqbu_records::{
    Books, Contents, FileKind, Folder, Origin, Purse, Reset, RunId, ServiceReply, ServiceRequest,
    Takings, Visibility,
};

use super::archive::{Heading, Kind};
use super::backup::{self, Backup};
use super::books::{self, Ledger, Till};
use super::error::ArchiveError;
use super::exports::Export;
use super::houses::{self, HouseRecord};
use super::keeper::Keeper;
use super::locks::{Door, Secret};
use super::media::MediaFolder;
use super::players::{show, write};
use super::restore::Restores;
use super::scores::{self, ScoreRecord};
use super::session::Session;
use super::settings::{CabinetLabel, RestoredSettings};
use super::singles::{CabinetId, Choices, Code, Notices};
use super::{Failure, Result};

const GONE: &str = "That is no longer on this cabinet.";

pub(super) fn answer(keeper: &mut Keeper, request: &ServiceRequest) -> Result<ServiceReply> {
    use ServiceRequest as Ask;
    keeper.playing.set(None);
    match *request {
        Ask::TryCode(entrance, seal, now) => {
            let Code(secret) = keeper.transact(|session, _| session.single())?;
            let denial = keeper.try_seal(entrance.into(), secret, Some(seal), now)?;
            Ok(denial.map_or(ServiceReply::Done, ServiceReply::Denied))
        }
        Ask::SetCode(seal) => {
            let done =
                change(keeper, |session| session.set(Code(seal.map(Secret::new).transpose()?)))?;
            let doors = [Door::Panel, Door::TestSwitch];
            keeper.with_locks(|locks| doors.map(|door| locks.unlock(door))).map(|_| done)
        }
        Ask::DamageNotices => {
            let Notices(notices) = keeper.transact(|session, _| session.single())?;
            Ok(ServiceReply::DamageNotices(first(notices.iter().map(cut_to_fit))))
        }
        Ask::ClearDamageNotices => change(keeper, |session| session.set(Notices::default())),
        Ask::Wire(ref wiring) => change(keeper, |session| session.set(wiring.clone())),
        Ask::Books => keeper.transact(|session, options| {
            let books = books::ledger(session, options.calendar.today())?.into();
            Ok(ServiceReply::Books(Books { clock: options.calendar.settable_time(), ..books }))
        }),
        Ask::SetClock(time) => Ok(match keeper.options.calendar.set(time) {
            Ok(()) => ServiceReply::Done,
            Err(why) => refused(format!("The date was not set: {why}.")),
        }),
        Ask::Entries(query) => show(keeper, |session, censor| {
            scores::entries(session, query, censor).map(ServiceReply::Entries)
        }),
        Ask::Hide(run, visibility) => {
            amend(keeper, run, |record| record.hidden = visibility == Visibility::Hidden)
        }
        Ask::Rename(run, name) => amend(keeper, run, |record| record.score.name = name),
        Ask::Reseal(house, seal) => {
            let reply = write(keeper, |session, _| match houses::find(session, house)? {
                Some(record) if record.is_guest() => Ok(refused("A guest has no seal.")),
                Some(record) => {
                    session.put(&HouseRecord { secret: Some(Secret::new(seal)?), ..record })?;
                    Ok(ServiceReply::Done)
                }
                None => Ok(refused(GONE)),
            })?;
            keeper.with_locks(|locks| locks.unlock(house.into())).map(|()| reply)
        }
        Ask::Recall(house) => write(keeper, |session, _| match houses::find(session, house)? {
            Some(record) => houses::keep(session, record).map(|()| ServiceReply::Done),
            None => Ok(refused(GONE)),
        }),
        Ask::Reset(what) => {
            let done = change(keeper, |session| reset(session, what))?;
            keeper.upkeep.renew_copy();
            keeper.review_settings().map(|()| done)
        }
        Ask::Backup => on_media(keeper, |keeper, folder| {
            keeper.transact(|session, options| {
                let made = options.calendar.today();
                let cabinet = CabinetLabel::of(session)?.file_stem();
                let file = folder.new_file(FileKind::Backup, &cabinet, made);
                backup::write(session, &file, Heading::new(Kind::Backup, made))?;
                Ok(ServiceReply::Written(cut_to_fit(file.display())))
            })
        }),
        Ask::Export(house) => on_media(keeper, |keeper, folder| {
            let Some(export) = keeper.transact(|session, _| Export::of(session, house))? else {
                return Ok(refused(GONE));
            };
            let made = keeper.options.calendar.today();
            let file = folder.new_file(FileKind::House, export.record.name().as_str(), made);
            export.write(&file, made).map(|()| ServiceReply::Written(cut_to_fit(file.display())))
        }),
        Ask::Files(kind) => on_media(keeper, |_, folder| {
            let (path, files) = (cut_to_fit(folder.0.display()), folder.files(kind));
            Ok(ServiceReply::Files(Folder { path, files }))
        }),
        Ask::Check(FileKind::Backup, ref name) => on_media(keeper, |keeper, folder| {
            let backup::Contents { cabinet, houses, scores, .. } =
                Backup::check(&folder.file(name))?.contents;
            let own: CabinetId = keeper.transact(|session, _| session.single())?;
            let origin =
                if cabinet.id == own { Origin::Here } else { Origin::Another(cut_to_fit(cabinet)) };
            Ok(ServiceReply::Checked(Contents::Backup { origin, houses, scores }))
        }),
        Ask::Check(FileKind::House, ref name) => on_media(keeper, |keeper, folder| {
            let listing = Export::read(&folder.file(name))?.record.listing();
            let here = keeper.transact(|session, _| houses::find(session, listing.house))?;
            let replaces = here.as_ref().map(HouseRecord::listing);
            Ok(ServiceReply::Checked(Contents::House { listing, replaces }))
        }),
        Ask::Import(FileKind::Backup, ref name) => on_media(keeper, |keeper, folder| {
            Backup::check(&folder.file(name))?.restore(keeper).map(|()| ServiceReply::Done)
        }),
        Ask::Import(FileKind::House, ref name) => on_media(keeper, |keeper, folder| {
            change(keeper, |session| Export::read(&folder.file(name))?.import(session))
        }),
    }
}

fn change(keeper: &mut Keeper, work: impl Fn(&Session<'_>) -> Result<()>) -> Result<ServiceReply> {
    write(keeper, |session, _| work(session)).map(|()| ServiceReply::Done)
}

fn amend(keeper: &mut Keeper, run: RunId, edit: impl Fn(&mut ScoreRecord)) -> Result<ServiceReply> {
    write(keeper, |session, _| {
        let Some(mut record) = scores::find(session, run)? else { return Ok(refused(GONE)) };
        edit(&mut record);
        scores::enter(session, record).map(|()| ServiceReply::Done)
    })
}

fn reset(session: &Session<'_>, what: Reset) -> Result<()> {
    let entry = |change: fn(&mut Till)| {
        session.change(|restores: &mut Restores| restores.follow_reset(change))?;
        session.change(|till: &mut Till| {
            change(till);
            till.entries = till.entries.saturating_add(1);
        })
    };
    match what {
        Reset::Scores => session.clear(&["scores", "standings"]),
        Reset::Houses => session.clear(&["houses", "snapshots", "parts"]),
        Reset::Books => entry(|till| till.since_reset = Takings::default()),
        Reset::Credits => entry(|till| till.purse = Purse::default()),
        Reset::Choices => {
            session.set(Choices::default())?;
            session.set(RestoredSettings::default())
        }
    }
}

/// A missing stick or a bad file is the operator's to hear of, and no fault of the store.
fn on_media(
    keeper: &mut Keeper,
    work: impl FnOnce(&mut Keeper, &MediaFolder) -> Result<ServiceReply>,
) -> Result<ServiceReply> {
    let folder = match keeper.options.media.reach(&keeper.folder.0) {
        Ok(folder) => folder,
        Err(why) => return Ok(refused(why)),
    };
    match work(keeper, &folder) {
        Err(Failure::Archive(ArchiveError::File { file, problem })) => {
            Ok(refused(format!("{} {problem}.", file.file_name().unwrap_or_default().display())))
        }
        outcome => outcome,
    }
}

fn refused(why: impl ToString) -> ServiceReply {
    ServiceReply::Refused(cut_to_fit(why))
}

pub(super) fn cut_to_fit<const N: usize>(text: impl ToString) -> heapless::String<N> {
    let text = text.to_string();
    text[..text.floor_char_boundary(N)].try_into().unwrap_or_default()
}

/// As many as fit.
fn first<T, const N: usize>(items: impl Iterator<Item = T>) -> heapless::Vec<T, N> {
    items.take(N).collect()
}

impl From<Ledger> for Books {
    fn from(Ledger { lifetime, since_reset, undated, days, weeks }: Ledger) -> Self {
        let dated = |(day, takings): (super::Day, Takings)| (day.into(), takings);
        let (days, weeks) =
            (first(days.into_iter().map(dated)), first(weeks.into_iter().map(dated)));
        Self { lifetime, since_reset, undated, days, weeks, clock: None }
    }
}
