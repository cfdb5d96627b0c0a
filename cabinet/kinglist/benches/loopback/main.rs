//! The server under load on loopback; the crate's README has the method and the figures.
//!
//! `cargo bench -p naqbu-kinglist -- [sqlite] [postgres] [RUNS...]` fails if a target is missed.
//! With `--keep=URL` it uses that database instead, and fills it only once; `--fill` stops there.
//! `cargo test` runs it briefly on SQLite, and with `--ignored` on PostgreSQL.

mod browsing;
mod fleet;
mod floods;
mod load;
mod players;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/support/postgres.rs"]
mod postgres;
#[path = "../../tests/support/program.rs"]
mod program;
mod site;

use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use fleet::Measured;
use site::Site;

const READ_TARGET: Duration = Duration::from_millis(20);
const POST_TARGET: u32 = 500;
/// Reads a second while posts arrive at the target rate.
const READ_RATE: u32 = 100;
const KILLS: u32 = 3;
const FLOOD_TARGET: f64 = 200.0;
const FLEET_PAGE_TARGET: Duration = Duration::from_millis(200);
/// A million runs go with 2,000 Flood games and 10,000 cabinets.
const RUNS_TO_A_FLOOD: u64 = 500;
const RUNS_TO_A_CABINET: u64 = 100;

struct Plan {
    sizes: Vec<u64>,
    phase: Duration,
    /// An unoptimised build's speed means nothing.
    judges_speed: bool,
}

impl Plan {
    fn largest(&self) -> u64 {
        self.sizes.iter().copied().max().unwrap_or_default()
    }

    fn cabinets(&self) -> u32 {
        self.largest().div_ceil(RUNS_TO_A_CABINET) as u32
    }
}

impl Site {
    /// Returns how many runs were acknowledged, and how many of those were lost.
    fn kill_under_load(&self, time: Duration) -> (usize, usize) {
        let (copies, load) = self.serve();
        let first = load.next.load(Ordering::Relaxed);
        let acknowledged = std::thread::scope(|scope| {
            let posting = scope.spawn(|| load.post_new(None, Duration::MAX));
            std::thread::sleep(time);
            while load.next.load(Ordering::Relaxed) < first + 100 && !posting.is_finished() {
                std::thread::sleep(Duration::from_millis(10));
            }
            drop(copies);
            posting.join().unwrap()
        });
        assert!(!acknowledged.is_empty());
        let (_copies, load) = self.serve();
        (acknowledged.len(), load.count_lost(&acknowledged))
    }

    /// Prints one row of the table, and returns whether it meets the targets.
    fn measure(&mut self, size: u64, plan: &Plan) -> bool {
        self.fill_to(size);
        let (copies, load) = self.serve();
        let reads = load.read(None, plan.phase);
        let paths = browsing::paths(&load, size);
        let searches =
            load.read_paths(None, plan.phase, |turn| paths[turn as usize % paths.len()].clone());
        let busy_reads = std::thread::scope(|scope| {
            scope.spawn(|| load.post_new(Some(POST_TARGET), plan.phase));
            load.read(Some(READ_RATE), plan.phase)
        });
        let began = Instant::now();
        let posts = load.post_new(None, plan.phase).len() as f64 / began.elapsed().as_secs_f64();
        drop(copies);
        let kills = (1..=KILLS).map(|kill| self.kill_under_load(plan.phase * kill / 20));
        let (acknowledged, lost) = kills.fold((0, 0), |sum, kill| (sum.0 + kill.0, sum.1 + kill.1));

        let is_fast =
            reads.max(searches).max(busy_reads) < READ_TARGET && posts >= POST_TARGET.into();
        let passed = lost == 0 && (is_fast || !plan.judges_speed);
        let verdict = if passed { "" } else { " MISSED" };
        let speeds = format!("{reads:.1?} | {searches:.1?} | {busy_reads:.1?} | {posts:.0}");
        println!("| {} | {size} | {speeds} | {lost} of {acknowledged} |{verdict}", self.name());
        passed
    }

