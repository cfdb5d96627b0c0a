//! The stick on the map.

use naqbu_machine::{Direction, Gate, Setup};
use naqbu_rules::stage::Piece;
use naqbu_rules::{Class, Depth, Game, Incantation, ItemKind, MonsterKind, Status, Turn};

use crate::fixtures::{Staging, above_an_empty_floor, arena, in_arena, on_floor};
use crate::tester::Tester;

fn facing(kind: MonsterKind, east: i16, hp: u32) -> Game {
    arena(Class::Warrior).level(10).with_sturdy_monster(kind, east, 0, hp).finish()
}

#[test]
fn a_ragged_diagonal_is_one_step_of_the_hero() {
    let mut tester = in_arena();
    let start = tester.pos();
    tester.hold("up");
    tester.wait(25);
    tester.hold("right");
    tester.wait(120);
    tester.release("up");
    tester.wait(30);
    tester.release("right");
    tester.wait(1000);
    assert_eq!((tester.pos(), tester.turn()), (start.offset(1, -1), Turn(1)));
}

#[test]
fn a_held_stick_never_walks_into_a_monster() {
    let mut tester = Tester::playing(facing(MonsterKind::Shrieker, 6, 50));
    let start = tester.pos();
    tester.hold("right");
    tester.wait(8000);
    assert_eq!(tester.pos(), start.offset(5, 0));
    assert!(tester.game().foes()[0].health.is_full());
    tester.assert_shows("You stop");
}

#[test]
fn a_held_stick_stops_on_the_turn_that_a_foe_appears() {
    let mut stops = 0;
    for (seed, chord) in (0..60).zip(["left", "right", "up", "down"].into_iter().cycle()) {
        let mut game = on_floor(seed, Depth(1));
        game.stage().move_to_largest_room().clear_monsters().monster(MonsterKind::Jackal, 14, 9);
        let mut tester = Tester::playing(game);
        if tester.game().foes_in_view() {
            continue;
        }
        tester.hold(chord);
        let seen_at = (0..200).find_map(|_| {
            tester.wait(16);
            tester.game().foes_in_view().then(|| tester.turn())
        });
        if let Some(turn) = seen_at {
            tester.wait(3000);
            assert_eq!(tester.turn(), turn, "seed {seed}");
            stops += 1;
        }
    }
    assert!(stops > 0, "no seed brought a foe into view");
}

#[test]
fn a_held_attack_ends_with_its_foe() {
    let mut tester = Tester::playing(facing(MonsterKind::Shrieker, 1, 60));
    let start = tester.pos();
    tester.hold("right");
    tester.wait(20_000);
    assert_eq!((tester.game().score().kills, tester.pos()), (1, start));
    assert!(tester.turn() > Turn(1));
}

#[test]
fn a_held_attack_ends_at_half_health() {
    let mut tester = Tester::playing(facing(MonsterKind::ClayGiant, 1, 60_000));
    tester.hold("right");
    tester.wait(55_000);
    let health = tester.hero().hp;
    assert!((20..=50).contains(&health.percent()), "{health:?}");
    tester.assert_shows("half your health");
}

#[test]
fn a_strikes_a_diagonal_foe_and_says_so_first() {
    let stage = arena(Class::Warrior).level(20).with_monster(MonsterKind::Shrieker, 1, 1);
    let mut tester = stage.play();
    tester.assert_shows("A  Hit shrieker");
    tester.taps("a");
    assert_eq!(tester.game().score().kills, 1);
}

#[test]
fn b_with_the_stick_runs_and_any_input_stops_it() {
    let mut tester = in_arena();
    let start = tester.pos();
    tester.hold("b");
    tester.taps("right");
    tester.release("b");
    tester.hold("d");
    let stopped = tester.pos();
    tester.wait(2000);
    assert!((5..15).contains(&(stopped.x - start.x)), "{stopped:?}");
    assert_eq!((tester.pos(), tester.screen()), (stopped, "play"));
}

#[test]
fn b_with_a_waits_or_rests() {
    let mut tester = arena(Class::Warrior).hp(20).play();
    tester.hold("b");
    tester.taps("a");
    assert_eq!(tester.turn(), Turn(1));
    tester.hold("a");
    tester.wait(3000);
    assert!(tester.hero().hp.is_full());
}

#[test]
fn exploring_never_fights_or_descends_and_then_offers_the_stairs() {
    let mut game = on_floor(3, Depth(1));
    game.stage().clear_monsters().max_hp(5000);
    let mut tester = Tester::playing(game);
    for _ in 0..200 {
        if tester.screen() == "play" {
            tester.taps("start a");
            while tester.text().contains("Stop exploring") {
                tester.wait(1000);
            }
            assert_eq!(tester.depth(), Depth(1));
            assert!(tester.game().foes().iter().all(|foe| foe.health.is_full()));
            while tester.screen() == "play" && tester.game().foes_in_view() {
                let foe = tester.game().foes()[0].pos;
                tester.push(tester.game().route_to(foe).and_then(|route| route.first()).unwrap());
            }
        }
    }
    // A list that has only just opened ignores the buttons.
    tester.wait(500);
    tester.choose("Stairs down");
    tester.wait(20_000);
    // Something may have wandered in on the way.
    for _ in 0..100 {
        if Some(tester.pos()) != tester.game().stairs_down() {
            tester.taps("a");
            tester.wait(5000);
        }
    }
    tester.assert_shows("Take the stairs down to Ganzir?");
    tester.taps("b");
    tester.assert_hides("Take the stairs");
    tester.taps("a");
    assert_eq!(tester.depth(), Depth(2));
}

