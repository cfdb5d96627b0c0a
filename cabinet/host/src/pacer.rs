//! Sixty frames a second by the monotonic clock, with less decoration when they run long.

use std::time::{Duration, Instant};

use naqbu_machine::Budget;
use naqbu_records::Millis;

use crate::governor::{FRAME, Governor};

/// The machine's clock, which starts at zero, and the schedule of its frames.
pub struct Pacer {
    power_on: Instant,
    frame_began: Duration,
    next_frame: Duration,
    governor: Governor,
}

impl Pacer {
    /// Starts the clock. The first frame is due at once.
    pub fn start() -> Self {
        Self {
            power_on: Instant::now(),
            frame_began: Duration::ZERO,
            next_frame: Duration::ZERO,
            governor: Governor::default(),
        }
    }

    /// The time to stamp an input with.
    pub fn now(&self) -> Millis {
        millis(self.power_on.elapsed())
    }

    /// How long there is to wait; zero when a frame is due.
    pub fn until_next_frame(&self) -> Duration {
        self.next_frame.saturating_sub(self.power_on.elapsed())
    }

    /// Starts a frame, and gives the time to tick to.
    pub fn begin_frame(&mut self) -> Millis {
        self.frame_began = self.power_on.elapsed();
        self.next_frame = following(self.next_frame, self.frame_began);
        millis(self.frame_began)
    }

    /// Ends a frame. Call it after drawing and before any wait for the display.
    pub fn end_frame(&mut self) {
        self.governor.observe(self.power_on.elapsed().saturating_sub(self.frame_began));
    }

    /// How much decoration the next frame can afford.
    pub fn budget(&self) -> Budget {
        self.governor.budget()
    }
}

/// When the frame after one that was `due` and `began` is due. Lateness does not add up, and missed
/// frames are dropped, not hurried through.
fn following(due: Duration, began: Duration) -> Duration {
    let on_schedule = due + FRAME;
    if (began..=began + 2 * FRAME).contains(&on_schedule) { on_schedule } else { began + FRAME }
}

fn millis(time: Duration) -> Millis {
    Millis(time.as_millis().try_into().unwrap_or(u64::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waking_late_does_not_slow_the_rate() {
        let late = Duration::from_millis(3);
        let due = (0..600).fold(Duration::ZERO, |due, _| following(due, due + late));
        assert_eq!(due.as_millis(), 9_999);
    }

    #[test]
    fn a_stall_is_not_followed_by_a_burst() {
        let resumed = Duration::from_secs(5);
        assert_eq!(following(FRAME, resumed), resumed + FRAME);
    }

    #[test]
    fn extra_frames_do_not_put_off_later_ones() {
        let due = (0..100).fold(Duration::ZERO, |due, _| following(due, Duration::ZERO));
        assert!(due <= 2 * FRAME);
    }
}
