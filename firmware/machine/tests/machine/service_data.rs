//! The service menu's pages that need the store: Books, Names and Data.

use std::fs;

use naqbu_machine::{KeyLayout, Monitor, Setup, Shell};
use naqbu_records::ServiceRequest::{self, Backup, Entries, Export, Hide};
use naqbu_records::{
    Entry, EntryList, EntryQuery, FILE_ROWS, FileKind, GameMode, HOUSE_ROOM, HouseId, Ranking,
    Reset, ScoredRun, ServiceReply, SettingOverride, Visibility,
};
use naqbu_rules::{Class, Name};

use crate::fixtures::arena;
use crate::largest::{ENTRIES, enlarge, largest_score, longest_name};
use crate::service::{CODE, code, in_service_menu, service_menu_over};
use crate::storage::{Disk, TestStore};
use crate::tester::Tester;

/// Every page that reads the store, and every row that writes to it.
const STORE_PAGES: [&[&str]; 10] = [
    &["Books"],
    &["Names", "Hide or rename"],
    &["Names", "Flood score"],
    &["Names", "Reset a seal"],
    &["Names", "Bring back"],
    &["Data", "Back up"],
    &["Data", "Restore"],
    &["Data", "Export"],
    &["Data", "Load"],
    &["Data", "Resets", "Erase the scores", "Yes"],
];

/// Each house has one unranked run, of the same id. The last is the most recently played.
fn with_houses(count: u32) -> TestStore {
    let mut store = TestStore::default();
    (0..count).for_each(|id| store.add_score(ScoredRun { ranked: false, ..largest_score(id) }));
    store
}

/// Fills the lists of backups and of exported houses with the longest names that a file can have.
fn add_long_files(store: &mut TestStore) {
    for request in [Backup, Export(HouseId(0))] {
        let file = store.write_file(request);
        let extension = file.extension().unwrap().display();
        for index in 0..FILE_ROWS {
            let name = format!("{:x>255}", format!("{index}.{extension}"));
            fs::copy(&file, file.with_file_name(name)).unwrap();
        }
    }
}

#[test]
fn the_longest_names_and_largest_numbers_fit_every_row_of_every_tab() {
    for (keys, width, height) in [
        (KeyLayout::Cabinet, 640, 480),
        (KeyLayout::Roguelike, 640, 480),
        (KeyLayout::Cabinet, 1080, 1920),
    ] {
        for rows in STORE_PAGES {
            let mut store = with_houses(ENTRIES);
            add_long_files(&mut store);
            store.rewrite = enlarge;
            let mut tester = service_menu_over(store, rows);
            tester.machine.set_key_layout(keys);
            tester.machine.set_monitor(Monitor::new(width, height));
            for _ in 0..5 {
                for stroke in ["down", "up", "up", "up", "right"] {
                    tester.taps(stroke);
                    tester.text();
                }
            }
            for _ in 0..2 {
                tester.taps("a");
                tester.text();
            }
        }
    }
}

#[test]
fn a_slow_or_broken_store_is_explained_and_never_holds_the_operator() {
    for (disk, words) in [(Disk::Stalled, "go back"), (Disk::Failing, "storage has failed")] {
        for rows in STORE_PAGES {
            let mut tester = in_service_menu(&[]);
            tester.store.disk = disk;
            tester.choose_each(rows);
            tester.assert_shows(words);
            let presses = (0..5).position(|_| {
                tester.taps("b");
                tester.page() == "title"
            });
            assert!(presses.is_some(), "{rows:?}");
        }
    }
}

#[test]
fn a_slow_backup_goes_on_without_its_page_and_is_not_begun_twice() {
    let mut tester = in_service_menu(&["Data"]);
    tester.store.disk = Disk::Stalled;
    tester.taps("a");
    assert_eq!(tester.page(), "working");
    tester.taps("b a");
    assert_eq!(tester.page(), "busy");
    tester.taps("test");
    tester.repair_disk_and_wait(100);
    assert_eq!(tester.store.files(FileKind::Backup).len(), 1);
}

#[test]
fn the_books_show_totals_seven_days_and_fifty_two_weeks() {
    let mut tester = in_service_menu(&[]).with_largest_replies();
    tester.choose("Books");
    tester.assert_shows("Undated           9,999,999  9,999,999     4,294M  9,999,999  9,999,999");
    for last in ["2026-12-07", "2026-12-52"] {
        tester.taps("right up up");
        assert!(tester.focused_row().unwrap().contains(last));
    }
}

