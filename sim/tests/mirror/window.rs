//! A real window on an X server of the test's own, played with real key presses.

mod displays;
mod gamepads;
mod layouts;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::pointing::{but_for_the_camera, hero_box};
use crate::{CONTINUE, Running, path, play, refusal, sim, status_after};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Longer than any new screen ignores input, or any arrival in town lasts.
const SETTLE: Duration = Duration::from_millis(1500);
/// A config whose held stick takes two seconds over its second step.
const SLOW_WALK: &str = "[timings]\nwalk_delay_ms = 2000\nwary_walk_delay_ms = 2000";
const DESKTOP: (usize, usize) = (1400, 1000);

struct Desktop {
    display: String,
    folder: TempDir,
    _server: Running,
}

impl Desktop {
    fn start() -> Self {
        Self::with(&format!("{}x{}x24", DESKTOP.0, DESKTOP.1), &[])
    }

    fn with(mode: &str, options: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", mode])
            .args(options)
            .args(["-fbdir", path(folder.path())])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Running(server.expect("Xvfb is installed"));
        Self { display: format!(":{}", server.first_line()), folder, _server: server }
    }

    /// The path of a file or folder that lasts as long as the desktop.
    fn file(&self, name: &str) -> String {
        path(&self.folder.path().join(name)).to_owned()
    }

    /// Writes a config, and gives the arguments for a small window that uses it.
    fn arguments(&self, config: &str) -> [String; 7] {
        let (file, state) = (self.file("naqbu.toml"), self.file("state"));
        fs::write(&file, config).unwrap();
        ["--trace", "--size", "640x480", "--config", &file, "--state-dir", &state].map(String::from)
    }

    fn xdotool(&self, arguments: &str) -> String {
        let mut command = Command::new("xdotool");
        let outcome = command.args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        let outcome = outcome.expect("xdotool is installed");
        assert!(outcome.status.success(), "xdotool {arguments}: {outcome:?}");
        String::from_utf8(outcome.stdout).unwrap().trim().to_owned()
    }

