//! A real process, killed by SIGKILL at a seeded moment. It prints what it does and shows, and what
//! the next boot finds must agree with that.

use std::collections::BTreeMap;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Duration;
use std::{env, thread};

use naqbu_host::{Config, Engine, Playback, Storage};
use naqbu_machine::{Input, Setup};
use naqbu_records::Switch::{self, A, Coin, Down, Left, Right, Start, Up};
use naqbu_records::{
    FileKind, Millis, Request, Reset, ServiceReply, ServiceRequest, SettingOverride, Takings,
};
use naqbu_store::{Backup, Inspection, Store};
use naqbu_tests::fuzz::Mutator;
use naqbu_tests::stored::{
    bank, end_runs, explorer, house_with_estate, insert_coins, open, operate, save_hero, serve,
};
use naqbu_tests::{Cabinet, count, doomed_guest, park};
use rustix::process::{Signal, getpid, kill_process};

use super::{copy_of, exported, offer};

const CHILD_ARGUMENTS: &str = "NAQBU_TEST_VICTIM";
const MOST_MILLIS_LOST: u64 = 5000;
/// How many runs each of the two backups has.
const BACKUPS: [u32; 2] = [20, 30];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Scenario {
    Play,
    Death,
    Restore,
    Repair,
}

#[derive(Clone, Copy)]
struct Trial(u64);

impl Trial {
    fn scenario(self) -> Scenario {
        [Scenario::Play, Scenario::Death, Scenario::Restore, Scenario::Death, Scenario::Repair]
            [self.0 as usize % 5]
    }

    /// A worker falls behind a clock that runs this fast, so with one the lost time is not judged.
    fn has_worker(self) -> bool {
        self.0 % 4 == 3
    }
}

#[test]
fn a_kill_at_any_moment_loses_and_doubles_nothing_that_was_shown() {
    if let Some((seed, disk)) = child_arguments() {
        return be_killed(Trial(seed), &disk);
    }
    let mut outcomes = BTreeMap::<_, u32>::new();
    for trial in (0..count(40, 1000)).map(Trial) {
        let disk = tempfile::tempdir().unwrap();
        prepare(trial, disk.path());
        let output = run_as_child(trial.0, disk.path());
        println!("seed {}: {}", trial.0, String::from_utf8_lossy(&output.stderr));
        assert_eq!(output.status.signal(), Some(Signal::KILL.as_raw()));

        let mut cabinet = Cabinet::with_disk(Setup::default(), disk, Storage::Immediate);
        cabinet.settle();
        assert_eq!(cabinet.screen(), "title");
        let log = ChildLog::of(&String::from_utf8(output.stdout).unwrap());
        *outcomes.entry((trial.scenario(), judge(trial, &log, &cabinet))).or_default() += 1;
    }
    println!("{outcomes:#?}");
    assert!(outcomes.len() >= 7, "the kills fell at too few kinds of moment");
}

fn prepare(trial: Trial, disk: &Path) {
    match trial.scenario() {
        Scenario::Play => park(disk, explorer(trial.0, 0)),
        Scenario::Death => park(disk, doomed_guest()),
        Scenario::Restore | Scenario::Repair => {}
    }
    let store = &mut Store::open(disk).unwrap();
    serve(store, Request::Override(SettingOverride::FreePlay(false)));
    bank(store, Takings { free_starts: 1, ..Takings::default() });
    if matches!(trial.scenario(), Scenario::Restore | Scenario::Repair) {
        for runs in BACKUPS {
            for reset in [Reset::Scores, Reset::Houses] {
                operate(store, ServiceRequest::Reset(reset));
            }
            end_runs(store, 100 * runs, runs, |run| (runs.into(), format!("Ea{run}")));
            save_hero(store, house_with_estate(runs.into(), Some("Ea")), explorer(1, 3));
            offer(disk, &runs.to_string(), &exported(store, ServiceRequest::Backup));
        }
        // Erasing the first backup's scores took them out of the outbox, and this puts them back.
        for runs in BACKUPS {
            let name = runs.to_string().as_str().try_into().unwrap();
            operate(store, ServiceRequest::Import(FileKind::Backup, name));
        }
    }
}

