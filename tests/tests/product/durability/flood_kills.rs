//! A real process that plays the Flood for coins, killed by SIGKILL at a seeded moment. Each credit
//! that it took must have been played to a death, or be back in the purse, and never both.

use std::collections::BTreeMap;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::thread;
use std::time::Duration;

use naqbu_host::{Config, Engine, Playback, Storage};
use naqbu_machine::{Input, Seeding, Setup};
use naqbu_records::Switch::{self, A, B, Coin, Start, Test};
use naqbu_records::{FloodReply, FloodRequest, Millis, Reply, Request, SettingOverride};
use naqbu_store::{Inspection, Store};
use naqbu_tests::fuzz::Mutator;
use naqbu_tests::stored::serve;
use naqbu_tests::{Cabinet, count};
use rustix::process::Signal;

use super::kills::{child_arguments, kill_self_within, run_as_child};

/// Given in place of a seed, with one added, to a process that only boots.
const BOOT_ONLY: u64 = 1 << 32;
const FRAME: Millis = Millis(100);

/// Where a kill is aimed. It falls within a few milliseconds of the next press, or of the death.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Moment {
    BeforeAGame,
    FirstCredit,
    Death,
    OfferToPayOn,
    Continue,
    NameOrLastScreen,
    ServiceMenu,
}

const MOMENTS: [Moment; 7] = {
    use Moment::*;
    [BeforeAGame, FirstCredit, Death, OfferToPayOn, Continue, NameOrLastScreen, ServiceMenu]
};

#[test]
fn under_kills_each_credit_is_either_played_or_returned_once() {
    match child_arguments() {
        Some((seed @ BOOT_ONLY.., disk)) => return boot_and_be_killed(seed, &disk),
        Some((seed, disk)) => {
            return Player::new(seed, &disk).be_killed_at(MOMENTS[seed as usize % MOMENTS.len()]);
        }
        None => {}
    }
    let mut outcomes = BTreeMap::<_, u32>::new();
    for seed in 0..count(28, 1000) {
        let disk = tempfile::tempdir().unwrap();
        let coin_mode = Request::Override(SettingOverride::FreePlay(false));
        serve(&mut Store::open(disk.path()).unwrap(), coin_mode);
        let run = |seed| {
            let output = run_as_child(seed, disk.path());
            assert_eq!(output.status.signal(), Some(Signal::KILL.as_raw()), "{seed}: {output:?}");
            String::from_utf8(output.stdout).unwrap()
        };
        let seen = Seen::of(&run(seed));
        // The power may fail again while the credit is being returned.
        run(BOOT_ONLY + seed);
        println!("seed {seed}: {seen:?}");
        let mut cabinet = Cabinet::with_disk(Setup::default(), disk, Storage::Immediate);
        cabinet.settle();
        judge(&seen, &cabinet);
        let mut cabinet = cabinet.after_power_cut();
        cabinet.settle();
        judge(&seen, &cabinet);
        *outcomes.entry(seen.moment()).or_default() += 1;
    }
    println!("{outcomes:#?}");
    assert!(outcomes.len() >= 5, "the kills fell at too few kinds of moment");
}

fn boot_and_be_killed(seed: u64, disk: &Path) {
    kill_self_within(&mut Mutator::new(seed), Duration::from_millis(20));
    serve(&mut Store::open(disk).unwrap(), Request::Summary);
    thread::sleep(Duration::from_secs(60));
}

/// Pays, stands in the water, and sometimes pays on or has the operator come by.
struct Player {
    playback: Playback,
    dice: Mutator,
    has_worker: bool,
    /// The screen, the credits, and whether the hero is dead.
    shown: (&'static str, u32, bool),
    seen: Seen,
}

impl Player {
    fn new(seed: u64, disk: &Path) -> Self {
        let has_worker = seed % 2 == 1;
        let storage = if has_worker { Storage::Background } else { Storage::Immediate };
        let setup = Setup { seeding: Seeding::Drawn(seed), ..Config::default().setup().unwrap() };
        let engine = Engine::start(setup, storage(Store::open(disk).unwrap()));
        let playback = Playback::at_rate(engine, 10);
        Self {
            playback,
            dice: Mutator::new(seed),
            has_worker,
            shown: ("", 0, false),
            seen: Seen::default(),
        }
    }

    fn be_killed_at(mut self, moment: Moment) {
        self.wait(5);
        let is_there = |now| match moment {
            Moment::Death => matches!(now, Moment::FirstCredit | Moment::Continue),
            _ => now == moment,
        };
        let first = self.dice.below(if moment == Moment::BeforeAGame { 4 } else { 16 });
        for step in 0..200 {
            if step >= first && is_there(self.seen.moment()) {
                break;
            }
            let dies = self.dice.below(3) > 0;
            self.step(dies, |_| {});
        }
        self.step(moment == Moment::Death, |dice| kill_self_within(dice, Duration::from_millis(3)));
        thread::sleep(Duration::from_secs(60));
    }

