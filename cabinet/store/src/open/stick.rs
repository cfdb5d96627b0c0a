//! The service menu's requests for the USB stick. The store's thread only makes or takes in what is
//! in memory, and a job does the rest.

use naqbu_records::{
    Contents, FileKind, FileName, Folder, HouseId, Origin, ServiceReply, StickJob, fitted,
};

use crate::archives::archive::{self, ArchiveHeader, ArchiveKind};
use crate::archives::backup::{self, Backup, BackupContents};
use crate::archives::exports::HouseExport;
use crate::error::{ArchiveError, Failure, FileProblem, Result};
use crate::open::inner::StoreInner;
use crate::open::stick_jobs::Outcome;
use crate::singletons::settings::CabinetId;
use crate::system::media::MediaFolder;
use crate::tables::houses::{self, HouseRecord};

type Answer = Result<ServiceReply>;

pub(crate) fn back_up(store: &mut StoreInner) -> Answer {
    let (made, kind) = (store.options.calendar.today(), ArchiveKind::Backup);
    let read = store.transact(|tx, _| {
        Ok((tx.label()?.file_stem(), backup::to_bytes(tx, ArchiveHeader::new(kind, made))?))
    });
    let (cabinet, bytes) = match read {
        Ok(read) => read,
        Err(failure) => return refuse_bad_file(failure),
    };
    Ok(start(store, move |folder| {
        let file = folder.new_file(FileKind::Backup, &cabinet, made);
        archive::write_whole(&file, kind, |out| {
            Ok(out.write_all(&bytes).map_err(|cause| FileProblem::Unwritable(cause).of(&file))?)
        })?;
        Ok(Outcome::reply(ServiceReply::Written(fitted(file.display()))))
    }))
}

/// None if there is no such house.
pub(crate) fn export(store: &mut StoreInner, house: HouseId) -> Result<Option<ServiceReply>> {
    let Some(export) = store.transact(|tx, _| HouseExport::of(tx, house))? else { return Ok(None) };
    let made = store.options.calendar.today();
    Ok(Some(start(store, move |folder| {
        let file = folder.new_file(FileKind::House, export.record.name().as_str(), made);
        export.write(&file, made)?;
        Ok(Outcome::reply(ServiceReply::Written(fitted(file.display()))))
    })))
}

pub(crate) fn list(store: &mut StoreInner, kind: FileKind) -> ServiceReply {
    start(store, move |folder| {
        let (path, files) = (fitted(folder.0.display()), folder.files(kind));
        Ok(Outcome::reply(ServiceReply::Files(Folder { path, files })))
    })
}

pub(crate) fn check(store: &mut StoreInner, kind: FileKind, name: FileName) -> ServiceReply {
    start(store, move |folder| {
        let file = folder.file(&name);
        Ok(match kind {
            FileKind::Backup => Outcome::CheckedBackup(Backup::check(&file)?.contents),
            FileKind::House => Outcome::CheckedHouse(HouseExport::read(&file)?.record.listing()),
        })
    })
}

pub(crate) fn import(store: &mut StoreInner, kind: FileKind, name: FileName) -> ServiceReply {
    start(store, move |folder| {
        let file = folder.file(&name);
        Ok(match kind {
            FileKind::Backup => Outcome::FetchedBackup(Box::new(Backup::fetch(&file)?)),
            FileKind::House => Outcome::FetchedHouse(Box::new(HouseExport::read(&file)?)),
        })
    })
}

pub(crate) fn follow(store: &mut StoreInner, job: StickJob) -> Answer {
    let outcome = store.stick_jobs.follow(job, store.uptime);
    outcome.and_then(|outcome| finish(store, outcome)).or_else(refuse_bad_file)
}

pub(crate) fn wait_for(store: &mut StoreInner, job: StickJob) -> Answer {
    let outcome = store.stick_jobs.wait_for(job);
    outcome.and_then(|outcome| finish(store, outcome)).or_else(refuse_bad_file)
}

/// Even asking whether the stick is there can hang.
fn start(
    store: &mut StoreInner,
    work: impl FnOnce(&MediaFolder) -> Result<Outcome> + Send + 'static,
) -> ServiceReply {
    let (media, state_dir) = (store.options.media.clone(), store.folder.0.clone());
    store.stick_jobs.start(store.uptime, move || match media.folder(&state_dir) {
        Ok(folder) => work(&folder),
        Err(why) => Ok(Outcome::refusal(&why)),
    })
}

fn finish(store: &mut StoreInner, outcome: Outcome) -> Answer {
    match outcome {
        Outcome::Reply(reply) => Ok(*reply),
        Outcome::CheckedBackup(BackupContents { cabinet, houses, scores, .. }) => {
            let own: CabinetId = store.transact(|tx, _| tx.singleton())?;
            let origin =
                if cabinet.id == own { Origin::Here } else { Origin::Another(fitted(cabinet)) };
            Ok(ServiceReply::Checked(Contents::Backup { origin, houses, scores }))
        }
        Outcome::CheckedHouse(listing) => {
            let here = store.transact(|tx, _| houses::find(tx, listing.house))?;
            let replaces = here.as_ref().map(HouseRecord::listing);
            Ok(ServiceReply::Checked(Contents::House { listing, replaces }))
        }
        Outcome::FetchedBackup(backup) => backup.restore(store).map(|()| ServiceReply::Done),
        Outcome::FetchedHouse(house) => {
            store.write(|tx, _| HouseExport::clone(&house).import(tx)).map(|()| ServiceReply::Done)
        }
    }
}

/// A bad file is reported to the operator, and is not a failure of the store.
fn refuse_bad_file(failure: Failure) -> Answer {
    let Failure::Archive(ArchiveError::File { file, problem }) = failure else {
        return Err(failure);
    };
    let name = file.file_name().unwrap_or_default().display();
    Ok(ServiceReply::Refused(fitted(format_args!("{name} {problem}."))))
}
