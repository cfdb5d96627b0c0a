//! What stops Explore, Travel and a run, and what A means afterwards.

use naqbu_machine::Setup;
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Depth, Game, ItemKind, MonsterKind, Pos, Shrine, Start};

use crate::rig::{Rig, arena, count};

fn finish_moving(rig: &mut Rig) {
    for _ in 0..1000 {
        let turn = rig.game().turn();
        rig.wait(200);
        if rig.game().turn() == turn {
            return;
        }
    }
    panic!("the hero never stops:\n{}", rig.text());
}

/// A floor with nothing alive on it but one of this kind, in its largest room.
fn floor_with(kind: MonsterKind, seed: u64) -> Game {
    let start = Start { floor: Some(Depth(2)), ..Start::new(seed, Class::Warrior) };
    let mut seen = Game::new(start.clone());
    let middle = seen.stage().move_to_largest_room().rooms().to_vec();
    let middle = middle.into_iter().find(|room| room.contains(seen.pos())).unwrap().centre();
    let mut game = Game::new(start);
    let here = game.pos();
    game.stage().clear_monsters().max_hp(5000).monster(kind, middle.x - here.x, middle.y - here.y);
    game
}

#[test]
fn exploring_and_travel_stop_once_for_what_never_moves() {
    let kinds = [MonsterKind::FloatingEye, MonsterKind::YellowJelly, MonsterKind::Shrieker];
    let mut stops_in_all = 0;
    for (seed, kind) in (0..count(12, 120)).zip(kinds.into_iter().cycle()) {
        let mut rig = Rig::playing(floor_with(kind, seed));
        let mut stops = usize::from(rig.game().foes_in_view());
        let stop = format!("You stop: {}", kind.row().short_name);
        let is_alone = |rig: &Rig| rig.game().foes().iter().all(|foe| foe.kind == kind);
        for errand in ["o"; 40].into_iter().chain(["t>", "t<", "t>"]) {
            if rig.screen() == "explored" {
                rig.taps("b");
            }
            let turn = rig.game().turn();
            if !is_alone(&rig) || (errand == "t>" && rig.game().stairs_down().is_none()) {
                break;
            }
            rig.types(errand);
            finish_moving(&mut rig);
            let says_so = rig.text().lines().take(2).any(|row| row.contains(&stop));
            stops += usize::from(says_so && rig.game().turn() > turn && rig.screen() == "play");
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
        let mut stage = stage.item(ItemKind::Ration, -9, 0);
        stage.monster(guard, 4, 0);
        let mut rig = Rig::playing(stage.finish());
        rig.taps("f");
        finish_moving(&mut rig);
        assert_eq!(rig.game().count_of(ItemKind::Ration), 3, "{guard:?}");
    }
}

/// The hall's up stairs are its top left corner. The hero is three squares east of them.
fn near_the_up_stairs(depth: Depth) -> (Stage<Game>, Pos) {
    let game = Stage::arena(1, Class::Warrior, depth).finish();
    let stairs = game.stairs_up().unwrap();
    (Stage::arena(1, Class::Warrior, depth).move_to(stairs.offset(3, 0)), stairs)
}

#[test]
fn a_run_that_ends_on_the_up_stairs_does_not_offer_them() {
    let (stage, stairs) = near_the_up_stairs(Depth(2));
    let game = stage.finish();
    for press in [|rig: &mut Rig| rig.taps("a"), |rig: &mut Rig| rig.types("5")] {
        let mut rig = Rig::playing(game.clone());
        rig.types("H");
        finish_moving(&mut rig);
        assert_eq!(rig.game().pos(), stairs);
        assert!(!rig.text().contains("Go up") && !rig.text().contains("Take the stairs"));
        press(&mut rig);
        assert_eq!(rig.game().depth(), Depth(2));
    }
}

#[test]
fn explore_and_then_a_never_climbs_the_stairs() {
    for seed in 0..count(16, 200) {
        let depth = Depth(if seed % 2 == 0 { 3 } else { 10 });
        let mut game = Game::new(Start { floor: Some(depth), ..Start::new(seed, Class::Warrior) });
        game.stage().clear_monsters().max_hp(60_000);
        let mut rig = Rig::playing(game);
        for _ in 0..25 {
            rig.taps("f");
            finish_moving(&mut rig);
            rig.taps("a");
            finish_moving(&mut rig);
            assert!(!rig.text().contains("Take the stairs up"), "seed {seed}");
            assert!(rig.game().depth() >= depth, "seed {seed}");
            if rig.game().depth() > depth {
                break;
            }
        }
    }
}

#[test]
fn an_explored_floor_with_no_way_down_offers_to_stay_first() {
    let (stage, stairs) = near_the_up_stairs(Depth::BOTTOM);
    let mut rig = Rig::playing(stage.move_to(stairs).finish());
    rig.taps("f");
    assert_eq!(rig.screen(), "explored");
    rig.taps("a");
    assert_eq!((rig.screen(), rig.game().depth()), ("play", Depth::BOTTOM));
}

#[test]
fn travel_offers_the_up_stairs_when_they_were_asked_for() {
    let mut rig = Rig::playing(near_the_up_stairs(Depth(2)).0.finish());
    rig.taps("start up+right a");
    rig.choose("Stairs up");
    finish_moving(&mut rig);
    rig.assert_shows("Take the stairs up");
    rig.taps("a");
    assert_eq!(rig.game().depth(), Depth(1));
}

#[test]
fn a_hero_continued_on_the_up_stairs_is_not_sent_back() {
    let (stage, stairs) = near_the_up_stairs(Depth(2));
    let store = Rig::playing(stage.move_to(stairs).finish()).store;
    let mut rig = Rig::resuming(Setup::default(), store);
    rig.taps("a");
    assert_eq!(rig.game().depth(), Depth(2));
}

#[test]
fn exploring_does_not_stop_for_a_shrine_on_its_way() {
    let mut game = arena(Class::Warrior).shrine(Shrine::An).item(ItemKind::Ration, 4, 0).finish();
    let start = game.pos().offset(-3, 0);
    game.stage().move_to(start);
    let mut rig = Rig::playing(game);
    rig.taps("f");
    finish_moving(&mut rig);
    assert_eq!(rig.game().count_of(ItemKind::Ration), 3);
}
