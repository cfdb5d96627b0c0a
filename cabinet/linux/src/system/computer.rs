//! Each order, and each reading, as slow work.

use std::path::{Path, PathBuf};

use naqbu_card::status::{STATUS_FILE, UPDATE_UNIT};
use naqbu_records::{Card, SystemClock, SystemOrder, Wifi};
use naqbu_store::CabinetClock;

use super::programs::Programs;
use super::{card, clock, wifi};

pub struct Computer {
    pub(super) programs: Programs,
    pub(super) clock: CabinetClock,
    pub(super) card_status: PathBuf,
}

impl Computer {
    pub fn new(state_dir: &Path) -> Self {
        let (programs, clock) = (Programs::on_path(), CabinetClock::new(state_dir));
        Self { programs, clock, card_status: STATUS_FILE.into() }
    }

    /// The error is a sentence for the operator.
    pub(super) fn carry_out(&self, order: &SystemOrder) -> Result<(), String> {
        let programs = &self.programs;
        match order {
            SystemOrder::Scan => wifi::scan(programs),
            SystemOrder::Join(login) => wifi::join(programs, login),
            SystemOrder::Forget(ssid) => wifi::forget(programs, ssid),
            SystemOrder::SetTime(time) => clock::set_time(programs, &self.clock, *time),
            SystemOrder::SetZone(zone) => clock::set_zone(programs, zone),
            SystemOrder::Update if self.card().is_none() => {
                Err("Only the card image updates itself. Install a newer package instead.".into())
            }
            SystemOrder::Update => Ok(programs.systemctl(&["start", "--no-block", UPDATE_UNIT])?),
            SystemOrder::Restart => Ok(programs.systemctl(&["reboot"])?),
            SystemOrder::ShutDown => Ok(programs.systemctl(&["poweroff"])?),
        }
    }

    pub(super) fn wifi(&self) -> Wifi {
        wifi::read(&self.programs, card::read(&self.card_status).as_ref())
    }

    /// A computer need have no Wi-Fi, so a failure is not reported.
    pub(super) fn retry_wifi(&self) {
        wifi::retry_saved(&self.programs).ok();
    }

    pub(super) fn clock(&self) -> SystemClock {
        self.clock.reading()
    }

    pub(super) fn card(&self) -> Option<Card> {
        card::read(&self.card_status).map(card::for_screen)
    }
}
