//! Switch edges in, gestures out. Nothing here knows what a gesture does.

mod coin_line;
mod debounce;
mod fingers;
mod page_guard;
mod presses;
mod stick;
#[cfg(test)]
mod tests;
mod timings;

use naqbu_records::{Millis, Switch};
use naqbu_rules::Direction;
use naqbu_ui::input::{Button, Gesture};
use strum::{EnumCount, VariantArray};

use self::coin_line::CoinLine;
use self::debounce::Contact;
pub(crate) use self::fingers::{FingerMotion, Fingers};
use self::presses::PAUSE;
pub(crate) use self::presses::{PRESS_SHOWN, Press, Presses};
use self::stick::{Pace, Stick};
pub use self::timings::{Repeat, Timings};
use crate::input::Gate;

/// How often the Flood hears that the stick, or a touch key, is still held.
pub(crate) const STILL_HELD: Millis = Millis(10);

/// What the stick is steering, which sets its timing and whether B joins chords.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handling {
    List,
    /// A cursor or the wheel: a list's pace, with diagonals.
    Pointer,
    Hero(Stance),
    /// The Flood's hero, who is told often that the stick is held, and sets their own pace.
    Flood,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    Easy,
    /// Foes are in view.
    Wary,
    /// A fresh push has begun an attack.
    Attacking,
}

/// What B, held while walking, has become.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Chord {
    #[default]
    None,
    /// Nothing has joined it, so its release is a tap.
    Alone,
    Joined,
    WithA {
        since: Millis,
    },
    /// A came down first and has acted, so letting go is no wait; holding on is still a rest.
    AfterA {
        since: Millis,
    },
}

pub(crate) struct Controls {
    pub presses: Presses,
    timings: Timings,
    gate: Gate,
    contacts: [Contact; Switch::COUNT],
    coin_line: CoinLine,
    stick: Stick,
    chord: Chord,
    deaf_until: Millis,
}

/// What one reading of the panel found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// A switch has closed; it may yet become a gesture, unless [`Controls::swallow`] is called.
    Touched(Switch),
    /// One has closed while a new screen ignores input.
    Ignored,
    Coin,
    Gesture(Gesture),
}

impl Controls {
    pub(crate) fn new(timings: Timings, gate: Gate) -> Self {
        Self {
            presses: Presses::default(),
            timings,
            gate,
            contacts: Default::default(),
            coin_line: CoinLine::default(),
            stick: Stick::Centred,
            chord: Chord::None,
            deaf_until: Millis(0),
        }
    }

    pub(crate) fn sense(&mut self, switch: Switch, closed: bool, at: Millis) {
        self.contacts[switch as usize].sense(closed);
        if switch == Switch::Coin {
            self.coin_line.sense(closed, at, self.timings.coin_pulse);
        }
    }

    /// The next thing that has happened by `now`. Call it until it gives nothing, and pass each
    /// touch that is not swallowed to [`Controls::press`].
    pub(crate) fn read(&mut self, now: Millis, handling: Handling) -> Option<Reading> {
        if self.coin_line.take(now, self.timings.coin_pulse) {
            return Some(Reading::Coin);
        }
        for &switch in Switch::VARIANTS {
            match self.contacts[switch as usize].edge(now, self.timings.debounce) {
                // The slot's contact only lights the switch test.
                Some(true) if switch == Switch::Coin => {}
                // The Test switch works even while a new screen ignores the others.
                Some(true) if switch == Switch::Test => return Some(Reading::Touched(switch)),
                Some(true) => {
                    self.presses.note_switch(switch, self.pointing(), now);
                    if !self.is_deaf(now) {
                        return Some(Reading::Touched(switch));
                    }
                    self.latch_stick();
                    return Some(Reading::Ignored);
                }
                Some(false) => {
                    if let Some(gesture) = self.release(switch) {
                        return Some(Reading::Gesture(gesture));
                    }
                }
                None => {}
            }
            // Giving up on a switch is not a release, and makes no gesture.
            if self.contacts[switch as usize].sticks(now, self.timings.stuck) {
                self.release(switch);
            }
        }
        self.rest_chord(now).or_else(|| self.poll_stick(now, handling)).map(Reading::Gesture)
    }

    /// The gesture that a touch makes at once, if any.
    pub(crate) fn press(
        &mut self,
        switch: Switch,
        now: Millis,
        handling: Handling,
    ) -> Option<Gesture> {
        let button = Button::on(switch)?;
        match (button, self.chord) {
            (Button::B, _) if matches!(handling, Handling::Hero(_)) => {
                let after_a = self.contacts[Switch::A as usize].is_closed();
                self.chord = if after_a { Chord::AfterA { since: now } } else { Chord::Alone };
            }
            (_, Chord::None) => return Some(Gesture::Button(button)),
            (Button::A, _) => self.chord = Chord::WithA { since: now },
            _ => {
                self.chord = Chord::Joined;
                return Some(Gesture::Button(button));
            }
        }
        None
    }

