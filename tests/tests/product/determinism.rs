use naqbu_host::{Engine, Storage};
use naqbu_machine::{Budget, Input, Monitor, PointingDevice, Seeding, Setup};
use naqbu_records::{Millis, Preferences, Switch, Zoom};
use naqbu_rules::{Depth, Game};
use naqbu_store::Store;
use naqbu_tests::{Masher, count};

use crate::continuing::same_world;

/// An input during an arrival only skips it, so the player waits after a press that could start one.
const ARRIVAL: Millis = Millis(3000);
const PAUSE: Millis = Millis(333);
const CHORDS: usize = 120;

#[derive(Clone, Copy, Debug)]
struct Conditions {
    frames_per_second: u64,
    preferences: Preferences,
    monitor: Monitor,
    /// None composes no frame at all.
    budget: Option<Budget>,
}

fn usual() -> Conditions {
    let (preferences, monitor) = Default::default();
    Conditions { frames_per_second: 60, preferences, monitor, budget: None }
}

/// A new game and some play, as timed edges that fall between frames.
fn timeline(seed: u64) -> Vec<(Millis, Input)> {
    let opening = [(&[Switch::Start][..], Millis(100)), (&[Switch::A], Millis(100))];
    let (mut now, mut edges) = (Millis(5000), Vec::new());
    for (switches, span) in opening.into_iter().chain(Masher::new(seed).take(CHORDS)) {
        edges.extend(switches.iter().map(|&switch| (now, Input::Press(switch))));
        now += span;
        edges.extend(switches.iter().map(|&switch| (now, Input::Release(switch))));
        now += if switches.contains(&Switch::A) { ARRIVAL } else { PAUSE };
    }
    edges
}

/// The game as it stood at the end, or when the hero died.
fn play(seed: u64, conditions: Conditions) -> Game {
    let Conditions { frames_per_second, preferences, monitor, budget } = conditions;
    let disk = tempfile::tempdir().unwrap();
    let floor = Some(Depth(1 + seed as u32 % 10));
    let setup = Setup { seeding: Seeding::Shared(seed), floor, preferences, ..Setup::default() };
    let mut engine = Engine::start(setup, Storage::Immediate(Store::open(disk.path()).unwrap()));
    engine.set_monitor(monitor);

    let mut frames = (0..).map(|frame| Millis(frame * 1000 / frames_per_second)).peekable();
    for (at, input) in timeline(seed) {
        while let Some(now) = frames.next_if(|now| *now < at) {
            engine.tick(now);
            if let Some(budget) = budget {
                engine.compose(budget);
            }
        }
        engine.input(at, input);
        if engine.status().hero.is_some_and(|hero| hero.hp == 0) {
            break;
        }
    }
    engine.machine().game().expect("a run").clone()
}

#[test]
fn the_same_inputs_give_the_same_run_under_every_display_setting_and_frame_rate() {
    let rates =
        [7, 30, 50, 144].map(|frames_per_second| Conditions { frames_per_second, ..usual() });
    let displays = (0..8).map(|bits| Conditions {
        frames_per_second: 10,
        preferences: Preferences {
            reduced_motion: bits & 1 != 0,
            clean_display: bits & 2 != 0,
            event_labels: bits & 4 != 0,
            zoom: if bits % 3 == 1 { Zoom::Close } else { Zoom::Whole },
            ..Preferences::default()
        },
        monitor: match bits % 4 {
            1 => Monitor { pointer: PointingDevice::Touch, ..Monitor::new(1080, 1920) },
            2 => Monitor::new(1920, 1080),
            _ => Monitor::default(),
        },
        budget: Some(Budget::FULL),
    });
    let shedding = Conditions { frames_per_second: 10, budget: Some(Budget::BARE), ..usual() };
    let all: Vec<_> = rates.into_iter().chain(displays).chain([shedding]).collect();

    let mut turns = 0;
    let seeds = count(3, 100);
    // Stepping by three reaches a shallow floor, a middle one and the Abzu within the quick count.
    for seed in (1..=seeds).map(|index| 3 * index) {
        let expected = play(seed, usual());
        turns += expected.turn().0;
        for &conditions in &all {
            assert!(same_world(&play(seed, conditions), &expected), "seed {seed}, {conditions:?}");
        }
    }
    assert!(turns > 30 * seeds, "only {turns} turns were played");
}
