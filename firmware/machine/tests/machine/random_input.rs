//! Random switches and keys.

use std::collections::BTreeSet;

use naqbu_machine::{Gate, Input, Key, Seeding, Setup};
use naqbu_records::Switch;
use naqbu_rules::Depth;
use rand_core::Rng;
use rand_pcg::Pcg32;
use strum::VariantArray;

use crate::largest::enlarge;
use crate::tester::{Tester, quick_or_full};

const FRAMES_A_SEED: u64 = 25_000;

/// B leads out of everything, to the map or the title.
fn assert_can_leave(tester: &mut Tester) {
    Switch::VARIANTS.iter().for_each(|&switch| tester.send(Input::Release(switch)));
    tester.wait(3000);
    for _ in 0..20 {
        if matches!(tester.screen(), "title" | "play") {
            return;
        }
        if tester.screen() == "game-over" {
            // Each of its pages waits for a pause in the presses.
            tester.wait(1000);
        }
        tester.taps("b");
    }
    panic!("stuck on {}:\n{}", tester.screen(), tester.text());
}

/// Gives the screens that it reached.
fn play_randomly(
    frames: u64,
    input: impl Fn(&mut Pcg32) -> Option<Input>,
) -> BTreeSet<&'static str> {
    let mut seen = BTreeSet::new();
    for seed in 0..frames / FRAMES_A_SEED {
        let gate = if seed % 3 == 0 { Gate::FourWay } else { Gate::EightWay };
        let floor = (seed % 2 == 1).then_some(Depth(seed as u32 % 10 + 1));
        let mut tester =
            Tester::fresh(Setup { seeding: Seeding::Drawn(seed), gate, floor, ..Setup::default() });
        if seed % 4 < 2 {
            tester.store.rewrite = enlarge;
        }
        let mut random = Pcg32::new(seed, 7);
        for frame in 1..=FRAMES_A_SEED {
            input(&mut random).into_iter().for_each(|input| tester.send(input));
            tester.wait(16);
            seen.insert(tester.screen());
            if frame % 25 == 0 {
                tester.text();
            }
            if frame % 500 == 0 {
                assert_can_leave(&mut tester);
            }
        }
    }
    seen
}

#[test]
fn random_switches_never_panic_or_trap_the_player() {
    let seen = play_randomly(quick_or_full(200_000, 1_000_000), |random| {
        let switch = Switch::VARIANTS[random.next_u32() as usize % Switch::VARIANTS.len()];
        // The Test switch parks the hero, so it has to be rare for play to get anywhere.
        let odds = if switch == Switch::Test { 200 } else { 4 };
        let is_pressed = random.next_u32() % odds == 0;
        Some(if is_pressed { Input::Press(switch) } else { Input::Release(switch) })
    });
    for screen in ["play", "pack", "wheel", "look", "verbs", "travel", "more", "service"] {
        assert!(seen.contains(screen), "{screen} is not in {seen:?}");
    }
}

#[test]
fn random_keys_never_panic_or_trap_the_player() {
    let seen = play_randomly(quick_or_full(100_000, 1_000_000), |random| {
        let letter = char::from(b' ' + (random.next_u32() % 95) as u8);
        Some(Input::Key(match random.next_u32() % 24 {
            0 | 1 => Key::Enter,
            2 | 3 => Key::Escape,
            4 => Key::Tab,
            5 => Key::Ctrl(letter),
            6..12 => Key::Char(letter),
            _ => return None,
        }))
    });
    for screen in ["play", "pick", "history", "help", "name"] {
        assert!(seen.contains(screen), "{screen} is not in {seen:?}");
    }
}
