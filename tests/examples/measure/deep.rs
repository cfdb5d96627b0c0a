//! Measures whether digging makes a save larger or a floor slower, and what the fullest pile costs.

use std::fs;
use std::time::Duration;

use cpu_time::ThreadTime;
use naqbu_records::{HouseId, Millis, Posting, Reply, Request, Run, RunHeader, RunId};
use naqbu_rules::{Class, Command, Depth, Event, Game, Start};
use naqbu_scenes::{NamedScene, Showing};
use naqbu_store::Store;
use naqbu_tests::Monitor;
use naqbu_tests::stored::new_house;
use tempfile::TempDir;

use crate::Result;

const DUG: [u32; 2] = [100, 10_000];
/// Floors differ, so each figure is the mean of so many.
const MEASURED: u32 = 300;
/// Turns spent on each of those.
const TURNS: u32 = 20;
const MOST_GROWTH: f64 = 0.10;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const REPLAYS: usize = 5;

pub fn measure() -> Result<bool> {
    let mut diggers = [Digger::after(DUG[0])?, Digger::after(DUG[1])?];
    let mut sums = [[0.0; 2]; 3];
    // By turns, so that whatever else the host is doing falls on both alike.
    for _ in 0..MEASURED {
        for (index, digger) in diggers.iter_mut().enumerate() {
            let began = ThreadTime::now();
            digger.dig(TURNS)?;
            sums[0][index] += began.elapsed().as_secs_f64() * 1e6;
            sums[1][index] += digger.save_bytes()? as f64;
            sums[2][index] += fs::metadata(digger.disk.path().join("naqbu.db"))?.len() as f64;
        }
    }
    let mut is_met = true;
    println!("{:<28}{:>12}{:>14}", "after floors", DUG[0], DUG[1]);
    let names = ["time a floor, microseconds", "save, bytes", "database, bytes"];
    for (name, sums) in names.into_iter().zip(sums) {
        let [early, late] = sums.map(|sum| sum / f64::from(MEASURED));
        let growth = late / early - 1.0;
        is_met &= growth <= MOST_GROWTH;
        println!("{name:<28}{early:>12.0}{late:>14.0}{:>+8.1}%", 100.0 * growth);
    }
    let worst = worst_frame_on_the_pile()?;
    is_met &= worst <= FRAME;
    println!("worst frame on stepping onto the fullest pile, 1920x1080: {worst:.2?}");
    println!("within 10%, and within a frame: {}", if is_met { "yes" } else { "NO" });
    Ok(is_met)
}

/// A hero who takes every stair, and is stored on each as the machine would.
struct Digger {
    game: Game,
    store: Store,
    disk: TempDir,
}

impl Digger {
    fn after(floors: u32) -> Result<Self> {
        let disk = tempfile::tempdir()?;
        let mut game = Game::new(Start { floor: Some(Depth(11)), ..Start::new(1, Class::Warrior) });
        game.stage().level(30).max_hp(60_000);
        let mut digger = Self { game, store: Store::open(disk.path())?, disk };
        (0..floors).try_for_each(|_| digger.dig(0))?;
        Ok(digger)
    }

    fn dig(&mut self, turns: u32) -> Result<()> {
        self.game.stage().hp(u32::MAX).food(u32::MAX).move_to_stairs_down();
        // Whoever stands on the stairs is in the way.
        if self.game.apply(Command::Descend).is_err() {
            self.game.stage().clear_monsters().move_to_stairs_down();
            self.game.apply(Command::Descend)?;
        }
        (0..turns).try_for_each(|_| self.game.apply(Command::Wait))?;
        let run = Run { header: RunHeader::new(RunId(1), HouseId(1)), game: self.game.clone() };
        match self.store.serve(&Request::Record(new_house(HouseId(1)), run, Posting::Post)) {
            Reply::Ended(_) => Ok(()),
            _ => Err("the store did not keep the hero".into()),
        }
    }

    fn save_bytes(&self) -> Result<usize> {
        let buffer = &mut [0; 16_384];
        let hero = postcard::to_slice(self.game.run_record(), buffer)?.len();
        let mut floors = self.game.floor_records();
        floors.try_fold(hero, |sum, floor| Ok(sum + postcard::to_slice(floor, buffer)?.len()))
    }
}

/// Whole frames of the second that begins with the step, each as the best of a few replays.
fn worst_frame_on_the_pile() -> Result<Duration> {
    let pile = NamedScene::parse("deep-pile").ok_or("there is no such scene")?;
    let mut best = [Duration::MAX; 60];
    for _ in 0..REPLAYS {
        let mut showing = Showing::new(pile, naqbu_records::Zoom::Close);
        let mut monitor = Monitor::new(1920, 1080);
        monitor.show(showing.compose());
        for (frame, best) in (1..).zip(&mut best) {
            let began = ThreadTime::now();
            showing.tick(Millis(frame * 1000 / 60));
            monitor.show(showing.compose());
            *best = began.elapsed().min(*best);
        }
        let events = showing.machine.game().ok_or("no hero")?.events();
        if events.iter().filter(|event| matches!(event, Event::Upgraded(_))).count() != 8 {
            return Err("the step did not take a full pile".into());
        }
    }
    Ok(best.into_iter().max().unwrap_or_default())
}
