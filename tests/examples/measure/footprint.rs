//! Measures the time from starting a process to its first 1920x1080 frame, and its anonymous memory.

use std::path::Path;
use std::time::Duration;

use naqbu_host::Playback;
use naqbu_machine::Budget;
use naqbu_records::{Millis, Switch};
use naqbu_tests::Masher;

use crate::{Result, anonymous_kib, power_on, time_to_first_frame, timings};

const TIME_TARGET: Duration = Duration::from_millis(50);
const MEMORY_TARGET_KIB: u64 = 24 * 1024;
/// The opening, then a demo on each of the ten floors.
const TEN_ROUNDS: Millis = Millis(14_000 + 10 * 76_000);

pub fn measure() -> Result<bool> {
    let used = tempfile::tempdir()?;
    let (at_first_frame, most) = memory(used.path())?;
    let first_boot = timings(|| time_to_first_frame(tempfile::tempdir()?.path()))?;
    let later_boot = timings(|| time_to_first_frame(used.path()))?;

    for (state, [least, median, worst]) in
        [("empty", first_boot), ("with a saved hero", later_boot)]
    {
        println!("start to first frame, {state}: median {median:.1?} ({least:.1?} to {worst:.1?})");
    }
    let mebibytes = |kibibytes| kibibytes as f64 / 1024.0;
    println!("anonymous memory at the first frame: {:.1} MiB", mebibytes(at_first_frame));
    println!("anonymous memory at its highest: {:.1} MiB", mebibytes(most));
    let is_met = first_boot[1].max(later_boot[1]) < TIME_TARGET && most < MEMORY_TARGET_KIB;
    println!("under 50 ms and 24 MiB: {}", if is_met { "yes" } else { "NO" });
    Ok(is_met)
}

/// KiB at the first frame, and the most seen through attract mode, play and saving.
fn memory(disk: &Path) -> Result<(u64, u64)> {
    let (engine, mut monitor) = power_on(disk)?;
    let at_first_frame = anonymous_kib()?;
    let mut playback = Playback::at_rate(engine, 4);
    let mut most = at_first_frame;
    let mut watch = |playback: &mut Playback, span| {
        playback.watch(span, |engine, _| {
            monitor.show(engine.compose(Budget::FULL));
            most = most.max(anonymous_kib().unwrap_or(u64::MAX));
        });
    };
    watch(&mut playback, TEN_ROUNDS + Millis(1000));
    playback.tap(&[Switch::Start]);
    playback.tap(&[Switch::A]);
    for (switches, span) in Masher::new(1).take(200) {
        playback.tap(switches);
        watch(&mut playback, span);
    }
    playback.engine.shut_down();
    Ok((at_first_frame, most))
}
