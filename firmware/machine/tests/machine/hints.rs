//! Hints, the Descent guide, and choosing a god.

use naqbu_machine::{Direction, Key, KeyLayout, Setup, Shell};
use naqbu_records::FileKind;
use naqbu_rules::stage::Stage;
use naqbu_rules::{Building, Class, Depth, Event, Game, God, ItemKind, MonsterKind, Status};

use crate::fixtures::{Staging, arena, at_door, on_floor, with_hints};
use crate::storage::TestStore;
use crate::tester::Tester;

/// Every screen of a wait that is long enough for each hint to have its turn.
fn while_waiting(game: Game) -> String {
    let mut tester = with_hints(game);
    let screens = (0..5).map(|_| {
        tester.types(".");
        tester.wait(13_000);
        tester.text()
    });
    screens.collect()
}

fn hurt() -> Stage<Game> {
    arena(Class::Warrior).empty_pack().max_hp(1000).hp(600)
}

#[test]
fn rest_is_advised_only_when_it_would_heal() {
    assert!(while_waiting(hurt().finish()).contains("to rest"));
    assert!(!while_waiting(hurt().status(Status::Poisoned, 30).finish()).contains("to rest"));
    assert!(!while_waiting(hurt().food(0).finish()).contains("to rest"));
}

#[test]
fn all_is_not_quiet_once_something_bites() {
    let mut stage = Stage::town_with(1, Class::Warrior, Building::Home);
    stage = stage.clear_monsters().empty_pack().max_hp(1000).hp(600);
    let dog = stage.monster(MonsterKind::Dog, 0, 3).unwrap();
    let mut tester = with_hints(stage.hold(dog, 3).finish());
    // The hint about the stairs has its turn first.
    tester.types(".");
    tester.wait(13_000);
    tester.types(".");
    tester.assert_shows("All is quiet");
    let mut bites = 0;
    for _ in 0..30 {
        tester.types(".");
        if tester.game().events().iter().any(|event| matches!(event, Event::Struck { .. })) {
            tester.assert_hides("All is quiet");
            bites += 1;
        }
    }
    assert!(bites > 0);
}

#[test]
fn a_hint_that_stopped_being_true_before_it_was_read_is_given_again() {
    let mut tester =
        with_hints(arena(Class::Warrior).food(300).item(ItemKind::Robe, 1, 0).finish());
    for (key, is_shown) in [(".", true), ("l", false), ("h", true)] {
        tester.types(key);
        assert_eq!(tester.text().contains("A eats"), is_shown, "after {key}");
    }
}

#[test]
fn the_stairs_are_to_be_found_only_where_there_are_some_to_find() {
    let first_hint = |depth| {
        let mut game = on_floor(1, depth);
        game.stage().clear_monsters();
        let mut tester = with_hints(game);
        tester.types(".");
        tester.text()
    };
    assert!(first_hint(Depth(3)).contains("Find the next stairs"));
    assert!(first_hint(Depth::BOTTOM).contains("Find Enki"));
    assert!(!first_hint(Depth::LAST).contains("Find "));
    assert!(!while_waiting(arena(Class::Warrior).finish()).contains("Find the next stairs"));
}

#[test]
fn a_is_said_to_eat_only_when_it_would() {
    let hungry = || arena(Class::Warrior).food(300);
    assert!(while_waiting(hungry().finish()).contains("A eats"));
    assert!(!while_waiting(hungry().item(ItemKind::Robe, 0, 0).finish()).contains("A eats"));
}

#[test]
fn nobody_is_told_to_push_into_a_floating_eye() {
    let stage = arena(Class::Warrior).with_monster(MonsterKind::FloatingEye, 4, 0);
    assert!(!while_waiting(stage.finish()).contains("Push into one"));
}

fn at_the_backup_note(shell: Shell) -> Tester {
    let setup = Setup { shell, ..Setup::default() };
    let mut tester = Tester::playing_with(setup, arena(Class::Warrior).finish());
    tester.taps("right start down+left a");
    tester.choose("Descent guide");
    tester.taps("left");
    tester.assert_shows("Backups");
    tester
}

#[test]
fn the_backup_note_exports_the_live_hero_in_the_mirror() {
    let mut tester = at_the_backup_note(Shell::Mirror);
    tester.assert_shows("D  Export");
    tester.taps("d");
    assert_eq!(tester.store.exported_house().hero, Some(tester.store.hero().scored()));
    assert_eq!(tester.store.hero().game.turn(), tester.turn());
}

#[test]
fn on_a_cabinet_the_backup_note_sends_the_player_to_the_operator() {
    let mut tester = at_the_backup_note(Shell::Cabinet);
    tester.assert_shows("operator");
    tester.taps("d");
    tester.types("x");
    assert_ne!(tester.screen(), "service");
    assert!(tester.store.files(FileKind::House).is_empty());
}

#[test]
fn up_and_down_pick_a_god_in_and_out_of_the_name_field() {
    let god_after = |keys: &[Key]| {
        let mut tester = Tester::on_title(TestStore::default());
        tester.machine.set_key_layout(KeyLayout::Roguelike);
        tester.types("n");
        [Key::Tab, Key::Char('3')].iter().chain(keys).for_each(|&key| tester.key(key));
        tester.key(Key::Enter);
        tester.hero().god.unwrap() as usize
    };
    let [up, down] = [Direction::North, Direction::South].map(Key::Arrow);
    let (first, gods) = (god_after(&[]), God::ALL.len());
    assert_eq!(god_after(&[Key::Tab, down]), (first + 1) % gods);
    assert_eq!(god_after(&[down, down]), (first + 2) % gods);
    assert_eq!(god_after(&[up]), (first + gods - 1) % gods);
}

#[test]
fn a_is_said_to_walk_to_the_stairs_only_when_it_would() {
    let mut tester = with_hints(at_door(Building::Bank).clear_monsters().finish());
    let mut told = 0;
    for chord in ["down", "up", "b", "down"] {
        tester.taps(chord);
        let text = tester.text();
        if text.contains("to walk to") {
            assert!(text.contains("A  Walk to stairs"), "after {chord}:\n{text}");
            told += 1;
        }
    }
    assert!(told > 0);
}

#[test]
fn a_is_not_said_to_explore_or_to_fight_when_it_would_pick_something_up() {
    let mut alone = on_floor(1, Depth(3));
    alone.stage().clear_monsters().move_to_largest_room();
    let hunted = arena(Class::Warrior).with_monster(MonsterKind::Jackal, 9, 0).finish();
    for (mut game, words) in [(alone, "explores for you"), (hunted, "to fight it")] {
        assert!(while_waiting(game.clone()).contains(words));
        game.stage().item(ItemKind::Robe, 0, 0);
        let mut tester = with_hints(game);
        tester.types(".");
        tester.assert_shows("A  Take");
        tester.assert_hides(words);
    }
}
