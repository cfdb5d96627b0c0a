//! The water.

use super::{EAST, Flooded, clearing, flood_events};
use crate::support::{Class, Depth, Fate, FloodEvent, Game, Harm, MonsterKind, Points, Stage};
use crate::support::{Squares, WaterPhase, Wetness, count};

#[test]
fn it_comes_after_6_seconds_and_fills_the_floor_in_38() {
    let mut game = Stage::flood(1, Class::Warrior, Depth(3)).finish();
    let ground = game.view().ground();
    let due =
        Vec::from_iter(ground.iter().map(|pos| (pos, game.view().ticks_until_wet(pos).unwrap())));
    assert!(due.contains(&(game.pos(), 60)));
    for tick in 1..=440 {
        game.stage().water(1);
        assert!(
            due.iter()
                .all(|&(pos, due)| (game.view().water_at(pos) > Wetness::Next) == (tick >= due))
        );
        assert_eq!(game.view().water().phase == WaterPhase::Full, tick == 440);
    }
    assert_eq!(due.iter().map(|&(_, due)| due).max(), Some(440));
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
    let calm = game.view().water().ticks_until;
    game.foe(MonsterKind::GiantRat, 1, 0, 1);
    game.input(EAST);
    assert!(!game.view().water().held, "nothing delays its coming");
    game.stage().water(calm);
    let before = game.view().water().ticks_left + game.view().ticks();
    for _ in 0..15 {
        game.foe(MonsterKind::GiantRat, 1, 0, 1);
        game.input(EAST);
        game.tick(10);
    }
    assert_eq!(game.view().water().ticks_left + game.view().ticks(), before + 120);
}

#[test]
fn it_chases_a_hero_who_is_far_ahead_but_leaves_the_way_on_dry_and_the_clock_alone() {
    for seed in 0..count(20, 1000) {
        let mut game = Stage::flood(seed, Class::Warrior, Depth(3)).clear_monsters().finish();
        let (ground, stairs) = (game.view().ground(), game.view().stairs().unwrap());
        let far = ground.iter().filter(|pos| pos.x > game.pos().x + 20);
        let hero = if seed % 4 == 0 { stairs } else { far.cycle().nth(7 * seed as usize).unwrap() };
        game.stage().move_to(hero);
        let calm = game.view().water().ticks_until;
        game.tick(calm + 90);
        let flood = game.view();
        let wet =
            Squares::from_iter(ground.iter().filter(|&pos| flood.water_at(pos) > Wetness::Next));
        let mut dry_way = Squares::of(hero);
        (0..80).for_each(|_| dry_way = dry_way.spread() & (ground - wet) | dry_way);
        assert!(dry_way.contains(stairs) && game.hero().hp.is_full(), "seed {seed}");
        assert!(hero != stairs || wet.iter().any(|pos| pos.distance(hero) <= 6), "seed {seed}");
        assert_eq!(flood.water().ticks_left, 380 - 90);
    }
}
