//! What `naqbu-card` asks of the older game, when the card goes back from an update.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use naqbu_card::tally::{TALLY_FILE, books_beside};
use naqbu_records::{Reply, Request, Takings, TakingsDelta};
use naqbu_store::{CabinetClock, Inspection, Store, StoreOptions};

use super::CabinetFiles;
use crate::tally;

/// It fails unless the state can stay as the failed version left it, and books whatever of the
/// tally it lacks. `copy` is from before that version first ran, and holds the tally.
pub fn keep_state(cabinet: &CabinetFiles, copy: &Path) -> Result<()> {
    let tallied = tally::read(&copy.join(TALLY_FILE)).context("cannot read the tally")?;
    let booked = booked_since(cabinet, copy)?;
    let missing = Takings::combine([tallied, booked], |[all, part]| all.saturating_sub(part));
    if missing.is_empty() { Ok(()) } else { book(cabinet, None, missing) }
}

/// What the state has booked since the copy was made, if it is fit to keep.
fn booked_since(cabinet: &CabinetFiles, copy: &Path) -> Result<Takings> {
    let state = cabinet.inspect()?.with_context(|| cabinet.nothing_stored())?;
    state.verify()?;
    let held = state.books(None)?.lifetime;
    // A copy that is empty or damaged sets no standard.
    let Ok(before) = Inspection::open(copy) else { return Ok(held) };
    let (Ok(id), Ok(notices), Ok(books)) =
        (before.cabinet_id(), before.notices(), before.books(None))
    else {
        return Ok(held);
    };
    ensure!(state.cabinet_id()? == id, "it is another cabinet's");
    ensure!(notices.starts_with(&state.notices()?), "it has been damaged and repaired");
    let earlier = books.lifetime;
    ensure!(
        held.coins >= earlier.coins && held.service_credits >= earlier.service_credits,
        "it lacks money from before the update"
    );
    Ok(Takings::combine([held, earlier], |[now, then]| now.saturating_sub(then)))
}

/// An empty tally is booked too, since its trial may still have spent credits or made a backup.
pub fn book_tally(cabinet: &CabinetFiles, file: &Path) -> Result<()> {
    book(cabinet, Some(&books_beside(file)), tally::read(file).context("cannot read the tally")?)
}

/// Coins that are not in the trial's books are taken at this state's own prices.
fn book(cabinet: &CabinetFiles, books: Option<&Path>, takings: Takings) -> Result<()> {
    let config = cabinet.in_force();
    let calendar = CabinetClock::new(&cabinet.state_dir).into();
    let options = StoreOptions { calendar, ..config.store_options() };
    let mut store = Store::open_with(&cabinet.state_dir, options)?;
    let Reply::Summary(summary) = store.serve(&Request::Summary) else {
        bail!("the prices cannot be read");
    };
    let prices = config.policy.with(&summary.overrides).prices();
    let booked = store.book_trial(books, TakingsDelta { takings, prices });
    store.finish();
    booked.with_context(|| format!("{} coins could not be booked", takings.coins))
}
