//! Counts money outside the store while an update is on trial, so that none is lost if the card
//! puts an earlier state back. It counts even when the store cannot be opened.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use naqbu_card::tally::{COIN, SERVICE_CREDIT, TALLY_FILE};
use naqbu_records::Takings;
use naqbu_text::log;

/// The frame's end of the thread that writes the tally. Dropping it waits for that thread.
#[derive(Default)]
pub struct TallyWriter {
    thread: Option<(SyncSender<Takings>, JoinHandle<()>)>,
    sent: Takings,
}

impl TallyWriter {
    /// It does nothing unless the card has put a tally in this folder.
    pub fn start(state_dir: &Path) -> io::Result<Self> {
        let (file, sent) = (state_dir.join(TALLY_FILE), Takings::default());
        if !file.exists() {
            return Ok(Self { thread: None, sent });
        }
        let (sender, totals) = sync_channel(64);
        let thread = thread::Builder::new().name("tally".into()).spawn(move || {
            let mut written = Takings::default();
            for total in totals {
                match append(&file, &mut written, total) {
                    Ok(()) => {}
                    // The trial is over.
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    Err(error) => log(format_args!("cannot add to {}: {error}", file.display())),
                }
            }
        })?;
        Ok(Self { thread: Some((sender, thread)), sent })
    }

    /// Takes all that has come in since power-on. It neither allocates nor waits.
    pub fn note(&mut self, total: Takings) {
        if let Some((sender, _)) = &self.thread
            && total != self.sent
            && sender.try_send(total).is_ok()
        {
            self.sent = total;
        }
    }
}

impl Drop for TallyWriter {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

/// One byte at a time, so that the next call makes up for exactly what a failure left out.
fn append(file: &Path, written: &mut Takings, total: Takings) -> io::Result<()> {
    let mut file = File::options().append(true).open(file)?;
    for (mark, count, wanted) in [
        (COIN, &mut written.coins, total.coins),
        (SERVICE_CREDIT, &mut written.service_credits, total.service_credits),
    ] {
        while *count < wanted {
            file.write_all(&[mark])?;
            *count += 1;
        }
    }
    file.sync_data()
}

/// What a tally has counted.
pub fn read(file: &Path) -> io::Result<Takings> {
    let marks = fs::read(file)?;
    let count = |mark| marks.iter().filter(|&&byte| byte == mark).count() as u32;
    Ok(Takings { coins: count(COIN), service_credits: count(SERVICE_CREDIT), ..Takings::default() })
}

#[cfg(test)]
mod tests {
    use naqbu_host::{Engine, Storage};
    use naqbu_machine::{Input, Setup};
    use naqbu_records::{Millis, Switch};

    use super::*;

    /// One run of a game that has no store.
    fn insert(coins: u64, state_dir: &Path) {
        let mut tally = TallyWriter::start(state_dir).unwrap();
        let mut engine = Engine::start(Setup::default(), Storage::None);
        for second in 1..=coins {
            for (after, input) in [(0, Input::Press as fn(_) -> _), (50, Input::Release)] {
                engine.tick(Millis(second * 1000 + after));
                engine.input(Millis(second * 1000 + after), input(Switch::Coin));
            }
            for frame in 1..5 {
                engine.tick(Millis(second * 1000 + frame * 100));
                tally.note(engine.machine().received_since_power_on());
            }
        }
    }

    #[test]
    fn each_coin_of_a_trial_is_counted_once_even_with_no_store() {
        let state = tempfile::tempdir().unwrap();
        let file = state.path().join(TALLY_FILE);
        insert(1, state.path());
        assert!(!file.exists());
        fs::write(&file, "").unwrap();
        insert(2, state.path());
        insert(1, state.path());
        let mut tally = TallyWriter::start(state.path()).unwrap();
        tally.note(Takings { service_credits: 1, ..Takings::default() });
        drop(tally);
        assert_eq!(fs::read(file).unwrap(), b"cccs");
    }
}
