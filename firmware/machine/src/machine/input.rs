//! What the host tells the machine. The stick, the buttons and the keys go to whichever part they
//! steer.

use naqbu_records::{Millis, Switch, Takings};
use naqbu_ui::input::{Gesture, Key, KeyLayout, PlayerInput};
use naqbu_ui::screen_layout::Monitor;

use super::Machine;
use crate::action::{Action, Menu};
use crate::attract::Attract;
use crate::controls::{Handling, Reading};
use crate::flood::FloodSession;
use crate::input::Input;
use crate::operator::Trouble;
use crate::play::Play;
use crate::screen::Screen;

impl Machine {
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

    /// Tells the machine of one thing that happened at the controls, and when, even if that is
    /// before the last tick.
    pub fn input(&mut self, at: Millis, input: Input) {
        self.tick(at);
        self.operator.note_input(input, &mut self.shared);
        match input {
            Input::Press(switch) => self.shared.controls.sense(switch, true, at),
            Input::Release(switch) => self.shared.controls.sense(switch, false, at),
            Input::Key(key) => self.key(key),
            Input::KeyRepeat(key) => self.key_repeat(key),
            Input::Signal(_) | Input::Point(_) => {}
        }
        self.read_controls();
    }

    pub(super) fn read_controls(&mut self) {
        let now = self.shared.now;
        while let Some(reading) = self.shared.controls.read(now, self.handling()) {
            match reading {
                Reading::Gesture(gesture) => self.route(PlayerInput::Gesture(gesture)),
                Reading::Ignored => self.end_wipe(),
                Reading::Coin => self.take_coin(),
                Reading::Touched(Switch::Test) => {
                    let effect = self.operator.test_switch(&mut self.shared);
                    self.apply(effect);
                }
                Reading::Touched(switch) => self.touch_switch(switch),
            }
        }
    }

    /// A page's wipe would hide the sign of a press. An arrival or a tombstone is left to play.
    fn end_wipe(&mut self) {
        let (transition, now) = (&mut self.shared.transition, self.shared.now);
        let is_ending = self.player.menus.top() == Some(Menu::Ending)
            || self.screen.flood().is_some_and(FloodSession::has_ended);
        if !transition.is_arriving(now) && !is_ending {
            transition.skip(now);
        }
    }

    fn touch_switch(&mut self, switch: Switch) {
        let now = self.shared.now;
        let play = self.screen.play().filter(|_| self.is_on_the_map());
        let is_led = play.is_some_and(Play::is_led_by_a);
        if switch == Switch::A && is_led {
            self.shared.last_input = now;
            return;
        }
        let controls = &self.shared.controls;
        // A and B are pressed together to rest, and A may have set the hero walking first.
        let joins_a = switch == Switch::B && is_led && controls.closed_since(Switch::A).is_some();
        // B cannot wait for its release then, because the next A would make a chord of it.
        let drinks_at_once = switch == Switch::B
            && controls.presses.is_hammered(Switch::A, now)
            && !is_led
            && play.is_some_and(|play| play.potion_on_offer().is_some());
        if self.wake(switch == Switch::Start) && !joins_a {
            self.shared.controls.swallow();
        } else if drinks_at_once {
            self.route(PlayerInput::B);
        } else if let Some(gesture) = self.shared.controls.press(switch, now, self.handling()) {
            self.route(PlayerInput::Gesture(gesture));
        }
    }

    pub(super) fn route(&mut self, input: PlayerInput) {
        if self.operator.is_open() {
            let effect = self.operator.steer(input, &mut self.shared);
            self.apply(effect);
        } else if let Screen::Flood(flood) = &mut self.screen {
            let effect = flood.steer(input, &mut self.shared);
            self.apply(effect);
        } else if let Some(action) = self.meaning(input) {
            self.perform(action);
        }
    }

