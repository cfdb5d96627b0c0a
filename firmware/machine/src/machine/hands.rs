//! Routes what the player's hands do to whichever screen is up.

use core::ops::Range;

use naqbu_records::{Millis, Switch};

use naqbu_rules::Direction;

use super::attract::{Billing, FIRST_WAIT};
use super::{Machine, Screen};
use crate::action::{Action, Turning};
use crate::controls::{Button, Gesture, Handling, Reading};
use crate::input::{Input, Key};
use crate::menus::{Cue, Menu, Setting};
use crate::setup::Mode;

/// The stick held down this long on the title turns on spoken mode. A stuck one does so only once.
const SPEECH_HOLD: Range<Millis> = Millis(2000)..Millis(15_000);

impl Machine {
    /// Tells the machine of one thing that happened at the controls, and when, even if that is
    /// before the last tick.
    pub fn input(&mut self, at: Millis, input: Input) {
        self.tick(at);
        self.overhear(input);
        match input {
            Input::Press(switch) => self.controls.sense(switch, true, at + self.epoch),
            Input::Release(switch) => self.controls.sense(switch, false, at + self.epoch),
            Input::Key(key) => self.key(key),
            Input::KeyRepeat(key) => self.key_repeat(key),
            Input::Signal(_) | Input::Point(_) => {}
        }
        self.read_controls();
    }

    pub(super) fn read_controls(&mut self) {
        while let Some(reading) = self.controls.read(self.now, self.handling()) {
            let gesture = match reading {
                Reading::Gesture(gesture) => Some(gesture),
                Reading::Coin => {
                    self.offer_coin_for_time();
                    self.take_coin();
                    self.wake();
                    None
                }
                Reading::Touched(Switch::Test) => {
                    self.test_switch();
                    None
                }
                Reading::Touched(switch) if self.is_used_up(switch == Switch::Start) => {
                    self.controls.swallow();
                    None
                }
                Reading::Touched(switch) => self.controls.press(switch, self.now, self.handling()),
            };
            if let Some(gesture) = gesture {
                self.obey(Cue::Gesture(gesture));
            }
        }
    }

    /// A coin shows that somebody is there, and leaves a hero to get on with it.
    fn wake(&mut self) {
        if self.screen.play().is_none() {
            self.is_used_up(false);
        }
        self.last_input = self.now;
    }

    pub(super) fn obey(&mut self, cue: Cue) {
        if let Some(leaf) = self.service.leaf() {
            self.steer_service(leaf, cue);
        } else if let Some(action) = self.meaning(cue) {
            self.perform(action);
        }
    }

    fn key(&mut self, key: Key) {
        // Typing outruns a new screen's short deafness, but must not dismiss a tombstone unread.
        let is_to_be_read = matches!(self.menus.top(), Some(Menu::Ending | Menu::PlayOn { .. }));
        if is_to_be_read && self.controls.is_deaf(self.now) {
            return;
        }
        if !self.is_used_up(key == Key::Enter) {
            self.obey(Cue::Key(key));
        }
    }

    /// A held key counts as a held stick does.
    fn key_repeat(&mut self, key: Key) {
        let Some(direction) =
            key.direction().filter(|_| !matches!(self.menus.top(), Some(Menu::Name | Menu::Seal)))
        else {
            return;
        };
        let paced = match &self.screen {
            Screen::Play(play) if self.menus.top().is_none() => {
                play.takes_key_repeat(self.now, &self.setup.timings)
            }
            _ => matches!(key, Key::Arrow(_)) && self.menus.top().is_some(),
        };
        if paced {
            self.obey(Cue::Gesture(Gesture::Repeat(direction)));
        }
    }

    /// Lets a fresh input wake, skip or stop whatever is going on, and says whether that was all
    /// it is good for.
    pub(super) fn is_used_up(&mut self, is_start: bool) -> bool {
        let counting_down = self.countdown().is_some();
        self.last_input = self.now;
        let skipped = self.curtain.skip(self.now);
        match &mut self.screen {
            _ if self.service.is_open() => false,
            Screen::Play(play) => play.interrupt() || skipped || counting_down,
            Screen::Show(show)
                if self.setup.mode == Mode::Watch
                    && show.billing == Billing::Watch
                    && !is_start =>
            {
                true
            }
            Screen::Title { attract_at } if !skipped => {
                *attract_at = self.now + FIRST_WAIT;
                false
            }
            _ => {
                self.screen = Screen::Title { attract_at: self.now + FIRST_WAIT };
                self.change_screen();
                if is_start {
                    self.open(Menu::Front);
                }
                true
            }
        }
    }

    fn handling(&self) -> Handling {
        match &self.screen {
            _ if self.service.is_open() => Handling::List,
            Screen::Play(play) if self.menus.top().is_none() => play.handling(self.setup.gate),
            _ => Handling::List,
        }
    }

    fn meaning(&mut self, cue: Cue) -> Option<Action> {
        if self.clerk.is_holding_the_screen() {
            return None;
        }
        if matches!(cue, Cue::Gesture(Gesture::Repeat(_))) && self.curtain.is_arriving(self.now) {
            return None;
        }
        match (self.menus.top(), &mut self.screen) {
            (Some(Menu::Name), _) => self.draft.steer(cue, || self.lots.name()),
            (Some(Menu::Seal), _) => self.steer_seal(cue),
            (Some(menu), _) => {
                let page = self.page(menu, self.menus.cursor());
                self.menus.steer(&page, cue)
            }
            (None, Screen::Play(play)) => {
                let (mode, action) = (play.mode_kind(), play.meaning(cue, self.setup.gate));
                if play.take_latch() {
                    self.controls.latch_stick();
                }
                if play.mode_kind() != mode {
                    self.change_screen();
                }
                action
            }
            (None, _) => self.title_meaning(cue),
        }
    }

    fn title_meaning(&self, cue: Cue) -> Option<Action> {
        let latest = self.summary.latest.map(|latest| Action::Continue(latest.house));
        match cue {
            Cue::Gesture(Gesture::Button(Button::B)) | Cue::Key(Key::Escape) => None,
            Cue::Gesture(Gesture::Button(_)) => Some(Action::Open(Menu::Front)),
            Cue::Gesture(Gesture::Repeat(Direction::South))
                if !self.preferences.speech
                    && SPEECH_HOLD.contains(&(self.now - self.last_input)) =>
            {
                Some(Action::Change(Setting::Speech, Turning::Forward))
            }
            Cue::Gesture(_) | Cue::Tab(_) => None,
            Cue::Key(key) => crate::menus::title_shortcut(key, &self.summary).or(match latest {
                None => Some(Action::MakeHero),
                Some(_) if key == Key::Enter => latest,
                Some(_) => Some(Action::Open(Menu::Front)),
            }),
        }
    }
}
