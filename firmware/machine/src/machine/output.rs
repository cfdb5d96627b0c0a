//! What the host takes each frame: a scene, and what there is to hear. Neither changes the run.

use core::mem::take;

use naqbu_looks::Budget;
use naqbu_records::{Millis, Zoom};
use naqbu_render::{Mounting, Projection, Rectangle, Scene};
use naqbu_sound::{Ambience, Heard};
use naqbu_ui::screen_layout::{PointingDevice, ScreenLayout};

use super::Machine;
use crate::audio::{Narration, Sources};
use crate::flood::{self, FloodSession};
use crate::hud::HudFrame;
use crate::play::Play;
use crate::screen::Screen;

impl Machine {
    /// Replaces the last frame in `scene` with this one. A host may compose as seldom as it likes.
    pub fn compose(&mut self, scene: &mut Scene, budget: Budget) {
        let hud = self.hud_frame(budget);
        self.begin_frame(scene, hud);
        self.draw(scene, hud);
        if !self.operator.is_open() {
            self.shared.transition.draw(scene, self.shared.now);
        }
        self.touch.draw_cue(scene, &self.shared);
        self.touch.draw_mouse_pointer(scene, &self.shared);
    }

    /// As [`Self::compose`], but in the whole view whichever is on screen, and with no transition.
    /// The screen's own frames are not disturbed.
    pub fn compose_whole(&mut self, scene: &mut Scene) {
        let hud = self.hud_frame(Budget::FULL);
        scene.reset(hud.layout.grid, hud.layout.wings);
        self.draw(scene, HudFrame { layout: hud.layout.at(Zoom::Whole), ..hud });
    }

    /// The screen's own pixels that show the hero's square, while that is on screen.
    pub(super) fn hero_box(&self) -> Option<Rectangle> {
        let (player, shared, play) = (&self.player, &self.shared, self.screen.play());
        let is_hidden = self.operator.is_open()
            || player.is_covered(play, shared)
            || play.is_some_and(Play::is_ending_shown)
            || self.screen.flood().is_some_and(FloodSession::is_map_hidden);
        let world = self.screen.world().filter(|_| !is_hidden)?;
        let (placement, hero) = (world.placement(shared.now), world.game.pos());
        let (ScreenLayout { grid, wings, .. }, framing) = (shared.layout(), shared.framing());
        let mounting = Mounting { rotation: framing.rotation, inset: framing.inset, grid, wings };
        let projection = placement.projection.unwrap_or(Projection::flat(grid));
        let (screen, cell) = (shared.monitor.size(), placement.grid_cell(hero));
        placement
            .shows(hero)
            .then(|| mounting.square_bounds(screen, framing.drift, &projection, cell))
    }

    /// How many effects the last scene left out to stay within its budget.
    pub fn shed(&self) -> u32 {
        self.screen.world().map_or(0, |world| world.looks.shed())
    }

    /// The music and the volume.
    pub fn ambience(&self) -> Ambience {
        let Self { screen, operator, player, shared, .. } = self;
        Sources { screen, operator, player, shared }.ambience()
    }

    /// Gives all that there has been to hear since the last call: cues, then warnings, news and the
    /// screen. Each of these is bounded, so a host need never listen.
    pub fn listen(&mut self, narration: Narration, hear: impl FnMut(Heard)) {
        let Self { screen, operator, player, shared, listener, .. } = self;
        let news = screen.world_mut().map(|it| (take(&mut it.sound_queue), it.log.take_unread()));
        let (sounds, unread) = news.unwrap_or_default();
        let sources = Sources { screen, operator, player, shared };
        listener.listen(sources, narration, sounds, unread, hear);
    }

    fn hud_frame(&self, budget: Budget) -> HudFrame {
        let mut hud = self.player.hud_frame(budget, &self.shared);
        if let Screen::Attract(attract) = &self.screen {
            // The bot has no use for touch keys, so its map has the room that they would take.
            if attract.world().is_some() {
                hud.layout.pointer = PointingDevice::None;
            }
            if attract.is_performing() {
                hud.layout = hud.layout.at(Zoom::Close);
            }
        }
        if self.game().is_some_and(|game| game.flood().is_some()) {
            hud.layout = hud.layout.at(Zoom::Close);
        }
        if let Screen::Replay(_) = self.screen {
            hud.layout.pointer = PointingDevice::None;
        }
        hud
    }

    fn draw(&mut self, scene: &mut Scene, hud: HudFrame) {
        let (player, shared) = (&self.player, &self.shared);
        match &mut self.screen {
            screen if self.operator.is_open() => {
                let title_beneath = player.tablet_title(screen.play(), shared);
                self.operator.draw(scene, player.viewing(Millis(0), shared), title_beneath, shared);
            }
            Screen::Attract(attract) => {
                attract.draw(scene, hud, player, shared);
                if (attract.is_on_title() || attract.is_closed()) && player.menus.top().is_none() {
                    self.operator.draw_on_title(scene, shared);
                }
            }
            Screen::Session(session) => session.draw(scene, hud, player, shared),
            Screen::Flood(flood) => flood.draw(scene, hud, shared),
            Screen::Replay(viewer) => viewer.draw(scene, hud),
        }
    }

    /// Lets a transition keep what it needs of the last frame, and then empties the scene.
    fn begin_frame(&mut self, scene: &mut Scene, hud: HudFrame) {
        let (player, shared, layout) = (&self.player, &mut self.shared, hud.layout);
        let frame = hud.frame(self.screen.play().map(Play::pointer).unwrap_or_default());
        let setting = self.screen.world_mut().map(|world| {
            let is_flood = world.game.flood().is_some();
            world.fit(if is_flood { flood::hud::frame(hud) } else { frame }, layout);
            world.arrival_view()
        });
        let line_up = scene.size() == layout.grid;
        shared.transition.leave(scene, setting, line_up, player.preferences.reduced_motion);
        scene.reset(layout.grid, layout.wings);
        scene.framing = shared.framing();
    }
}
