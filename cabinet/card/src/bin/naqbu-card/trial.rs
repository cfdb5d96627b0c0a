//! Judges a new system by its game.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use naqbu_text::log;
use serde::Deserialize;

use crate::boot::{Boot, BootKind};
use crate::history::History;
use crate::places::Places;
use crate::{disk, program, state};

/// The `deadline` script looks for these two in `/run`.
const PROVING: &str = "proving";
const PROVEN: &str = "proven";

const LOOK_EVERY: Duration = Duration::from_secs(5);
const PATIENCE: Duration = Duration::from_secs(300);
/// By then the game has checked its whole store, and shown the title.
const STEADY_SECONDS: u64 = 30;
const MOST_RESTARTS: u32 = 2;

/// The part of `naqbu-cabinet status --json` that matters here.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Game {
    ready: bool,
    store_writable: bool,
    frames_shown: u64,
    uptime_seconds: u64,
}

#[derive(Clone, Copy, Default)]
struct Sight {
    game: Game,
    restarts: u32,
    is_monitor_off: bool,
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Good,
    Failed(&'static str),
    LacksMonitor,
    TooSoon,
}

#[derive(Default)]
struct Judge {
    frames_shown: Option<u64>,
    /// Time spent waiting for the monitor does not count.
    counted_from: Duration,
}

impl Judge {
    fn judge(&mut self, Sight { game, restarts, is_monitor_off }: Sight, now: Duration) -> Verdict {
        let before = self.frames_shown.replace(game.frames_shown);
        let is_drawing = game.ready && before.is_some_and(|before| game.frames_shown > before);
        if restarts > MOST_RESTARTS {
            Verdict::Failed("its game keeps stopping")
        } else if is_drawing && game.uptime_seconds >= STEADY_SECONDS {
            Verdict::Good
        } else if !game.ready && game.store_writable && is_monitor_off {
            self.counted_from = now;
            Verdict::LacksMonitor
        } else if now < self.counted_from + PATIENCE {
            Verdict::TooSoon
        } else if game.store_writable {
            Verdict::Failed("its game does not draw")
        } else {
            Verdict::Failed("its game has not opened the store")
        }
    }
}

fn look(places: &Places) -> Sight {
    let game = program::run("timeout 60 naqbu-cabinet status --json");
    let restarts = program::run("systemctl show naqbu.service --value --property=NRestarts");
    Sight {
        game: game.ok().and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default(),
        restarts: restarts.ok().and_then(|count| count.trim().parse().ok()).unwrap_or_default(),
        is_monitor_off: is_monitor_off(places),
    }
}

/// A display driver that works lists its sockets. One that lists none is the new system's fault.
fn is_monitor_off(places: &Places) -> bool {
    let sockets = disk::list(&places.at("/sys/class/drm")).into_iter();
    let states: Vec<_> =
        sockets.flat_map(|(_, it)| fs::read_to_string(it.join("status"))).collect();
    let any_is = |wanted| states.iter().any(|state| state.trim() == wanted);
    any_is("disconnected") && !any_is("connected")
}

/// Whether the other slot holds the only system that is known to work.
pub fn is_under_way(places: &Places) -> Result<bool> {
    Ok(Boot::read(places)?.kind == BootKind::Trial && !places.volatile(PROVEN).exists())
}

pub fn prove(places: &Places) -> Result<()> {
    if !is_under_way(places)? {
        return Ok(());
    }
    let (slot, began) = (Boot::read(places)?.slot, Instant::now());
    let mut judge = Judge::default();
    loop {
        fs::write(places.volatile(PROVING), "")?;
        sleep(LOOK_EVERY);
        let sight = look(places);
        match judge.judge(sight, began.elapsed()) {
            Verdict::TooSoon if !sight.game.ready => {}
            // If the wall switch ends the trial now, that is not the update's fault.
            Verdict::TooSoon | Verdict::LacksMonitor => {
                History::change(places, |it| it.set_working(true))?
            }
            Verdict::Good => return keep(places, Boot { slot, kind: BootKind::Proven }),
            Verdict::Failed(why) => {
                if let Err(error) = record_failure(places, why) {
                    log(format_args!("{error:#}"));
                }
                // Unlike RAUC's mark-bad this leaves it first in order, so U-Boot reports a fallback.
                program::run(&format!("fw_setenv BOOT_{slot}_LEFT 0"))?;
                bail!("going back from this system, because {why}");
            }
        }
    }
}

fn keep(places: &Places, boot: Boot) -> Result<()> {
    program::run("rauc status mark-good")?;
    fs::write(places.volatile(PROVEN), "")?;
    log("this system works, and is kept");
    // Neither is worth a restart: the next boot does both.
    let tidied = History::change(places, History::proved).and(state::settle(places, boot));
    tidied.unwrap_or_else(|error| log(format_args!("{error:#}")));
    Ok(())
}

/// The journal is in memory, and would go with the restart.
fn record_failure(places: &Places, why: &str) -> Result<()> {
    History::change(places, |history| history.set_working(false))?;
    let journal = program::run("journalctl --lines=300 --output=short-monotonic")?;
    let text = format!("{} failed, because {why}.\n\n{journal}", places.version()?);
    disk::replace(&places.kept("failed-update.log"), text.as_bytes(), disk::PRIVATE)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first verdict that is final, and its second, if there is one within an hour.
    fn outcome(sight_at: impl Fn(u64) -> Sight) -> Option<(Verdict, u64)> {
        let mut judge = Judge::default();
        let looks = (5..3600).step_by(5);
        let mut verdicts = looks.map(|at| (judge.judge(sight_at(at), Duration::from_secs(at)), at));
        verdicts.find(|(verdict, _)| matches!(verdict, Verdict::Good | Verdict::Failed(_)))
    }

    fn drawing(at: u64) -> Sight {
        let game = Game { ready: true, store_writable: true, frames_shown: at, uptime_seconds: at };
        Sight { game, ..Sight::default() }
    }

    fn dark(at: u64, is_monitor_off: bool) -> Sight {
        let game = Game { ready: false, frames_shown: 0, ..drawing(at).game };
        Sight { game, restarts: 0, is_monitor_off }
    }

    #[test]
    fn a_game_must_keep_drawing_with_its_store_open() {
        let failed = |why, at| Some((Verdict::Failed(why), at));
        assert_eq!(outcome(drawing), Some((Verdict::Good, STEADY_SECONDS)));
        let frozen =
            |at| Sight { game: Game { frames_shown: 1, ..drawing(at).game }, ..drawing(at) };
        assert_eq!(outcome(frozen), failed("its game does not draw", 300));
        assert_eq!(outcome(|at| dark(at, false)), failed("its game does not draw", 300));
        let absent = |_| Sight { is_monitor_off: true, ..Sight::default() };
        assert_eq!(outcome(absent), failed("its game has not opened the store", 300));
        let crashing = |at: u64| Sight { restarts: at as u32 / 20, ..drawing(at % 20) };
        assert_eq!(outcome(crashing), failed("its game keeps stopping", 60));
    }

    #[test]
    fn it_waits_for_as_long_as_the_monitor_is_off() {
        assert_eq!(outcome(|at| dark(at, true)), None);
        let switched_on = |at| if at < 2020 { dark(at, at < 2000) } else { drawing(at) };
        assert_eq!(outcome(switched_on), Some((Verdict::Good, 2020)));
    }

    #[test]
    fn a_driver_with_no_sockets_is_not_a_monitor_that_is_off() {
        let folder = tempfile::tempdir().unwrap();
        let places = Places::under(folder.path());
        let after = |socket: &str, state: &str| {
            let file = places.at(&format!("/sys/class/drm/card0-{socket}/status"));
            disk::replace(&file, state.as_bytes(), disk::PUBLIC).unwrap();
            is_monitor_off(&places)
        };
        assert!(!after("Writeback-1", "unknown\n"));
        assert!(after("HDMI-A-1", "disconnected\n"));
        assert!(!after("HDMI-A-2", "connected\n"));
    }
}
