//! What somebody with a real cabinet would send us, with no secret in it.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use naqbu_text::read_file;

use super::scrub::scrub;
use super::{CabinetFiles, status};
use crate::system::programs::Programs;

const HEADING: &str = "Naqbu cabinet report\n";
const LONGEST_FILE: u64 = 1 << 20;
/// The card keeps the end of the journal here when it goes back from an update.
const FAILED_UPDATE_LOG: &str = "/var/lib/naqbu-card/failed-update.log";
const UNITS: [&str; 3] =
    ["--unit=naqbu.service", "--unit=naqbu-update.service", "--unit=naqbu-auto-update.service"];

/// `checks` is what `doctor` prints.
pub fn write(cabinet: &CabinetFiles, checks: &str, file: &Path) -> Result<()> {
    let is_free = fs::metadata(file).map_or_else(
        |why| why.kind() == ErrorKind::NotFound,
        |about| !about.is_file() || about.len() == 0 || text(file).starts_with(HEADING),
    );
    ensure!(is_free, "{} is in the way; give the report another name", file.display());
    let config = cabinet.in_force().effective(&cabinet.choices().unwrap_or_default()).to_string();
    let processor = ["model name", "Revision", "Hardware", "MemTotal", "MemAvailable"];
    let board = files(&["/proc/device-tree/model", "/sys/class/dmi/id/product_name"])
        + &lines("/proc/cpuinfo", |line| processor.iter().any(|it| line.starts_with(it)))
        + &lines("/proc/meminfo", |line| processor.iter().any(|it| line.starts_with(it)))
        + &devices("/sys/class/thermal", &["temp"]);
    let version = format!("naqbu {} for {}\n", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH);
    let display = devices("/sys/class/graphics", &["name", "virtual_size", "bits_per_pixel"])
        + &devices("/sys/class/drm", &["status", "modes"]);
    let is_disk = |line: &str| line.starts_with("/dev/") || line.starts_with("overlay");
    let sections = [
        ("Versions", version + &lines("/etc/os-release", |line| line.starts_with("PRETTY_NAME"))),
        ("Checks", checks.to_owned()),
        ("Status", serde_json::to_string_pretty(&status::gather(cabinet))? + "\n"),
        ("Board", board),
        ("Kernel", files(&["/proc/version", "/proc/cmdline", "/proc/uptime"])),
        ("Display", display),
        // That line has a device's serial number.
        ("Inputs", lines("/proc/bus/input/devices", |line| !line.starts_with("U:"))),
        ("Sound", files(&["/proc/asound/cards"])),
        ("Storage", files(&["/proc/partitions"]) + &lines("/proc/mounts", is_disk)),
        ("Config", config),
        ("Journal", journal(&UNITS)),
        ("Failed update", text(FAILED_UPDATE_LOG)),
        ("Kernel warnings", journal(&["--dmesg", "--priority=warning"])),
    ];
    let body = sections.map(|(title, text)| format!("\n== {title}\n{text}")).concat();
    fs::write(file, HEADING.to_owned() + &scrub(&body, &secrets(cabinet)))
        .with_context(|| format!("cannot write {}", file.display()))
}

/// Every token that this cabinet has, even in a config that cannot be used.
fn secrets(cabinet: &CabinetFiles) -> Vec<String> {
    let config = text(cabinet.config.path());
    let written = config.lines().filter_map(|line| {
        let (_, value) = line.split_once('=').filter(|(key, _)| key.trim() == "token")?;
        value
            .split(|it: char| it.is_whitespace() || "\"'“”‘’".contains(it))
            .find(|it| !it.is_empty())
    });
    let mut secrets = Vec::from_iter(written.filter(|it| !it.starts_with('#')).map(str::to_owned));
    secrets.extend(cabinet.in_force().sync.token.map(|token| token.reveal().to_owned()));
    secrets.extend(cabinet.membership().map(|joined| joined.token));
    secrets
}

/// Empty if it cannot be read. The device tree ends its text with a zero.
fn text(file: impl AsRef<Path>) -> String {
    let file = file.as_ref();
    let as_it_is = |_| fs::read_to_string(file).map(|text| text.replace('\0', ""));
    read_file(file, LONGEST_FILE).or_else(as_it_is).unwrap_or_default()
}

fn lines(file: &str, is_wanted: impl Fn(&str) -> bool) -> String {
    text(file).lines().filter(|line| is_wanted(line)).flat_map(|line| [line, "\n"]).collect()
}

fn files(names: &[&str]) -> String {
    let texts = names.iter().map(|name| (name, text(name))).filter(|(_, text)| !text.is_empty());
    texts.map(|(name, text)| format!("{name}:\n{}\n", text.trim_end())).collect()
}

/// These attributes of each device in a class, a line each.
fn devices(class: &str, attributes: &[&str]) -> String {
    let entries = fs::read_dir(class).into_iter().flatten().flatten();
    let mut found = Vec::from_iter(entries.map(|device| device.path()));
    found.sort();
    let paths = found.iter().flat_map(|device| attributes.iter().map(|name| device.join(name)));
    let line = |path: std::path::PathBuf| {
        format!("{}: {}\n", path.display(), text(&path).trim_end().replace('\n', " "))
    };
    paths.filter(|path| path.exists()).map(line).collect()
}

fn journal(selection: &[&str]) -> String {
    let options = ["--no-pager", "--no-hostname", "--output=short-monotonic", "--lines=300"];
    let printed = Programs::on_path().run("journalctl", &[&options, selection].concat());
    printed.unwrap_or_else(|why| format!("{why}\n"))
}
