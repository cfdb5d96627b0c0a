//! The server under load on loopback; the crate's README has the method and the figures.
//!
//! `cargo bench -p naqbu-kinglist -- [sqlite] [postgres] [RUNS...]` fails if a target is missed.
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

use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use fleet::{Fleet, Measured};
use load::Load;
use naqbu_kinglist::Embedded;
use naqbu_wire::FloodRun;
use program::{Serving, kinglist};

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

struct Site {
    url: String,
    copies: usize,
    tokens: Vec<String>,
    next: AtomicU64,
}

impl Site {
    fn new(url: String, copies: usize) -> Self {
        let server = Embedded::start(&url).unwrap();
        let add = |cabinet: u64| {
            let venue = format!("--venue=Venue{}", cabinet % players::VENUES);
            let token = server.operate(&["cabinet", "add", &cabinet.to_string(), &venue]);
            token.unwrap().trim().to_owned()
        };
        Self { tokens: (0..players::CABINETS).map(add).collect(), url, copies, next: 0.into() }
    }

    fn fill_to(&self, size: u64) {
        const AT_ONCE: u64 = 20_000;
        let (server, began) = (Embedded::start(&self.url).unwrap(), Instant::now());
        let run =
            |number| (self.tokens[players::cabinet_of(number)].as_str(), players::run(number));
        let filled = self.next.fetch_max(size, Ordering::Relaxed);
        for first in (filled..size).step_by(AT_ONCE as usize) {
            server.preload((first..size.min(first + AT_ONCE)).map(run).collect()).unwrap();
        }
        eprintln!("filled to {size} runs in {:.0?}", began.elapsed());
    }

    fn serve(&self) -> (Vec<Serving>, Load<'_>) {
        let options = ["serve", "--post-rate=0", "--read-rate=0", "--database", &self.url];
        let copies: Vec<_> =
            (0..self.copies).map(|_| Serving::start(kinglist().args(options))).collect();
        let servers = copies.iter().map(|copy| copy.address).collect();
        (copies, Load { servers, tokens: &self.tokens, next: &self.next })
    }

    /// Returns how many runs were acknowledged, and how many of those were lost.
    fn kill_under_load(&self, time: Duration) -> (usize, usize) {
        let (copies, load) = self.serve();
        let first = self.next.load(Ordering::Relaxed);
        let acknowledged = std::thread::scope(|scope| {
            let posting = scope.spawn(|| load.post_new(None, Duration::MAX));
            std::thread::sleep(time);
            while self.next.load(Ordering::Relaxed) < first + 100 && !posting.is_finished() {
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
    fn measure(&self, name: &str, size: u64, plan: &Plan) -> bool {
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
        println!("| {name} | {size} | {speeds} | {lost} of {acknowledged} |{verdict}");
        passed
    }

    /// A row of the second table, and whether it meets the targets.
    fn measure_fleet(
        &self,
        name: &str,
        plan: &Plan,
        fleet: &Fleet,
        games: &[FloodRun],
    ) -> (String, bool) {
        let (size, cabinets) = (plan.largest(), plan.cabinets());
        let (_copies, load) = self.serve();
        let floods = floods::post(&load, games);
        let time = if plan.judges_speed { Duration::from_secs(60) } else { plan.phase };
        let Measured { reports_a_minute, slowest_page, metrics } = fleet.measure(&load, time);

        let kept_up = reports_a_minute >= f64::from(cabinets);
        let is_fast = floods >= FLOOD_TARGET && kept_up && slowest_page < FLEET_PAGE_TARGET;
        let passed = is_fast || !plan.judges_speed;
        let verdict = if passed { "" } else { " MISSED" };
        let speeds = format!("{reports_a_minute:.0} | {slowest_page:.0?} | {metrics:.0?}");
        (format!("| {name} | {size} | {floods:.0} | {cabinets} | {speeds} |{verdict}"), passed)
    }

    /// Returns whether it meets the targets, and adds its row to `fleet_rows`.
    fn measure_all(
        &self,
        name: &str,
        plan: &Plan,
        games: &[FloodRun],
        fleet_rows: &mut Vec<String>,
    ) -> bool {
        let fleet = Fleet::add(&self.url, plan.cabinets());
        let misses = plan.sizes.iter().filter(|&&size| !self.measure(name, size, plan)).count();
        let (row, passed) = self.measure_fleet(name, plan, &fleet, games);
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

    let games = floods::play(plan.largest().div_ceil(RUNS_TO_A_FLOOD) as usize);
    println!(
        "| Database | Runs | Read p99 | Search and cards p99 | Read p99 while posting | Posts a second | Lost to SIGKILL |"
    );
    println!("|---|---|---|---|---|---|---|");
    let (mut passed, mut fleet_rows) = (true, Vec::new());
    if sqlite {
        // Not /tmp, which may be in memory.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let url = format!("sqlite:{}/kinglist.db", folder.path().display());
        passed &= Site::new(url, 1).measure_all("SQLite", &plan, &games, &mut fleet_rows);
    }
    if postgres {
        let mut postgres = postgres::Postgres::create(&["shared_buffers=1GB", "max_wal_size=4GB"]);
        postgres.start();
        passed &= Site::new(postgres.new_database(), 2).measure_all(
            "PostgreSQL, two copies",
            &plan,
            &games,
            &mut fleet_rows,
        );
    }
    println!(
        "\n| Database | Runs | Floods a second | Cabinets | Reports a minute | Slowest fleet page | Metrics |"
    );
    println!("|---|---|---|---|---|---|---|\n{}", fleet_rows.join("\n"));
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
