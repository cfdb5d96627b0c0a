//! An engine on a virtual clock, for scripts and tests.

use naqbu_machine::{Input, Key};
use naqbu_records::{Millis, Switch};

use crate::Engine;

const MILLIS_PER_SECOND: u64 = 1000;

/// Plays an engine as fast as it will go, ticking it when a cabinet would.
pub struct Playback {
    /// The engine being played.
    pub engine: Engine,
    now: Millis,
    frames_per_second: u64,
}

impl Playback {
    /// How long a tap closes its switches.
    pub const TAP: Millis = Millis(120);
    /// How long it waits after a tap or a key.
    pub const PAUSE: Millis = Millis(300);

    /// Powers on at sixty frames a second, and runs the first frame.
    pub fn new(engine: Engine) -> Self {
        Self::at_rate(engine, 60)
    }

    /// The same at another frame rate, from 1 to 1,000.
    pub fn at_rate(mut engine: Engine, frames_per_second: u16) -> Self {
        engine.tick(Millis(0));
        let frames_per_second = u64::from(frames_per_second).clamp(1, MILLIS_PER_SECOND);
        Self { engine, now: Millis(0), frames_per_second }
    }

    /// The time since power-on.
    pub fn now(&self) -> Millis {
        self.now
    }

    /// Lets time pass.
    pub fn wait(&mut self, span: Millis) {
        self.watch(span, |_, _| {});
    }

    /// Lets time pass, calling `on_frame` after each tick. The last tick is at the end of the span.
    pub fn watch(&mut self, span: Millis, mut on_frame: impl FnMut(&mut Engine, Millis)) {
        let end = self.now + span;
        loop {
            self.now = self.next_frame().min(end);
            self.engine.tick(self.now);
            on_frame(&mut self.engine, self.now);
            if self.now == end {
                return;
            }
        }
    }

    /// Lets time pass with no frame until its end, as when a host has been suspended.
    pub fn jump(&mut self, span: Millis) {
        self.now += span;
        self.engine.tick(self.now);
    }

    fn next_frame(&self) -> Millis {
        let frame = self.now.0 * self.frames_per_second / MILLIS_PER_SECOND + 1;
        Millis((frame * MILLIS_PER_SECOND).div_ceil(self.frames_per_second))
    }

    /// Passes on an input now. No time passes.
    pub fn input(&mut self, input: Input) {
        self.engine.input(self.now, input);
    }

    /// Closes the switches, opens them again and pauses.
    pub fn tap(&mut self, switches: &[Switch]) {
        switches.iter().for_each(|&switch| self.input(Input::Press(switch)));
        self.wait(Self::TAP);
        switches.iter().for_each(|&switch| self.input(Input::Release(switch)));
        self.wait(Self::PAUSE);
    }

    /// Types a key and pauses.
    pub fn key(&mut self, key: Key) {
        self.input(Input::Key(key));
        self.wait(Self::PAUSE);
    }
}
