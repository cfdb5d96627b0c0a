//! The game loop: edges in, a frame out, and a heartbeat.

mod pointer;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::mpsc::TryRecvError;
use std::time::Instant;

use anyhow::{Result, bail};
use naqbu_host::{Engine, Missing};
use naqbu_machine::{Budget, Input, Monitor, Trouble};
use naqbu_records::Millis;

use self::pointer::PointerMapper;
use crate::controls::{GrabbedControls, InputReceiver, TimedInput};
use crate::display::{Device, Display};
use crate::supervisor::{Heartbeat, MissingDevices, StatusSnapshot};
use crate::tally::TallyWriter;

/// The machine and the frame thread's ends of the device layers. Nothing here allocates.
pub struct GameLoop<D> {
    pub engine: Engine,
    display: Display<D>,
    controls: InputReceiver,
    /// The controls that another program has.
    taken: Arc<GrabbedControls>,
    pointer_mapper: PointerMapper,
    heartbeat: Heartbeat,
    tally: TallyWriter,
    /// The instant at which the machine's clock read zero.
    power_on: Instant,
    /// The latest time that the machine has been told.
    clock: Millis,
}

impl<D: Device> GameLoop<D> {
    /// The machine's clock starts now.
    pub fn new(
        engine: Engine,
        display: Display<D>,
        controls: InputReceiver,
        heartbeat: Heartbeat,
        tally: TallyWriter,
    ) -> Self {
        let (taken, pointer_mapper, clock) = Default::default();
        let power_on = Instant::now();
        Self { engine, display, controls, taken, pointer_mapper, heartbeat, tally, power_on, clock }
    }

    /// Plays up to `now` and draws, with or without a display.
    pub fn advance(&mut self, now: Millis, budget: Budget) -> Result<()> {
        self.play_until(now)?;
        if let Some(screen) = self.display.screen()? {
            screen.draw(self.engine.compose(budget));
        }
        Ok(())
    }

    fn play_until(&mut self, now: Millis) -> Result<()> {
        self.deliver_edges(now)?;
        self.clock = now;
        self.deliver_motions()?;
        if let Ok(taken) = self.controls.taken.try_recv() {
            self.engine.tell_operator(Trouble::Controls, taken.notice.as_deref());
            self.taken = taken;
        }
        let (display, controls) = (!self.display.is_present(), self.controls.is_empty());
        self.engine.set_missing(Missing { display, controls });
        self.engine.tick(now);
        // A version on trial may crash or hang in drawing this frame.
        self.tally.note(self.engine.machine().received_since_power_on());
        self.controls.rewire(self.engine.machine().wiring());
        Ok(())
    }

    /// Shows what was drawn, and tells systemd that a frame was finished.
    pub fn present(&mut self) {
        self.display.flip();
        self.heartbeat.beat(self.clock, || {
            let missing = MissingDevices {
                display: !self.display.is_present(),
                controls: self.controls.is_empty(),
                taken: Arc::clone(&self.taken),
            };
            let frames_shown = self.display.frames_shown();
            StatusSnapshot::of(self.engine.machine(), self.clock, frames_shown, missing)
        });
    }

    /// Also tells the machine what it is shown on. With no display, that is the last one.
    fn deliver_motions(&mut self) -> Result<()> {
        let mut monitor = self.engine.machine().monitor();
        if let Some(screen) = self.display.screen()? {
            (monitor.width, monitor.height) = screen.size();
        }
        loop {
            self.engine.set_monitor(Monitor { pointer: self.pointer_mapper.device(), ..monitor });
            let Ok(motion) = self.controls.motions.try_recv() else { return Ok(()) };
            let rotation = self.engine.machine().policy().rotation;
            for pointing in self.pointer_mapper.follow(motion, monitor, rotation) {
                self.engine.input(self.clock, Input::Point(pointing));
            }
        }
    }

    fn deliver_edges(&mut self, now: Millis) -> Result<()> {
        loop {
            match self.controls.edges.try_recv() {
                Ok(TimedInput { at, input }) => {
                    let elapsed = at.saturating_duration_since(self.power_on).as_millis();
                    // A coin is measured by its edges' own times, however late they were read.
                    self.engine.input(elapsed.try_into().map_or(now, Millis), input);
                }
                Err(TryRecvError::Empty) => return Ok(()),
                Err(TryRecvError::Disconnected) => bail!("the controls' thread has stopped"),
            }
        }
    }
}
