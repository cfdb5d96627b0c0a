//! Turns the machine's time into the rules' ticks.

use naqbu_records::Millis;
use naqbu_rules::{Command, FloodCommand, Refusal, TICK_MS};

use crate::shared::Shared;
use crate::world::World;

/// It counts the machine's own milliseconds, so no frame rate changes a game.
#[derive(Default)]
pub(crate) struct TickTimer {
    since_tick: Millis,
}

impl TickTimer {
    /// Whether the game stands still, for an arrival or under a heavy blow.
    pub(crate) fn is_paused(world: &World, shared: &Shared) -> bool {
        shared.transition.is_arriving(shared.now) || shared.now < world.looks.pause_until()
    }

    /// One millisecond. Says whether a tick has fallen due.
    pub(crate) fn is_tick_due(&mut self, world: &World, shared: &Shared) -> bool {
        if !Self::is_paused(world, shared) {
            self.since_tick += Millis(1);
        }
        let is_due = self.since_tick >= Millis(TICK_MS.into());
        if is_due {
            self.since_tick = Millis(0);
        }
        is_due
    }
}

/// Gives the game a command, and starts the arrival that it may lead to.
pub(crate) fn apply(
    command: FloodCommand,
    world: &mut World,
    shared: &mut Shared,
) -> Result<(), Refusal> {
    world.apply(Command::Flood(command), shared.now)?;
    if let Some(arrival) = world.arrival() {
        shared.transition.arrive(arrival, &mut world.looks, shared.now);
        shared.transition.hurry(shared.now);
    }
    Ok(())
}
