//! What `naqbu-card` asks of the older game, when the card goes back from an update.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use naqbu_records::{Reply, Request, TakingsDelta};
use naqbu_store::{CabinetClock, Inspection, Store, StoreOptions};

use super::CabinetFiles;
use crate::tally;

/// It fails unless the state can stay as the failed version left it. `copy` is from before that
/// version first ran, and holds the tally.
pub fn check_state(cabinet: &CabinetFiles, copy: &Path) -> Result<()> {
    let state = cabinet.inspect()?.with_context(|| cabinet.nothing_stored())?;
    state.verify()?;
    let mut expected = tally::read(copy).context("cannot read the tally")?;
    // A copy that is empty or damaged sets no standard.
    if let Ok(before) = Inspection::open(copy)
        && let (Ok(id), Ok(notices), Ok(books)) =
            (before.cabinet_id(), before.notices(), before.books(None))
    {
        ensure!(state.cabinet_id()? == id, "it is another cabinet's");
        ensure!(notices.starts_with(&state.notices()?), "it has been damaged and repaired");
        expected = expected.and(books.lifetime);
    }
    let held = state.books(None)?.lifetime;
    ensure!(
        held.coins >= expected.coins && held.service_credits >= expected.service_credits,
        "it lacks money that was taken"
    );
    Ok(())
}

/// Books the tally at this state's own prices. The games that the money bought have gone with the
/// newer state, so none of its credits counts as spent.
pub fn book_tally(cabinet: &CabinetFiles) -> Result<()> {
    let takings = tally::read(&cabinet.state_dir).context("cannot read the tally")?;
    if takings.is_empty() {
        return Ok(());
    }
    let config = cabinet.in_force();
    let calendar = CabinetClock::new(&cabinet.state_dir).into();
    let options = StoreOptions { calendar, ..config.store_options() };
    let mut store = Store::open_with(&cabinet.state_dir, options)?;
    let Reply::Summary(summary) = store.serve(&Request::Summary) else {
        bail!("the prices cannot be read");
    };
    let prices = config.policy.with(&summary.overrides).prices();
    let reply = store.serve(&Request::Bank(TakingsDelta { takings, prices }));
    store.finish();
    ensure!(matches!(reply, Reply::Stored), "{} coins could not be booked", takings.coins);
    Ok(())
}
