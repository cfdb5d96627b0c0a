//! Every floor can be finished dry, every mark can be left, and every game ends.

use std::collections::HashSet;

use naqbu_bot::{FloodPlayer, Skill, best_boon};
use naqbu_rules::stage::Stage;
use naqbu_rules::{
    Boon, BoonSlot, Class, Depth, Direction, Event, Fate, FloodCommand, FloodEvent, Game, Harm,
    TICK_MS,
};

use super::{Dice, accepts, advance, class_for};
use crate::count;

/// The ticks of caution that the expert tries.
const CAUTIONS: [u32; 5] = [150, 60, 0, 250, 1000];
const ROUNDS: usize = 2000;

/// Whether the expert finishes the floor alive and unhurt by the water, after first passing so
/// many turns, which gives each try another fight.
fn is_finished_dry(arrival: &Game, passes: usize, caution: u32) -> bool {
    let (mut game, mut player) =
        (arrival.clone(), FloodPlayer::new(Skill::Expert, 0).with_caution(caution));
    for _ in 0..passes {
        (0..3).for_each(|_| _ = accepts(&mut game, FloodCommand::Tick));
        accepts(&mut game, FloodCommand::Act);
    }
    let mut verdict = None;
    while verdict.is_none() {
        let goes_on = advance(&mut game, &mut player, |game| {
            verdict = verdict.or(game.events().iter().find_map(|event| match event {
                Event::Flood(FloodEvent::FloorDone) => Some(true),
                Event::Flood(FloodEvent::WaterHurt { .. }) => Some(false),
                _ => None,
            }));
        });
        if !goes_on {
            break;
        }
    }
    verdict == Some(true)
}

/// Searches for a way through: first with the expert's boons, then with others that were on offer.
fn can_be_finished_dry(seed: u64, class: Class, depth: Depth) -> bool {
    let mut dice = Dice(seed);
    (0..ROUNDS).any(|round| {
        let choose = |offers| match round > 0 && dice.below(3) == 0 {
            true => BoonSlot::ALL[dice.below(3)],
            false => best_boon(offers),
        };
        let arrival = Stage::flood_choosing(seed, class, depth, choose).finish();
        CAUTIONS.iter().any(|&caution| is_finished_dry(&arrival, round % 6, caution))
    })
}

/// For each floor and class this finds a real game, at four inputs a second on a four-way stick.
/// The hero arrives whole, with the level and gear of that floor and a boon from each stair above.
#[test]
fn every_floor_can_be_finished_ahead_of_the_water() {
    let mut unfinished = Vec::new();
    for seed in 0..count(12, 10_000) {
        for class in Class::all() {
            let floors = (1..=10).filter(|&floor| !can_be_finished_dry(seed, class, Depth(floor)));
            unfinished.extend(floors.map(|floor| (seed, class, floor)));
        }
    }
    assert_eq!(unfinished, []);
}

/// Takes each four-way step in a copy of the game, until one walks clear of every blow.
fn can_escape(game: &Game) -> bool {
    Direction::STRAIGHT_FIRST[..4].iter().any(|&way| {
        let mut copy = game.clone();
        accepts(&mut copy, FloodCommand::Tick);
        let is_hit = |event: &Event| {
            matches!(event, Event::Flood(FloodEvent::BlowFell { hit_hero: true, .. }))
        };
        let walked = Event::Stepped { from: game.pos(), to: game.pos().step(way) };
        let has_drowned = copy.fate() == Fate::Dead(Harm::Water);
        has_drowned
            || (accepts(&mut copy, FloodCommand::Step(way))
                && copy.events().contains(&walked)
                && !copy.events().iter().any(is_hit))
    })
}

/// The games are played by each player in turn, from every floor, with stray inputs mixed in.
#[test]
fn every_marked_blow_can_be_escaped_with_a_four_way_step() {
    let (mut patterns, mut most_at_once) = (HashSet::new(), 0);
    for seed in 0..count(60, 10_000) {
        let floor = Depth(1 + (seed / 6 % 10) as u32);
        let mut game = Stage::flood(seed, class_for(seed), floor).finish();
        let mut player = FloodPlayer::new(Skill::ALL[seed as usize % 3], seed);
        let mut dice = Dice(seed);
        let mut check = |game: &Game| {
            let marks = game.flood().unwrap().marks();
            let is_new = |event: &Event| matches!(event, Event::Flood(FloodEvent::Marked(_)));
            if !marks.is_empty() && game.events().iter().any(is_new) {
                assert!(marks.iter().all(|mark| mark.covers(game.pos())), "seed {seed}");
                assert!(can_escape(game), "seed {seed}, turn {}", game.turn());
                patterns.extend(marks.iter().map(|mark| mark.pattern.name()));
                most_at_once = most_at_once.max(marks.len());
            }
            assert_eq!(game.statuses().count(), 0, "nothing may take a turn from the hero");
        };
        while advance(&mut game, &mut player, &mut check) {
            if dice.below(20) == 0 && accepts(&mut game, dice.input()) {
                check(&game);
            }
        }
    }
    assert_eq!((patterns.len(), most_at_once), (9, 3), "{patterns:?}");
}

#[test]
fn a_game_that_is_walked_away_from_ends_within_100_seconds() {
    for seed in 0..count(6, 300) {
        let game = Stage::flood(seed, class_for(seed), Depth::FIRST);
        let longest_lived = game.boon(Boon::Enlil).boon(Boon::Enlil).boon(Boon::Ereskigal);
        let (mut game, mut player) =
            (longest_lived.finish(), FloodPlayer::new(Skill::Expert, seed));
        while advance(&mut game, &mut player, |_| {}) {
            if game.flood().unwrap().ticks().is_multiple_of(20) {
                let mut left = game.clone();
                let ticks = (0..).take_while(|_| accepts(&mut left, FloodCommand::Tick)).count();
                assert!(ticks as u32 * TICK_MS <= 100_000, "seed {seed}: {ticks} ticks");
            }
        }
    }
}

/// Of all the floors of 10,000 seeds, these take the longest search.
#[test]
fn the_hardest_floors_can_be_finished_ahead_of_the_water() {
    for seed in [3867, 5714] {
        assert!(can_be_finished_dry(seed, Class::Warrior, Depth(9)), "seed {seed}");
    }
}
