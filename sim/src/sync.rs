//! Sends the outbox and fetches the boards, once.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use naqbu_host::{Config, Server, Synced, sync_once};

pub fn run(mut config: Config, state_dir: &Path, out: &mut impl Write) -> Result<()> {
    let store = config.open_store(state_dir, Config::store_options)?;
    let server = Server::new(&config.sync)?;
    let server = server.context("sync is off: give --config a file that sets [sync] url")?;
    let Synced { sent, refused, outbox, trouble } = sync_once(&server, &store);
    let tally = format!("{sent} sent, {refused} refused, {outbox} in the outbox");
    if let Some(trouble) = trouble {
        bail!("{trouble}; {tally}. {}", trouble.remedy());
    }
    Ok(writeln!(out, "{tally}; the boards are up to date")?)
}
