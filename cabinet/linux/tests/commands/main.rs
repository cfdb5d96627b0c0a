//! The operator's commands, run as programs.

mod books;
mod config;
mod doctor;
#[path = "../support/fake_programs.rs"]
mod fake_programs;
mod going_back;
mod restores;

use std::fs;
use std::io::Write;
use std::os::unix::net::UnixDatagram;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use naqbu_machine::Direction;
use naqbu_records::{
    Currency, FloodBegin, FloodCredit, FloodEnd, FloodGame, FloodRequest, House, HouseId,
    HouseUpdate, Money, Payment, Posting, Prices, Reply, Request, RunId, Score, ScoredRun, Seal,
    ServiceRequest, SettingOverride, Takings, TakingsDelta,
};
use naqbu_rules::{Class, Depth, FloodResult, Gold, Name, Numeral, Points, Replay, Turn};
use naqbu_store::{Inspection, ServerToken, Store};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use serde_json::{Value, json};
use strum::VariantArray;
use tempfile::TempDir;

/// No framebuffer has this name, so a game started here draws on nobody's screen.
const NO_DISPLAY: &str = "[display]\ndevice = 'none'\n";

struct Cabinet(TempDir);

/// The exit status, then what was printed, and what was said on stderr.
type Outcome = (i32, String, String);

impl Cabinet {
    fn new() -> Self {
        let cabinet = Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        cabinet.configure("");
        cabinet
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn configure(&self, text: &str) {
        fs::write(self.path("naqbu.toml"), format!("{NO_DISPLAY}{text}")).unwrap();
    }

    /// Puts a program on its path, which runs these lines of shell.
    fn fake(&self, program: &str, lines: &str) {
        fake_programs::install(&self.path("bin"), program, lines);
    }

    fn store(&self, requests: impl IntoIterator<Item = Request>) {
        let mut store = Store::open(&self.path("state")).unwrap();
        for request in requests {
            assert!(!matches!(store.serve(&request), Reply::Failed(_)));
        }
    }

    fn command(&self, words: &str) -> Command {
        // Every command must make do with a small stack, and without cargo's larger ones for threads.
        let mut command = Command::new("/bin/sh");
        // It must never find this computer's own `nmcli` or `systemctl`.
        command.env("PATH", self.path("bin"));
        command.args(["-c", "ulimit -s 1024 && exec \"$@\"", "sh"]).env_remove("RUST_MIN_STACK");
        command.arg(env!("CARGO_BIN_EXE_naqbu-cabinet"));
        command.current_dir(self.0.path()).args(["--config=naqbu.toml", "--state-dir=state"]);
        command.args(words.split_whitespace());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn answering(&self, words: &str, answer: &str) -> Outcome {
        let mut child = self.command(words).spawn().unwrap();
        // It may have finished without reading.
        child.stdin.take().unwrap().write_all(answer.as_bytes()).ok();
        finish(child)
    }

    /// Gives the question that was asked.
    fn agreeing_at_a_terminal(&self, words: &str) -> String {
        let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        unlockpt(&keyboard).unwrap();
        let terminal = ioctl_tiocgptpeer(&keyboard, OpenptFlags::RDWR | OpenptFlags::NOCTTY);
        rustix::io::write(&keyboard, b"y\n").unwrap();
        finish(self.command(words).stdin(terminal.unwrap()).spawn().unwrap()).2
    }

    fn run(&self, words: &str) -> Outcome {
        self.answering(words, "")
    }

    #[track_caller]
    fn print(&self, words: &str) -> String {
        let (status, printed, said) = self.run(words);
        assert_eq!((status, &*said), (0, ""));
        printed
    }

    fn status(&self) -> Value {
        serde_json::from_str(&self.print("status --json")).unwrap()
    }

    /// The verdict and the words of each of one check's findings.
    fn doctor(&self, check: &str) -> String {
        let report: Value = serde_json::from_str(&self.run("doctor --json").1).unwrap();
        let findings = report["findings"].as_array().unwrap().iter();
        let lines = findings.filter(|found| found["check"] == check).map(|found| {
            assert_eq!(found["fix"].is_null(), found["verdict"] == "ok", "{found}");
            format!("{}: {}\n", found["verdict"].as_str().unwrap(), found["what"].as_str().unwrap())
        });
        lines.collect()
    }

    /// Runs the game, and returns with it the first line that it gives systemd.
    fn start(&self) -> (Game, String) {
        let folder = tempfile::tempdir().unwrap();
        let socket = folder.path().join("notify");
        let systemd = UnixDatagram::bind(&socket).unwrap();
        systemd.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let game = Game(self.command("").env("NOTIFY_SOCKET", socket).spawn().unwrap());
        let mut notice = [0; 4096];
        let length = systemd.recv(&mut notice).unwrap();
        (game, String::from_utf8_lossy(&notice[..length]).into_owned())
    }
}

struct Game(Child);

impl Drop for Game {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn finish(child: Child) -> Outcome {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn assert_refused((status, printed, said): Outcome, reason: &str) {
    assert_eq!((status, &*printed, said.lines().count()), (1, "", 1), "{said}");
    assert_says(&said, reason);
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{text}");
}

fn death(id: u128, name: &str) -> Request {
    let house = House::new(HouseId(id), Default::default());
    let score = Score {
        name: Name::new(name).unwrap(),
        numeral: Numeral(1),
        class: Class::Warrior,
        depth: Depth(3),
        level: 4,
        kills: 20,
        turns: Turn(900),
        gold: Gold(75),
        won: false,
        inherited: false,
    };
    let run = ScoredRun { id: RunId(id), house: house.id, ranked: true, score };
    let update = HouseUpdate { house, new_seal: None, takings: TakingsDelta::default() };
    Request::End(update, run, Posting::Post)
}

fn coins(coins: u32) -> Request {
    let takings = Takings { coins, paid_starts: 1, seconds_played: 150, ..Takings::default() };
    Request::Bank(TakingsDelta { takings, ..TakingsDelta::default() })
}
