//! The machine: it owns the parts, gives each its turn, and carries out their effects.

mod flood;
mod input;
mod output;
mod pointing;
mod requests;
pub mod stage;

use naqbu_looks::Transition;
use naqbu_records::{GameMode, Health, Millis, Network, Policy, Wiring};
use naqbu_render::Rectangle;
use naqbu_rules::{Depth, Game, Points, Pos, Replay, Turn};
use naqbu_ui::input::KeyLayout;
use naqbu_ui::screen_layout::Monitor;

use self::pointing::Touch;
use self::stage::Stage;
use crate::action::{Action, Menu};
use crate::attract::Attract;
use crate::audio::Listener;
use crate::effect::Effect;
use crate::flood::{FloodSession, ask_to_begin};
use crate::operator::{Operator, Trouble};
use crate::player::Player;
use crate::screen::Screen;
use crate::session::Session;
use crate::setup::{Mode, Setup};
use crate::shared::{ParkReason, PendingRequest, Shared};

/// After a longer gap between ticks, the rest is skipped: a stalled host must not walk the hero on.
const MOST_CATCH_UP: Millis = Millis(250);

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
    /// `continue-countdown`, `game-over`, `replay` or a menu's name.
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

    /// Lets time pass. It is lived a millisecond at a time, so the frame rate changes nothing.
    pub fn tick(&mut self, now: Millis) {
        while self.advance_towards(now) {
            self.tick_parts();
        }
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
        let page = self.operator.page_name();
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

    /// Moves the clock on by a millisecond, unless it has reached `now`.
    fn advance_towards(&mut self, now: Millis) -> bool {
        let is_behind = self.shared.now < now;
        if is_behind {
            self.shared.now = self.shared.now.max(now - MOST_CATCH_UP) + Millis(1);
        }
        is_behind
    }

    fn tick_parts(&mut self) {
        self.check_store();
        self.read_controls();
        self.tick_touch();
        self.tick_operator();
        if !self.operator.is_open() {
            self.tick_screen();
        }
    }

    fn tick_operator(&mut self) {
        if self.operator.is_open() {
            if let Screen::Attract(attract) = &mut self.screen {
                attract.stay_on_title(self.shared.now);
            }
            self.operator.tick(&mut self.shared);
        } else if let Screen::Attract(_) = self.screen {
            let effect = self.operator.watch_controls(self.player.menus.top(), &self.shared);
            self.apply(effect);
        }
    }

    fn tick_screen(&mut self) {
        match &mut self.screen {
            Screen::Attract(attract) => attract.tick(&mut self.player, &mut self.shared),
            Screen::Session(session) => {
                let effect = session.tick(&mut self.player, &mut self.shared);
                self.apply(effect);
            }
            Screen::Flood(flood) => {
                let effect = flood.tick(&mut self.shared);
                self.apply(effect);
            }
            Screen::Replay(viewer) => {
                if !viewer.tick(&mut self.shared) {
                    self.stop_watching();
                }
            }
        }
    }

    fn perform(&mut self, action: Action) {
        let effect = match &mut self.screen {
            Screen::Attract(_) => self.player.perform(action, None, &mut self.shared),
            Screen::Session(session) => session.perform(action, &mut self.player, &mut self.shared),
            Screen::Flood(_) | Screen::Replay(_) => None,
        };
        self.apply(effect);
    }

    /// Nearly every millisecond has no effect, and must not pay for the room that one needs.
    fn apply(&mut self, effect: Option<Effect>) {
        if let Some(effect) = effect {
            self.carry_out(effect);
        }
    }

    #[inline(never)]
    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Start(hero) => {
                self.screen =
                    Screen::Session(Session::start(hero, &mut self.player, &mut self.shared))
            }
            Effect::StartFlood(game) => ask_to_begin(game, &mut self.shared),
            Effect::Watch(replay) => self.watch(replay),
            Effect::ToTitle => self.leave_for_title(),
            Effect::TimeUp(house, name) => {
                self.leave_for_title();
                self.player.open(Menu::TimeUp(house, name), None, &mut self.shared);
                self.shared.last_input = self.shared.now;
            }
            Effect::OpenService(entrance) => {
                self.make_way_for_operator();
                self.operator.open(entrance, &mut self.shared);
            }
            Effect::OfferWizard(start) => {
                self.make_way_for_operator();
                self.operator.offer_wizard(start, &mut self.shared);
            }
            Effect::ExportHouse(house) => {
                self.shared.store.ask(PendingRequest::Save);
                self.operator.export_house(house, &mut self.shared);
            }
            Effect::LoadHouse => {
                self.shared.store.ask(PendingRequest::Save);
                self.operator.load_house(&mut self.shared);
            }
        }
    }

    fn leave_for_title(&mut self) {
        self.show_title();
        self.shared.store.ask(PendingRequest::Bank);
        self.shared.store.ask(PendingRequest::Summary);
        self.shared.transition.raise(Transition::TabletClose, self.shared.now);
        self.shared.change_screen();
    }

    fn show_title(&mut self) {
        if let Some(flood) = self.screen.flood() {
            flood.cut_off(&mut self.shared);
            self.last_replay = Some(flood.replay().clone());
        }
        self.screen = Screen::Attract(Attract::title(self.shared.now));
        self.player.forget(&self.shared);
    }

    /// A session stays until its hero is parked, in case that fails.
    fn make_way_for_operator(&mut self) {
        self.shared.last_input = self.shared.now;
        self.shared.transition.skip(self.shared.now);
        let Screen::Session(session) = &mut self.screen else { return self.show_title() };
        session.interrupt();
        if !session.has_ended() {
            self.shared.store.ask(PendingRequest::Park(ParkReason::Service));
        }
    }
}
