//! Sends the outbox and fetches the boards, once.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use naqbu_host::Config;
use naqbu_sync::{Server, SyncReport, sync_once};

pub fn run(mut config: Config, state_dir: &Path, out: &mut impl Write) -> Result<()> {
    let store = config.open_store(state_dir, Config::store_options)?;
    let (settings, _) = config.sync.in_force(store.handle().membership()?.as_ref());
    let server = Server::new(&settings)?;
    let server = server.context("sync is off: join a server in the service menu, or give --config a file that sets [sync] url")?;
    let SyncReport { sent, refused, outbox, error } = sync_once(&server, &store);
    let tally = format!("{sent} sent, {refused} refused, {outbox} in the outbox");
    if let Some(error) = error {
        bail!("{error}; {tally}. {}", error.remedy());
    }
    Ok(writeln!(out, "{tally}; the boards are up to date")?)
}
