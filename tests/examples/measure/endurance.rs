//! Measures a crowded cabinet: its start-up, what it writes, and its memory through a day.
//!
//! Without `NAQBU_FULL=1` everything is smaller, and start-up is not judged.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, iter};

use naqbu_host::{Config, Engine, Playback, Storage};
use naqbu_machine::{Budget, Input, Key};
use naqbu_records::{Millis, Request, Switch};
use naqbu_rules::Game;
use naqbu_store::{Inspection, Store};
use naqbu_tests::stored::{end_runs, explorer, house_with_estate, save_hero, serve};
use naqbu_tests::{Masher, Monitor, count, is_full};

use crate::{Result, anonymous_kib, bytes_written, time_to_first_frame, timings};

const MINUTE: u64 = 60_000;
const HOURLY_WRITES: u64 = 50_000_000;
const MOST_GROWTH_KIB: u64 = 512;
/// As often as the kernel writes back a mapped file.
const WRITEBACK: Millis = Millis(30_000);
/// A save every four seconds. The masher pauses now and then, so its writes are scaled up to this.
const SAVES_AN_HOUR: u64 = 900;

pub fn measure() -> Result<bool> {
    // The system's temporary folder may be in memory, where the kernel counts no writes.
    let on_disk = || tempfile::tempdir_in(env::current_exe()?.with_file_name(""));
    let (empty, crowded) = (on_disk()?, on_disk()?);
    Store::open(empty.path())?;
    crowd(crowded.path())?;
    let starts_quickly = start_up(empty.path(), crowded.path())?;
    let mut cabinet = LongPlay::on(crowded.path())?;
    let verdicts = [starts_quickly, writes(&mut cabinet)?, memory(&mut cabinet)?];
    println!("start-up, writes and memory within their targets: {verdicts:?}");
    Ok(verdicts == [true; 3])
}

/// Sealed houses with heroes on the first to tenth floors, and guests' runs that were never sent.
fn crowd(disk: &Path) -> Result<()> {
    let (houses, scores) = (count(20, 500), count(200, 100_000) as u32);
    let in_memory = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir())?;
    let mut store = Store::open(in_memory.path())?;
    end_runs(&mut store, 1, scores, |run| {
        (u128::MAX / 2 - u128::from(run), format!("Guest{}", run % 5000))
    });
    let mut park = |house, mut game: Game| {
        game.stage().max_hp(30_000).hp(30_000);
        save_hero(&mut store, house, game);
    };
    for id in 1..=houses {
        let house = house_with_estate(id.into(), Some(&format!("House{id}")));
        park(house, explorer(id, 1 + id as u32 % 10));
    }
    park(house_with_estate(u128::MAX, None), explorer(1, 3));
    drop(store);
    let size = fs::copy(in_memory.path().join("naqbu.db"), disk.join("naqbu.db"))?;
    File::open(disk.join("naqbu.db"))?.sync_all()?;
    let counts = Inspection::open(disk)?.counts()?;
    println!("{} houses and guests, {} scores: {}", counts.houses, counts.scores, megabytes(size));
    Ok(())
}

fn start_up(empty: &Path, crowded: &Path) -> Result<bool> {
    let to_summary = |disk: &Path| {
        let began = Instant::now();
        let mut store = Store::open(disk)?;
        serve(&mut store, Request::Summary);
        Ok(began.elapsed())
    };
    let median = |name, disk| -> Result<Duration> {
        let [least, median, worst] = timings(|| time_to_first_frame(disk))?;
        let [_, store, _] = timings(|| to_summary(disk))?;
        println!(
            "start to first frame, {name}: median {median:.1?} ({least:.1?} to {worst:.1?}), \
             of which the store {store:.1?}"
        );
        Ok(median)
    };
    Ok(!is_full() || median("empty", empty)? * 2 >= median("crowded", crowded)?)
}