    /// Calls `at_the_write` just before the step may have the store write.
    fn step(&mut self, dies: bool, at_the_write: impl FnOnce(&mut Mutator)) {
        let switch = match (self.shown, self.dice.below(6)) {
            (("play", ..), _) if dies => {
                self.wait_until(|(_, _, is_dead)| is_dead);
                at_the_write(&mut self.dice);
                return self.wait_until(|(screen, ..)| screen != "play");
            }
            (("play", ..), 0..=2) => Test,
            (("play", ..), _) => Coin,
            (("service", ..), _) => Test,
            (("continue-countdown", ..), 0..=1) => B,
            ((_, 0, _), _) => Coin,
            (("title" | "continue-countdown" | "game-over", ..), 0..=4) => Start,
            _ => A,
        };
        self.wait(20);
        at_the_write(&mut self.dice);
        let credits = self.shown.1;
        self.tap(switch);
        if switch == Coin {
            self.wait_until(|(_, now, _)| now != credits);
        }
    }

    fn tap(&mut self, switch: Switch) {
        if switch == Coin {
            println!("\ncoin");
        }
        for edge in [Input::Press(switch), Input::Release(switch)] {
            self.playback.input(edge);
            self.wait(2);
            // The worker keeps real time, and must answer before the next step is chosen.
            if self.has_worker {
                thread::sleep(Duration::from_millis(5));
            }
        }
        self.wait(2);
    }

    fn wait_until(&mut self, is_done: impl Fn((&str, u32, bool)) -> bool) {
        for _ in 0..100_000 {
            if is_done(self.shown) {
                return;
            }
            self.wait(1);
            // Only a living hero's wait for the water is not a wait for the store.
            if self.has_worker && (self.shown.0 != "play" || self.shown.2) {
                thread::sleep(Duration::from_millis(1));
            }
        }
        panic!("stuck at {:?}", self.shown);
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.playback.wait(FRAME);
            let status = self.playback.engine.status();
            let is_dead = status.hero.is_some_and(|hero| hero.hp == 0);
            let shown = (status.screen, status.credits, is_dead);
            if std::mem::replace(&mut self.shown, shown) != shown {
                self.seen.note(status.screen, is_dead);
                println!("\nshown {} {} {is_dead}", status.screen, status.credits);
            }
        }
    }
}

/// What a bystander saw before the kill.
#[derive(Debug, Default)]
struct Seen {
    coins: u32,
    /// Games and continues.
    starts: u32,
    continues: u32,
    deaths: u32,
    /// Deaths that the screen had moved on from, which it does only once they are stored.
    endings: u32,
    first_deaths: u32,
    first_endings: u32,
    screen: String,
    is_dead: bool,
    is_continue: bool,
}

impl Seen {
    fn of(output: &str) -> Self {
        let mut seen = Self::default();
        for line in output.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["coin"] => seen.coins += 1,
                ["shown", screen, _, is_dead] => seen.note(screen, is_dead == "true"),
                _ => {}
            }
        }
        seen
    }

    fn note(&mut self, screen: &str, is_dead: bool) {
        let is_first = u32::from(!self.is_continue);
        match (self.screen == "play", screen == "play") {
            (false, true) => {
                self.is_continue = self.screen == "continue-countdown";
                self.starts += 1;
                self.continues += u32::from(self.is_continue);
            }
            (true, true) if is_dead && !self.is_dead => {
                self.deaths += 1;
                self.first_deaths += is_first;
            }
            (true, false) if self.is_dead => {
                self.endings += 1;
                self.first_endings += is_first;
            }
            _ => {}
        }
        (self.screen, self.is_dead) = (screen.into(), is_dead);
    }

    fn moment(&self) -> Moment {
        match &*self.screen {
            "play" if self.is_dead => Moment::Death,
            "play" if self.is_continue => Moment::Continue,
            "play" => Moment::FirstCredit,
            "continue-countdown" => Moment::OfferToPayOn,
            "game-over" => Moment::NameOrLastScreen,
            "service" => Moment::ServiceMenu,
            _ => Moment::BeforeAGame,
        }
    }
}

fn judge(seen: &Seen, cabinet: &Cabinet) {
    let view = Inspection::open(cabinet.disk()).unwrap();
    view.verify().unwrap();
    assert_eq!(view.notices().unwrap(), [""; 0]);
    let books = view.books(None).unwrap().lifetime;
    let (taken, returned) = (books.flood.paid_starts, books.flood.returned_credits);
    assert_eq!((books.paid_starts, books.free_starts), (taken, 0));
    // The kill may fall between a write and the frame that shows it.
    assert!((seen.coins.saturating_sub(1)..=seen.coins).contains(&books.coins), "{books:?}");
    assert!((seen.starts..=seen.starts + 1).contains(&taken), "{books:?}");
    assert!((seen.continues..=seen.continues + 1).contains(&books.flood.continues), "{books:?}");

    let played = books.coins - cabinet.engine.status().credits;
    assert_eq!(played + returned, taken);
    assert!((seen.endings..=seen.deaths).contains(&played), "{books:?}");

    let games = view.flood_games().unwrap();
    assert!((seen.first_endings..=seen.first_deaths).contains(&(games.len() as u32)), "{games:?}");
    // A score is stored together with its credit's end, or not at all.
    assert_eq!(
        games.len() as u32 - seen.first_endings,
        (played - seen.endings) * u32::from(!seen.is_continue)
    );
    let copy = super::copy_of(cabinet.disk(), &["naqbu.db"]);
    let store = &mut Store::open(copy.path()).unwrap();
    for (game, _) in games {
        let reply = serve(store, Request::Flood(FloodRequest::Replay(game.id)));
        let Reply::Flood(FloodReply::Replay(Some(replay))) = reply else { panic!("no replay") };
        assert_eq!(naqbu_rules::replay(&replay), Ok(game.result));
    }
}
