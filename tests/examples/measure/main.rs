//! The measurements in tests/README.md. Each fails if it misses a target. Linux only.
//!
//! `cargo run --release -p naqbu-tests --example measure deep`, or `endurance`,
//! `footprint` or `replay`.

mod deep;
mod endurance;
mod footprint;
mod replay;

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use naqbu_host::{Config, Engine, Storage};
use naqbu_machine::Budget;
use naqbu_records::Millis;
use naqbu_store::Store;
use naqbu_tests::Monitor;

const STARTS: usize = 21;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<ExitCode> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let is_met = match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["deep"] => deep::measure()?,
        ["endurance"] => endurance::measure()?,
        ["footprint"] => footprint::measure()?,
        ["replay"] => replay::measure()?,
        // The child that `time_to_first_frame` starts.
        ["first-frame", disk] => {
            let _running = power_on(disk.as_ref())?;
            println!("drawn");
            true
        }
        _ => return Err("name one measurement: deep, endurance, footprint or replay".into()),
    };
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// What a cabinet does up to its first frame, with memory for a framebuffer.
fn power_on(disk: &Path) -> Result<(Engine, Monitor)> {
    let storage = Storage::Background(Store::open(disk)?);
    let mut engine = Engine::start(Config::default().setup()?, storage);
    let mut monitor = Monitor::new(1920, 1080);
    engine.tick(Millis(0));
    monitor.show(engine.compose(Budget::FULL));
    Ok((engine, monitor))
}

/// Starts this program again with the state directory, and times it to its first line.
fn time_to_first_frame(disk: &Path) -> Result<Duration> {
    let mut command = Command::new(env::current_exe()?);
    let began = Instant::now();
    let mut child = command.arg("first-frame").arg(disk).stdout(Stdio::piped()).spawn()?;
    let line = BufReader::new(child.stdout.take().ok_or("no pipe")?).lines().next();
    let taken = began.elapsed();
    child.wait()?;
    line.ok_or("the process drew nothing")??;
    Ok(taken)
}

/// The least, the median and the worst.
fn timings(mut start: impl FnMut() -> Result<Duration>) -> Result<[Duration; 3]> {
    let mut times = (0..STARTS).map(|_| start()).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok([0, STARTS / 2, STARTS - 1].map(|index| times[index]))
}

/// This process's anonymous memory.
fn anonymous_kib() -> Result<u64> {
    figure("/proc/self/status", "RssAnon:")
}

/// How much this process has sent to a disk, by the kernel's count.
fn bytes_written() -> Result<u64> {
    figure("/proc/self/io", "write_bytes:")
}

fn figure(file: &str, label: &str) -> Result<u64> {
    let text = fs::read_to_string(file)?;
    let field = text.lines().find_map(|line| line.strip_prefix(label));
    Ok(field.ok_or(format!("{file} has no {label}"))?.trim_end_matches("kB").trim().parse()?)
}
