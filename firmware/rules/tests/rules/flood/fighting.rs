//! Marks, dodges, the chain and the four buttons.

use super::{EAST, Flooded, NORTH, clearing, dealt, flood_events};
use crate::support::FloodCommand::{Act, Drink, Fire, Pray, Step};
use crate::support::{Class, Command, Direction, Event, FloodEvent, MonsterKind, PLENTY};
use crate::support::{Gold, Pattern, Points, Rect, Refusal};

#[test]
fn each_family_has_its_pattern() {
    use MonsterKind::*;
    let cases = [
        (Gallu, -1, Pattern::Thrust, ".....|.....|.oxxx|.....|....."),
        (Utukku, -1, Pattern::Sweep, ".....|..x..|.qx..|..x..|....."),
        (PlagueHound, -2, Pattern::Charge, ".....|.....|Cxxx.|.....|....."),
        (ClayGiant, -1, Pattern::Stamp, ".....|xxx..|xPx..|xxx..|....."),
        (ShadowCultist, -2, Pattern::Bolt, ".....|.....|pxxxx|.....|....."),
        (FloatingEye, -1, Pattern::Cross, ".x...|.x...|xexxx|.x...|.x..."),
        (Mushussu, -1, Pattern::Breath, "....x|...xx|.dxxx|...xx|....x"),
        (Basmu, -2, Pattern::Lash, "..x..|..x..|R.x..|..x..|..x.."),
        (Gidim, -2, Pattern::Storm, ".....|.xxx.|Gxx..|.xxx.|....."),
    ];
    for (kind, east, pattern, picture) in cases {
        let mut game = clearing(Class::Warrior, 1);
        game.foe(kind, east, 0, PLENTY);
        let north = game.pos().step(Direction::North);
        game.stage().move_to(north);
        game.input(Step(Direction::South));
        let mark = game.view().marks()[0];
        let letter = |pos| match game.creature_at(pos) {
            Some(foe) => foe.kind.row().glyph,
            None if mark.covers(pos) => 'x',
            None => '.',
        };
        let drawn = String::from_iter(Rect::around(game.pos(), 2).squares().map(letter));
        assert_eq!((mark.pattern, drawn), (pattern, picture.replace('|', "")));
    }
}

#[test]
fn a_dodge_opens_the_foe_to_a_double_blow_with_the_stick_or_a() {
    let mut game = clearing(Class::Warrior, 1);
    let gallu = game.foe(MonsterKind::Gallu, 1, 0, PLENTY);
    game.input(EAST);
    game.input(NORTH);
    assert!(game.view().is_open(gallu) && game.hero().hp.is_full());
    for punish in [EAST, Act] {
        let mut game = game.clone();
        let events = game.input(punish);
        assert!(flood_events(&events).any(|event| matches!(event, FloodEvent::DoubleBlow(_))));
        assert!(dealt(&events) >= 16 && dealt(&events).is_multiple_of(2));
        assert!(!game.view().is_open(gallu) && game.view().marks().is_empty());
    }
}

#[test]
fn a_lunges_at_a_foe_one_step_out_of_reach_and_goes_no_farther() {
    for (east, south, is_struck) in [(2, 0, true), (1, -2, true), (2, 2, false)] {
        let mut game = clearing(Class::Warrior, 1);
        game.foe(MonsterKind::Gallu, east, south, PLENTY);
        let (start, events) = (game.pos(), game.input(Act));
        let is_miss = flood_events(&events).any(|event| event == FloodEvent::SwungAtNothing);
        assert_eq!([dealt(&events) > 0, game.pos() != start, !is_miss], [is_struck; 3]);
    }
}

#[test]
fn a_never_lunges_onto_a_mark() {
    let mut game = clearing(Class::Warrior, 1);
    game.foe(MonsterKind::FloatingEye, 2, -1, PLENTY);
    game.input(NORTH);
    let here = game.pos();
    assert!(game.view().is_marked(here.step(Direction::East)));
    assert_eq!((dealt(&game.input(Act)), game.pos()), (0, here));
}

#[test]
fn a_blow_with_no_way_out_is_not_thrown() {
    let mut game = clearing(Class::Warrior, 1);
    for (east, south) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        game.foe(MonsterKind::Gallu, east, south, PLENTY);
    }
    for _ in 0..5 {
        game.input(Act);
        assert_eq!(game.view().marks(), []);
    }
    assert!(!game.hero().hp.is_full());
}

