//! The water.

use super::{EAST, Flooded, clearing, flood_events};
use crate::support::{Class, Depth, Fate, FloodEvent, Game, Harm, MonsterKind, Points, Stage};
use crate::support::{WaterPhase, Wetness};

#[test]
fn it_comes_after_15_seconds_and_fills_the_floor_in_30() {
    let mut game = Stage::flood(1, Class::Warrior, Depth(3)).finish();
    let ground = game.view().ground();
    let due =
        Vec::from_iter(ground.iter().map(|pos| (pos, game.view().ticks_until_wet(pos).unwrap())));
    assert!(due.contains(&(game.pos(), 150)));
    for tick in 1..=450 {
        game.stage().water(1);
        assert!(
            due.iter()
                .all(|&(pos, due)| (game.view().water_at(pos) > Wetness::Next) == (tick >= due))
        );
        assert_eq!(game.view().water().phase == WaterPhase::Full, tick == 450);
    }
    assert_eq!(due.iter().map(|&(_, due)| due).max(), Some(450));
}

#[test]
fn it_hurts_worse_each_second_until_it_kills() {
    let mut game = Game::new_flood(1, Class::Warrior);
    let hurt =
        |event| if let FloodEvent::WaterHurt { damage } = event { Some(damage) } else { None };
    let hurts = Vec::from_iter(flood_events(&game.tick(400)).filter_map(hurt));
    assert!(hurts.len() > 5 && hurts.is_sorted_by(|earlier, later| earlier < later), "{hurts:?}");
    assert_eq!(game.fate(), Fate::Dead(Harm::Water));
}

#[test]
fn it_drowns_all_but_the_guardian_for_no_points() {
    let mut game = Game::new_flood(1, Class::Warrior);
    game.stage().water(600);
    game.tick(10);
    assert_eq!(game.foes()[..], [game.view().guardian().unwrap()]);
    assert_eq!(game.view().points(), Points(0));
    game.take_stairs();
    let tally = game.view().tally().unwrap();
    assert_eq!((tally.total(), tally.cleared), (Points(0), None));
}

#[test]
fn kills_hold_it_back_up_to_a_cap() {
    let mut game = clearing(Class::Warrior, 1);
    let before = game.view().water().ticks_left + game.view().ticks();
    for _ in 0..15 {
        game.foe(MonsterKind::GiantRat, 1, 0, 1);
        game.input(EAST);
        game.tick(10);
    }
    assert_eq!(game.view().water().ticks_left + game.view().ticks(), before + 120);
}
