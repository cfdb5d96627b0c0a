//! Checks the cabinet without disturbing it, and says how to fix each problem.

use std::fs::{self, Metadata};
use std::io::Write;
use std::iter;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::{Result, ensure};
use naqbu_card::status::STATUS_FILE;
use naqbu_host::Config;
use naqbu_records::Health;
use naqbu_store::{CabinetClock, disk_health, is_running};
use naqbu_sync::{CallError, Server};
use serde_json::json;

use super::{CabinetFiles, diagnose_audio, diagnose_system, report};
use crate::controls::{self, DeviceRules, Evdev, Grabs};
use crate::display::{self, Fbdev};
use crate::finding::{Finding, Severity};
use crate::supervisor;
use crate::system::card;
use crate::system::programs::Programs;

const EDIT_THE_CARD: &str = "Correct naqbu.txt with the card in a computer, and start again.";
const OWNER_READS: u32 = 0o400;
const GROUP_READS: u32 = 0o040;
const OTHERS_READ: u32 = 0o004;

pub fn run(
    cabinet: &CabinetFiles,
    as_json: bool,
    report: Option<&Path>,
    out: &mut impl Write,
) -> Result<()> {
    cabinet.require_access()?;
    let config = cabinet.in_force();
    let taught = cabinet.inspect().ok().flatten().and_then(|store| store.wiring().ok());
    let mut rules = DeviceRules::load_or_built_in(&config.controls, drop)?;
    rules.taught = taught.unwrap_or_default();
    let (programs, card) = (Programs::on_path(), card::read(STATUS_FILE.as_ref()));
    let pid = supervisor::ask(&cabinet.state_dir).and_then(|live| live.fields.get("pid")?.as_u64());
    let checks = [
        ("card", card.iter().flat_map(diagnose_system::card).collect()),
        ("config", settings(cabinet, &config)),
        ("display", display::diagnose(&Fbdev, &config.display)),
        ("controls", controls(cabinet, &rules)),
        ("sound", diagnose_audio::diagnose(&config, is_running(&cabinet.state_dir))),
        ("storage", storage(cabinet)),
        ("clock", vec![clock(cabinet)]),
        ("polkit", vec![diagnose_system::permissions(&programs, pid)]),
        ("network", vec![diagnose_system::network(&programs, card.as_ref())]),
        ("server", vec![server(cabinet, &config)]),
        ("game", vec![game(cabinet)]),
    ];
    let findings = checks.into_iter().flat_map(|(check, found)| iter::repeat(check).zip(found));
    let findings =
        Vec::from_iter(findings.map(|(check, it)| (check, it.choose_fix(card.is_some()))));
    let text = String::from_iter(findings.iter().map(|(check, found)| in_words(check, found)));
    if let Some(file) = report {
        report::write(cabinet, &text, file)?;
    }
    if as_json {
        let rows = findings.iter().map(|(check, Finding { verdict, what, fix, .. })| {
            json!({ "check": check, "verdict": verdict, "what": what, "fix": fix })
        });
        writeln!(out, "{}", json!({ "findings": rows.collect::<Vec<_>>() }))?;
    } else {
        write!(out, "{text}")?;
        report.iter().try_for_each(|file| writeln!(out, "The report is in {}.", file.display()))?;
    }
    let failures = findings.iter().filter(|(_, found)| found.verdict == Severity::Fail).count();
    ensure!(failures == 0, "{failures} of the checks failed");
    Ok(())
}

fn in_words(check: &str, Finding { verdict, what, fix, .. }: &Finding) -> String {
    let verdict = match verdict {
        Severity::Ok => "ok",
        Severity::Warn => "WARN",
        Severity::Fail => "FAIL",
    };
    let fix = fix.as_ref().map(|fix| format!("{:16}Fix: {fix}\n", "")).unwrap_or_default();
    format!("{verdict:<4}  {check:<8}  {what}\n{fix}")
}

fn settings(cabinet: &CabinetFiles, config: &Config) -> Vec<Finding> {
    let file = cabinet.config.path();
    let shown = file.display();
    let mistakes = cabinet.settings().map_or_else(|it| vec![format!("{it:#}")], |it| it.skipped);
    let correct = |mistake| {
        Finding::fail(mistake, "Correct it, then `systemctl restart naqbu`.").on_card(EDIT_THE_CARD)
    };
    let mut findings: Vec<_> = mistakes.iter().map(correct).collect();
    if findings.is_empty() {
        findings.push(if file.exists() {
            Finding::ok(format_args!("{shown} has no mistakes"))
        } else {
            Finding::ok(format_args!("there is no {shown}, so the defaults apply"))
        });
        let unused = cabinet.config.unused_settings(config, &cabinet.choices().unwrap_or_default());
        let fix = "Set what it needs, or put # before the line. Then `systemctl restart naqbu`.";
        findings.extend(
            unused.iter().map(|setting| Finding::warn(setting, fix).on_card(EDIT_THE_CARD)),
        );
    }
    let Ok(about) = fs::metadata(file) else { return findings };
    let fix = format!("`chown root:naqbu {shown}; chmod 640 {shown}`");
    if fs::metadata(&cabinet.state_dir).is_ok_and(|state| !may_read(&state, &about)) {
        findings.push(Finding::fail(format_args!("the game's user may not read {shown}"), fix));
    } else if config.sync.token.is_some() && about.mode() & OTHERS_READ != 0 {
        findings.push(Finding::warn(format_args!("any user can read the token in {shown}"), fix));
    }
    findings
}

