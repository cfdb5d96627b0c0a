//! The title, attract mode and the life of a run.

use naqbu_machine::{Mode, Setup};
use naqbu_records::{Preferences, Reset, ServiceRequest, SettingOverride};
use naqbu_rules::{
    Building, Class, Depth, God, Gold, InheritanceRules, Kit, MonsterKind, Numeral, Shrine,
};

use crate::fixtures::{
    Staging, above_an_empty_floor, arena, as_guest, at_door, die, doomed, in_arena, on_tombstone,
    with_hints,
};
use crate::storage::{Disk, TestStore};
use crate::tester::Tester;

#[test]
fn a_newcomer_is_playing_after_start_and_a() {
    let mut tester = Tester::fresh(Setup::default());
    tester.taps("start a");
    assert_eq!(tester.screen(), "play");
    assert_eq!(tester.hero().class, Class::Warrior);
    assert_eq!(tester.depth(), Depth::TOWN);
    assert_eq!(tester.store.counts().parked_heroes, 1);
    tester.wait(1500);
    tester.assert_shows("Press A to walk to the stairs");
}

#[test]
fn a_hint_is_given_once() {
    let stage = arena(Class::Warrior).level(20).with_monster(MonsterKind::Shrieker, 4, 0);
    let mut tester = with_hints(stage.finish());
    tester.taps("up");
    tester.assert_shows("Letters are monsters");
    tester.wait(13_000);
    tester.taps("down up down");
    tester.assert_hides("Letters are monsters");
}

#[test]
fn the_descent_guide_is_offered_from_the_fourth_floor() {
    for (from, offered) in [(2, false), (3, true)] {
        let mut tester = with_hints(above_an_empty_floor(Depth(from)));
        tester.taps("a");
        tester.wait(3000);
        assert_eq!(tester.text().contains("A  Read"), offered);
        tester.taps("a");
        assert_eq!(tester.screen() == "descent-guide", offered);
    }
}

#[test]
fn attract_keeps_the_originals_time() {
    let mut tester = Tester::fresh(Setup::default());
    let (mut changes, mut last) = (Vec::new(), "title");
    for second in 1..=110 {
        tester.wait(1000);
        if tester.screen() != last {
            last = tester.screen();
            changes.push((second, last));
        }
        match second {
            2 => assert!(tester.text().contains("███")),
            33 => tester.assert_shows("Deepest awaits a name"),
            39 => tester.assert_shows("Swiftest win awaits a name"),
            60 => tester.assert_shows("DEMO  The Reed Marsh"),
            _ => {}
        }
    }
    assert_eq!(changes, [(30, "kinglist"), (54, "demo"), (90, "title"), (106, "kinglist")]);
}

#[test]
fn reduced_motion_keeps_the_title_still() {
    let preferences = Preferences { reduced_motion: true, ..Preferences::default() };
    let mut tester = Tester::fresh(Setup { preferences, ..Setup::default() });
    let first = tester.text();
    tester.wait(200_000);
    assert_eq!(tester.text(), first);
}

#[test]
fn play_is_saved_within_four_seconds_and_only_when_it_changes() {
    let mut tester = in_arena();
    tester.taps("left");
    tester.wait(3600);
    assert_eq!(tester.store.hero().game.pos(), tester.pos());
    tester.store.service(ServiceRequest::Reset(Reset::Houses));
    tester.wait(60_000);
    assert_eq!(tester.store.counts().parked_heroes, 0);
}

#[test]
fn a_new_game_leaves_a_parked_hero_alone() {
    let mut tester = Tester::on_title(arena(Class::Asipu).play().store);
    tester.taps("start a");
    let heroes = tester.store.listings().into_iter().filter_map(|listing| listing.hero);
    let classes: Vec<_> = heroes.map(|hero| hero.score.class).collect();
    assert_eq!(classes, [Class::Warrior, Class::Asipu]);
}

#[test]
fn a_guest_is_named_on_parking_and_continues_where_they_stood() {
    let mut tester = as_guest(arena(Class::Warrior).finish());
    tester.taps("left start down+left a");
    let parked_at = (tester.pos(), tester.turn());
    tester.choose("Park hero");
    tester.taps("right right right right a left left left left a start");
    tester.choose("Park as a guest");
    assert_eq!(tester.screen(), "title");
    tester.taps("start");
    tester.choose("Continue");
    assert_eq!((tester.pos(), tester.turn()), parked_at);
    assert_eq!(tester.hero().name.as_str(), "Ea");
}

#[test]
fn the_tombstone_waits_for_the_store() {
    let mut tester = Tester::playing(doomed());
    tester.store.disk = Disk::Stalled;
    die(&mut tester);
    tester.taps("a b start");
    assert_eq!(tester.screen(), "play");
    tester.repair_disk_and_wait(50);
    assert_eq!(tester.screen(), "tombstone");
    assert_eq!(tester.store.counts().parked_heroes, 0);
    assert_eq!(tester.store.counts().scores, 1);
    tester.taps("a a a");
    assert_eq!(tester.screen(), "tombstone", "mashing must not dismiss it");
}

