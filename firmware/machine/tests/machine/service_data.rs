//! The service menu's pages that need the store: Books, Names and Data.

use naqbu_records::ServiceRequest::{self, Backup, Export, Hide, Import, Recall, Rename, Reseal};
use naqbu_records::{FileKind, House, HouseId, Preferences, Reset, RunId, Visibility};

use naqbu_machine::{KeyLayout, Monitor, Setup, Shell};
use naqbu_rules::{Class, Name};

use crate::rig::{Rig, arena};
use crate::service::{CODE, at, code};
use crate::store::Condition;

/// Every page that reads the store, and every row that writes to it.
const ERRANDS: [&[&str]; 9] = [
    &["Books"],
    &["Names", "Hide or rename"],
    &["Names", "Reset a seal"],
    &["Names", "Bring back"],
    &["Data", "Back up"],
    &["Data", "Restore"],
    &["Data", "Export"],
    &["Data", "Load"],
    &["Data", "Resets", "Erase the scores", "Yes"],
];

fn with_houses(rows: &[&str]) -> Rig {
    let mut rig = at(&[]);
    let name = Name::new("WWWWWWWWWWWW").ok();
    let house = |id| House { name, ..House::new(HouseId(id), Preferences::default()) };
    rig.store.houses = (0..20).map(house).collect();
    rig.store.office.archived = vec![HouseId(7)];
    rig.wait(10_000);
    rows.iter().for_each(|row| rig.choose(row));
    rig
}

fn tasks(rig: &mut Rig) -> Vec<ServiceRequest> {
    std::mem::take(&mut rig.store.office.tasks)
}

#[test]
fn the_longest_names_and_largest_numbers_fit_every_row_of_every_tab() {
    for (keys, width, height) in [
        (KeyLayout::Cabinet, 640, 480),
        (KeyLayout::Roguelike, 640, 480),
        (KeyLayout::Cabinet, 1080, 1920),
    ] {
        for rows in ERRANDS {
            let mut rig = with_houses(rows);
            rig.machine.set_key_layout(keys);
            rig.machine.set_monitor(Monitor::new(width, height));
            for _ in 0..3 {
                for stroke in ["down", "up", "up", "up", "right"] {
                    rig.taps(stroke);
                    rig.text();
                }
            }
            for _ in 0..2 {
                rig.taps("a");
                rig.text();
            }
        }
    }
}

#[test]
fn a_slow_or_broken_store_is_explained_and_never_holds_the_operator() {
    for (condition, words) in
        [(Condition::Stalled, "go back"), (Condition::Failing, "storage has failed")]
    {
        for rows in ERRANDS {
            let mut rig = at(&[]);
            rig.store.condition = condition;
            rows.iter().for_each(|row| rig.choose(row));
            rig.assert_shows(words);
            let presses = (0..5).position(|_| {
                rig.taps("b");
                rig.page() == "title"
            });
            assert!(presses.is_some(), "{rows:?}");
        }
    }
}

#[test]
fn a_slow_backup_goes_on_without_its_page_and_is_not_begun_twice() {
    let mut rig = at(&["Data"]);
    rig.store.condition = Condition::Stalled;
    rig.taps("a");
    assert_eq!(rig.page(), "working");
    rig.taps("b a");
    assert_eq!(rig.page(), "busy");
    rig.taps("test");
    rig.store.condition = Condition::Sound;
    rig.wait(100);
    assert_eq!(tasks(&mut rig), [Backup]);
}

#[test]
fn the_books_show_totals_seven_days_and_fifty_two_weeks() {
    let mut rig = at(&["Books"]);
    rig.assert_shows("Undated           9,999,999  9,999,999     4,294M  9,999,999  9,999,999");
    for last in ["2026-12-07", "2026-12-52"] {
        rig.taps("right up up");
        assert!(rig.focused_row().unwrap().contains(last));
    }
}

#[test]
fn a_score_on_a_later_page_is_put_back_and_renamed() {
    let mut rig = at(&["Names", "Hide or rename", "Next page"]);
    rig.assert_shows("15 to 20 of 20");
    rig.taps("down a a");
    assert_eq!(rig.page(), "done");
    rig.taps("b a");
    rig.choose("Rename");
    rig.taps("a right a start");
    let name = Name::new("Ab").unwrap();
    assert_eq!(tasks(&mut rig), [Hide(RunId(15), Visibility::Shown), Rename(RunId(15), name)]);
    rig.taps("b right");
    rig.assert_shows("1 to 14 of 20");
}

