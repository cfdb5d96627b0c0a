//! Shows a replay at the pace at which it was played.

use naqbu_records::Millis;
use naqbu_render::Scene;
use naqbu_rules::{BoonSlot, FloodCommand, FloodStage, Game, Replay};
use naqbu_ui::stack::MenuStack;

use super::clock::{Clock, apply};
use super::hud::{self, Contest};
use crate::action::Menu;
use crate::hud::HudFrame;
use crate::shared::Shared;
use crate::world::World;

/// The last blow stays on screen this long.
const LINGER: Millis = Millis(3000);

pub(crate) struct Viewer {
    pub world: World,
    /// What the player had open, to come back to.
    pub menus: MenuStack<Menu>,
    replay: Replay,
    /// How many of its commands have been shown.
    shown: usize,
    clock: Clock,
    /// The boon that is about to be taken.
    selected: Option<BoonSlot>,
    ends_at: Option<Millis>,
}

impl Viewer {
    pub(crate) fn new(replay: Replay, menus: MenuStack<Menu>, shared: &mut Shared) -> Self {
        let world = World::new(Game::new_flood(replay.seed(), replay.class()), shared.now);
        shared.transition.raise(world.first_arrival(), shared.now);
        shared.transition.hurry(shared.now);
        shared.change_screen();
        let clock = Clock::default();
        Self { world, menus, replay, shown: 0, clock, selected: None, ends_at: None }
    }

    /// One millisecond. Says whether there is more to show.
    pub(crate) fn tick(&mut self, shared: &mut Shared) -> bool {
        if self.ends_at.is_none() && self.clock.is_tick_due(&self.world, shared) {
            self.play_one_tick(shared);
        }
        self.ends_at.is_none_or(|end| shared.now < end)
    }

    pub(crate) fn draw(&mut self, scene: &mut Scene, frame: HudFrame) {
        let contest = Contest { selected: self.selected, ..Contest::default() };
        hud::draw(&mut self.world, scene, frame, contest);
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
        self.ends_at = Some(shared.now + LINGER);
    }
}