/// Runs the calling test again in a process of its own, where `child_arguments` gives these.
pub fn run_as_child(seed: u64, disk: &Path) -> Output {
    Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap(), "--nocapture"])
        .env(CHILD_ARGUMENTS, format!("{seed} {}", disk.display()))
        .output()
        .unwrap()
}

/// The seed and the state directory, if this process is the one to be killed.
pub fn child_arguments() -> Option<(u64, PathBuf)> {
    let orders = env::var(CHILD_ARGUMENTS).ok()?;
    let (seed, disk) = orders.split_once(' ').unwrap();
    Some((seed.parse().unwrap(), disk.into()))
}

/// The kill comes from another thread, so that it can fall inside any write.
pub fn kill_self_within(dice: &mut Mutator, longest: Duration) {
    let delay = Duration::from_micros(dice.below(longest.as_micros() as usize) as u64);
    thread::spawn(move || {
        thread::sleep(delay);
        kill_process(getpid(), Signal::KILL)
    });
}

fn be_killed(trial: Trial, disk: &Path) {
    let dice = &mut Mutator::new(trial.0);
    if matches!(trial.scenario(), Scenario::Play | Scenario::Death) {
        return play(trial, disk, dice);
    }
    let last_round = dice.below(3);
    for (round, runs) in BACKUPS.iter().cycle().enumerate().take(1000) {
        let mut store = Store::open(disk).unwrap();
        println!("\ncoin");
        insert_coins(&mut store, 1);
        println!("shown 0 {} title 0", round + 1);
        if round == last_round {
            kill_self_within(dice, Duration::from_millis(60));
        }
        if trial.scenario() == Scenario::Repair {
            let damage = "UPDATE singles SET record = x'00' WHERE kind = 4";
            rusqlite::Connection::open(disk.join("naqbu.db")).unwrap().execute(damage, []).unwrap();
            store.maintain();
        } else if trial.has_worker() {
            drop(store);
            let file = disk.join(format!("exports/{runs}"));
            Backup::check(&file).unwrap().restore_to(disk, Default::default()).unwrap();
        } else {
            let name = runs.to_string().as_str().try_into().unwrap();
            let reply = operate(&mut store, ServiceRequest::Import(FileKind::Backup, name));
            assert_eq!(reply, ServiceReply::Done);
        }
    }
}

fn play(trial: Trial, disk: &Path, dice: &mut Mutator) {
    let storage = if trial.has_worker() { Storage::Background } else { Storage::Immediate };
    let setup = Config::default().setup().unwrap();
    let mut playback = Playback::new(Engine::start(setup, storage(Store::open(disk).unwrap())));
    let tap = |playback: &mut Playback, switch: Switch| {
        if switch == Coin {
            println!("\ncoin");
        }
        for (edge, span) in [(Input::Press(switch), 120), (Input::Release(switch), 300)] {
            playback.input(edge);
            playback.watch(Millis(span), |engine, now| {
                let status = engine.status();
                let turn = status.hero.map_or(0, |hero| hero.turn.0);
                println!("\nshown {} {} {} {turn}", now.0, status.credits, status.screen);
                if trial.has_worker() {
                    thread::sleep(Duration::from_micros(100));
                }
            });
        }
    };
    playback.wait(Millis(500));
    [Start, Down, A].into_iter().for_each(|switch| tap(&mut playback, switch));
    let last_step = dice.below(if trial.scenario() == Scenario::Death { 16 } else { 60 });
    // On a busy machine the kill may be late, and must not find the game far past its moment.
    for step in 0..last_step + 3 {
        if step == last_step {
            kill_self_within(dice, Duration::from_millis(3));
        }
        match (playback.engine.status().screen, trial.scenario()) {
            _ if dice.below(4) == 0 => tap(&mut playback, Coin),
            ("tombstone", _) => [Coin, Down, A].into_iter().for_each(|one| tap(&mut playback, one)),
            ("play", Scenario::Death) => tap(&mut playback, Right),
            ("play", _) => tap(&mut playback, [Up, Down, Left, Right][dice.below(4)]),
            _ => tap(&mut playback, Switch::B),
        }
    }
    thread::sleep(Duration::from_secs(60));
}