fn writes(cabinet: &mut LongPlay<'_>) -> Result<bool> {
    let minutes = count(5, 60);
    let (before, saves_before) = (bytes_written()?, cabinet.saves()?);
    cabinet.play(minutes)?;
    let (play, saves) = (bytes_written()? - before, cabinet.saves()? - saves_before);
    let copy = fs::metadata(cabinet.disk.join("naqbu.good"))?.len();
    println!(
        "{minutes} minutes of play, {saves} saves: {} written, of which the day's good copy {}",
        megabytes(play),
        megabytes(copy)
    );
    if play <= copy || saves < SAVES_AN_HOUR * minutes / 60 / 2 {
        return Err("the kernel counted no writes, or the player stood still".into());
    }
    let hourly = copy + (play - copy) * SAVES_AN_HOUR.max(saves * 60 / minutes) / saves;
    println!("an hour of play without a pause: {}", megabytes(hourly));
    cabinet.attract(3)?;
    let before = bytes_written()?;
    cabinet.attract(minutes)?;
    let attract = bytes_written()? - before;
    println!("{minutes} minutes of attract: {attract} bytes written");
    Ok(hourly < HOURLY_WRITES && attract == 0)
}

/// Rounds that are half play and half attract.
fn memory(cabinet: &mut LongPlay<'_>) -> Result<bool> {
    let (rounds, minutes) = (count(4, 24) as usize, count(2, 30));
    let round = || {
        cabinet.play(minutes)?;
        cabinet.attract(minutes)?;
        anonymous_kib()
    };
    let samples = iter::repeat_with(round).take(rounds).collect::<Result<Vec<_>>>()?;
    println!("anonymous KiB after each {} minutes: {samples:?}", 2 * minutes);
    let (early, late) = samples.split_at(rounds / 4);
    let most = |samples: &[u64]| samples.iter().copied().max().unwrap_or_default();
    Ok(most(late) <= most(early) + MOST_GROWTH_KIB)
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

/// Its store is immediate, since a worker that lagged behind the fast clock would save less often.
struct LongPlay<'a> {
    disk: &'a Path,
    playback: Playback,
    monitor: Monitor,
    masher: Masher,
    /// SQLite's mapped index, whose pages count again after each writeback.
    index: File,
    next_writeback: Millis,
}

impl<'a> LongPlay<'a> {
    fn on(disk: &'a Path) -> Result<Self> {
        let storage = Storage::Immediate(Store::open(disk)?);
        let playback = Playback::at_rate(Engine::start(Config::default().setup()?, storage), 10);
        let (monitor, masher) = (Monitor::new(640, 480), Masher::new(1));
        let index = File::open(disk.join("naqbu.db-shm"))?;
        Ok(Self { disk, playback, monitor, masher, index, next_writeback: Millis(0) })
    }

    fn saves(&self) -> Result<u64> {
        let flags = rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY;
        let database = rusqlite::Connection::open_with_flags(self.disk.join("naqbu.db"), flags)?;
        let latest = "SELECT max(version) FROM snapshots";
        Ok(database.query_row(latest, [], |row| row.get::<_, u32>(0))?.into())
    }

    fn play(&mut self, minutes: u64) -> Result<()> {
        let end = self.playback.now() + Millis(minutes * MINUTE);
        while self.playback.now() < end {
            let status = self.playback.engine.status();
            if status.hero.is_none() || status.screen == "demo" {
                // Continue, and the most recent house; or else a new game.
                [Key::Escape, Key::Escape].into_iter().for_each(|key| self.playback.key(key));
                for switch in [Switch::Start, Switch::Down, Switch::A, Switch::A] {
                    self.playback.tap(&[switch]);
                }
                self.wait(Millis(2000))?;
                if self.playback.engine.status().hero.is_none() {
                    (0..4).for_each(|_| self.playback.tap(&[Switch::B]));
                    [Switch::Start, Switch::A].iter().for_each(|&one| self.playback.tap(&[one]));
                }
            }
            let (switches, span) = self.masher.next().ok_or("the masher has stopped")?;
            self.playback.tap(switches);
            self.wait(span)?;
            // Whatever that opened, a turn passes; on a tombstone, the heir begins.
            if !matches!(self.playback.engine.status().screen, "play" | "tombstone") {
                (0..2).for_each(|_| self.playback.key(Key::Escape));
            }
            self.playback.input(Input::Key(Key::Char('.')));
        }
        Ok(())
    }

    fn attract(&mut self, minutes: u64) -> Result<()> {
        (0..minutes * 6).try_for_each(|_| self.wait(Millis(MINUTE / 6)))
    }

    fn wait(&mut self, span: Millis) -> Result<()> {
        self.playback.wait(span);
        if self.playback.now() >= self.next_writeback {
            self.next_writeback = self.playback.now() + WRITEBACK;
            self.index.sync_data()?;
            self.monitor.show(self.playback.engine.compose(Budget::FULL));
        }
        Ok(())
    }
}