#[test]
fn a_house_is_resealed_brought_back_and_exported() {
    let mut rig = with_houses(&["Names", "Reset a seal", "House of"]);
    rig.taps(CODE);
    rig.taps(CODE);
    rig.taps("b b");
    ["Bring back", "House of"].iter().for_each(|row| rig.choose(row));
    rig.taps("b b b");
    ["Data", "Export", "House of"].iter().for_each(|row| rig.choose(row));
    let newest = HouseId(19);
    assert_eq!(tasks(&mut rig), [Reseal(newest, code()), Recall(HouseId(7)), Export(newest)]);
}

#[test]
fn an_import_is_checked_then_asked_about_and_the_easy_answer_is_no() {
    for (row, kind) in [("Restore", FileKind::Backup), ("Load", FileKind::House)] {
        let mut rig = at(&["Data", row]);
        rig.store.office.has_bad_files = true;
        rig.taps("a");
        assert!(!rig.text().contains("Yes"));
        rig.taps("a");
        rig.store.office.has_bad_files = false;
        rig.taps("down a");
        rig.assert_shows("The file is sound");
        rig.taps("a");
        assert_eq!((rig.page(), tasks(&mut rig)), ("files", vec![]));
        rig.taps("a");
        rig.choose("Yes");
        let second = format!("{:x>255}", 1).as_str().try_into().unwrap();
        assert_eq!((rig.page(), tasks(&mut rig)), ("done", vec![Import(kind, second)]));
    }
}

#[test]
fn without_a_stick_it_says_so() {
    for row in ["Back up", "Restore", "Load"] {
        let mut rig = at(&["Data"]);
        rig.store.office.has_no_stick = true;
        rig.choose(row);
        rig.assert_shows("There is no USB stick.");
    }
}

#[test]
fn each_reset_asks_and_does_only_its_own_work() {
    let mut rig = at(&["Data", "Resets"]);
    for reset in [Reset::Choices, Reset::Books, Reset::Credits, Reset::Scores, Reset::Houses] {
        rig.taps("a a");
        assert_eq!(tasks(&mut rig), []);
        rig.taps("a down a b down");
        assert_eq!(tasks(&mut rig), [ServiceRequest::Reset(reset)]);
    }
}

fn in_settings(shell: Shell) -> Rig {
    let setup = Setup { shell, ..Setup::default() };
    let mut rig = Rig::playing_with(setup, arena(Class::Warrior).finish());
    rig.taps("right start down+left a");
    rig.choose("Settings");
    rig
}

#[test]
fn the_mirrors_player_exports_the_hero_as_they_stand_and_plays_on() {
    assert!(!in_settings(Shell::Cabinet).text().contains("Export"));
    let mut rig = in_settings(Shell::Mirror);
    rig.types("7");
    assert_eq!((rig.page(), tasks(&mut rig)), ("done", vec![Export(HouseId(900))]));
    assert_eq!(rig.store.parked[0].1.game.turn(), rig.game().turn());
    rig.wait(200);
    rig.taps("b");
    assert_eq!(rig.page(), "settings");
}

#[test]
fn the_mirrors_player_loads_a_house_and_the_old_hero_is_not_saved_over_it() {
    let mut rig = in_settings(Shell::Mirror);
    rig.choose("Load a house");
    rig.taps("a");
    rig.choose("Yes");
    rig.store.parked.clear();
    rig.taps("b b");
    rig.wait(10_000);
    assert_eq!((rig.page(), rig.store.parked.len()), ("title", 0));
}

#[test]
fn the_operator_gives_the_date_under_books_and_the_day_stays_within_its_month() {
    let mut rig = at(&["Books", "Set the date"]);
    rig.taps("right up");
    rig.assert_shows("2028-02-29 23:00");
    rig.taps("right right up right down a");
    let date = naqbu_records::Date { year: 2028, month: 2, day: 29 };
    let time = naqbu_records::LocalTime { date, hour: 0, minute: 59 };
    assert_eq!(
        (rig.page(), &rig.store.office.tasks[..]),
        ("done", &[ServiceRequest::SetClock(time)][..])
    );
}