#[test]
fn an_input_during_an_arrival_only_skips_it() {
    let mut game = on_floor(1, Depth(1));
    game.stage().clear_monsters().move_to_stairs_down();
    let mut tester = Tester::playing(game);
    tester.taps("a");
    let arrived = tester.turn();
    tester.taps("d");
    assert_eq!((tester.screen(), tester.turn()), ("play", arrived));
    tester.taps("d");
    assert_eq!(tester.screen(), "pack");
}

#[test]
fn a_stick_held_as_a_menu_opens_takes_no_more_steps() {
    let mut tester = in_arena();
    tester.hold("right");
    tester.wait(100);
    tester.taps("d");
    let turn = tester.turn();
    tester.taps("b");
    tester.wait(2000);
    assert_eq!((tester.screen(), tester.turn()), ("play", turn));
}

#[test]
fn the_wheels_spokes_are_where_hands_expect_them() {
    let spokes = ["Explore", "Travel", "Cast", "Pray", "Rest", "More", "Wait", "Ranged"];
    let mut eight = arena(Class::Asipu).play();
    let setup = Setup { gate: Gate::FourWay, ..Setup::default() };
    let mut four = Tester::playing_with(setup, arena(Class::Asipu).finish());
    eight.taps("start");
    four.taps("start");
    for (eighths, spoke) in (0..).zip(spokes) {
        eight.push(Direction::North.turned(eighths));
        eight.assert_shows(&format!("A  {spoke}"));
        four.assert_shows(&format!("A  {spoke}"));
        four.taps("right");
    }
}

#[test]
fn c_previews_the_nearest_foe_and_d_or_the_stick_picks_another() {
    let mut stage = arena(Class::Warrior).wear(Piece::wand(ItemKind::FrostBolts, 9));
    stage.monster(MonsterKind::Shrieker, 3, 0);
    stage.monster(MonsterKind::FloatingEye, -5, 1);
    let mut tester = stage.play();
    tester.taps("c");
    tester.assert_shows("at a shrieker");
    tester.taps("d");
    tester.assert_shows("at a floating eye");
    tester.taps("right");
    tester.assert_shows("at a shrieker");
    assert_eq!(tester.turn(), Turn(0));
    tester.taps("c");
    let left: Vec<_> = tester.game().foes().iter().map(|foe| foe.kind).collect();
    assert_eq!(left, [MonsterKind::FloatingEye]);
}

#[test]
fn fire_remembers_the_bolt_last_chosen() {
    let stage = arena(Class::Asipu).level(20).with_sturdy_monster(MonsterKind::Shrieker, 6, 0, 900);
    let mut tester = stage.play();
    tester.taps("start right a");
    tester.choose(Incantation::Fire.row().name);
    tester.taps("a c");
    tester.assert_shows("Fire at a shrieker");
}

#[test]
fn look_takes_no_turn_and_tells_nothing_unseen() {
    let mut tester = Tester::playing(on_floor(2, Depth(1)));
    tester.taps("b");
    tester.hold_for("left", 5000);
    tester.assert_shows("You have not seen this square.");
    tester.taps("a");
    assert_eq!((tester.screen(), tester.turn()), ("details", Turn(0)));
}

#[test]
fn e_offers_the_best_known_healing() {
    let mut tester = arena(Class::Warrior).hp(2).play();
    tester.taps("e");
    assert_eq!(tester.hero().hp.now, 2);
    tester.taps("a");
    assert!(tester.hero().hp.now >= 17);
}

#[test]
fn the_status_row_has_a_pip_for_every_five_turns() {
    let mut tester = arena(Class::Warrior).status(Status::Blessed, 11).play();
    assert!(tester.text().lines().last().unwrap().starts_with("Blessed•••  "));
}

#[test]
fn the_hero_neither_explores_nor_rests_under_attack() {
    let mut game = facing(MonsterKind::Jackal, 1, 5);
    game.stage().hp(30);
    let mut tester = Tester::playing(game);
    tester.taps("f");
    tester.assert_shows("A foe is upon you");
    tester.taps("start down a");
    tester.assert_shows("You cannot rest");
    assert_eq!(tester.turn(), Turn(0));
}

#[test]
fn travel_takes_the_stairs_underfoot_with_a_foe_in_reach() {
    let mut game = on_floor(1, Depth(1));
    game.stage().clear_monsters().move_to_stairs_down().monster(MonsterKind::Shrieker, 1, 0);
    let mut tester = Tester::playing(game);
    tester.assert_shows("A  Hit");
    tester.taps("start up+right a a");
    assert_eq!(tester.depth(), Depth(2));
}

#[test]
fn casting_a_bolt_does_not_take_fire_from_a_ready_wand() {
    let stage = arena(Class::Asipu).wear(Piece::wand(ItemKind::FrostBolts, 9));
    let stage = stage.with_sturdy_monster(MonsterKind::Shrieker, 6, 0, 900);
    let mut tester = stage.play();
    tester.taps("start right a a a c");
    tester.assert_shows("Aiming Frost Bolts");
    tester.taps("b start up+left a down a b c");
    tester.assert_shows("Aiming Fire");
}

#[test]
fn pressing_a_through_an_arrival_does_not_climb_back() {
    let mut tester = Tester::playing(above_an_empty_floor(Depth(1)));
    tester.taps("a a a a a");
    assert_eq!(tester.depth(), Depth(2));
    let mut tester = Tester::playing(above_an_empty_floor(Depth(1)));
    tester.taps("a a down up");
    tester.assert_shows("Take the stairs up");
    tester.taps("a");
    assert_eq!(tester.depth(), Depth(1));
}
