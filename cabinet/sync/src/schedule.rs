//! When the server is next called. It runs on the machine's clock, which a change of date cannot
//! move.

use naqbu_records::Millis;
use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::error::CallError;

/// The longest wait after a call that succeeded. It is how long a hidden name can take to arrive.
const REFRESH: Millis = Millis(120_000);
/// Between two reports. The server counts a cabinet as down after five minutes without one.
const REPORT_PERIOD: Millis = Millis(60_000);
const SHORTEST_BACK_OFF: Millis = Millis(30_000);
const LONGEST_BACK_OFF: Millis = Millis(900_000);
/// A server that asks for a longer pause is taken to be mistaken.
const LONGEST_PAUSE: Millis = Millis(3_600_000);

pub(crate) struct Schedule {
    /// None during a call, unless another has been asked for meanwhile.
    due: Option<Millis>,
    /// Not even a new run brings a call before this.
    earliest: Millis,
    failures: u32,
    /// So that cabinets which lost the server together do not return together.
    jitter: Pcg32,
}

impl Schedule {
    /// The first call is due at once.
    pub fn new(seed: u64) -> Self {
        Self { due: Some(Millis(0)), earliest: Millis(0), failures: 0, jitter: Pcg32::new(seed, 0) }
    }

    pub fn due(&self) -> Option<Millis> {
        self.due
    }

    pub fn is_due(&self, now: Millis) -> bool {
        self.due.is_some_and(|due| now >= due)
    }

    /// A run has entered the outbox, and its player is waiting for a rank.
    pub fn bring_forward(&mut self) {
        self.due = Some(self.due.map_or(self.earliest, |due| due.min(self.earliest)));
    }

    /// The operator's request overrides any pause.
    pub fn call_now(&mut self) {
        self.due = Some(Millis(0));
    }

    /// A report has got through, so the next is due in a minute, whatever else failed.
    pub fn keep_reporting(&mut self, now: Millis) {
        let next = self.earliest.max(now + REPORT_PERIOD);
        self.due = Some(self.due.map_or(next, |due| due.min(next)));
    }

    pub fn begin(&mut self) {
        self.due = None;
    }

    pub fn finish(&mut self, now: Millis, error: Option<&CallError>) {
        self.failures = error.map_or(0, |_| self.failures.saturating_add(1));
        let asked = error.and_then(CallError::retry_after).unwrap_or_default();
        let asked = Millis(asked.as_millis().min(LONGEST_PAUSE.0.into()) as u64);
        let (pause, longest) = match self.failures {
            0 => (Millis(0), REFRESH.0),
            failures => (asked.max(SHORTEST_BACK_OFF), SHORTEST_BACK_OFF.0 << failures.min(8)),
        };
        let longest = longest.min(LONGEST_BACK_OFF.0);
        let wait = Millis(longest - self.jitter.next_u64() % (longest / 2 + 1));
        self.earliest = now + pause;
        self.due = Some(if self.due.is_some() { self.earliest } else { now + wait.max(pause) });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::time::Duration;

    use super::*;

    /// How many seconds the schedule waits after one more call, made at time zero.
    fn wait_after(schedule: &mut Schedule, error: Option<&CallError>) -> u64 {
        schedule.begin();
        schedule.finish(Millis(0), error);
        schedule.due().unwrap().0 / 1000
    }

    #[test]
    fn retries_double_from_thirty_seconds_to_fifteen_minutes_and_start_over_after_a_success() {
        let mut first_waits = BTreeSet::new();
        for seed in 0..200 {
            let mut schedule = Schedule::new(seed);
            let ranges = [30..=60, 60..=120, 120..=240, 240..=480];
            for range in ranges.into_iter().chain(std::iter::repeat_n(450..=900, 100)) {
                assert!(range.contains(&wait_after(&mut schedule, Some(&CallError::TimedOut))));
            }
            assert!((60..=120).contains(&wait_after(&mut schedule, None)));
            first_waits.insert(wait_after(&mut schedule, Some(&CallError::TimedOut)));
        }
        assert!(first_waits.len() > 25 && first_waits.iter().all(|wait| (30..=60).contains(wait)));
    }

    #[test]
    fn retry_after_is_honoured_for_up_to_an_hour_even_by_a_new_run() {
        for (asked, honoured) in [(1200, 1200), (u64::MAX, 3600)] {
            let mut schedule = Schedule::new(1);
            let busy = CallError::Busy { retry_after: Some(Duration::from_secs(asked)) };
            assert_eq!(wait_after(&mut schedule, Some(&busy)), honoured);
            schedule.bring_forward();
            assert_eq!(schedule.due(), Some(Millis(honoured * 1000)));
            schedule.call_now();
            assert!(schedule.is_due(Millis(0)));
        }
    }

    #[test]
    fn a_new_run_cuts_a_long_back_off_to_thirty_seconds() {
        let mut schedule = Schedule::new(1);
        (0..9).for_each(|_| _ = wait_after(&mut schedule, Some(&CallError::TimedOut)));
        schedule.bring_forward();
        assert_eq!(schedule.due(), Some(SHORTEST_BACK_OFF));
    }

    #[test]
    fn a_run_that_ends_during_a_call_gets_a_call_of_its_own() {
        let mut schedule = Schedule::new(1);
        schedule.begin();
        schedule.bring_forward();
        schedule.finish(Millis(500), None);
        assert!(schedule.is_due(Millis(500)));
    }
}
