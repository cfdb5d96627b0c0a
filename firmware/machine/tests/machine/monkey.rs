//! Random hands.

use std::collections::BTreeSet;

use naqbu_machine::{Gate, Input, Key, Seeding, Setup};
use naqbu_records::Switch;
use naqbu_rules::Depth;
use rand_core::Rng;
use rand_pcg::Pcg32;
use strum::VariantArray;

use crate::rig::{Rig, count};
use crate::store::Store;

const FRAMES_A_SEED: u64 = 25_000;

/// B leads out of everything, to the map or the title.
fn assert_can_leave(rig: &mut Rig) {
    Switch::VARIANTS.iter().for_each(|&switch| rig.send(Input::Release(switch)));
    rig.wait(3000);
    for _ in 0..20 {
        if matches!(rig.screen(), "title" | "play") {
            return;
        }
        rig.taps("b");
    }
    panic!("stuck on {}:\n{}", rig.screen(), rig.text());
}

/// Gives the screens that it reached.
fn mash(frames: u64, input: impl Fn(&mut Pcg32) -> Option<Input>) -> BTreeSet<&'static str> {
    let mut seen = BTreeSet::new();
    for seed in 0..frames / FRAMES_A_SEED {
        let gate = if seed % 3 == 0 { Gate::FourWay } else { Gate::EightWay };
        let floor = (seed % 2 == 1).then_some(Depth(seed as u32 % 10 + 1));
        let mut rig = Rig::new(
            Setup { seeding: Seeding::Drawn(seed), gate, floor, ..Setup::default() },
            Store::default(),
        );
        let mut luck = Pcg32::new(seed, 7);
        for frame in 1..=FRAMES_A_SEED {
            input(&mut luck).into_iter().for_each(|input| rig.send(input));
            rig.wait(16);
            seen.insert(rig.screen());
            if frame % 25 == 0 {
                rig.text();
            }
            if frame % 500 == 0 {
                assert_can_leave(&mut rig);
            }
        }
    }
    seen
}

#[test]
fn random_switches_never_panic_or_trap_the_player() {
    let seen = mash(count(200_000, 1_000_000), |luck| {
        let switch = Switch::VARIANTS[luck.next_u32() as usize % Switch::VARIANTS.len()];
        // The Test switch parks the hero, so it has to be rare for play to get anywhere.
        let odds = if switch == Switch::Test { 200 } else { 4 };
        Some(if luck.next_u32() % odds == 0 {
            Input::Press(switch)
        } else {
            Input::Release(switch)
        })
    });
    assert!(
        ["play", "pack", "wheel", "look", "verbs", "travel", "more", "service"]
            .iter()
            .all(|screen| seen.contains(screen)),
        "{seen:?}"
    );
}

#[test]
fn random_keys_never_panic_or_trap_the_player() {
    let seen = mash(count(100_000, 1_000_000), |luck| {
        let letter = char::from(b' ' + (luck.next_u32() % 95) as u8);
        Some(Input::Key(match luck.next_u32() % 24 {
            0 | 1 => Key::Enter,
            2 | 3 => Key::Escape,
            4 => Key::Tab,
            5 => Key::Ctrl(letter),
            6..12 => Key::Char(letter),
            _ => return None,
        }))
    });
    assert!(
        ["play", "pick", "history", "help", "name"].iter().all(|screen| seen.contains(screen)),
        "{seen:?}"
    );
}
