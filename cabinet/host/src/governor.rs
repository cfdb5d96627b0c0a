//! Trades decoration for time on hardware that cannot keep up.

use std::time::Duration;

use naqbu_machine::Budget;

const FRAMES_PER_SECOND: u32 = 60;
pub(crate) const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);
/// A frame over this leaves too little time to read the controls and show the picture.
const LONG: Duration = FRAME.saturating_mul(9).checked_div(10).unwrap();
/// A frame under this has room for more.
const SHORT: Duration = FRAME.saturating_mul(6).checked_div(10).unwrap();
/// This many long frames among the last eight shed a step. Fewer may just be a hiccup.
const LONG_FRAMES_TO_SHED: u32 = 4;
/// Two seconds of short frames restore a step.
const SHORTEST_WAIT: u32 = 120;
/// Each restored step that proves too much doubles the wait, up to about a minute.
const MOST_DOUBLINGS: u32 = 5;

#[derive(Default)]
pub(crate) struct Governor {
    budget: Budget,
    /// One bit for each of the last eight frames, set if it was long.
    long_frames: u8,
    short_run: u32,
    wait_doublings: u32,
    /// Frames for which the step last restored is still on trial.
    trial: u32,
}

impl Governor {
    pub const fn budget(&self) -> Budget {
        self.budget
    }

    pub fn observe(&mut self, frame: Duration) {
        self.long_frames = self.long_frames << 1 | u8::from(frame > LONG);
        self.short_run = if frame < SHORT { self.short_run.saturating_add(1) } else { 0 };
        if self.trial == 1 {
            self.wait_doublings = 0;
        }
        self.trial = self.trial.saturating_sub(1);

        let wait = SHORTEST_WAIT << self.wait_doublings;
        if self.long_frames.count_ones() >= LONG_FRAMES_TO_SHED {
            if self.trial > 0 {
                self.wait_doublings = (self.wait_doublings + 1).min(MOST_DOUBLINGS);
            }
            (self.budget, self.long_frames, self.trial) = (self.budget.step_down(), 0, 0);
        } else if self.budget < Budget::FULL && self.short_run >= wait {
            (self.budget, self.short_run, self.trial) = (self.budget.step_up(), 0, SHORTEST_WAIT);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_shed(governor: &Governor) -> usize {
        let budgets = std::iter::successors(Some(Budget::FULL), |budget| Some(budget.step_down()));
        budgets.take_while(|budget| *budget != governor.budget()).count()
    }

    /// Plays frames that take so many milliseconds with 0, 1, 2 or more steps shed, and counts
    /// those that ran long.
    fn play(governor: &mut Governor, frames: u32, cost: [u64; 3]) -> usize {
        let is_long = |_: &u32| {
            let frame = Duration::from_millis(cost[steps_shed(governor).min(2)]);
            governor.observe(frame);
            frame > LONG
        };
        (0..frames).filter(is_long).count()
    }

    #[test]
    fn it_sheds_just_enough_within_a_few_frames_and_restores_when_there_is_room() {
        let mut governor = Governor::default();
        assert_eq!(play(&mut governor, 600, [30, 20, 13]), 8);
        assert_eq!(steps_shed(&governor), 2);
        play(&mut governor, 2 * SHORTEST_WAIT, [4; 3]);
        assert_eq!(steps_shed(&governor), 0);
    }

    #[test]
    fn one_slow_frame_sheds_nothing() {
        let mut governor = Governor::default();
        for _ in 0..100 {
            play(&mut governor, 1, [500; 3]);
            play(&mut governor, 9, [4; 3]);
        }
        assert_eq!(steps_shed(&governor), 0);
    }

    #[test]
    fn a_step_that_never_fits_is_tried_less_and_less() {
        let ten_minutes = 36_000;
        let long_frames = play(&mut Governor::default(), ten_minutes, [20, 8, 8]);
        assert!(long_frames <= 60, "{long_frames}");
    }

    #[test]
    fn hopeless_hardware_stops_at_the_last_step() {
        let mut governor = Governor::default();
        play(&mut governor, 1000, [40; 3]);
        assert_eq!(governor.budget(), Budget::BARE);
    }
}
