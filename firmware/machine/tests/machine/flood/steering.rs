//! The stick, the buttons, the keys and a finger, in a fight.

use naqbu_bot::Skill;
use naqbu_machine::{Direction, Input, Key, Pointing};
use naqbu_rules::{Boon, Command, FloodCommand, Game, Wetness};

use super::{in_flood, seeded};
use crate::fixtures::{SIDEWAYS, title_with};
use crate::tester::{Tester, quick_or_full};
use crate::touch::THUMB;

const WAYS: [(&str, Direction); 4] = [
    ("up", Direction::North),
    ("right", Direction::East),
    ("down", Direction::South),
    ("left", Direction::West),
];

fn inputs(tester: &Tester) -> Vec<FloodCommand> {
    let commands = tester.machine.last_replay().unwrap().commands();
    commands.filter(|&command| command != FloodCommand::Tick).collect()
}

/// On the first floor with nothing left alive, and a way with this many free squares.
fn with_a_clear_way(squares: usize) -> (Tester, &'static str, Direction) {
    let mut games = (0..20).map(|seed| in_flood(seeded(seed)));
    let found = games.find_map(|mut tester| {
        tester.machine.stage().change_game(|game| _ = game.stage().clear_monsters());
        let is_clear = |&(_, way): &(_, Direction)| {
            let line = std::iter::successors(Some(tester.pos()), |pos| Some(pos.step(way)));
            line.take(squares + 1).all(|pos| tester.flood().ground().contains(pos))
        };
        WAYS.into_iter().find(is_clear).map(|(name, way)| (tester, name, way))
    });
    found.unwrap()
}

#[test]
fn a_tap_is_one_step_and_a_held_stick_key_or_finger_walks_on() {
    let (mut tester, name, _) = with_a_clear_way(5);
    let start = tester.pos();
    tester.taps(name);
    assert_eq!(tester.pos().distance(start), 1);
    tester.hold_for(name, 600);
    assert_eq!(tester.pos().distance(start), 5);

    let (mut tester, _, way) = with_a_clear_way(5);
    tester.key(Key::Arrow(way));
    for _ in 0..18 {
        tester.send(Input::KeyRepeat(Key::Arrow(way)));
        tester.wait(30);
    }
    assert_eq!(tester.pos().distance(start), 4);

    let mut tester = with_a_clear_way(5).0.on(SIDEWAYS);
    let key = tester.pixel_at(["↑", "→", "↓", "←"][way as usize / 2]);
    tester.point(Pointing::Down(THUMB, key));
    assert_eq!(tester.pos().distance(start), 1, "it does not wait for the finger to lift");
    tester.wait(540);
    tester.point(Pointing::Up(THUMB));
    tester.wait(500);
    assert_eq!(tester.pos().distance(start), 4);
}

#[test]
fn a_tap_on_the_floor_walks_there() {
    let (tester, _, way) = with_a_clear_way(4);
    let (mut tester, (east, south)) = (tester.on(SIDEWAYS), way.delta());
    let goal = tester.pos().offset(4 * east, 4 * south);
    let pixel = tester.pixel_beside(4 * east, 4 * south);
    tester.tap_pixel(pixel);
    tester.wait(500);
    assert_eq!((tester.pos(), inputs(&tester).len()), (goal, 4));
}

fn is_beside_foe(game: &Game) -> bool {
    game.foes().iter().any(|foe| !foe.asleep && foe.pos.distance(game.pos()) == 1)
}

fn must_wait(game: &Game, way: Direction, is_fleeing: bool) -> bool {
    let (flood, here, there) = (game.flood().unwrap(), game.pos(), game.pos().step(way));
    let is_wet = |pos| matches!(flood.water_at(pos), Wetness::Wet(_));
    let is_unfair = flood.is_marked(there)
        || (is_beside_foe(game) && !is_fleeing)
        || (is_wet(there) && !is_wet(here));
    flood.is_marked(here) || (game.creature_at(there).is_none() && is_unfair)
}

