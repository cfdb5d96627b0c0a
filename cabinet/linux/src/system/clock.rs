//! Sets the time and the zone.

use naqbu_records::{ClockSource, LocalTime};
use naqbu_store::CabinetClock;

use super::programs::{ProgramError, Programs};

const TIME_SYNC_UNIT: &str = "systemd-timesyncd.service";
/// The zone database's other folders hold old names for the same zones.
const REGIONS: [&str; 10] = [
    "Africa",
    "America",
    "Antarctica",
    "Arctic",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
];

/// The zones that this computer has, in order.
pub fn zones() -> Vec<String> {
    let is_listed = |zone: &String| {
        zone == "Etc/UTC" || zone.split_once('/').is_some_and(|(it, _)| REGIONS.contains(&it))
    };
    let all = jiff::tz::db().available().map(|zone| zone.to_string());
    let mut zones = Vec::from_iter(all.filter(is_listed));
    zones.sort();
    zones
}

pub fn set_zone(programs: &Programs, zone: &str) -> Result<(), String> {
    programs.timedatectl(&["set-timezone", "--", zone])?;
    jiff::tz::reset_system_time_zone_cache();
    Ok(())
}

/// The game takes the operator's word first, which needs no permission.
pub fn set_time(programs: &Programs, clock: &CabinetClock, time: LocalTime) -> Result<(), String> {
    if clock.reading().source == Some(ClockSource::TimeSync) {
        return Err("The network has set the time. If it looks wrong, change the time zone.".into());
    }
    clock.set(time).map_err(|why| format!("That time was not taken: {why}."))?;
    set_system_time(programs, time)
        .map_err(|why| format!("The game has the time, but only until the power goes off. {why}"))
}

/// `set-time` is refused while time sync runs, even with no network. Its service is stopped for a
/// moment, because `set-ntp false` would outlast a power cut.
fn set_system_time(programs: &Programs, time: LocalTime) -> Result<(), ProgramError> {
    let LocalTime { date, hour, minute } = time;
    let set = || programs.timedatectl(&["set-time", &format!("{date} {hour:02}:{minute:02}:00")]);
    match set() {
        Err(error) if error.says("time synchronization is enabled") => {
            programs.systemctl(&["stop", TIME_SYNC_UNIT])?;
            let outcome = set();
            outcome.and(programs.systemctl(&["start", TIME_SYNC_UNIT]))
        }
        outcome => outcome,
    }
}
