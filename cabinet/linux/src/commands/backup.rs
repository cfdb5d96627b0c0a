//! The commands that copy or change the state.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use naqbu_records::{Reply, Request, ServiceRequest};
use naqbu_store::{Backup, CabinetClock, CabinetLabel, Store, StoreOptions, is_running};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::CabinetFiles;

/// A script may pipe an answer in, but must never hang on the question.
const PIPED_ANSWER_WAIT: Timespec = Timespec { tv_sec: 2, tv_nsec: 0 };

pub fn back_up(cabinet: &CabinetFiles, file: &Path, out: &mut impl Write) -> Result<()> {
    let store = cabinet.inspect()?.with_context(|| cabinet.nothing_stored())?;
    Ok(writeln!(out, "Wrote {}: {}.", file.display(), store.backup(file, cabinet.today())?)?)
}

pub fn restore(
    cabinet: &CabinetFiles,
    file: &Path,
    agreed: bool,
    out: &mut impl Write,
) -> Result<()> {
    require_stopped(cabinet)?;
    let backup = Backup::check(file)?;
    let contents = backup.contents();
    let label = &contents.cabinet;
    let nothing_to_lose = matches!(cabinet.inspect(), Ok(None));
    let origin = BackupOrigin::of(cabinet, &backup);
    if !agreed && !nothing_to_lose {
        let question = format!(
            "{} holds {contents}.\n{}Replace every house, score and setting in {}?",
            file.display(),
            origin.as_ref().map_or_else(String::new, |origin| origin.describe() + "\n"),
            cabinet.state_dir.display()
        );
        let whose = match &origin {
            Some(BackupOrigin::Another(_)) => format!(" from another cabinet, {label}"),
            _ => String::new(),
        };
        ensure!(confirm(&question)?, "nothing was restored{whose}");
    }
    let calendar = CabinetClock::new(&cabinet.state_dir).into();
    let options = StoreOptions { calendar, ..cabinet.in_force().store_options() };
    backup.restore_to(&cabinet.state_dir, options)?;
    writeln!(out, "Restored {}: {contents}.", file.display())?;
    if let Some(BackupOrigin::Another(former)) = origin {
        let undo = cabinet.state_dir.join("naqbu.before-restore");
        let undo = undo.display();
        writeln!(out, "That is another cabinet. To be {former} again, restore {undo}.")?;
    }
    Ok(())
}

/// What a backup is to this cabinet.
enum BackupOrigin {
    Undo,
    Own,
    /// With this cabinet's own label.
    Another(CabinetLabel),
}

impl BackupOrigin {
    /// There is none if nothing is stored, or the store is too damaged to tell.
    fn of(cabinet: &CabinetFiles, backup: &Backup) -> Option<Self> {
        let store = cabinet.inspect().ok()??;
        let here = store.label().ok()?;
        Some(match store.is_undone_by(backup).ok()? {
            true => Self::Undo,
            false if here.id == backup.contents().cabinet.id => Self::Own,
            false => Self::Another(here),
        })
    }

    fn describe(&self) -> String {
        match self {
            Self::Undo => "It undoes the last restore. Coins taken since stay counted.".into(),
            Self::Own => "That is this cabinet.".into(),
            Self::Another(here) => format!(
                "That is ANOTHER cabinet: this is {here}. Its books would be added to these."
            ),
        }
    }
}

pub fn confirm_clock(cabinet: &CabinetFiles, out: &mut impl Write) -> Result<()> {
    cabinet.require_access()?;
    ensure!(cabinet.state_dir.is_dir(), cabinet.nothing_stored());
    let clock = CabinetClock::new(&cabinet.state_dir);
    clock.confirm().context("the system's time was not taken")?;
    let today = cabinet.today().context("the system's time was not taken")?;
    Ok(writeln!(out, "Today is {today}. Takings are dated until the power goes off.")?)
}

pub fn clear_code(cabinet: &CabinetFiles, out: &mut impl Write) -> Result<()> {
    require_stopped(cabinet)?;
    cabinet.inspect()?.with_context(|| cabinet.nothing_stored())?;
    let mut store = Store::open(&cabinet.state_dir)?;
    let reply = store.serve(&Request::Service(ServiceRequest::SetCode(None)));
    store.finish();
    drop(store);
    let is_cleared = cabinet.inspect()?.map(|store| store.has_code()).transpose()? == Some(false);
    ensure!(is_cleared && !matches!(reply, Reply::Failed(_)), "the code could not be cleared");
    Ok(writeln!(out, "The service menu has no code now. Open it with the Test switch, or F2.")?)
}

fn require_stopped(cabinet: &CabinetFiles) -> Result<()> {
    cabinet.require_access()?;
    ensure!(
        !is_running(&cabinet.state_dir),
        "the game is running on {}; stop it first, with `systemctl stop naqbu`",
        cabinet.state_dir.display()
    );
    Ok(())
}

fn confirm(question: &str) -> Result<bool> {
    let input = io::stdin();
    let mut answer = String::new();
    if input.is_terminal() {
        write!(io::stderr(), "{question} [y/N] ")?;
        input.read_line(&mut answer)?;
    } else {
        if poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&PIPED_ANSWER_WAIT))? > 0 {
            input.read_line(&mut answer)?;
        }
        ensure!(
            !answer.is_empty(),
            "nothing was restored: there is no terminal to ask at; add --yes to replace the state"
        );
    }
    Ok(matches!(&*answer.trim().to_lowercase(), "y" | "yes"))
}