    /// A row of the second table, and whether it meets the targets.
    fn measure_fleet(&self, plan: &Plan) -> (String, bool) {
        let (name, size, cabinets) = (self.name(), plan.largest(), plan.cabinets());
        let games = floods::play(size.div_ceil(RUNS_TO_A_FLOOD) as usize, self.round);
        let (_copies, load) = self.serve();
        let floods = floods::post(&load, &games);
        let time = if plan.judges_speed { Duration::from_secs(60) } else { plan.phase };
        let Measured { reports_a_minute, slowest_page, metrics } =
            self.fleet.measure(&load, time, self.round);

        let kept_up = reports_a_minute >= f64::from(cabinets);
        let is_fast = floods >= FLOOD_TARGET && kept_up && slowest_page < FLEET_PAGE_TARGET;
        let passed = is_fast || !plan.judges_speed;
        let verdict = if passed { "" } else { " MISSED" };
        let speeds = format!("{reports_a_minute:.0} | {slowest_page:.0?} | {metrics:.0?}");
        (format!("| {name} | {size} | {floods:.0} | {cabinets} | {speeds} |{verdict}"), passed)
    }

    /// Returns whether it meets the targets, and adds its row to `fleet_rows`.
    fn measure_all(mut self, plan: &Plan, fleet_rows: &mut Vec<String>) -> bool {
        let misses = plan.sizes.iter().filter(|&&size| !self.measure(size, plan)).count();
        let (row, passed) = self.measure_fleet(plan);
        fleet_rows.push(row);
        passed && misses == 0
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let (plan, sqlite, postgres) = if has("--bench") {
        let mut sizes: Vec<u64> = arguments.iter().filter_map(|size| size.parse().ok()).collect();
        if sizes.is_empty() {
            sizes = vec![1_000_000];
        }
        let plan = Plan { sizes, phase: Duration::from_secs(10), judges_speed: true };
        (plan, has("sqlite") || !has("postgres"), has("postgres") || !has("sqlite"))
    } else if has("--list") || arguments.iter().any(|argument| !argument.starts_with('-')) {
        // The test runner wants other tests, by name.
        return ExitCode::SUCCESS;
    } else {
        let plan = Plan { sizes: vec![2000], phase: Duration::from_secs(1), judges_speed: false };
        (plan, !has("--ignored"), has("--ignored") || has("--include-ignored"))
    };

    let kept = arguments.iter().find_map(|argument| argument.strip_prefix("--keep="));
    let kept = kept.map(|url| Site::kept(url, plan.cabinets(), plan.largest()));
    if has("--fill") {
        return ExitCode::SUCCESS;
    }
    println!(
        "| Database | Runs | Read p99 | Search and cards p99 | Read p99 while posting | Posts a second | Lost to SIGKILL |"
    );
    println!("|---|---|---|---|---|---|---|");
    let (mut passed, mut fleet_rows) = (true, Vec::new());
    let mut measure = |site: Site| passed &= site.measure_all(&plan, &mut fleet_rows);
    if let Some(site) = kept {
        measure(site);
    } else {
        if sqlite {
            // Not /tmp, which may be in memory.
            let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
            measure(Site::new(
                format!("sqlite:{}/kinglist.db", folder.path().display()),
                plan.cabinets(),
            ));
        }
        if postgres {
            let mut postgres =
                postgres::Postgres::create(&["shared_buffers=1GB", "max_wal_size=4GB"]);
            postgres.start();
            measure(Site::new(postgres.new_database(), plan.cabinets()));
        }
    }
    println!(
        "\n| Database | Runs | Floods a second | Cabinets | Reports a minute | Slowest fleet page | Metrics |"
    );
    println!("|---|---|---|---|---|---|---|\n{}", fleet_rows.join("\n"));
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
