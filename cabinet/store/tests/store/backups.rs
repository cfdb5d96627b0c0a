use std::fs::{self, File};
use std::path::{Path, PathBuf};

use naqbu_records::{
    Contents, Denial, FileKind, FileName, HouseId, Origin, Ranking, Request, Reset, RunId,
    ServiceReply, ServiceRequest, SettingOverride, Takings,
};
use naqbu_store::{ArchiveError, Backup, Calendar, Inspection, Media, StoreError, StoreOptions};
use tempfile::TempDir;

use crate::damage::encoded;
use crate::test_store::{
    OTHER_SEAL, SEAL, TestStore, hero, house_with_estate, restore_to, same_world, score, sealing,
    takings_delta,
};

/// A venue with two credits, and the stick that is plugged into it.
fn venue() -> (TestStore, TempDir) {
    let stick = tempfile::tempdir().unwrap();
    (with_stick(&stick).into_venue(2), stick)
}

fn with_stick(stick: &TempDir) -> TestStore {
    with_media(Media::Folder(stick.path().into()))
}

fn with_media(media: Media) -> TestStore {
    TestStore::open_with(tempfile::tempdir().unwrap(), StoreOptions { media, ..Default::default() })
}

fn written(store: &mut TestStore, request: ServiceRequest) -> (PathBuf, FileName) {
    let ServiceReply::Written(path) = store.service(request) else { panic!("nothing written") };
    let path = PathBuf::from(path.as_str());
    let name = path.file_name().unwrap().to_str().unwrap().try_into().unwrap();
    (path, name)
}

fn refusal(store: &mut TestStore, request: ServiceRequest) -> String {
    let ServiceReply::Refused(why) = store.service(request) else { panic!("not refused") };
    why.to_string()
}

fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn a_backup_of_a_running_cabinet_moves_all_of_it_to_a_new_card() {
    let (old, stick) = venue();
    let file = stick.path().join("all");
    let contents = old.inspect().backup(&file, None).unwrap();
    assert!(contents.to_string().starts_with("2 houses, 1 parked hero, 1 score"));
    let backup = Backup::check(&file).unwrap();
    assert_eq!(backup.contents(), &contents);
    let refused = backup.restore_to(old.folder.path(), Default::default());
    assert!(matches!(refused, Err(ArchiveError::Store(StoreError::InUse(_)))));

    let card = tempfile::tempdir().unwrap();
    (0..2).for_each(|_| backup.restore_to(card.path(), Default::default()).unwrap());
    let mut new = TestStore::open(card);
    let facts = |store: &TestStore| {
        let view = store.inspect();
        let books = view.books(Calendar::default().today()).unwrap();
        let settings = (view.cabinet_id().unwrap(), view.choices().unwrap());
        (settings, books, view.credits().unwrap(), view.scores().unwrap(), view.counts().unwrap())
    };
    assert_eq!(facts(&new), facts(&old));
    assert!(new.denial(1, Some(OTHER_SEAL), 0).is_some());
    let run = new.enter(1).unwrap().1.unwrap();
    assert!(same_world(&run.game, &hero(1).1.game));
    assert_eq!(run.header.ranking, Ranking::Restored);
    assert!(!new.summary().latest.unwrap().hero.unwrap().ranked);
}

#[test]
fn restoring_winds_play_back_but_not_the_money_or_the_outbox_and_can_be_undone() {
    let (mut store, _stick) = venue();
    let (_, name) = written(&mut store, ServiceRequest::Backup);
    store.sql().execute("DELETE FROM outbox", []).unwrap();
    let takings = Takings { coins: 1, paid_starts: 3, ..Takings::default() };
    store.commit(Request::Bank(takings_delta(takings)));
    store.end_in(sealing(house_with_estate(1, 1), "Ea"), score(1, "Ea"));

    let checked = store.service(ServiceRequest::Check(FileKind::Backup, name.clone()));
    let contents = Contents::Backup { origin: Origin::Here, houses: 2, scores: 1 };
    assert_eq!(checked, ServiceReply::Checked(contents));
    store.service_done(ServiceRequest::Import(FileKind::Backup, name));
    let (house, run) = store.enter(1).unwrap();
    assert!(house.estate.is_none() && run.is_some());
    assert_eq!(store.kills_board(), [2]);
    assert_eq!(store.summary().purse.credits, 0);
    assert_eq!(store.inspect().books(None).unwrap().lifetime.coins, 3);
    let queued =
        store.sql().query_row("SELECT group_concat(hex(run)) FROM outbox", [], |row| row.get(0));
    assert_eq!(queued, Ok(format!("{:032X}", 1)), "run 2 has been sent, and run 1 has not");

    let folder = store.close();
    restore_to(&folder, &folder.path().join("naqbu.before-restore"));
    assert_eq!(TestStore::open(folder).kills_board(), [2, 1]);
}

