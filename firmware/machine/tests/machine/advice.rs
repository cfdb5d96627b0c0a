//! Hints, the Descent guide, and choosing a god.

use naqbu_machine::{Direction, Key, KeyLayout, Setup, Shell};
use naqbu_records::{HouseId, ServiceRequest};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Depth, Event, Game, God, ItemKind, MonsterKind, Status};

use crate::rig::{Rig, arena};
use crate::store::Store;

fn with_hints(game: Game) -> Rig {
    let mut store = Rig::playing(game).store;
    store.houses[0].preferences.hints = true;
    Rig::resuming(Setup::default(), store)
}

/// Every screen of a wait that is long enough for each hint to have its turn.
fn while_waiting(game: Game) -> String {
    let mut rig = with_hints(game);
    let screens = (0..5).map(|_| {
        rig.types(".");
        rig.wait(13_000);
        rig.text()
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
    let mut stage = Stage::town_with(1, Class::Warrior, naqbu_rules::Building::Home);
    stage = stage.clear_monsters().empty_pack().max_hp(1000).hp(600);
    let dog = stage.monster(MonsterKind::Dog, 0, 3).unwrap();
    let mut rig = with_hints(stage.hold(dog, 3).finish());
    // The hint about the stairs has its turn first.
    rig.types(".");
    rig.wait(13_000);
    rig.types(".");
    rig.assert_shows("All is quiet");
    let mut bites = 0;
    for _ in 0..30 {
        rig.types(".");
        if rig.game().events().iter().any(|event| matches!(event, Event::Struck { .. })) {
            assert!(!rig.text().contains("All is quiet"), "{}", rig.text());
            bites += 1;
        }
    }
    assert!(bites > 0);
}

#[test]
fn a_hint_that_stopped_being_true_before_it_was_read_is_given_again() {
    let mut rig = with_hints(arena(Class::Warrior).food(300).item(ItemKind::Robe, 1, 0).finish());
    for (key, is_shown) in [(".", true), ("l", false), ("h", true)] {
        rig.types(key);
        assert_eq!(rig.text().contains("A eats"), is_shown, "after {key}");
    }
}

#[test]
fn the_stairs_are_to_be_found_only_where_there_are_some_to_find() {
    let first_hint = |depth| {
        let start = naqbu_rules::Start::new(1, Class::Warrior);
        let mut game = Game::new(naqbu_rules::Start { floor: Some(depth), ..start });
        game.stage().clear_monsters();
        let mut rig = with_hints(game);
        rig.types(".");
        rig.text()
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
    let mut stage = arena(Class::Warrior);
    stage.monster(MonsterKind::FloatingEye, 4, 0);
    assert!(!while_waiting(stage.finish()).contains("Push into one"));
}

fn at_the_backup_note(shell: Shell) -> Rig {
    let setup = Setup { shell, ..Setup::default() };
    let mut rig = Rig::playing_with(setup, arena(Class::Warrior).finish());
    rig.taps("right start down+left a");
    rig.choose("Descent guide");
    rig.taps("left");
    rig.assert_shows("Backups");
    rig
}

#[test]
fn the_backup_note_exports_the_live_hero_in_the_mirror() {
    let mut rig = at_the_backup_note(Shell::Mirror);
    rig.assert_shows("D  Export");
    rig.taps("d");
    assert_eq!(rig.store.office.tasks, [ServiceRequest::Export(HouseId(900))]);
    assert_eq!(rig.store.parked[0].1.game.turn(), rig.game().turn());
}

#[test]
fn on_a_cabinet_the_backup_note_sends_the_player_to_the_operator() {
    let mut rig = at_the_backup_note(Shell::Cabinet);
    rig.assert_shows("operator");
    rig.taps("d");
    rig.types("x");
    assert_eq!(rig.store.office.tasks, []);
}

#[test]
fn up_and_down_pick_a_god_in_and_out_of_the_name_field() {
    let god_after = |keys: &[Key]| {
        let mut rig = Rig::on_title(Store::default());
        rig.machine.set_key_layout(KeyLayout::Roguelike);
        rig.types("n");
        [Key::Tab, Key::Char('3')].iter().chain(keys).for_each(|&key| rig.key(key));
        rig.key(Key::Enter);
        rig.game().hero().god.unwrap() as usize
    };
    let [up, down] = [Direction::North, Direction::South].map(Key::Arrow);
    let (first, gods) = (god_after(&[]), God::ALL.len());
    assert_eq!(god_after(&[Key::Tab, down]), (first + 1) % gods);
    assert_eq!(god_after(&[down, down]), (first + 2) % gods);
    assert_eq!(god_after(&[up]), (first + gods - 1) % gods);
}