    /// The touch just read has done its work (it skipped or stopped something) and does no more.
    pub(crate) fn swallow(&mut self) {
        self.latch_stick();
        if self.chord != Chord::None {
            self.chord = Chord::Joined;
        }
    }

    /// The stick must centre before it counts again.
    pub(crate) fn latch_stick(&mut self) {
        self.stick.latch(self.pointing());
    }

    /// Everything held must be released, and nothing new counts for `quiet`.
    pub(crate) fn change_screen(&mut self, now: Millis, quiet: Millis) {
        self.stick = Stick::Centred;
        self.latch_stick();
        self.chord = Chord::None;
        self.deaf_until = now + quiet;
    }

    /// The same, for a screen that cuts a fight short while the player is still pressing buttons.
    pub(crate) fn interrupt_fight(&mut self, now: Millis) {
        self.change_screen(now, self.timings.ending_screen);
        self.presses.expect_left_overs(now);
        self.presses.page_guard.await_pause(PAUSE, now);
    }

    pub(crate) fn is_deaf(&self, now: Millis) -> bool {
        now < self.deaf_until
    }

    pub(crate) fn closed_since(&self, switch: Switch) -> Option<Millis> {
        self.contacts[switch as usize].closed_since()
    }

    pub(crate) fn is_stuck(&self, switch: Switch) -> bool {
        self.contacts[switch as usize].is_stuck()
    }

    /// Whether B is down and waiting for the stick or A.
    pub(crate) fn is_chording(&self) -> bool {
        self.chord != Chord::None
    }

    fn release(&mut self, switch: Switch) -> Option<Gesture> {
        let (chord, gesture) = match (switch, self.chord) {
            (Switch::B, Chord::Alone) => (Chord::None, Some(Gesture::Button(Button::B))),
            (Switch::B, Chord::WithA { .. }) => (Chord::None, Some(Gesture::Wait)),
            (Switch::B, _) => (Chord::None, None),
            (Switch::A, Chord::WithA { .. }) => (Chord::Joined, Some(Gesture::Wait)),
            (Switch::A, Chord::AfterA { .. }) => (Chord::Joined, None),
            _ => return None,
        };
        self.chord = chord;
        gesture
    }

    fn rest_chord(&mut self, now: Millis) -> Option<Gesture> {
        let (Chord::WithA { since } | Chord::AfterA { since }) = self.chord else { return None };
        (now - since >= self.timings.rest_hold).then(|| {
            self.chord = Chord::Joined;
            Gesture::Rest
        })
    }

    fn poll_stick(&mut self, now: Millis, handling: Handling) -> Option<Gesture> {
        let pointing = self.pointing();
        if pointing.is_some() && self.chord == Chord::Alone {
            self.chord = Chord::Joined;
        }
        match self.stick.poll(pointing, now, self.pace(handling), &self.timings)? {
            Gesture::Push(direction) | Gesture::Repeat(direction) if self.is_chording() => {
                self.latch_stick();
                Some(Gesture::Run(direction))
            }
            gesture => Some(gesture),
        }
    }

    fn pointing(&self) -> Option<Direction> {
        let pull = |switch: Switch| i16::from(self.contacts[switch as usize].is_closed());
        let east = pull(Switch::Right) - pull(Switch::Left);
        let south = pull(Switch::Down) - pull(Switch::Up);
        Direction::from_delta(east, south)
    }

    fn pace(&self, handling: Handling) -> Pace {
        let timings = &self.timings;
        let attack = Repeat { delay: timings.attack, interval: timings.attack };
        let (grace, repeat) = match handling {
            Handling::List => (Millis(0), timings.list),
            Handling::Pointer => (timings.diagonal_grace, timings.list),
            Handling::Flood => {
                (timings.diagonal_grace, Repeat { delay: STILL_HELD, interval: STILL_HELD })
            }
            Handling::Hero(Stance::Easy) => (timings.diagonal_grace, timings.walk),
            Handling::Hero(Stance::Wary) => (timings.wary_diagonal_grace, timings.wary_walk),
            Handling::Hero(Stance::Attacking) => (timings.wary_diagonal_grace, attack),
        };
        // A four-way stick has no second switch to wait for.
        Pace { grace: if self.gate == Gate::FourWay { Millis(0) } else { grace }, repeat }
    }
}
