use naqbu_records::Switch::{A, B, Left, Right, Up};
use naqbu_rules::Direction::{East, North, NorthEast, West};

use super::Gesture::{Push, Repeat, Rest, Run, Steer, Wait};
use super::*;

const WALKING: Handling = Handling::Hero(Stance::Easy);

/// Each switch is closed from its first time to its second; gives the gestures with their times.
fn gestures(handling: Handling, holds: &[(Switch, u64, u64)]) -> Vec<(u64, Gesture)> {
    gestures_with(handling, holds, |_, _| {})
}

fn gestures_with(
    handling: Handling,
    holds: &[(Switch, u64, u64)],
    mut after_each_tick: impl FnMut(&mut Controls, u64),
) -> Vec<(u64, Gesture)> {
    let mut controls = Controls::new(Timings::default(), Gate::EightWay);
    let mut found = Vec::new();
    for time in 0..2000 {
        for &(switch, from, to) in holds {
            if time == from || time == to {
                controls.sense(switch, time == from, Millis(time));
            }
        }
        while let Some(reading) = controls.read(Millis(time), handling) {
            let gesture = match reading {
                Reading::Touched(switch) => controls.press(switch, Millis(time), handling),
                Reading::Gesture(gesture) => Some(gesture),
                Reading::Coin | Reading::Ignored => None,
            };
            found.extend(gesture.map(|gesture| (time, gesture)));
        }
        after_each_tick(&mut controls, time);
    }
    found
}

#[test]
fn a_ragged_diagonal_is_exactly_one_diagonal_step() {
    for late in 0..60 {
        for lingering in 0..80 {
            let found = gestures(WALKING, &[(Up, 0, 150), (Right, late, 150 + lingering)]);
            assert_eq!(found, [(late, Push(NorthEast))], "lingering for {lingering} ms");
        }
    }
}

#[test]
fn foes_in_view_lengthen_the_grace_and_the_repeat() {
    let wary = Handling::Hero(Stance::Wary);
    assert_eq!(gestures(wary, &[(Up, 0, 200), (Right, 90, 200)]), [(90, Push(NorthEast))]);
    let found = gestures(wary, &[(Up, 0, 850)]);
    assert_eq!(found, [(100, Push(North)), (500, Repeat(North)), (800, Repeat(North))]);
}

#[test]
fn a_held_stick_walks_at_its_pace() {
    let found = gestures(WALKING, &[(Right, 0, 500)]);
    assert_eq!(found, [(60, Push(East)), (310, Repeat(East)), (420, Repeat(East))]);
}

#[test]
fn a_flick_steps_on_release() {
    assert_eq!(gestures(WALKING, &[(Left, 0, 25)]), [(25, Push(West))]);
}

#[test]
fn leaving_a_diagonal_steers_without_a_step_of_its_own() {
    let found = gestures(WALKING, &[(Up, 0, 100), (Right, 0, 300)]);
    assert_eq!(found, [(0, Push(NorthEast)), (180, Steer(East)), (250, Repeat(East))]);
}

#[test]
fn the_springs_bounce_is_ignored_but_a_real_reversal_is_not() {
    assert_eq!(gestures(WALKING, &[(Right, 0, 100), (Left, 115, 150)]), [(60, Push(East))]);
    let found = gestures(WALKING, &[(Right, 0, 100), (Left, 115, 300)]);
    assert_eq!(found, [(60, Push(East)), (220, Push(West))]);
}

#[test]
fn chatter_is_one_press() {
    let found = gestures(Handling::List, &[(A, 0, 2), (A, 4, 5), (A, 7, 100), (A, 103, 105)]);
    assert_eq!(found, [(0, Gesture::Button(Button::A))]);
}

#[test]
fn b_is_a_tap_only_when_nothing_joins_it() {
    assert_eq!(gestures(WALKING, &[(B, 0, 100)]), [(100, Gesture::Button(Button::B))]);
    assert_eq!(gestures(WALKING, &[(B, 0, 900), (Right, 50, 800)]), [(110, Run(East))]);
    assert_eq!(gestures(WALKING, &[(B, 0, 400), (A, 50, 200)]), [(200, Wait)]);
    assert_eq!(gestures(WALKING, &[(B, 0, 900), (A, 50, 900)]), [(650, Rest)]);
    let a_first = gestures(WALKING, &[(A, 0, 900), (B, 30, 950)]);
    assert_eq!(a_first, [(0, Gesture::Button(Button::A)), (630, Rest)]);
}

#[test]
fn a_latched_stick_must_centre_before_it_counts() {
    let holds = [(Right, 0, 700), (Up, 400, 900), (Up, 1000, 1100)];
    let found = gestures_with(WALKING, &holds, |controls, time| {
        if time == 100 {
            controls.latch_stick();
        }
    });
    assert_eq!(found, [(60, Push(East)), (1060, Push(North))]);
}

#[test]
fn a_new_screen_ignores_what_is_held_or_pressed_too_soon() {
    let holds = [(B, 0, 400), (Right, 100, 900), (A, 120, 140), (A, 500, 600)];
    let found = gestures_with(WALKING, &holds, |controls, time| {
        if time == 50 {
            controls.change_screen(Millis(time), Millis(150));
        }
    });
    assert_eq!(found, [(500, Gesture::Button(Button::A))]);
}
