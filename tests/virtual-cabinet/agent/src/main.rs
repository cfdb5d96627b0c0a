//! Runs commands and plays the encoder inside the virtual cabinet.
//!
//! Orders and answers are lines of JSON on a serial port: the one named, or else virtio's.

mod encoder;
mod touchscreen;

use std::env;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use naqbu_host::Config;
use naqbu_records::{HouseId, Reply, Request, Run, RunHeader, RunId};
use naqbu_rules::Turn;
use naqbu_store::Store;
use serde::Deserialize;

use encoder::{Encoder, Model, Step};
use touchscreen::Touchscreen;

const STATE_DIR: &str = "/var/lib/naqbu";
const REPORT_PATIENCE: Duration = Duration::from_secs(1);
const PORT_RETRY: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Order {
    /// Runs a shell command, and answers with its output.
    Shell(String),
    /// Answers with the game's own report, or with nothing. It is `status` without a new process.
    Report,
    /// Parks a guest who dies at the next step to the right. The game must be stopped.
    ParkDoomedGuest,
    Plug(Model),
    PlugTouchscreen,
    /// Unplugs both.
    Unplug,
    /// Taps at these shares of the touchscreen's width and height.
    Touch([f64; 2]),
    Play(Vec<Step>),
    /// Answers whether another program has grabbed the encoder.
    IsGrabbed,
    /// Grabs the encoder, as another program might.
    Grab,
    Ungrab,
}

fn main() -> Result<()> {
    let mut port = match env::args_os().nth(1) {
        Some(named) => File::options().read(true).write(true).open(named)?,
        None => wait_for_virtio_port(),
    };
    writeln!(port, "{}", serde_json::to_string(&Ok::<_, ()>("ready"))?)?;
    let (mut encoder, mut screen) = (None, None);
    for line in BufReader::new(port.try_clone()?).lines() {
        let answer = obey(serde_json::from_str(&line?)?, &mut encoder, &mut screen);
        let answer = answer.map_err(|error| format!("{error:#}"));
        writeln!(port, "{}", serde_json::to_string(&answer)?)?;
    }
    Ok(())
}

fn wait_for_virtio_port() -> File {
    loop {
        let ports = fs::read_dir("/dev").into_iter().flatten().flatten();
        let port = ports
            .filter(|entry| entry.file_name().to_string_lossy().starts_with("vport"))
            .find_map(|entry| File::options().read(true).write(true).open(entry.path()).ok());
        match port {
            Some(port) => return port,
            None => sleep(PORT_RETRY),
        }
    }
}

fn obey(
    order: Order,
    encoder: &mut Option<Encoder>,
    screen: &mut Option<Touchscreen>,
) -> Result<String> {
    const UNPLUGGED: &str = "the encoder is not plugged in";
    match order {
        Order::Shell(command) => return shell(&command),
        Order::IsGrabbed => {
            return Ok(encoder.as_mut().context(UNPLUGGED)?.is_grabbed()?.to_string());
        }
        Order::Grab => encoder.as_mut().context(UNPLUGGED)?.grab()?,
        Order::Ungrab => encoder.as_mut().context(UNPLUGGED)?.ungrab(),
        Order::Report => return Ok(report().unwrap_or_default()),
        Order::ParkDoomedGuest => park_doomed_guest()?,
        Order::Plug(model) => *encoder = Some(Encoder::plug(&model)?),
        Order::PlugTouchscreen => *screen = Some(Touchscreen::plug()?),
        Order::Unplug => (*encoder, *screen) = (None, None),
        Order::Touch(shares) => screen.as_mut().context("there is no touchscreen")?.tap(shares)?,
        Order::Play(steps) => encoder.as_mut().context(UNPLUGGED)?.play(&steps)?,
    }
    Ok(String::new())
}

/// Each has ids of its own, so that one's score does not replace another's.
fn park_doomed_guest() -> Result<()> {
    let id = Config::default().setup()?.id_entropy;
    let update = naqbu_tests::stored::new_house(HouseId(id));
    let header = RunHeader { guest: true, ..RunHeader::new(RunId(id), HouseId(id)) };
    let mut game = naqbu_tests::doomed_guest();
    // The server refuses a run that came so far in no time.
    game.stage().turn_and_kills(Turn(900), 20);
    let save = Request::Save(update, Run { header, game });
    let reply = Store::open(STATE_DIR.as_ref())?.serve(&save);
    ensure!(matches!(reply, Reply::Stored), "the guest was not stored");
    Ok(())
}

fn report() -> io::Result<String> {
    let folder = fs::metadata(STATE_DIR)?;
    let name = format!("naqbu/{}/{}", folder.dev(), folder.ino());
    let game = UnixStream::connect_addr(&SocketAddr::from_abstract_name(name)?)?;
    game.set_read_timeout(Some(REPORT_PATIENCE))?;
    io::read_to_string(game)
}

fn shell(command: &str) -> Result<String> {
    let output = Command::new("/bin/dash").args(["-ec", command]).output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}: {}", output.status, complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
