//! The title, attract mode and the life of a run.

use naqbu_machine::{Mode, Setup};
use naqbu_records::{Preferences, SettingOverride};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Building, Class, Depth, Game, God, Gold, Kit, MonsterKind, Numeral, Start};

use crate::rig::{Rig, arena};
use crate::store::{Condition, Store};

/// A hero with one hit point, gold in the bank and a potion in the pack, beside Pazuzu.
pub fn doomed() -> Game {
    let mut game = Stage::town_with(1, Class::Asipu, Building::Bank)
        .gold(Gold(700))
        .move_to_door(Building::Bank)
        .finish();
    game.apply(naqbu_rules::Command::Deposit(Gold(600))).unwrap();
    game.stage().floor(Depth(6)).clear_monsters().move_to_largest_room().hp(1).monster(
        MonsterKind::Pazuzu,
        1,
        0,
    );
    game
}

pub fn die(rig: &mut Rig) {
    while rig.game().hero().hp.now > 0 {
        rig.taps("a");
    }
    rig.wait(3000);
}

pub fn as_guest(game: Game) -> Rig {
    let mut store = Rig::playing(game).store;
    store.parked[0].1.header.guest = true;
    Rig::resuming(Setup::default(), store)
}

#[test]
fn a_newcomer_is_playing_after_start_and_a() {
    let mut rig = Rig::new(Setup::default(), Store::default());
    rig.taps("start a");
    assert_eq!(
        (rig.screen(), rig.game().hero().class, rig.game().depth()),
        ("play", Class::Warrior, Depth::TOWN)
    );
    assert_eq!(rig.store.parked.len(), 1);
    rig.wait(1500);
    rig.assert_shows("Walk onto the stairs");
}

#[test]
fn a_hint_is_given_once() {
    let mut stage = arena(Class::Warrior).level(20);
    stage.monster(MonsterKind::Shrieker, 4, 0);
    let mut store = Rig::playing(stage.finish()).store;
    store.houses[0].preferences.hints = true;
    let mut rig = Rig::resuming(Setup::default(), store);
    rig.taps("up");
    rig.assert_shows("Letters are monsters");
    rig.wait(13_000);
    rig.taps("down up down");
    assert!(!rig.text().contains("Letters are monsters"));
}

#[test]
fn the_descent_guide_is_offered_from_the_fourth_floor() {
    for (from, offered) in [(2, false), (3, true)] {
        let mut game =
            Game::new(Start { floor: Some(Depth(from)), ..Start::new(1, Class::Warrior) });
        game.stage()
            .floor(Depth(from + 1))
            .clear_monsters()
            .floor(Depth(from))
            .clear_monsters()
            .move_to_stairs_down();
        let mut store = Rig::playing(game).store;
        store.houses[0].preferences.hints = true;
        let mut rig = Rig::resuming(Setup::default(), store);
        rig.taps("a");
        rig.wait(3000);
        assert_eq!(rig.text().contains("A  Read"), offered);
        rig.taps("a");
        assert_eq!(rig.screen() == "descent-guide", offered);
    }
}

#[test]
fn attract_keeps_the_originals_time() {
    let mut rig = Rig::new(Setup::default(), Store::default());
    let (mut changes, mut last) = (Vec::new(), "title");
    for second in 1..=110 {
        rig.wait(1000);
        if rig.screen() != last {
            last = rig.screen();
            changes.push((second, last));
        }
        match second {
            2 => assert!(rig.text().contains("███")),
            33 => rig.assert_shows("yours is the first name"),
            39 => rig.assert_shows("Nobody has beaten Enki"),
            60 => rig.assert_shows("DEMO  The Reed Marsh"),
            _ => {}
        }
    }
    assert_eq!(changes, [(30, "kinglist"), (54, "demo"), (90, "title"), (106, "kinglist")]);
}

#[test]
fn reduced_motion_keeps_the_title_still() {
    let preferences = Preferences { reduced_motion: true, ..Preferences::default() };
    let mut rig = Rig::new(Setup { preferences, ..Setup::default() }, Store::default());
    let first = rig.text();
    rig.wait(200_000);
    assert_eq!(rig.text(), first);
}

#[test]
fn play_is_saved_within_four_seconds_and_only_when_it_changes() {
    let mut rig = Rig::playing(arena(Class::Warrior).finish());
    rig.taps("left");
    rig.wait(3600);
    assert_eq!(rig.store.parked[0].1.game.pos(), rig.game().pos());
    rig.store.parked.clear();
    rig.wait(60_000);
    assert!(rig.store.parked.is_empty());
}

#[test]
fn a_new_game_leaves_a_parked_hero_alone() {
    let mut rig = Rig::on_title(Rig::playing(arena(Class::Asipu).finish()).store);
    rig.taps("start a");
    assert_eq!(
        rig.store.parked.iter().map(|(_, run)| run.game.hero().class).collect::<Vec<_>>(),
        [Class::Asipu, Class::Warrior]
    );
}

#[test]
fn a_guest_is_named_on_parking_and_continues_where_they_stood() {
    let mut rig = as_guest(arena(Class::Warrior).finish());
    rig.taps("left start down+left a");
    let parked_at = (rig.game().pos(), rig.game().turn());
    rig.choose("Park hero");
    rig.taps("right right right right a left left left left a start");
    rig.choose("Park as a guest");
    assert_eq!(rig.screen(), "title");
    rig.taps("start");
    rig.choose("Continue");
    assert_eq!((rig.game().pos(), rig.game().turn()), parked_at);
    assert_eq!(rig.game().hero().name.as_str(), "Ea");
}

