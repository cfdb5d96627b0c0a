//! Reckoning the server's time, by which its events are timed, while it cannot be asked.

use serde::{Deserialize, Serialize};

use crate::system::calendar::{Calendar, UnixTime, Uptime};

/// A smaller change in the difference between the clocks is not worth a write.
const TOLERANCE_SECONDS: u64 = 20;

/// What outlasts a restart.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct ServerClock {
    /// How far it is ahead of the cabinet's clock.
    ahead_by: i64,
    /// At that uptime, it was at least this late.
    last_known: Option<(Uptime, UnixTime)>,
}

#[derive(Clone, Copy)]
pub(crate) enum ServerTime {
    Known(UnixTime),
    /// The cabinet has restarted with no clock, and cannot tell how long it was off.
    AtLeast(UnixTime),
}

impl ServerTime {
    pub fn earliest(self) -> UnixTime {
        let (Self::Known(time) | Self::AtLeast(time)) = self;
        time
    }

    pub fn known(self) -> Option<UnixTime> {
        if let Self::Known(time) = self { Some(time) } else { None }
    }
}

impl ServerClock {
    pub fn now(self, calendar: &Calendar) -> ServerTime {
        let uptime = calendar.uptime;
        let heard = calendar.server_epoch.map(|epoch| epoch.plus(uptime.seconds));
        if let Some(now) = heard.or_else(|| Some(calendar.now()?.plus(self.ahead_by))) {
            return ServerTime::Known(now);
        }
        let (then, time) = self.last_known.unwrap_or((uptime, UnixTime(0)));
        let counted = if then.start == uptime.start { then.seconds } else { 0 };
        ServerTime::AtLeast(time.plus(uptime.seconds.saturating_sub(counted)))
    }

    /// Compares the two clocks, once the server has answered.
    pub fn compare(&mut self, calendar: &Calendar) {
        let Some(own) = calendar.now() else { return };
        let ahead_by = self.now(calendar).earliest().0.saturating_sub(own.0);
        if ahead_by.abs_diff(self.ahead_by) > TOLERANCE_SECONDS {
            self.ahead_by = ahead_by;
        }
    }

    /// For a transaction that writes anyway.
    pub fn remember(&mut self, calendar: &Calendar) {
        self.last_known = Some((calendar.uptime, self.now(calendar).earliest()));
    }
}

/// When a game of a server's event began, by the server's clock.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct EventMoment(UnixTime);

impl EventMoment {
    pub fn now(clock: ServerClock, calendar: &Calendar) -> Option<Self> {
        clock.now(calendar).known().map(Self)
    }

    /// None if that cannot be told.
    pub fn seconds_ago(self, clock: ServerClock, calendar: &Calendar) -> Option<u32> {
        Some(self.0.seconds_until(clock.now(calendar).known()?))
    }
}
