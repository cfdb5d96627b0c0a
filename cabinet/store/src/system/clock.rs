//! A cabinet's clock, which is trusted only while something confirms it.
//!
//! A Raspberry Pi has no clock of its own. Offline, it wakes at the time when it was last on, which
//! looks like any other date.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use naqbu_records::{ClockSource, Date, LocalTime, SystemClock};
use rustix::time::{ClockId, clock_gettime};

use crate::system::calendar::{Calendar, Clock, Day, FIRST_DAY};
use crate::system::state_dir::{Draft, StateDir, create_for_owner, rename};

/// `systemd-timesyncd` makes this at its first success after a boot.
const TIMESYNC_MARK: &str = "run/systemd/timesync/synchronized";
const HARDWARE_CLOCKS: &str = "sys/class/rtc";
const BOOT_ID: &str = "proc/sys/kernel/random/boot_id";
/// How far apart two clocks may be, and still agree.
const TOLERANCE: SignedDuration = SignedDuration::from_mins(5);

/// The clock of the cabinet that keeps its state in one directory.
pub struct CabinetClock {
    folder: StateDir,
    /// The root of `/proc`, `/run` and `/sys`.
    root: PathBuf,
    synced_time: fn() -> Option<Timestamp>,
}

impl CabinetClock {
    /// The one for this state directory.
    pub fn new(state_dir: &Path) -> Self {
        Self { folder: StateDir(state_dir.to_owned()), root: "/".into(), synced_time }
    }

    /// Today, and why it is believed.
    pub fn trusted_day(&self) -> Option<(Day, ClockSource)> {
        let (now, source) = self.trusted_time()?;
        Some((Day::at(now)?, source))
    }

    /// Records that the operator says the system's clock is right, until the power goes off.
    pub fn confirm(&self) -> io::Result<()> {
        self.write_operator_time(system_time())
    }

    /// The time as far as it is known, whether or not it is believed.
    pub fn reading(&self) -> SystemClock {
        let (trusted, zone) = (self.trusted_time(), TimeZone::system());
        let guess = trusted.map_or_else(system_time, |(now, _)| now);
        let guess = zone.to_datetime(guess).max(FIRST_DAY.into());
        let [month, day, hour, minute] =
            [guess.month(), guess.day(), guess.hour(), guess.minute()].map(i8::unsigned_abs);
        let date = Date { year: guess.year().unsigned_abs(), month, day };
        SystemClock {
            time: LocalTime { date, hour, minute },
            source: trusted.map(|(_, source)| source),
            zone: zone.iana_name().and_then(|name| name.try_into().ok()).unwrap_or_default(),
        }
    }

    /// Takes the operator's word for the time, until the power goes off or time sync begins.
    pub fn set(&self, LocalTime { date, hour, minute }: LocalTime) -> io::Result<()> {
        let [month, day, hour, minute] = [date.month, date.day, hour, minute].map(u8::cast_signed);
        let time = DateTime::new(date.year.cast_signed(), month, day, hour, minute, 0, 0);
        let now = time.and_then(|time| TimeZone::system().to_timestamp(time));
        self.write_operator_time(now.map_err(io::Error::other)?)
    }

    /// The clock of a computer whose `/proc`, `/run` and `/sys` are below this folder, and whose
    /// kernel knows of no time server.
    pub fn below(root: &Path, state_dir: &Path) -> Self {
        Self { root: root.to_owned(), synced_time: || None, ..Self::new(state_dir) }
    }

    fn trusted_time(&self) -> Option<(Timestamp, ClockSource)> {
        let now = system_time();
        let agrees = |other: Timestamp| now.duration_since(other).abs() <= TOLERANCE;
        // A hardware clock may keep local time.
        let offset = TimeZone::system().to_offset(now).duration_since(jiff::tz::Offset::UTC);
        let agrees_either_way =
            |other: Timestamp| agrees(other) || other.checked_sub(offset).is_ok_and(agrees);
        let is_possible = Day::at(now).is_some();
        if self.root.join(TIMESYNC_MARK).exists() || (self.synced_time)().is_some_and(agrees) {
            Some((now, ClockSource::TimeSync))
        } else if let Some(given) = self.operator_time() {
            Some((given, ClockSource::Operator))
        } else {
            let is_confirmed = is_possible && self.hardware_times().any(agrees_either_way);
            is_confirmed.then_some((now, ClockSource::HardwareClock))
        }
    }

    fn hardware_times(&self) -> impl Iterator<Item = Timestamp> {
        let clocks = fs::read_dir(self.root.join(HARDWARE_CLOCKS)).into_iter().flatten().flatten();
        clocks.filter_map(|clock| {
            let seconds = fs::read_to_string(clock.path().join("since_epoch")).ok()?;
            Timestamp::from_second(seconds.trim().parse().ok()?).ok()
        })
    }

