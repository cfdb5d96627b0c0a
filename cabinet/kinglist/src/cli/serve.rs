//! `serve`

use std::sync::Arc;
use std::time::SystemTime;

use sd_notify::NotifyState;
use tokio::signal::unix::{SignalKind, signal};

use crate::http::{ServeOptions, Server};
use crate::store::{Database, Store};

pub(super) async fn serve(
    store: &Store,
    database: &Database,
    options: ServeOptions,
) -> anyhow::Result<()> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let server = Server::bind(store.clone(), options, Arc::new(SystemTime::now)).await?;
    eprintln!("serving {database} on http://{}", server.address);
    // This fails harmlessly outside systemd.
    let _ = sd_notify::notify(&[NotifyState::Ready]);
    let stop = async {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        eprintln!("stopping");
    };
    server.run_until(stop).await;
    Ok(())
}