    /// Lets a fresh input wake, skip or stop whatever is going on, and says whether that is all
    /// that it does.
    pub(super) fn wake(&mut self, is_start: bool) -> bool {
        let (player, shared) = (&mut self.player, &mut self.shared);
        let countdown = self.screen.session().and_then(|it| it.countdown(player, shared));
        shared.last_input = shared.now;
        if is_start {
            shared.controls.presses.end_left_overs();
        }
        let has_skipped = shared.transition.skip(shared.now);
        match &mut self.screen {
            _ if self.operator.is_open() => false,
            Screen::Session(session) => session.interrupt() || has_skipped || countdown.is_some(),
            Screen::Attract(attract) => attract.wake(is_start, has_skipped, player, shared),
            // There is no time to spare, so a press that ends an arrival counts too.
            Screen::Flood(_) => false,
            Screen::Replay(_) => {
                self.stop_watching();
                true
            }
        }
    }

    /// Whether a hero is on screen with nothing open over the map.
    pub(super) fn is_on_the_map(&self) -> bool {
        self.screen.play().is_some()
            && self.player.menus.top().is_none()
            && !self.operator.is_open()
    }

    /// A coin shows that somebody is there, and does not interrupt a hero.
    fn take_coin(&mut self) {
        if let Screen::Session(session) = &mut self.screen {
            session.note_coin(&mut self.player, &self.shared);
        }
        self.shared.controls.presses.end_left_overs();
        self.shared.controls.presses.page_guard.lift();
        self.shared.receive(Takings { coins: 1, ..Takings::default() });
        self.operator.note_coin(&mut self.shared);
        match &mut self.screen {
            Screen::Attract(_) | Screen::Replay(_) => _ = self.wake(false),
            Screen::Flood(flood) => flood.note_coin(self.shared.now),
            Screen::Session(_) => {}
        }
        self.shared.last_input = self.shared.now;
    }

    fn key(&mut self, key: Key) {
        self.shared.controls.presses.note_key(key, self.shared.now);
        // Typing is faster than a new screen's pause, but must not dismiss a tombstone unread.
        let is_to_be_read =
            matches!(self.player.menus.top(), Some(Menu::Ending | Menu::PlayOn { .. }))
                || self.screen.flood().is_some_and(FloodSession::has_ended);
        if is_to_be_read && self.shared.controls.is_deaf(self.shared.now) {
            return;
        }
        if !self.wake(key == Key::Enter) {
            self.route(PlayerInput::Key(key));
        }
    }

    /// A held key counts as a held stick does.
    fn key_repeat(&mut self, key: Key) {
        let repeats = match (self.player.menus.top(), self.screen.play()) {
            _ if self.is_fighting_flood() => true,
            (Some(Menu::Name | Menu::Seal), _) | (None, None) => false,
            (Some(_), _) => matches!(key, Key::Arrow(_)),
            (None, Some(play)) => {
                play.takes_key_repeat(self.shared.now, &self.shared.setup.timings)
            }
        };
        if let Some(direction) = key.direction().filter(|_| repeats) {
            self.route(PlayerInput::Gesture(Gesture::Repeat(direction)));
        }
    }

    pub(super) fn is_fighting_flood(&self) -> bool {
        self.screen.flood().is_some_and(FloodSession::is_fighting)
    }

    fn handling(&self) -> Handling {
        if self.is_fighting_flood() {
            return Handling::Flood;
        }
        let play = self.screen.play().filter(|_| self.is_on_the_map());
        play.map_or(Handling::List, |play| play.handling(self.shared.setup.gate))
    }

    fn meaning(&mut self, input: PlayerInput) -> Option<Action> {
        let (player, shared) = (&mut self.player, &mut self.shared);
        let is_repeat = matches!(input, PlayerInput::Gesture(Gesture::Repeat(_)));
        if shared.store.is_blocking_input()
            || is_repeat && shared.transition.is_arriving(shared.now)
        {
            return None;
        }
        match (player.menus.top(), &mut self.screen) {
            (Some(menu), screen) => player.meaning(menu, input, screen.play(), shared),
            (None, Screen::Session(session)) => session.meaning(input, shared),
            (None, Screen::Attract(_)) => Attract::meaning(input, player, shared),
            (None, Screen::Flood(_) | Screen::Replay(_)) => None,
        }
    }
}
