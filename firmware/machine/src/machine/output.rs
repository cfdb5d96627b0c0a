//! What the host reads: the status, a scene, and what there is to hear. None changes the run.

use core::mem::take;

use naqbu_looks::Budget;
use naqbu_records::{
    DailyBackup, GameMode, Health, Millis, Network, Policy, Problems, Takings, Wiring, Zoom,
};
use naqbu_render::{Mounting, Projection, Rectangle, Scene};
use naqbu_rules::{Game, Replay};
use naqbu_sound::{Ambience, Heard};
use naqbu_ui::screen_layout::{Monitor, PointingDevice, ScreenLayout};

use super::{HeroStatus, Machine, Status};
use crate::audio::{Narration, Sources};
use crate::flood::{self, FloodSession};
use crate::hud::HudFrame;
use crate::play::Play;
use crate::screen::Screen;

impl Machine {
    /// What it is shown on.
    pub fn monitor(&self) -> Monitor {
        self.shared.monitor
    }

    /// The operator's settings: the configured ones, as changed at the cabinet.
    pub fn policy(&self) -> Policy {
        self.shared.policy
    }

    /// Whether what is played now can be stored.
    pub fn health(&self) -> Health {
        self.shared.health()
    }

    /// Whether the last attempt at a daily backup failed.
    pub fn has_backup_failed(&self) -> bool {
        matches!(self.shared.summary.daily_backup, DailyBackup::Failed(_))
    }

    /// What is wrong, as far as the machine can tell.
    pub fn problems(&self) -> Problems {
        self.operator.problems(&self.shared)
    }

    /// The coins and service credits that have come in since power-on, stored or not.
    pub fn received_since_power_on(&self) -> Takings {
        self.shared.credits.received_since_power_on()
    }

    /// The state of the connection, as last heard.
    pub fn network(&self) -> &Network {
        &self.shared.online.status.network
    }

    /// What the wizard has been taught, which the host's controls should follow.
    pub fn wiring(&self) -> &Wiring {
        self.operator.wiring(&self.shared)
    }

    /// The game on screen, whether the player's or the demo's.
    pub fn game(&self) -> Option<&Game> {
        self.screen.world().map(|world| &world.game)
    }

    /// What is on screen.
    pub fn status(&self) -> Status {
        let page = self.operator.page_name(&self.shared);
        // A lesson stands in for a board, so it reports no run.
        let is_lesson = matches!(&self.screen, Screen::Attract(attract) if attract.is_on_boards());
        let game = self.game().filter(|_| !is_lesson);
        let flood = game.and_then(Game::flood);
        Status {
            screen: page
                .map_or_else(|| self.screen.name(&self.player, &self.shared), |_| "service"),
            page: page.or(self.screen.flood().and_then(FloodSession::page_name)),
            credits: self.shared.credit_status().purse.credits,
            outbox: self.network().outbox,
            mode: game.map(|_| if flood.is_some() { GameMode::Flood } else { GameMode::Descent }),
            score: self
                .screen
                .flood()
                .and_then(FloodSession::score)
                .or(flood.map(|it| it.points())),
            hero: game.map(|game| HeroStatus {
                floor: game.depth(),
                turn: game.turn(),
                pos: game.pos(),
                hp: game.hero().hp.now,
            }),
            hero_box: self.hero_box(),
        }
    }

    /// Whether a restore has brought settings that only a new start can take up, and the operator
    /// has left the menu.
    pub fn wants_restart(&self) -> bool {
        self.shared.summary.has_new_settings
            && !self.operator.is_open()
            && self.screen.run_id().is_none()
    }

    /// The recording of the latest game of the Flood, which may still be going on.
    pub fn last_replay(&self) -> Option<&Replay> {
        self.screen.flood().map(FloodSession::replay).or(self.last_replay.as_ref())
    }

    /// Replaces the last frame in `scene` with this one. A host may compose as seldom as it likes.
    pub fn compose(&mut self, scene: &mut Scene, budget: Budget) {
        let hud = self.hud_frame(budget);
        self.begin_frame(scene, hud);
        self.draw(scene, hud);
        if !self.operator.is_open() {
            self.shared.transition.draw(scene, self.shared.now);
        }
        self.pointer_marks.draw(scene, &self.shared);
    }

    /// As [`Self::compose`], but in the whole view whichever is on screen, and with no transition.
    /// The screen's own frames are not disturbed.
    pub fn compose_whole(&mut self, scene: &mut Scene) {
        let hud = self.hud_frame(Budget::FULL);
        scene.reset(hud.layout.grid, hud.layout.wings);
        self.draw(scene, HudFrame { layout: hud.layout.at(Zoom::Whole), ..hud });
    }

    /// The screen's own pixels that show the hero's square, while that is on screen.
    fn hero_box(&self) -> Option<Rectangle> {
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