#[test]
fn the_tombstone_waits_for_the_store() {
    let mut rig = Rig::playing(doomed());
    rig.store.condition = Condition::Stalled;
    die(&mut rig);
    rig.taps("a b start");
    assert_eq!(rig.screen(), "play");
    rig.store.condition = Condition::Sound;
    rig.wait(50);
    assert_eq!((rig.screen(), rig.store.parked.len(), rig.store.ended.len()), ("tombstone", 0, 1));
    rig.taps("a a a");
    assert_eq!(rig.screen(), "tombstone", "mashing must not dismiss it");
}

#[test]
fn the_tombstone_names_the_killer_and_what_would_have_helped() {
    let mut rig = Rig::playing(doomed());
    die(&mut rig);
    rig.assert_shows("Killed by Pazuzu");
    rig.assert_shows("Cure Light Wounds was still in the pack");
    rig.wait(61_000);
    assert_eq!(rig.screen(), "title");
}

#[test]
fn a_dead_guest_enters_a_name_and_sees_it_in_the_king_list() {
    let mut rig = as_guest(doomed());
    die(&mut rig);
    rig.taps("a right a a start");
    rig.wait(2000);
    assert_eq!(rig.screen(), "kinglist");
    rig.assert_shows(" 1  Bb ");
    assert_eq!(rig.store.ended.len(), 1);
    rig.taps("b");
    rig.choose("Heir");
    assert_eq!((rig.game().hero().name.as_str(), rig.game().hero().numeral), ("Bb", Numeral(2)));
}

#[test]
fn an_heir_has_the_class_and_as_much_of_the_estate_as_the_settings_allow() {
    for (inherit_bank, balance) in [(true, 600), (false, 0)] {
        let mut store = Rig::playing(doomed()).store;
        store.choices.push(SettingOverride::InheritBank(inherit_bank));
        let mut rig = Rig::resuming(Setup::default(), store);
        die(&mut rig);
        rig.choose("Heir");
        assert_eq!(
            (rig.game().hero().class, rig.game().bank().balance),
            (Class::Asipu, Gold(balance))
        );
        assert!(rig.game().score().inherited);
    }
}

#[test]
fn the_king_list_can_leave_out_heirs() {
    let mut rig = Rig::playing(doomed());
    die(&mut rig);
    rig.store.ended[0].1.inherited = true;
    rig.choose("King List");
    rig.wait(2000);
    rig.assert_shows("Adapa");
    rig.taps("d");
    rig.wait(2000);
    assert!(!rig.text().contains("Adapa"));
}

#[test]
fn make_a_hero_chooses_class_gear_and_god() {
    let mut rig = Rig::on_title(Store::default());
    rig.taps("start");
    rig.choose("Make a hero");
    rig.taps("d right down right down a down");
    let chosen = God::Ninurta;
    while !rig.focused_row().unwrap().contains(chosen.row().name) {
        rig.taps("left");
    }
    rig.taps("b start");
    let heir = rig
        .game()
        .bequeath(naqbu_rules::InheritanceRules { bank: true, experience_percent: 0 })
        .heir(0);
    assert_eq!((heir.class, heir.kit, heir.god), (Class::Asipu, Kit::Sling, Some(chosen)));
    assert!(!rig.store.houses[0].preferences.gods, "one hero's god is not the house's setting");
}

#[test]
fn a_failing_store_is_reported_and_play_goes_on() {
    let mut rig = Rig::playing(arena(Class::Warrior).finish());
    rig.store.condition = Condition::Failing;
    rig.taps("left");
    rig.wait(4000);
    rig.assert_shows("NOT SAVED");
    rig.taps("start down+left a");
    rig.choose("Park hero");
    rig.choose("Park as a guest");
    rig.choose("Play on");
    rig.store.condition = Condition::Sound;
    rig.wait(4000);
    assert_eq!(rig.store.parked[0].1.game.pos(), rig.game().pos());
    assert!(!rig.text().contains("NOT SAVED"));
}

#[test]
fn watch_mode_plays_by_itself_and_stores_nothing() {
    let mut rig = Rig::new(Setup { mode: Mode::Watch, ..Setup::default() }, Store::default());
    rig.wait(120_000);
    rig.taps("a up");
    assert_eq!(rig.screen(), "watch");
    assert!(rig.game().deepest() >= Depth(1));
    rig.taps("start");
    assert_eq!((rig.screen(), rig.store.parked.len(), rig.store.ended.len()), ("title", 0, 0));
}

#[test]
fn the_bank_counts_in_tens_and_hundreds() {
    let game = Stage::town_with(1, Class::Warrior, Building::Bank)
        .gold(Gold(555))
        .move_to_door(Building::Bank)
        .finish();
    let mut rig = Rig::playing(game);
    rig.taps("a a up up right left left a");
    assert_eq!(rig.game().bank().balance, Gold(290));
    rig.assert_shows("You bank 290 gold.");
    rig.taps("down a d a");
    assert_eq!(rig.game().hero().gold, Gold(555));
}

#[test]
fn a_shrine_asks_before_it_takes_gold() {
    let mut rig = Rig::playing(
        arena(Class::Warrior).gold(Gold(500)).shrine(naqbu_rules::Shrine::Girra).finish(),
    );
    rig.taps("a");
    assert_eq!((rig.screen(), rig.game().hero().gold), ("shrine", Gold(500)));
    rig.taps("a");
    assert_eq!(rig.game().hero().gold, Gold(360));
}

#[test]
fn an_heir_who_is_renamed_to_the_familys_name_takes_its_next_numeral() {
    let mut rig = as_guest(doomed());
    die(&mut rig);
    rig.choose("Heir");
    rig.wait(2000);
    rig.key(naqbu_machine::Key::Ctrl('x'));
    rig.types("Adapa");
    rig.taps("start a start");
    rig.assert_shows("Adapa II");
}
