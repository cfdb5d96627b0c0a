//! Floors, stairs, the choice of a boon, continues and the end.

use super::{EAST, Flooded, flood_events};
use crate::support::{BoonSlot, CHOICE_TICKS, Class, Command, Depth, Event, FLOOD_FLOOR, Fate};
use crate::support::{EnkiPhase, FloodCommand, FloodEvent, FloodStage, Game, MOST_TICKS};
use crate::support::{Play, Points, Refusal, Sight, Squares, Stage, Start, Terrain, count};

#[test]
fn every_floor_is_joined_four_ways_and_has_a_guardian_and_a_foe_at_hand() {
    for (seed, floor) in
        (0..count(30, 10_000)).flat_map(|seed| (1..=10).map(move |floor| (seed, floor)))
    {
        let mut game = Stage::flood(seed, Class::Warrior, Depth(floor)).finish();
        assert!((3..=5).contains(&game.stage().rooms().len()));
        let ground = game.view().ground();
        let mut reached = Squares::of(game.pos());
        (0..80).for_each(|_| reached = reached.spread() & ground);
        assert_eq!(reached, ground, "seed {seed}, floor {floor}");
        let is_seen = |pos| FLOOD_FLOOR.grown(-1).contains(pos) && game.sight(pos) == Sight::InView;
        assert!(ground.iter().all(is_seen));
        let foes = game.foes();
        assert!(foes.iter().all(|foe| ground.contains(foe.pos)));
        assert_eq!(Squares::from_iter(foes.iter().map(|foe| foe.pos)).iter().count(), foes.len());
        let away = if floor == 1 { 2 } else { 3 };
        assert!(foes.iter().any(|foe| !foe.asleep && foe.pos.distance(game.pos()) == away));
        assert!(game.view().guardian().is_some() && !game.view().stairs_open());
    }
}

#[test]
fn one_press_of_a_or_two_pushes_of_the_stick_kill_the_first_foe() {
    for (seed, class) in (0..count(40, 2000)).zip(Class::all().cycle()) {
        for inputs in [&[FloodCommand::Act][..], &[EAST, EAST], &[EAST, FloodCommand::Act]] {
            let mut game = Game::new_flood(seed, class);
            inputs.iter().for_each(|&input| _ = game.input(input));
            assert!(game.view().result().kills == 1 && game.hero().hp.is_full(), "seed {seed}");
        }
    }
}

#[test]
fn each_game_takes_only_its_own_commands() {
    let mut flood = Game::new_flood(1, Class::Warrior);
    assert_eq!(flood.apply(Command::Wait), Err(Refusal::OtherGame));
    assert_eq!(flood.apply(Command::Flood(FloodCommand::PlayOn)), Err(Refusal::NotNow));
    Game::new(Start::new(1, Class::Warrior)).refuses(Command::Flood(EAST), Refusal::OtherGame);
}

#[test]
fn the_stairs_open_when_the_guardian_falls_and_end_in_a_tally() {
    let mut game = Game::new_flood(1, Class::Warrior);
    let stairs = game.view().stairs().unwrap();
    assert_eq!(game.terrain(stairs), Some(Terrain::Floor));
    let events = game.fell_guardian();
    assert!(events.iter().any(|event| matches!(event, Event::Upgraded(_))));
    assert_eq!(game.terrain(stairs), Some(Terrain::StairsDown));
    let before = game.view().points();
    game.step_at(stairs);
    let tally = game.view().tally().unwrap();
    assert_eq!((tally.seconds_left, tally.unhurt, tally.cleared), (44, Some(Points(1000)), None));
    assert_eq!(game.view().points(), before + Points(2200 + 1000));
    assert_eq!(game.apply(Command::Flood(EAST)), Err(Refusal::NotNow));
}

#[test]
fn a_boon_is_chosen_or_else_the_first_is_taken() {
    let mut game = Game::new_flood(1, Class::Asipu);
    game.take_stairs();
    let (offers, mut idle) = (game.view().offers().unwrap(), game.clone());
    game.input(FloodCommand::Choose(BoonSlot::Third));
    assert_eq!((game.view().boons(), game.depth()), (&offers[2..], Depth(2)));
    idle.tick(CHOICE_TICKS);
    assert_eq!((idle.view().stage(), idle.view().choice_ticks_left()), (FloodStage::Choosing, 0));
    idle.tick(10);
    assert_eq!((idle.view().boons(), idle.depth()), (&offers[..1], Depth(2)));
}

#[test]
fn a_continue_restarts_the_floor_and_leaves_the_result_alone() {
    let mut game = Game::new_flood(1, Class::Warrior);
    let (foes, start) = (game.foes(), game.pos());
    game.fell_guardian();
    game.tick(MOST_TICKS);
    let result = game.view().result();
    assert!(game.view().stage() == FloodStage::Dead && result.points > Points(0));
    game.input(FloodCommand::PlayOn);
    assert_eq!((game.foes(), game.pos(), game.view().points()), (foes, start, Points(0)));
    assert!(game.hero().hp.is_full());
    game.take_stairs();
    assert_eq!(game.view().result(), result);
}

#[test]
fn enki_has_three_phases_and_his_fall_wins() {
    let mut game = Stage::flood(1, Class::Warrior, Depth::BOTTOM).max_hp(60_000).finish();
    let enki = game.view().guardian().unwrap();
    for other in game.foes().iter().filter(|foe| foe.id != enki.id) {
        game.stage().remove(other.id);
    }
    game.step_at(enki.pos);
    assert_eq!((game.view().enki_phase(), game.foes().len()), (Some(EnkiPhase::Images), 3));
    for (hp, phase) in [(6000, EnkiPhase::Trading), (3000, EnkiPhase::Breath)] {
        let id = game.view().guardian().unwrap().id;
        game.stage().monster_health(id, hp, 10_000);
        let events = [(); 4].map(|()| game.input(FloodCommand::Act)).concat();
        assert!(flood_events(&events).any(|event| event == FloodEvent::EnkiPhase(phase)));
        let has_traded = events.iter().any(|event| matches!(event, Event::TradedPlaces { .. }));
        assert_eq!(has_traded, phase == EnkiPhase::Trading);
    }
    assert_eq!(game.view().points(), Points(0), "images score nothing");
    game.fell_guardian();
    assert!(game.fate() == Fate::Won && game.view().result().won);
    assert_eq!(game.apply(Command::Flood(FloodCommand::PlayOn)), Err(Refusal::RunOver));
}