#[test]
fn a_new_card_that_took_coins_before_its_restore_keeps_them_and_counts_the_backups_once() {
    let (mut old, stick) = venue();
    let (_, name) = written(&mut old, ServiceRequest::Backup);
    let mut card = with_stick(&stick);
    card.insert_coins(5);
    for _ in 0..2 {
        card.service_done(ServiceRequest::Import(FileKind::Backup, name.clone()));
        let books = card.inspect().books(Calendar::default().today()).unwrap();
        let by_day: u64 = books.days.iter().map(|(_, day)| u64::from(day.coins)).sum();
        assert_eq!((books.lifetime.coins, by_day, card.summary().purse.credits), (7, 7, 5));
    }
}

#[test]
fn a_restore_never_ends_coin_mode_or_removes_the_code() {
    let stick = tempfile::tempdir().unwrap();
    for (theirs, ours) in [(None, Some(false)), (Some(true), Some(false)), (Some(true), None)] {
        let (mut old, mut store) = (with_stick(&stick), with_stick(&stick));
        let [theirs, ours] = [theirs, ours].map(|is_free| is_free.map(SettingOverride::FreePlay));
        theirs.into_iter().for_each(|choice| old.choose(choice));
        ours.into_iter().for_each(|choice| store.choose(choice));
        old.choose(SettingOverride::WatchMode(true));
        let (_, name) = written(&mut old, ServiceRequest::Backup);
        store.service_done(ServiceRequest::SetCode(Some(SEAL)));
        store.service_done(ServiceRequest::Import(FileKind::Backup, name));
        let expected = ours.into_iter().chain([SettingOverride::WatchMode(true)]);
        assert_eq!(store.inspect().choices().unwrap(), Vec::from_iter(expected));
        assert!(store.inspect().has_code().unwrap());
    }
}

#[test]
fn a_backup_replaces_an_earlier_one_and_no_other_file() {
    let (store, stick) = venue();
    let (view, file) = (store.inspect(), stick.path().join("naqbu.toml"));
    fs::write(&file, "[coins]").unwrap();
    assert!(view.backup(&file, None).unwrap_err().to_string().contains("is not a backup"));
    assert_eq!(fs::read(&file).unwrap(), b"[coins]");
    fs::remove_file(&file).unwrap();
    (0..2).for_each(|_| assert_eq!(view.backup(&file, None).unwrap().scores, 1));
}

#[test]
fn a_house_moves_with_its_seal_and_its_hero_can_never_replace_their_own_score() {
    let (mut here, stick) = venue();
    let mut there = with_stick(&stick);
    let (_, name) = written(&mut here, ServiceRequest::Export(HouseId(1)));
    here.end_in(sealing(house_with_estate(1, 1), "Ea"), score(1, "Ea"));
    for (store, was_here) in [(&mut here, true), (&mut there, false)] {
        let checked = store.service(ServiceRequest::Check(FileKind::House, name.clone()));
        let ServiceReply::Checked(Contents::House { listing, replaces }) = checked else {
            panic!()
        };
        assert_eq!((listing.name.as_str(), replaces.is_some()), ("Ea", was_here));
        let import = || ServiceRequest::Import(FileKind::House, name.clone());
        (0..2).for_each(|_| store.service_done(import()));
        assert_eq!(store.denial(1, None, 0), Some(Denial::Wrong { tries_left: 5 }));
        assert_eq!(store.denial(1, Some(SEAL), 0), None);
        let (house, run) = store.enter(1).unwrap();
        let run = run.unwrap();
        assert!(house.estate.is_none() && same_world(&run.game, &hero(1).1.game));
        assert!(run.header.id != RunId(1) && !run.scored().ranked);
        store.end_in(sealing(house, "Ea"), run.scored());
    }
    assert_eq!(here.kills_board(), [2, 1]);
    assert_eq!((there.kills_board(), there.count("outbox")), (vec![], 0));
}