/// The game runs as whoever owns its state directory.
fn may_read(state: &Metadata, file: &Metadata) -> bool {
    let right = match (file.uid() == state.uid(), file.gid() == state.gid()) {
        (true, _) => OWNER_READS,
        (false, true) => GROUP_READS,
        (false, false) => OTHERS_READ,
    };
    state.uid() == 0 || file.mode() & right != 0
}

fn controls(cabinet: &CabinetFiles, rules: &DeviceRules) -> Vec<Finding> {
    if !is_running(&cabinet.state_dir) {
        return controls::diagnose(&Evdev, rules, Grabs::Probed);
    }
    let taken = supervisor::ask(&cabinet.state_dir).map(|live| live.taken_controls);
    controls::diagnose(&Evdev, rules, Grabs::Reported(&taken.unwrap_or_default()))
}

/// What is wrong with the state's disk, and how to fix it.
fn disk_trouble(health: Health) -> Option<(&'static str, &'static str)> {
    Some(match health {
        Health::Sound => return None,
        Health::Full => (
            "the disk is full",
            "Free some space: try `apt clean` and `journalctl --vacuum-size=20M`.",
        ),
        Health::ReadOnly => (
            "the disk is read-only",
            "Look for errors in `dmesg`. Back up, and replace a failing card; or mount a data partition here.",
        ),
        Health::Unusable => ("the disk cannot be used", "Look for errors in `dmesg`."),
        Health::Volatile => (
            "the state is on an overlay or in memory, and will be lost at power-off",
            "Mount a data partition here, and boot with `overlayroot=tmpfs:recurse=0`.",
        ),
    })
}

fn storage(cabinet: &CabinetFiles) -> Vec<Finding> {
    let folder = cabinet.state_dir.display();
    let mut findings = Vec::new();
    if let Some((what, fix)) = disk_trouble(disk_health(&cabinet.state_dir)) {
        let on_card = "Back up to a USB stick, write the image to a new card, and restore.";
        findings.push(Finding::fail(format_args!("{folder}: {what}"), fix).on_card(on_card));
    }
    let owner = fs::metadata(&cabinet.state_dir).map_or(0, |folder| folder.uid());
    let mut files = fs::read_dir(&cabinet.state_dir).into_iter().flatten().flatten();
    if owner != 0
        && let Some(stray) = files.find(|file| file.metadata().is_ok_and(|of| of.uid() != owner))
    {
        let what = format!("{} does not belong to the game's user", stray.path().display());
        findings.push(Finding::fail(what, format_args!("`chown -R {owner} {folder}`")));
    }
    findings.extend(store(cabinet).unwrap_or_else(|error| {
        let fix = "Upgrade Naqbu if the format is newer. Otherwise `systemctl restart naqbu`, which \
                   sets damage aside, or restore a backup.";
        vec![Finding::fail(error, fix)]
    }));
    findings
}

fn store(cabinet: &CabinetFiles) -> Result<Vec<Finding>> {
    let folder = cabinet.state_dir.display();
    let Some(store) = cabinet.inspect()? else {
        return Ok(vec![Finding::ok(format_args!("nothing is stored in {folder} yet"))]);
    };
    store.verify()?;
    let counts = store.counts()?;
    let (houses, scores) = (counts.houses, counts.scores);
    let sound = Finding::ok(format_args!("{folder} is sound (houses: {houses}, scores: {scores})"));
    let fix = "Restore a backup if play was lost, and dismiss this in the service menu.";
    let notices = store.notices()?.into_iter().map(|notice| Finding::warn(notice, fix));
    Ok([sound].into_iter().chain(notices).collect())
}

fn clock(cabinet: &CabinetFiles) -> Finding {
    match CabinetClock::new(&cabinet.state_dir).trusted_day() {
        Some((today, source)) => Finding::ok(format_args!("today is {today}, by {source}")),
        None => Finding::warn(
            "the clock is not set, so takings are undated and HTTPS may fail",
            "Connect a network and `timedatectl set-ntp true`, or fit a clock with a battery. For \
             today alone, set the time in the service menu, or `naqbu-cabinet confirm-clock` if `date` is right.",
        ).on_card("Join Wi-Fi or plug in a cable. For today alone, set the time in the service menu."),
    }
}

fn server(cabinet: &CabinetFiles, config: &Config) -> Finding {
    let (settings, _) = config.sync.in_force(cabinet.membership().as_ref());
    match Server::new(&settings).map(|server| server.map(|server| server.check())) {
        Ok(None) => Finding::ok("sync is off: no server is joined, and there is no [sync] url"),
        Ok(Some(Ok(greeting))) => Finding::ok(greeting),
        Ok(Some(Err(unjoined @ CallError::NoToken))) => Finding::warn(&unjoined, unjoined.remedy()),
        Ok(Some(Err(trouble))) => Finding::fail(&trouble, trouble.remedy()),
        Err(mistake) => Finding::fail(mistake, "Correct [sync] in the config."),
    }
}

fn game(cabinet: &CabinetFiles) -> Finding {
    let journal = "`systemctl restart naqbu`, and read `journalctl -u naqbu`.";
    if !is_running(&cabinet.state_dir) {
        return Finding::warn("it is not running", journal);
    }
    match supervisor::ask(&cabinet.state_dir) {
        Some(live) if live.problems.is_empty() => Finding::ok(live.summary),
        Some(live) => Finding::warn(live.summary, format_args!("Mend the above, then {journal}")),
        None => Finding::fail("it is not responding", journal),
    }
}
