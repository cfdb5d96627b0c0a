//! The machine: it owns the parts, gives each its turn, and carries out what one asks of the others.

mod input;
mod output;
mod pointer_marks;
mod pointing;
mod requests;
pub mod stage;
mod status;

use naqbu_looks::Transition;
use naqbu_records::Millis;
use naqbu_rules::Replay;

use self::pointer_marks::PointerMarks;
use self::pointing::Touch;
use self::stage::Stage;
pub use self::status::{HeroStatus, Status};
use crate::action::{Action, Menu};
use crate::attract::Attract;
use crate::audio::Listener;
use crate::effect::Effect;
use crate::flood::{ReplayViewer, ask_to_begin};
use crate::operator::Operator;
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
    pointer_marks: PointerMarks,
    listener: Listener,
    /// Of the last game of the Flood that has left the screen.
    last_replay: Option<Replay>,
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
            pointer_marks: PointerMarks::default(),
            listener: Listener::default(),
            last_replay: None,
        }
    }

    /// Arranges the machine by hand, for the named scenes.
    pub fn stage(&mut self) -> Stage<'_> {
        Stage(self)
    }

    /// Lets time pass. It is simulated a millisecond at a time, so the frame rate changes nothing.
    pub fn tick(&mut self, now: Millis) {
        while self.advance_towards(now) {
            self.tick_parts();
        }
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
        self.follow_clock();
        self.check_store();
        self.read_controls();
        self.tick_touch();
        self.tick_operator();
        if !self.operator.is_open() {
            self.tick_screen();
        }
    }

    /// Whoever is naming a new hero has been told the price, and gets the game at that price.
    fn follow_clock(&mut self) {
        if !matches!(self.screen, Screen::Attract(_)) || !self.player.has_open(Menu::Name) {
            self.shared.follow_clock();
        }
    }

    fn tick_operator(&mut self) {
        self.operator.poll_computer(&mut self.shared);
        self.operator.follow_stick(&mut self.shared);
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

    /// Apart from `carry_out`, so that a tick with no effect does not set up its large stack frame.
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
            Effect::OfferGuide => {
                self.make_way_for_operator();
                self.operator.offer_guide(&mut self.shared);
            }
            Effect::ChooseGame => self.player.open(Menu::Title, None, &mut self.shared),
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
        if let Some(flood) = self.screen.flood_mut() {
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

    /// Shows a replay, unless a game is in play.
    pub fn watch(&mut self, replay: Replay) {
        if let Screen::Attract(_) = self.screen {
            self.screen =
                Screen::Replay(ReplayViewer::new(replay, &mut self.player, &mut self.shared));
        }
    }

    fn stop_watching(&mut self) {
        let Screen::Replay(viewer) = &mut self.screen else { return };
        viewer.close(&mut self.player, &mut self.shared);
        self.screen = Screen::Attract(Attract::title(self.shared.now));
    }
}
