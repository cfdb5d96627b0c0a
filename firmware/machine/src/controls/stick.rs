//! Reads four switches as steps, though a hand never closes or opens two of them together.

use naqbu_records::Millis;
use naqbu_rules::Direction;

use super::Gesture;
use super::timings::{Repeat, Timings};

/// How the stick is timed on the current screen.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// How long one direction waits for a second.
    pub grace: Millis,
    pub repeat: Repeat,
}

#[derive(Clone, Copy)]
pub(super) enum Stick {
    Centred,
    /// Just let go from `from`; the spring may throw it the other way.
    Recoiling {
        from: Direction,
        since: Millis,
    },
    /// One switch is closed, and a second may follow.
    Gathering {
        first: Direction,
        since: Millis,
    },
    Held(Hold),
    /// Counts for nothing until it has centred.
    Latched(Direction),
}

#[derive(Clone, Copy)]
pub(super) struct Hold {
    direction: Direction,
    last_step: Millis,
    repeating: bool,
    /// Another direction and when it appeared, while it has yet to prove stable.
    drift: Option<(Direction, Millis)>,
}

impl Stick {
    /// Whatever the stick is doing counts for nothing until it has centred.
    pub(super) fn latch(&mut self, pointing: Option<Direction>) {
        if let Some(direction) = pointing {
            *self = Self::Latched(direction);
        }
    }

    pub(super) fn poll(
        &mut self,
        pointing: Option<Direction>,
        now: Millis,
        pace: Pace,
        timings: &Timings,
    ) -> Option<Gesture> {
        match (*self, pointing) {
            (Self::Centred | Self::Recoiling { .. }, None) => None,
            (Self::Recoiling { from, since }, Some(direction))
                if opposes(direction, from) && now - since < timings.spring_back =>
            {
                None
            }
            (Self::Centred | Self::Recoiling { .. }, Some(first)) => {
                *self = Self::Gathering { first, since: now };
                self.poll(pointing, now, pace, timings)
            }
            (Self::Gathering { first, .. }, None) => {
                *self = Self::Recoiling { from: first, since: now };
                Some(Gesture::Push(first))
            }
            (Self::Gathering { since, .. }, Some(direction)) => {
                (direction.is_diagonal() || now - since >= pace.grace).then(|| {
                    let hold = Hold { direction, last_step: now, repeating: false, drift: None };
                    *self = Self::Held(hold);
                    Gesture::Push(direction)
                })
            }
            (Self::Held(Hold { direction: from, .. }) | Self::Latched(from), None) => {
                *self = Self::Recoiling { from, since: now };
                None
            }
            (Self::Held(mut hold), Some(direction)) => {
                let gesture = hold.follow(direction, now, pace.repeat, timings.steer);
                *self = Self::Held(hold);
                gesture
            }
            (Self::Latched(_), Some(direction)) => {
                *self = Self::Latched(direction);
                None
            }
        }
    }
}

impl Hold {
    fn follow(
        &mut self,
        pointing: Direction,
        now: Millis,
        repeat: Repeat,
        steer: Millis,
    ) -> Option<Gesture> {
        if pointing != self.direction {
            let since = match self.drift {
                Some((drifting, since)) if drifting == pointing => since,
                _ => now,
            };
            self.drift = Some((pointing, since));
            return (now - since >= steer).then(|| {
                self.direction = pointing;
                self.drift = None;
                Gesture::Steer(pointing)
            });
        }
        self.drift = None;
        let wait = if self.repeating { repeat.interval } else { repeat.delay };
        (now - self.last_step >= wait).then(|| {
            self.last_step = now;
            self.repeating = true;
            Gesture::Repeat(pointing)
        })
    }
}

fn opposes(one: Direction, other: Direction) -> bool {
    let (one, other) = (one.delta(), other.delta());
    one.0 * other.0 + one.1 * other.1 < 0
}
