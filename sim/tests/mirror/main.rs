//! The `naqbu-sim` program, run as a user runs it, and cabinets that sync with the real server.

mod commands;
mod operator;
mod pointing;
mod replay;
mod script;
mod soak;
mod sound;
mod sync;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;

/// From power-on to a guest standing in the town.
const NEW_GAME: &str = "wait 500\ntap start\ntap a\nwait 2000\n";
/// From power-on to the most recently parked hero.
const CONTINUE: &str = "wait 500\ntap start\ntap down\ntap a\nwait 2000\n";

/// The program, with the stacks that Windows gives: 1 MiB at first, and Rust's own for each thread.
fn sim(arguments: &[&str]) -> Command {
    let program = env!("CARGO_BIN_EXE_naqbu-sim");
    let mut command = Command::new(if cfg!(unix) { "sh" } else { program });
    if cfg!(unix) {
        command.args(["-c", "ulimit -s 1024 && exec \"$@\"", "sh", program]);
    }
    command.env_remove("RUST_MIN_STACK");
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

fn start(arguments: &[&str], input: &str) -> Child {
    let mut child = sim(arguments).spawn().unwrap();
    // A program that refuses its arguments may have gone already.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    child
}

fn run(arguments: &[&str], input: &str) -> Output {
    start(arguments, input).wait_with_output().unwrap()
}

/// What a command that must succeed prints.
fn output(arguments: &[&str], input: &str) -> String {
    let Output { status, stdout, stderr } = run(arguments, input);
    assert!(status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// The message of a command that must fail without a panic and print no result.
fn refusal(arguments: &[&str], input: &str) -> String {
    let Output { status, stdout, stderr } = run(arguments, input);
    let message = String::from_utf8(stderr).unwrap();
    assert!(matches!(status.code(), Some(1 | 2)), "{arguments:?}: {status}: {message}");
    assert_eq!(stdout, b"");
    message
}

/// What a script prints.
fn play(options: &[&str], script: &str) -> String {
    output(&[&["script", "-"], options].concat(), script)
}

/// Plays a script, and gives the status at its end.
fn status_after(options: &[&str], script: &str) -> Value {
    let printed = play(options, &format!("{script}\nstatus"));
    serde_json::from_str(printed.lines().last().unwrap()).unwrap()
}

fn path(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// A PNG's width, height and pixels.
fn read_png(file: &Path) -> (u32, u32, Vec<u8>) {
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(file).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width, frame.height, pixels)
}

/// Keeps a failed test from leaving its process behind.
struct Running(Child);

impl Running {
    fn first_line(&mut self) -> String {
        BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
