//! What stops Explore, Travel and a run, and what A means afterwards.

use naqbu_machine::Setup;
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Depth, Game, ItemKind, MonsterKind, Pos, Shrine};

use crate::fixtures::{Staging, arena, on_floor};
use crate::tester::{Tester, quick_or_full};

fn finish_moving(tester: &mut Tester) {
    for _ in 0..1000 {
        let turn = tester.turn();
        tester.wait(200);
        if tester.turn() == turn {
            return;
        }
    }
    panic!("the hero never stops:\n{}", tester.text());
}

/// A floor with nothing alive on it but one of this kind, in its largest room.
fn floor_with(kind: MonsterKind, seed: u64) -> Game {
    let mut seen = on_floor(seed, Depth(2));
    let middle = seen.stage().move_to_largest_room().rooms().to_vec();
    let middle = middle.into_iter().find(|room| room.contains(seen.pos())).unwrap().centre();
    let mut game = on_floor(seed, Depth(2));
    let here = game.pos();
    game.stage().clear_monsters().max_hp(5000).monster(kind, middle.x - here.x, middle.y - here.y);
    game
}

#[test]
fn exploring_and_travel_stop_once_for_what_never_moves() {
    let kinds = [MonsterKind::FloatingEye, MonsterKind::YellowJelly, MonsterKind::Shrieker];
    let mut stops_in_all = 0;
    for (seed, kind) in (0..quick_or_full(12, 120)).zip(kinds.into_iter().cycle()) {
        let mut tester = Tester::playing(floor_with(kind, seed));
        let mut stops = usize::from(tester.game().foes_in_view());
        let stop = format!("You stop: {}", kind.row().short_name);
        let is_alone = |tester: &Tester| tester.game().foes().iter().all(|foe| foe.kind == kind);
        for errand in ["o"; 40].into_iter().chain(["t>", "t<", "t>"]) {
            if tester.screen() == "explored" {
                tester.taps("b");
            }
            let turn = tester.turn();
            if !is_alone(&tester) || (errand == "t>" && tester.game().stairs_down().is_none()) {
                break;
            }
            tester.types(errand);
            finish_moving(&mut tester);
            let says_so = tester.text().lines().take(2).any(|row| row.contains(&stop));
            stops += usize::from(says_so && tester.turn() > turn && tester.screen() == "play");
        }
        assert!(stops <= 1, "seed {seed}: {stops} stops for the {kind:?}");
        stops_in_all += stops;
    }
    assert!(stops_in_all > 6, "it must still stop the first time");
}

#[test]
fn exploring_leaves_guarded_loot_until_the_rest_is_done() {
    for (guard, loot_east) in [(MonsterKind::Shrieker, 4), (MonsterKind::FloatingEye, 3)] {
        let stage = arena(Class::Warrior).item(ItemKind::SlimeMold, loot_east, 0);
        let stage = stage.item(ItemKind::Ration, -9, 0).with_monster(guard, 4, 0);
        let mut tester = stage.play();
        tester.taps("f");
        finish_moving(&mut tester);
        assert_eq!(tester.game().count_of(ItemKind::Ration), 3, "{guard:?}");
    }
}

/// The hall's up stairs are its top left corner. The hero is three squares east of them.
fn near_the_up_stairs(depth: Depth) -> (Stage<Game>, Pos) {
    let stairs = Stage::arena(1, Class::Warrior, depth).finish().stairs_up().unwrap();
    (Stage::arena(1, Class::Warrior, depth).move_to(stairs.offset(3, 0)), stairs)
}

#[test]
fn a_run_that_ends_on_the_up_stairs_does_not_offer_them() {
    let (stage, stairs) = near_the_up_stairs(Depth(2));
    let game = stage.finish();
    for press in [|tester: &mut Tester| tester.taps("a"), |tester: &mut Tester| tester.types("5")] {
        let mut tester = Tester::playing(game.clone());
        tester.types("H");
        finish_moving(&mut tester);
        assert_eq!(tester.pos(), stairs);
        assert!(!tester.text().contains("Go up") && !tester.text().contains("Take the stairs"));
        press(&mut tester);
        assert_eq!(tester.depth(), Depth(2));
    }
}

#[test]
fn explore_and_then_a_never_climbs_the_stairs() {
    for seed in 0..quick_or_full(16, 200) {
        let depth = Depth(if seed % 2 == 0 { 3 } else { 10 });
        let mut game = on_floor(seed, depth);
        game.stage().clear_monsters().max_hp(60_000);
        let mut tester = Tester::playing(game);
        for _ in 0..25 {
            tester.taps("f");
            finish_moving(&mut tester);
            tester.taps("a");
            finish_moving(&mut tester);
            assert!(!tester.text().contains("Take the stairs up"), "seed {seed}");
            assert!(tester.depth() >= depth, "seed {seed}");
            if tester.depth() > depth {
                break;
            }
        }
    }
}

#[test]
fn an_explored_floor_with_no_way_down_offers_to_stay_first() {
    let (stage, stairs) = near_the_up_stairs(Depth::BOTTOM);
    let mut tester = stage.move_to(stairs).play();
    tester.taps("f");
    assert_eq!(tester.screen(), "explored");
    tester.taps("a");
    assert_eq!((tester.screen(), tester.depth()), ("play", Depth::BOTTOM));
}

#[test]
fn travel_offers_the_up_stairs_when_they_were_asked_for() {
    let mut tester = near_the_up_stairs(Depth(2)).0.play();
    tester.taps("start up+right a");
    tester.choose("Stairs up");
    finish_moving(&mut tester);
    tester.assert_shows("Take the stairs up");
    tester.taps("a");
    assert_eq!(tester.depth(), Depth(1));
}

#[test]
fn a_hero_continued_on_the_up_stairs_is_not_sent_back() {
    let (stage, stairs) = near_the_up_stairs(Depth(2));
    let store = stage.move_to(stairs).play().store;
    let mut tester = Tester::resuming(Setup::default(), store);
    tester.taps("a");
    assert_eq!(tester.depth(), Depth(2));
}

#[test]
fn exploring_does_not_stop_for_a_shrine_on_its_way() {
    let mut game = arena(Class::Warrior).shrine(Shrine::An).item(ItemKind::Ration, 4, 0).finish();
    let start = game.pos().offset(-3, 0);
    game.stage().move_to(start);
    let mut tester = Tester::playing(game);
    tester.taps("f");
    finish_moving(&mut tester);
    assert_eq!(tester.game().count_of(ItemKind::Ration), 3);
}