#[derive(Debug, Default)]
struct ChildLog {
    coins_inserted: u32,
    coins_shown: u32,
    tombstones: u32,
    /// When each turn of the latest hero was on screen.
    turns: Vec<(u64, u64)>,
    ended_at: u64,
}

impl ChildLog {
    fn of(output: &str) -> Self {
        let (mut log, mut was) = (Self::default(), (0, "title"));
        for line in output.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["coin"] => log.coins_inserted += 1,
                ["shown", now, credits, screen, turn] => {
                    let credits: u32 = credits.parse().unwrap();
                    log.ended_at = now.parse().unwrap();
                    log.coins_shown += credits.saturating_sub(was.0);
                    if screen == "tombstone" && !log.turns.is_empty() {
                        log.tombstones += 1;
                        log.turns.clear();
                    } else if screen == "play" {
                        log.turns.push((log.ended_at, turn.parse().unwrap()));
                    }
                    was = (credits, screen);
                }
                _ => {}
            }
        }
        log
    }
}

/// Checks what is stored, and says where the kill fell.
fn judge(trial: Trial, log: &ChildLog, cabinet: &Cabinet) -> &'static str {
    let view = Inspection::open(cabinet.disk()).unwrap();
    view.verify().unwrap();
    assert_eq!(view.choices().unwrap(), [SettingOverride::FreePlay(false)]);
    assert!(trial.scenario() == Scenario::Repair || view.notices().unwrap().is_empty());
    let (books, counts) = (view.books(None).unwrap().lifetime, view.counts().unwrap());
    assert!((log.coins_shown..=log.coins_inserted).contains(&books.coins), "{books:?} {log:?}");
    assert_eq!(cabinet.engine.status().credits, books.coins - books.paid_starts);

    let copy = copy_of(cabinet.disk(), &["naqbu.db", "naqbu.db-wal"]);
    let store = &mut Store::open(copy.path()).unwrap();
    let listings = view.houses().unwrap();
    let houses: Vec<_> = listings.iter().map(|listed| open(store, listed.house).unwrap()).collect();

    if matches!(trial.scenario(), Scenario::Restore | Scenario::Repair) {
        let [(house, Some(_))] = &houses[..] else { panic!("not one house with its hero") };
        assert_eq!((house.id.0, house.deaths), (counts.scores.into(), 1));
        assert!(view.scores().unwrap().iter().all(|run| run.house == house.id));
        assert_eq!(counts.outbox, BACKUPS.iter().sum::<u32>());
        return if counts.scores == BACKUPS[0] { "as the first backup" } else { "as the second" };
    }
    assert_eq!(books.free_starts + books.paid_starts, counts.scores + counts.parked_heroes);
    assert_eq!(houses.iter().map(|(house, _)| house.deaths).sum::<u32>(), counts.scores);
    assert!(houses.iter().all(|(house, _)| house.estate.is_some() == (house.deaths > 0)));
    assert!((log.tombstones..=log.tombstones + 1).contains(&counts.scores), "{log:?}");
    assert_eq!(counts.outbox, counts.scores);
    let due = log.turns.iter().rfind(|(at, _)| at + MOST_MILLIS_LOST <= log.ended_at);
    if let Some(&(_, turn)) = due.filter(|_| counts.scores == log.tombstones && !trial.has_worker())
    {
        assert!(houses[0].1.as_ref().unwrap().game.turn().0 >= turn, "{log:?}");
    }
    match (counts.scores, log.tombstones, counts.parked_heroes) {
        (0, ..) if due.is_some() => "after five seconds of play",
        (0, ..) => "early in play",
        (_, 0, _) => "between the death and the tombstone",
        (.., 0) => "on the tombstone",
        _ => "with the heir in play",
    }
}
