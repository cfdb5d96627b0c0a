//! The machine: it owns the parts, and answers for them to the host.

mod effects;
mod flood;
mod input;
mod output;
mod pointing;
mod requests;
pub mod stage;
mod time;

use naqbu_looks::Transition;
use naqbu_records::{GameMode, Health, Millis, Network, Policy, Wiring};
use naqbu_render::Rectangle;
use naqbu_rules::{Depth, Game, Points, Pos, Replay, Turn};
use naqbu_ui::input::KeyLayout;
use naqbu_ui::screen_layout::Monitor;

use self::pointing::Touch;
use self::stage::Stage;
use crate::attract::Attract;
use crate::audio::Listener;
use crate::flood::FloodSession;
use crate::operator::{Operator, Trouble};
use crate::player::Player;
use crate::screen::Screen;
use crate::setup::{Mode, Setup};
use crate::shared::{PendingRequest, Shared};

/// The whole cabinet but its devices. A host feeds it input, time and replies, and takes
/// requests and scenes from it.
pub struct Machine {
    /// Attract mode, a game or a replay.
    screen: Screen,
    operator: Operator,
    player: Player,
    shared: Shared,
    touch: Touch,
    listener: Listener,
    /// Of the last game of the Flood that has left the screen.
    last_replay: Option<Replay>,
}

/// What a script or a monitor can ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// `title`, `kinglist`, `demo`, `watch`, `play`, `tombstone`, `victory`, `boon`,
    /// `continue-countdown`, `game-over`, `replay`, `closed` or a menu's name.
    pub screen: &'static str,
    /// While the screen is `service`, its page or the wizard's step. While `game-over` asks for a
    /// name, `name`.
    pub page: Option<&'static str>,
    /// Whole credits, as shown.
    pub credits: u32,
    /// Finished runs that the server has yet to acknowledge.
    pub outbox: u32,
    /// Which game is on screen, if any.
    pub mode: Option<GameMode>,
    /// The Flood's score.
    pub score: Option<Points>,
    /// Present while a hero or the demo is on screen.
    pub hero: Option<HeroStatus>,
    /// The screen's own pixels that show the hero's square, unless a page covers the map.
    pub hero_box: Option<Rectangle>,
}

/// Where the hero on screen stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeroStatus {
    /// The floor.
    pub floor: Depth,
    /// Turns taken.
    pub turn: Turn,
    /// The square.
    pub pos: Pos,
    /// Hit points left.
    pub hp: u32,
}

impl Machine {
    /// The machine at power-on, which is time zero.
    pub fn new(setup: Setup) -> Self {
        let (mut shared, mut attract) = (Shared::new(setup), Attract::title(Millis(0)));
        shared.store.ask(PendingRequest::Summary);
        match setup.mode {
            Mode::Arcade if setup.preferences.reduced_motion => {
                _ = shared.transition.skip(Millis(0))
            }
            Mode::Arcade => shared.transition.raise(Transition::Opening, Millis(0)),
            Mode::Watch => attract.watch(&mut shared),
        }
        Self {
            screen: Screen::Attract(attract),
            operator: Operator::default(),
            player: Player::new(setup.preferences),
            shared,
            touch: Touch::default(),
            listener: Listener::default(),
            last_replay: None,
        }
    }

    /// Arranges the machine by hand, for the named scenes.
    pub fn stage(&mut self) -> Stage<'_> {
        Stage(self)
    }

    /// Says which keys the screen should name.
    pub fn set_key_layout(&mut self, layout: KeyLayout) {
        self.shared.keys = layout;
    }

    /// Says what the machine is shown on. It changes the layout, and never a run.
    pub fn set_monitor(&mut self, monitor: Monitor) {
        self.shared.monitor = monitor;
    }

    /// Says whether the host can speak, so that Settings can tell why spoken mode is silent.
    pub fn set_has_voice(&mut self, has_voice: bool) {
        self.shared.has_voice = has_voice;
    }

    /// Puts a trouble on the service menu's first page, in these words, or with none takes it off.
    pub fn tell_operator(&mut self, trouble: Trouble, words: Option<&str>) {
        self.operator.set_trouble(trouble, words);
    }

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
        matches!(self.shared.summary.daily_backup, naqbu_records::DailyBackup::Failed(_))
    }

    /// What is wrong, as far as the machine can tell.
    pub fn problems(&self) -> naqbu_records::Problems {
        self.operator.problems(&self.shared)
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
}
