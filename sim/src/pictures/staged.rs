//! A machine with no store, on which a game is put by hand.

use naqbu_machine::{Budget, Machine, Monitor, Setup};
use naqbu_records::Millis;
use naqbu_render::Scene;

pub const FRAME: Millis = Millis(20);

pub struct StagedMachine {
    pub machine: Box<Machine>,
    /// Its latest frame.
    pub scene: Box<Scene>,
}

impl StagedMachine {
    pub fn new(monitor: Monitor) -> Self {
        let mut machine = Box::new(Machine::new(Setup::default()));
        machine.set_monitor(monitor);
        machine.stage().skip(Millis(0));
        Self { machine, scene: Box::default() }
    }

    /// Lets one frame's time pass, unseen.
    pub fn tick(&mut self) {
        self.machine.stage().forget_requests();
        let next = self.machine.stage().now() + FRAME;
        self.machine.tick(next);
    }

    pub fn compose(&mut self) {
        self.machine.compose(&mut self.scene, Budget::FULL);
    }

    pub fn wait(&mut self, span: Millis) {
        for _ in 0..span.0 / FRAME.0 {
            self.tick();
            self.compose();
        }
    }
}
