//! Time passes, and each part has its turn.

use naqbu_records::Millis;

use super::Machine;
use crate::action::Menu;
use crate::screen::Screen;

/// After a longer gap between ticks, the rest is skipped: a stalled host must not walk the hero on.
const MOST_CATCH_UP: Millis = Millis(250);

impl Machine {
    /// Lets time pass. It is lived a millisecond at a time, so the frame rate changes nothing.
    pub fn tick(&mut self, now: Millis) {
        while self.advance_towards(now) {
            self.tick_parts();
        }
    }

    /// Moves the clock on by a millisecond, unless it has reached `now`.
    pub(super) fn advance_towards(&mut self, now: Millis) -> bool {
        let is_behind = self.shared.now < now;
        if is_behind {
            self.shared.now = self.shared.now.max(now - MOST_CATCH_UP) + Millis(1);
        }
        is_behind
    }

    pub(super) fn tick_parts(&mut self) {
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

    pub(super) fn tick_screen(&mut self) {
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
}