    /// The file has the boot's id and the time at which it began, by the operator's word.
    fn operator_time(&self) -> Option<Timestamp> {
        let text = fs::read_to_string(self.folder.clock()).ok()?;
        let (boot, began) = text.trim().split_once(' ')?;
        let began: Timestamp =
            began.parse().ok().filter(|_| self.boot_id().is_ok_and(|id| id == boot))?;
        began.checked_add(uptime()).ok()
    }

    fn write_operator_time(&self, now: Timestamp) -> io::Result<()> {
        if Day::at(now).is_none() {
            return Err(io::Error::other(format!("it cannot be earlier than {FIRST_DAY}")));
        }
        let began = now.checked_sub(uptime()).map_err(io::Error::other)?;
        let draft = Draft::of(&self.folder.clock())?;
        writeln!(create_for_owner(&draft.0)?, "{} {began}", self.boot_id()?)?;
        rename(&draft.0, &self.folder.clock())
    }

    fn boot_id(&self) -> io::Result<String> {
        Ok(fs::read_to_string(self.root.join(BOOT_ID))?.trim().to_owned())
    }
}

impl Clock for CabinetClock {
    fn now(&self) -> Option<Timestamp> {
        self.trusted_time().map(|(now, _)| now)
    }
}

impl From<CabinetClock> for Calendar {
    fn from(clock: CabinetClock) -> Self {
        Self::of(clock)
    }
}

fn system_time() -> Timestamp {
    Timestamp::try_from(SystemTime::now()).unwrap_or_default()
}

fn uptime() -> SignedDuration {
    SignedDuration::from_secs(clock_gettime(ClockId::Boottime).tv_sec)
}

/// The kernel's time, while `chrony` or another such service tells it that it is in step.
#[expect(unsafe_code, reason = "no safe crate in use has adjtimex")]
fn synced_time() -> Option<Timestamp> {
    // SAFETY: `timex` is all integers, and with `modes` zero the call only fills it in.
    let (state, timex) = unsafe {
        let mut timex: libc::timex = std::mem::zeroed();
        (libc::adjtimex(&raw mut timex), timex)
    };
    #[allow(clippy::useless_conversion, reason = "it has 32 bits on some targets")]
    let seconds = i64::from(timex.time.tv_sec);
    Timestamp::from_second(seconds).ok().filter(|_| state >= 0 && state != libc::TIME_ERROR)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An offline Pi, whose system clock has been restored to a likely date.
    fn offline(root: &Path) -> CabinetClock {
        put(root, BOOT_ID, "first\n");
        CabinetClock::below(root, root)
    }

    fn put(root: &Path, file: &str, text: impl ToString) {
        fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
        fs::write(root.join(file), text.to_string()).unwrap();
    }

    fn source(clock: &CabinetClock) -> Option<ClockSource> {
        clock.trusted_day().map(|(_, source)| source)
    }

    #[test]
    fn a_date_is_believed_only_from_time_sync_or_a_hardware_clock_that_agrees() {
        let root = tempfile::tempdir().unwrap();
        let (clock, now) = (offline(root.path()), system_time().as_second());
        assert_eq!(source(&clock), None);
        for (time, expected) in
            [(40, None), (now + 86_400, None), (now + 2, Some(ClockSource::HardwareClock))]
        {
            put(root.path(), "sys/class/rtc/rtc0/since_epoch", time);
            assert_eq!(source(&clock), expected, "{time}");
        }
        let date = Date { year: 2031, month: 2, day: 28 };
        clock.set(LocalTime { date, hour: 12, minute: 0 }).unwrap();
        assert_eq!(source(&clock), Some(ClockSource::Operator));
        let chrony = CabinetClock { synced_time: || Some(system_time()), ..offline(root.path()) };
        assert_eq!(source(&chrony), Some(ClockSource::TimeSync));
        put(root.path(), TIMESYNC_MARK, "");
        assert_eq!(source(&clock), Some(ClockSource::TimeSync));
    }

    #[test]
    fn the_operators_date_holds_until_the_next_boot() {
        let root = tempfile::tempdir().unwrap();
        let clock = offline(root.path());
        let noon =
            |year, month, day| LocalTime { date: Date { year, month, day }, hour: 12, minute: 0 };
        assert!(clock.set(noon(2031, 2, 30)).is_err() && clock.set(noon(2020, 1, 1)).is_err());
        clock.set(noon(2031, 2, 28)).unwrap();
        assert_eq!(Calendar::from(offline(root.path())).today(), Day::new(2031, 2, 28));
        assert_eq!(clock.reading().time.date, noon(2031, 2, 28).date);
        put(root.path(), BOOT_ID, "second\n");
        assert_eq!(clock.now(), None);
    }
}