#[test]
fn the_tombstone_names_the_killer_and_what_would_have_helped() {
    let mut tester = on_tombstone();
    tester.assert_shows_each(&["Killed by Pazuzu", "Cure Light Wounds was still in the pack"]);
    tester.wait(61_000);
    assert_eq!(tester.screen(), "title");
}

#[test]
fn a_dead_guest_enters_a_name_and_sees_it_in_the_king_list() {
    let mut tester = as_guest(doomed());
    die(&mut tester);
    tester.taps("a right a a start");
    tester.wait(2000);
    assert_eq!(tester.screen(), "kinglist");
    tester.assert_shows(" 1  Bb ");
    assert_eq!(tester.store.counts().scores, 1);
    tester.taps("b");
    tester.choose("Heir");
    assert_eq!((tester.hero().name.as_str(), tester.hero().numeral), ("Bb", Numeral(2)));
}

#[test]
fn an_heir_has_the_class_and_as_much_of_the_estate_as_the_settings_allow() {
    for (inherit_bank, balance) in [(true, 600), (false, 0)] {
        let mut store = Tester::playing(doomed()).store;
        store.set(SettingOverride::InheritBank(inherit_bank));
        let mut tester = Tester::resuming(Setup::default(), store);
        die(&mut tester);
        tester.choose("Heir");
        assert_eq!(tester.hero().class, Class::Asipu);
        assert_eq!(tester.game().bank().balance, Gold(balance));
        assert!(tester.game().score().inherited);
    }
}

#[test]
fn the_king_list_can_leave_out_heirs() {
    let mut tester = on_tombstone();
    tester.store.add_score(tester.store.score().with(|it| it.inherited = true));
    tester.choose("King List");
    tester.wait(2000);
    tester.assert_shows("Adapa");
    tester.taps("d");
    tester.wait(2000);
    tester.assert_hides("Adapa");
}

#[test]
fn make_a_hero_chooses_class_gear_and_god() {
    let mut tester = Tester::on_title(TestStore::default());
    tester.taps("start");
    tester.choose("Make a hero");
    tester.taps("d right down right down a down");
    let chosen = God::Ninurta;
    while !tester.focused_row().unwrap().contains(chosen.row().name) {
        tester.taps("left");
    }
    tester.taps("b start");
    let rules = InheritanceRules { bank: true, experience_percent: 0 };
    let heir = tester.game().bequeath(rules).heir(0);
    assert_eq!((heir.class, heir.kit, heir.god), (Class::Asipu, Kit::Sling, Some(chosen)));
    assert!(!tester.store.house().preferences.gods, "one hero's god is not the house's setting");
}

#[test]
fn a_failing_store_is_reported_and_play_goes_on() {
    let mut tester = in_arena();
    tester.store.disk = Disk::Failing;
    tester.taps("left");
    tester.wait(4000);
    tester.assert_shows("NOT SAVED");
    tester.choose_from_more("Park hero");
    tester.choose_each(&["Park as a guest", "Play on"]);
    tester.repair_disk_and_wait(4000);
    assert_eq!(tester.store.hero().game.pos(), tester.pos());
    tester.assert_hides("NOT SAVED");
}

#[test]
fn watch_mode_plays_by_itself_and_stores_nothing() {
    let mut tester = Tester::fresh(Setup { mode: Mode::Watch, ..Setup::default() });
    tester.wait(120_000);
    tester.taps("a up");
    assert_eq!(tester.screen(), "watch");
    assert!(tester.game().deepest() >= Depth(1));
    tester.taps("start");
    assert_eq!(tester.screen(), "title");
    assert_eq!(tester.store.counts().parked_heroes, 0);
    assert_eq!(tester.store.counts().scores, 0);
}

#[test]
fn the_bank_counts_in_tens_and_hundreds() {
    let mut tester = at_door(Building::Bank).gold(Gold(555)).play();
    tester.taps("a a up up right left left a");
    assert_eq!(tester.game().bank().balance, Gold(290));
    tester.assert_shows("You bank 290 gold.");
    tester.taps("down a d a");
    assert_eq!(tester.hero().gold, Gold(555));
}

#[test]
fn a_shrine_asks_before_it_takes_gold() {
    let mut tester = arena(Class::Warrior).gold(Gold(500)).shrine(Shrine::Girra).play();
    tester.taps("a");
    assert_eq!((tester.screen(), tester.hero().gold), ("shrine", Gold(500)));
    tester.taps("a");
    assert_eq!(tester.hero().gold, Gold(360));
}

#[test]
fn an_heir_who_is_renamed_to_the_familys_name_takes_its_next_numeral() {
    let mut tester = as_guest(doomed());
    die(&mut tester);
    tester.choose("Heir");
    tester.wait(2000);
    tester.key(naqbu_machine::Key::Ctrl('x'));
    tester.types("Adapa");
    tester.taps("start a start");
    tester.assert_shows("Adapa II");
}
