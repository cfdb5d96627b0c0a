use naqbu_machine::Setup;
use naqbu_records::Millis;
use naqbu_records::Switch::{Coin, Down};
use naqbu_tests::Cabinet;

/// Where a count of milliseconds passes 31 and 32 bits: after 25 and 50 days.
const WRAPS: [u64; 2] = [1 << 31, 1 << 32];

/// A cabinet that has been on until `lead` before the wrap, and has just been woken.
fn woken_before(wrap: u64, lead: u64) -> Cabinet {
    let mut cabinet = Cabinet::new(Setup::default());
    cabinet.jump(Millis(wrap - lead));
    cabinet.tap(&[Down]);
    cabinet
}

fn wait_while(cabinet: &mut Cabinet, holds: fn(&Cabinet) -> bool) -> u64 {
    let began = cabinet.now();
    while holds(cabinet) && cabinet.now() - began < Millis(600_000) {
        cabinet.wait(Millis(100));
    }
    (cabinet.now() - began).0
}

/// How long the title, and then play with its countdown, wait for a player across the wrap.
fn timeouts(wrap: u64) -> [u64; 2] {
    let title = wait_while(&mut woken_before(wrap, 10_000), |cabinet| cabinet.screen() == "title");
    let mut cabinet = woken_before(wrap, 40_000);
    cabinet.new_game();
    cabinet.tap(&[Down]);
    [title, wait_while(&mut cabinet, |cabinet| cabinet.engine.status().hero.is_some())]
}

#[test]
fn attract_and_walking_away_keep_their_times_past_fifty_days() {
    let usual = timeouts(1_000_000);
    assert!(matches!(usual, [29_000..31_000, 79_000..81_000]), "{usual:?}");
    assert_eq!(WRAPS.map(timeouts), [usual; 2]);
}

#[test]
fn a_step_and_a_coin_are_saved_in_time_past_fifty_days() {
    for wrap in WRAPS {
        let mut cabinet = woken_before(wrap, 20_000);
        cabinet.new_game();
        let until_wrap = Millis(wrap - 1000) - cabinet.now();
        cabinet.wait(until_wrap);
        cabinet.taps(&[Coin, Down]);
        cabinet.wait(Millis(4000));
        let mut survivor = cabinet.after_power_cut();
        survivor.continue_game();
        assert_eq!((survivor.game().turn().0, survivor.engine.status().credits), (1, 1));
    }
}