#[test]
fn a_held_stick_never_takes_a_marked_blow_wades_in_or_walks_past_a_foe() {
    let (mut held_steps, mut marks) = (0, 0);
    for seed in 0..quick_or_full(12, 200) {
        let mut tester = in_flood(seeded(seed));
        for round in 0..24 {
            let ticks = tester.flood().ticks();
            if !tester.play_until(Skill::Novice, |it| {
                it.flood().ticks() > ticks + 20 && it.screen() == "play"
            }) {
                break;
            }
            let (name, way) = WAYS[round % 4];
            let is_fleeing = is_beside_foe(tester.game());
            tester.wait(300);
            tester.hold(name);
            tester.wait(100);
            for _ in 0..30 {
                let (mut before, ticks) = (Box::new(tester.game().clone()), tester.flood().ticks());
                let (turn, mut had_to_wait) = (tester.turn(), must_wait(&before, way, is_fleeing));
                marks += u32::from(tester.flood().is_marked(tester.pos()));
                tester.wait(50);
                // The water may have moved first, and drowned the foe or reached the hero.
                if tester.flood().ticks() != ticks {
                    before.apply(Command::Flood(FloodCommand::Tick)).unwrap();
                    had_to_wait &= must_wait(&before, way, is_fleeing);
                }
                held_steps += u32::from(tester.turn() != turn);
                assert!(!had_to_wait || tester.turn() == turn, "seed {seed}, round {round}");
            }
            tester.release(name);
            tester.wait(100);
        }
    }
    assert!(held_steps > 100 && marks > 100, "{held_steps} steps, {marks} marks");
}

#[test]
fn hammering_stops_under_a_mark_for_long_enough_to_see_it() {
    let mut games = (0..20).map(|seed| in_flood(seeded(seed)));
    let found = games.find_map(|mut tester| {
        let is_marked = (0..40).any(|_| {
            tester.hammer("a", 150, 1);
            tester.flood().is_marked(tester.pos())
        });
        is_marked.then_some(tester)
    });
    let mut tester = found.unwrap();
    let turn = tester.turn();
    tester.assert_prints(&["STEP OFF THE MARK"]);
    tester.hammer("a", 150, 2);
    assert_eq!(tester.turn(), turn);
    tester.hammer("a", 150, 3);
    assert!(tester.turn() > turn, "whoever keeps on takes the blow");
}

#[test]
fn the_clock_waits_for_an_arrival_which_a_press_ends_without_being_lost() {
    let mut tester = title_with(seeded(1));
    tester.machine.stage().start_flood(naqbu_rules::Class::Warrior, None);
    tester.wait(400);
    assert_eq!(tester.flood().ticks(), 0);
    tester.hold_for("a", 1000);
    assert_eq!((tester.flood().ticks(), inputs(&tester)), (10, vec![FloodCommand::Act]));
}

#[test]
fn a_heavy_blow_holds_the_clock_and_a_press_made_under_it_follows() {
    let mut tester = in_flood(seeded(1));
    let is_open = |it: &Tester| {
        it.game()
            .foes()
            .iter()
            .any(|foe| it.flood().is_open(foe.id) && foe.pos.distance(it.pos()) == 1)
    };
    assert!(tester.play_until(Skill::Novice, is_open));
    tester.wait(500);
    let (ticks, count) = (tester.flood().ticks(), inputs(&tester).len());
    tester.send(Input::Key(Key::Char('5')));
    tester.send(Input::Key(Key::Char('5')));
    assert_eq!(inputs(&tester).len(), count + 1);
    tester.wait(2000);
    assert_eq!(inputs(&tester).len(), count + 2);
    assert!((15..20).contains(&(tester.flood().ticks() - ticks)));
}

#[test]
fn presses_faster_than_the_rules_allow_wait_their_turn() {
    let (mut tester, ..) = with_a_clear_way(1);
    (0..6).for_each(|_| tester.send(Input::Key(Key::Char('.'))));
    tester.wait(500);
    assert_eq!(inputs(&tester), [FloodCommand::Act; 6]);
}

fn at_the_stairs() -> (Tester, [Boon; 3]) {
    let mut tester = in_flood(seeded(1));
    assert!(tester.play_until(Skill::Expert, |it| it.screen() == "boon"));
    let offers = tester.flood().offers().unwrap();
    (tester, offers)
}

#[test]
fn a_boon_is_picked_by_stick_or_finger_and_the_selected_one_is_taken_after_eight_seconds() {
    let (mut tester, offers) = at_the_stairs();
    tester.hammer("a", 150, 3);
    tester.wait(400);
    tester.assert_prints(&offers.map(|boon| boon.row().name));
    tester.taps("left left a");
    assert_eq!((tester.flood().boons(), tester.depth().0), (&offers[..1], 2));

    let (mut tester, _) = at_the_stairs();
    tester.wait(1000);
    tester.taps("right");
    assert!((6300..6900).contains(&tester.wait_for("play")));
    assert_eq!(tester.flood().boons(), &offers[2..]);

    let mut tester = at_the_stairs().0.on(SIDEWAYS);
    tester.wait(1000);
    tester.tap_cell((10, 15));
    assert_eq!(tester.flood().boons(), &offers[..1]);
}