    /// Red, green and blue, row by row.
    fn pixels(&self) -> Vec<[u8; 3]> {
        // Xvfb keeps its screen in an XWD file, which ends with the pixels.
        let file = fs::read(self.file("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let [height, bits, stride] = [5, 11, 12].map(|index| field(index) as usize);
        let (red, green, blue) = (field(14), field(15), field(16));
        let colour = |bytes: &[u8]| {
            let pixel = match *bytes {
                [low, high] => u32::from_le_bytes([low, high, 0, 0]),
                _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
            };
            let level = |mask: u32| ((pixel & mask) as u64 * 255 / mask as u64) as u8;
            [level(red), level(green), level(blue)]
        };
        file[file.len() - height * stride..].chunks(bits / 8).map(colour).collect()
    }

    /// The lowest row of the desktop with a bright pixel.
    fn lowest_lit_row(&self) -> Option<usize> {
        self.pixels().iter().rposition(is_bright).map(|index| index / DESKTOP.0)
    }
}

fn is_bright(pixel: &[u8; 3]) -> bool {
    pixel.iter().any(|&channel| channel > 100)
}

/// The mirror's window, and the status that it traces.
struct Mirror {
    process: Running,
    window: String,
    trace: Receiver<Value>,
    status: Value,
    desktop: Desktop,
}

impl Mirror {
    fn open(desktop: Desktop, options: &[&str], config: &str) -> Self {
        let mut command = sim(options);
        command.args(desktop.arguments(config));
        Self::start(desktop, command)
    }

    fn start(desktop: Desktop, mut command: Command) -> Self {
        command.env("DISPLAY", &desktop.display).stderr(Stdio::inherit());
        let mut process = Running(command.spawn().unwrap());
        let lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
        let (sender, trace) = channel();
        let mut statuses = lines.map_while(Result::ok).map(|line| line.parse::<Value>().unwrap());
        spawn(move || statuses.try_for_each(|status| sender.send(status)));
        let status = trace.recv_timeout(PATIENCE).expect("a first frame");
        let window = desktop.xdotool("search --sync --onlyvisible --name ^Naqbu");
        let mirror = Self { process, window, trace, status, desktop };
        mirror.focus();
        mirror
    }

    fn focus(&self) {
        self.desktop.xdotool(&format!("windowfocus --sync {}", self.window));
    }

    fn key(&self, key: &str) {
        self.desktop.xdotool(&format!("key {key}"));
    }

    /// The status once it is as wanted.
    fn until(&mut self, what: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        while !is_wanted(&self.status) {
            let next = self.trace.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            self.status = next.unwrap_or_else(|_| panic!("waiting for {what}: {}", self.status));
        }
        self.status.clone()
    }

    /// The status after things have had time to settle.
    fn settled(&mut self) -> Value {
        sleep(SETTLE);
        self.status = self.trace.try_iter().last().unwrap_or_else(|| self.status.clone());
        self.status.clone()
    }

    /// Starts a run with the keys for Start and A, and gives the hero's position.
    fn new_game(&mut self, keys: [&str; 2]) -> (i64, i64) {
        for key in keys {
            self.settled();
            self.key(key);
        }
        self.until("a run", |status| status["screen"] == "play");
        position(&self.settled())
    }

    fn until_at(&mut self, square: (i64, i64)) -> Value {
        self.until(&format!("the hero at {square:?}"), |status| position(status) == square)
    }

    /// Takes a third turn and quits with these keys, after which that turn must have been saved.
    fn wait_and_quit(&mut self, wait: &str, quit: &str) {
        self.key(wait);
        let last = self.until("a third turn", |status| status["turn"] == 3);
        self.key(&format!("ctrl+{quit}"));
        eventually("the end", || self.process.0.try_wait().unwrap().is_some());
        assert!(self.process.0.wait().unwrap().success());
        let options = ["--seed", "1", "--state-dir", &self.desktop.file("state")];
        assert_eq!(but_for_the_camera(status_after(&options, CONTINUE)), but_for_the_camera(last));
    }
}

fn eventually(what: &str, mut is_true: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_true() {
        assert!(Instant::now() < deadline, "waiting for {what}");
        sleep(Duration::from_millis(50));
    }
}

fn position(status: &Value) -> (i64, i64) {
    (status["x"].as_i64().unwrap(), status["y"].as_i64().unwrap())
}

#[test]
fn with_no_display_it_says_so() {
    assert!(refusal(&[], "").contains("there is no display"));
}

#[test]
#[ignore = "needs Xvfb and xdotool, which .ci/run installs"]
fn real_keys_play_in_both_layouts_and_quitting_saves() {
    let mut mirror = Mirror::open(Desktop::start(), &["--seed", "1"], "");
    assert_eq!(mirror.status["screen"], "title");
    let (x, y) = mirror.new_game(["Return", "z"]);

    mirror.key("Right");
    mirror.until_at((x + 1, y));
    mirror.key("F1");
    let title = || mirror.desktop.xdotool(&format!("getwindowname {}", mirror.window));
    eventually("the roguelike layout", || title().contains("roguelike keys"));
    mirror.key("h");
    mirror.until_at((x, y));

    let desktop = &mirror.desktop;
    eventually("the status row", || matches!(desktop.lowest_lit_row(), Some(464..480)));
    desktop.xdotool(&format!("windowsize {} 1280 960", mirror.window));
    eventually("a larger picture", || matches!(desktop.lowest_lit_row(), Some(928..960)));
    mirror.wait_and_quit("period", "q");
}

#[test]
#[ignore = "needs Xvfb and xdotool, which .ci/run installs"]
fn losing_focus_lets_go_of_the_stick_and_regaining_it_presses_nothing() {
    // The long delay leaves time to take the focus away before the second step.
    let mut mirror = Mirror::open(Desktop::start(), &["--seed", "1"], SLOW_WALK);
    let (x, y) = mirror.new_game(["Return", "z"]);

    mirror.desktop.xdotool("keydown Right");
    let stepped = mirror.until_at((x + 1, y));
    // Window 0 is none at all.
    mirror.desktop.xdotool("windowfocus 0");
    mirror.settled();
    assert_eq!(mirror.settled(), stepped);
    mirror.focus();
    assert_eq!(mirror.settled(), stepped);

    mirror.desktop.xdotool("keyup Right key Right");
    mirror.until_at((x + 2, y));
}

#[test]
#[ignore = "needs Xvfb and xdotool, which .ci/run installs"]
fn watch_mode_plays_by_itself_and_stores_no_hero() {
    // ALSA's null device gives the sound thread its work, on the stack that a user's would have.
    let mut mirror = Mirror::open(Desktop::start(), &["--watch"], "[sound]\noutput = 'null'");
    mirror.until("ten turns", |status| status["turn"].as_u64() >= Some(10));
    let pid = mirror.process.0.id().to_string();
    assert!(Command::new("sh").args(["-c", "kill $0", &pid]).status().unwrap().success());
    assert!(mirror.process.0.wait().unwrap().success());
    let title = play(&["--state-dir", &mirror.desktop.file("state")], "wait 500\ntap start\ntext");
    assert!(title.contains("New game") && !title.contains("Continue"), "{title}");
}

#[test]
#[ignore = "needs Xvfb and xdotool, which .ci/run installs"]
fn real_clicks_start_a_run_and_travel() {
    let mut mirror = Mirror::open(Desktop::start(), &["--seed", "1"], "");
    let cell_of = |script, words| crate::pointing::cell_of(&["--seed", "1"], script, words);
    let click = |mirror: &mut Mirror, (column, row): (usize, usize)| {
        mirror.settled();
        let (x, y) = (8 * column + 4, 16 * row + 8);
        mirror.desktop.xdotool(&format!("mousemove --window {} {x} {y} click 1", mirror.window));
    };
    mirror.settled();
    mirror.key("Return");
    click(&mut mirror, cell_of("tap start", "New game"));
    let status = mirror.until("a run", |status| status["hero_box"].is_array());
    let ((x, y), [left, top, width, height]) = (position(&status), hero_box(&status));
    click(&mut mirror, ((left - 5 * width / 2) as usize / 8, (top + height / 2) as usize / 16));
    mirror.until_at((x - 3, y));
}