#[test]
fn a_kill_calls_off_a_blow_and_a_dodged_one_hits_other_foes() {
    let mut game = clearing(Class::Warrior, 1);
    let gallu = game.foe(MonsterKind::Gallu, 1, 0, PLENTY);
    game.input(EAST);
    let mut killer = game.clone();
    killer.stage().monster_health(gallu, 1, 1);
    killer.input(EAST);
    assert!(killer.hero().hp.is_full() && killer.view().marks().is_empty());
    game.foe(MonsterKind::GiantRat, -1, 0, 1);
    game.input(NORTH);
    assert_eq!(game.view().result().kills, 1);
}

#[test]
fn the_chain_multiplies_kills_and_gold_fades_and_breaks() {
    let mut game = clearing(Class::Warrior, 1);
    let scores = [(); 30].map(|()| {
        let before = game.view().points();
        game.foe(MonsterKind::GiantRat, 1, 0, 1);
        game.input(EAST);
        game.view().points().0 - before.0
    });
    assert_eq!(scores[..7], [50, 100, 100, 150, 150, 150, 200]);
    assert_eq!(scores[27..], [350, 400, 400]);
    let before = game.view().points();
    game.stage().gold_pile(Gold(10), 1, 0);
    game.input(EAST);
    assert_eq!(game.view().points(), before + Points(80));
    game.input(Step(Direction::West));
    game.tick(17);
    assert_eq!(game.view().chain().multiplier, 8);
    game.tick(1);
    assert_eq!(game.view().chain().multiplier, 7);
    game.foe(MonsterKind::Gallu, 1, 0, PLENTY);
    game.input(EAST);
    assert!(
        flood_events(&game.input(EAST)).any(|event| event == FloodEvent::ChainBroke { from: 7 })
    );
    assert_eq!(game.view().chain().multiplier, 1);
}

#[test]
fn dodging_one_foe_for_ever_earns_nothing() {
    let mut game = clearing(Class::Warrior, 1);
    game.foe(MonsterKind::FloatingEye, 2, 0, PLENTY);
    let (mut dodges, mut longest) = (0, (0, 0));
    for _ in 0..10 {
        while game.view().marks().is_empty() {
            game.input(NORTH);
            game.input(Step(Direction::South));
        }
        let is_dodge = |event: &_| matches!(event, FloodEvent::BlowFell { hit_hero: false, .. });
        dodges += flood_events(&game.input(NORTH)).filter(is_dodge).count();
        game.input(Step(Direction::South));
        let chain = game.view().chain();
        longest = longest.max((chain.multiplier, chain.progress.now));
    }
    assert_eq!((dodges, longest, game.view().points()), (10, (2, 0), Points(0)));
}

#[test]
fn b_and_c_work_for_both_classes_from_the_first_floor() {
    for class in Class::all() {
        let mut game = clearing(class, 1);
        for input in [Pray, Fire] {
            assert_eq!(game.apply(Command::Flood(input)), Err(Refusal::NoFoeNear));
        }
        let foes = [2, -2].map(|east| game.foe(MonsterKind::Gallu, east, 0, PLENTY));
        let shots = game.view().shots().left.now;
        assert!(dealt(&game.input(Fire)) > 0);
        assert_eq!((game.view().shots().left.now, game.view().marks().len()), (shots - 1, 1));
        game.input(Pray);
        assert!(foes.iter().all(|&foe| game.view().is_open(foe)) && game.hero().hp.is_full());
        assert_eq!(game.apply(Command::Flood(Pray)), Err(Refusal::NotCharged));
    }
}

#[test]
fn a_draught_heals_and_takes_no_turn() {
    let mut game = clearing(Class::Warrior, 1);
    assert_eq!(game.apply(Command::Flood(Drink)), Err(Refusal::Unhurt));
    game.stage().hp(1);
    assert!(game.input(Drink).contains(&Event::Healed(20)));
    game.input(Drink);
    assert_eq!((game.apply(Command::Flood(Drink)), game.turn().0), (Err(Refusal::NoDraughts), 0));
}

#[test]
fn input_above_a_human_rate_is_refused() {
    let mut game = clearing(Class::Warrior, 1);
    game.tick(50);
    let burst = |game: &mut crate::support::Game| {
        (0..).take_while(|_| game.apply(Command::Flood(Act)) != Err(Refusal::TooFast)).count()
    };
    assert_eq!(burst(&mut game), 3);
    game.tick(1);
    assert_eq!(burst(&mut game), 1);
}
