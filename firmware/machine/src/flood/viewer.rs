//! Shows a replay at the pace at which it was played.

use core::mem::take;

use naqbu_looks::Transition;
use naqbu_records::Millis;
use naqbu_render::Scene;
use naqbu_rules::{BoonSlot, FloodCommand, FloodStage, Game, Replay};
use naqbu_ui::stack::MenuStack;

use super::clock::{TickTimer, apply};
use super::hud::{self, HudExtras};
use crate::action::Menu;
use crate::hud::HudFrame;
use crate::player::Player;
use crate::shared::Shared;
use crate::world::World;

/// The last blow stays on screen this long.
const END_SHOWN: Millis = Millis(3000);

pub(crate) struct ReplayViewer {
    world: World,
    /// What the player had open, to come back to.
    menus: MenuStack<Menu>,
    replay: Replay,
    /// How many of its commands have been shown.
    shown: usize,
    clock: TickTimer,
    /// The boon that is about to be taken.
    selected: Option<BoonSlot>,
    ends_at: Option<Millis>,
}

impl ReplayViewer {
    pub(crate) fn new(replay: Replay, player: &mut Player, shared: &mut Shared) -> Self {
        let world = World::new(Game::new_flood(replay.seed(), replay.class()), shared.now);
        shared.transition.raise(world.first_arrival(), shared.now);
        shared.transition.hurry(shared.now);
        shared.change_screen();
        let (menus, clock) = (take(&mut player.menus), TickTimer::default());
        Self { world, menus, replay, shown: 0, clock, selected: None, ends_at: None }
    }

    /// Gives the player their menus back.
    pub(crate) fn close(&mut self, player: &mut Player, shared: &mut Shared) {
        player.menus = take(&mut self.menus);
        shared.last_input = shared.now;
        shared.transition.raise(Transition::TabletOpen, shared.now);
        shared.change_screen();
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// One millisecond. Says whether there is more to show.
    pub(crate) fn tick(&mut self, shared: &mut Shared) -> bool {
        if self.ends_at.is_none() && self.clock.is_tick_due(&self.world, shared) {
            self.play_one_tick(shared);
        }
        self.ends_at.is_none_or(|end| shared.now < end)
    }

    pub(crate) fn draw(&mut self, scene: &mut Scene, frame: HudFrame) {
        let extras = HudExtras { selected: self.selected, ..HudExtras::default() };
        hud::draw(&mut self.world, scene, frame, extras);
        hud::draw_label("REPLAY", "Any button stops it", scene, frame);
    }

    /// Plays the next command, and every input up to the tick after it.
    fn play_one_tick(&mut self, shared: &mut Shared) {
        let mut rest = self.replay.commands().skip(self.shown).peekable();
        while let Some(command) = rest.next() {
            self.shown += 1;
            if apply(command, &mut self.world, shared).is_err() {
                break;
            }
            if rest.peek() == Some(&FloodCommand::Tick) {
                let stage = self.world.game.flood().map(|flood| flood.stage());
                let mut choice = rest.take_while(|_| stage == Some(FloodStage::Choosing));
                self.selected = match choice.find(|&command| command != FloodCommand::Tick) {
                    Some(FloodCommand::Choose(slot)) => Some(slot),
                    _ => None,
                };
                return;
            }
        }
        self.ends_at = Some(shared.now + END_SHOWN);
    }
}