#[test]
fn a_score_on_a_later_page_is_put_back_and_renamed() {
    let mut store = TestStore::default();
    for score in (0..20).map(largest_score) {
        store.add_score(score);
        store.service(Hide(score.id, Visibility::Hidden));
    }
    let mut tester = service_menu_over(store, &["Names", "Hide or rename"]);
    tester.taps("right");
    tester.choose("Next page");
    tester.assert_shows("15 to 20 of 20");
    tester.taps("down a a");
    assert_eq!(tester.page(), "done");
    tester.taps("b a");
    tester.choose("Rename");
    tester.taps("a right a start");
    let query = EntryQuery { mode: GameMode::Descent, list: EntryList::Recent, skip: 14 };
    let ServiceReply::Entries(page) = tester.store.service(Entries(query)) else { panic!() };
    let changed = page.rows.iter().filter(|(entry, _)| entry.name() != longest_name());
    let renamed = largest_score(4).with(|it| it.name = Name::new("Ab").unwrap());
    assert_eq!(changed.collect::<Vec<_>>(), [&(Entry::Descent(renamed), Visibility::Shown)]);
    tester.taps("b right");
    tester.assert_shows("1 to 14 of 19");
}

#[test]
fn a_house_is_resealed_brought_back_and_exported() {
    let (archived, newest) = (HouseId(0), HouseId(HOUSE_ROOM as u128));
    let store = with_houses(HOUSE_ROOM as u32 + 1);
    let mut tester = service_menu_over(store, &["Names", "Reset a seal", "House of"]);
    tester.tap_times(CODE, 2);
    assert!(tester.store.open_house(newest, code()).is_some());
    tester.taps("b b");
    tester.choose_each(&["Bring back", "House of"]);
    assert_eq!(tester.store.listings()[0].house, archived);
    tester.taps("b b b");
    tester.choose_each(&["Data", "Export", "House of"]);
    assert_eq!(tester.store.exported_house().house, archived);
}

#[test]
fn an_import_is_checked_then_asked_about_and_the_easy_answer_is_no() {
    for (row, request) in [("Restore", Backup), ("Load", Export(HouseId(0)))] {
        let mut store = with_houses(1);
        let sound = store.write_file(request);
        // It is listed first, being the newer.
        let damaged = format!("damaged-{}", sound.file_name().unwrap().display());
        fs::write(sound.with_file_name(damaged), "nonsense").unwrap();
        store.service(ServiceRequest::Reset(Reset::Houses));
        store.rewrite = enlarge;
        let mut tester = service_menu_over(store, &["Data", row]);
        tester.taps("a");
        tester.assert_hides("Yes");
        tester.taps("a down a");
        tester.assert_shows("The file is sound");
        tester.taps("a");
        assert_eq!((tester.page(), tester.store.counts().houses), ("files", 0));
        tester.taps("a");
        tester.choose("Yes");
        assert_eq!((tester.page(), tester.store.counts().houses), ("done", 1));
    }
}

#[test]
fn without_a_stick_it_says_so() {
    for row in ["Back up", "Restore", "Load"] {
        let mut tester = service_menu_over(TestStore::without_usb_stick(), &["Data", row]);
        tester.assert_shows("No USB stick is mounted");
    }
}

#[test]
fn each_reset_asks_and_does_only_its_own_work() {
    let mut store = with_houses(1);
    store.set(SettingOverride::InheritBank(false));
    store.add_credits(1);
    // How many settings, credits in the books, credits in hand, scores and houses there are.
    let held = |store: &TestStore| {
        let settings = store.inspect().choices().unwrap().len() as u32;
        let booked = store.inspect().books(None).unwrap().since_reset.service_credits;
        [settings, booked, store.purse().credits, store.counts().scores, store.counts().houses]
    };
    let mut tester = service_menu_over(store, &["Data", "Resets"]);
    let mut expected = [1; 5];
    for row in 0..expected.len() {
        tester.taps("a a");
        assert_eq!(held(&tester.store), expected);
        tester.taps("a down a b down");
        expected[row] = 0;
        assert_eq!(held(&tester.store), expected);
    }
}

fn playing_in(shell: Shell) -> Tester {
    Tester::playing_with(Setup { shell, ..Setup::default() }, arena(Class::Warrior).finish())
}

fn step_and_open_settings(mut tester: Tester) -> Tester {
    tester.taps("right start down+left a");
    tester.choose("Settings");
    tester
}

#[test]
fn the_mirrors_player_exports_the_hero_as_they_stand_and_plays_on() {
    assert!(!step_and_open_settings(playing_in(Shell::Cabinet)).text().contains("Export"));
    let mut tester = step_and_open_settings(playing_in(Shell::Mirror));
    tester.types("7");
    let exported = tester.store.exported_house();
    assert_eq!((tester.page(), exported.house), ("done", HouseId(900)));
    assert_eq!(exported.hero.unwrap().score.turns, tester.turn());
    tester.wait(200);
    tester.taps("b");
    assert_eq!(tester.page(), "settings");
}

#[test]
fn the_mirrors_player_loads_a_house_and_the_old_hero_is_not_saved_over_it() {
    let mut tester = playing_in(Shell::Mirror);
    tester.store.write_file(Export(HouseId(900)));
    let mut tester = step_and_open_settings(tester);
    tester.choose("Load a house");
    tester.taps("a");
    tester.choose("Yes");
    tester.taps("b b");
    tester.wait(10_000);
    let hero = tester.store.hero();
    assert_eq!((tester.page(), hero.header.ranking), ("title", Ranking::Restored));
    assert_eq!(hero.game.turn().0, 0);
}
