//! Finds the newest signed system, and installs it in the other slot.

mod rauc;
mod source;
#[cfg(test)]
mod tests;

use std::fs::File;

use anyhow::{Result, anyhow, ensure};
use naqbu_card::status::Update;
use naqbu_text::log;

use crate::history::History;
use crate::places::Places;
use crate::trial;
use crate::version::Version;
pub use rauc::Rauc;
use source::{Installer, Source};

pub fn run(places: &Places, installer: &impl Installer, unasked: bool) -> Result<()> {
    let lock = File::create(places.volatile("update.lock"))?;
    lock.lock()?;
    if matches!(places.status().update, Update::Ready { .. }) {
        return Ok(());
    }
    let show = |update| places.change_status(|status| status.update = update);
    show(Update::Looking)?;
    match look_and_install(places, installer, unasked) {
        Ok(Some(version)) => {
            log(format_args!("{version} starts at the next boot"));
            show(Update::Ready { version: version.into() })
        }
        Ok(None) => show(Update::NoneFound),
        Err(error) => {
            log(format_args!("{error:#}"));
            show(Update::Failed { reason: error.to_string() })
        }
    }
}

fn look_and_install(
    places: &Places,
    installer: &impl Installer,
    unasked: bool,
) -> Result<Option<Version>> {
    ensure!(!trial::is_under_way(places)?, "The last update is still being tested.");
    // A failure could not be remembered, so the same update would be installed for ever.
    ensure!(!places.volatile("no-data").exists(), "The card's data is damaged. Replace the card.");
    let Some((version, source)) = newest(places, installer)? else { return Ok(None) };
    ensure!(
        !(unasked && History::load(places).has_given_up_on(&version)),
        "Version {version} is passed over, because an update has failed. Look again to try it."
    );
    // Otherwise an earlier failure's fallback could be blamed on this version.
    installer.give_up_other_slot()?;
    History::change(places, |history| history.installing(version.clone()))?;
    let mut show = |percent| {
        let update = Update::Installing { version: version.to_string(), percent };
        places.change_status(|status| status.update = update).ok();
    };
    show(0);
    if let Err(error) = installer.install(&source, &mut show) {
        History::change(places, History::could_not_install)?;
        return Err(error);
    }
    Ok(Some(version))
}

/// Never an older one, since that would refuse the state. A bad file matters only if none is good.
fn newest(places: &Places, installer: &impl Installer) -> Result<Option<(Version, Source)>> {
    let (mut best, mut refusal) = (None, None);
    let mut to_beat = places.version()?;
    for source in Source::all(places) {
        let version = installer.verify(&source).and_then(|text| {
            text.parse::<Version>().map_err(|error| anyhow!("{source} is refused: {error}."))
        });
        match version {
            Ok(version) if version > to_beat => {
                to_beat = version.clone();
                best = Some((version, source));
            }
            Ok(_) => {}
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    match (best, refusal) {
        (None, Some(error)) => Err(error),
        (best, _) => Ok(best),
    }
}