#[test]
fn a_file_that_is_not_whole_is_refused_with_its_cause_and_changes_nothing() {
    let (mut store, _stick) = venue();
    let backup = written(&mut store, ServiceRequest::Backup);
    let house = written(&mut store, ServiceRequest::Export(HouseId(1)));
    let intact = [&backup, &house].map(|(file, _)| fs::read(file).unwrap());
    store.service_done(ServiceRequest::Reset(Reset::Houses));
    let before = store.bytes();
    for (kind, (file, name), sound, other) in [
        (FileKind::Backup, backup, &intact[0], &intact[1]),
        (FileKind::House, house, &intact[1], &intact[0]),
    ] {
        let starts: Vec<_> =
            (0..sound.len()).filter(|&at| sound[at..].starts_with(b"NAQB")).collect();
        let mut flipped = sound.clone();
        flipped[sound.len() / 2] ^= 1;
        let mut expect = |cause: &str| {
            for request in [ServiceRequest::Check, ServiceRequest::Import] {
                let why = refusal(&mut store, request(kind, name.clone()));
                assert!(why.starts_with(name.as_str()) && why.contains(cause), "{why}");
            }
        };
        for (bytes, cause) in [
            (vec![], "is not a"),
            (other.clone(), "is not a"),
            (flipped, "checksum is wrong"),
            (sound[..sound.len() - 1].to_vec(), "cut short"),
            (sound[..starts[starts.len() - 1]].to_vec(), "cut short"),
            ([&sound[..starts[1]], &sound[starts[2]..]].concat(), "missing or out of place"),
            ([sound, &b"x"[..]].concat(), "follows the file's ending"),
            (encoded(3, &"who knows").0, "upgrade Naqbu"),
        ] {
            fs::write(&file, bytes).unwrap();
            expect(cause);
        }
        File::create(&file).unwrap().set_len(1 << 32).unwrap();
        expect("larger than the limit");
        fs::remove_file(&file).unwrap();
        expect("cannot be read");
    }
    assert!(store.bytes() == before);
}

#[test]
fn files_are_listed_by_kind_and_none_is_overwritten_or_read_from_elsewhere() {
    let mut store = with_media(Media::BesideState);
    store.save(&hero(1));
    let names = [0; 2].map(|_| written(&mut store, ServiceRequest::Backup).1);
    written(&mut store, ServiceRequest::Export(HouseId(1)));
    fs::write(store.file("exports/._cabinet.naqbu-backup"), []).unwrap();
    let reply = store.service(ServiceRequest::Files(FileKind::Backup));
    let ServiceReply::Files(folder) = reply else { panic!("no files") };
    assert_eq!(folder.files, [names[1].clone(), names[0].clone()]);
    store.inner.finish();
    let outside = ServiceRequest::Check(FileKind::Backup, "../naqbu.good".try_into().unwrap());
    assert!(refusal(&mut store, outside).contains("not an ordinary file"));
}

#[cfg(unix)]
#[test]
fn nothing_is_written_to_a_mount_point_that_has_no_stick() {
    let empty = tempfile::tempdir().unwrap();
    let mut store = with_media(Media::Mounted(empty.path().into()));
    assert!(refusal(&mut store, ServiceRequest::Backup).starts_with("No USB stick"));
    assert!(files_in(empty.path()).is_empty());
}

#[test]
fn inspecting_makes_and_changes_nothing_whether_the_cabinet_stopped_or_was_cut_off() {
    let ((store, stick), cut_off) = (venue(), tempfile::tempdir().unwrap());
    assert!(matches!(Inspection::open(cut_off.path()), Err(StoreError::NoState(_))));
    for (file, bytes) in files_in(store.folder.path()) {
        fs::write(cut_off.path().join(file.file_name().unwrap()), bytes).unwrap();
    }
    for folder in [store.close(), cut_off] {
        let before = files_in(folder.path());
        let view = Inspection::open(folder.path()).unwrap();
        assert_eq!(view.credits().unwrap().credits, 2);
        view.backup(&stick.path().join("all"), None).unwrap();
        let own = view.backup(&folder.path().join("naqbu.db"), None).unwrap_err();
        assert!(own.to_string().contains("the cabinet's own files"));
        assert!(view.backup(stick.path(), None).is_err());
        drop(view);
        assert!(files_in(folder.path()) == before);
    }
}
