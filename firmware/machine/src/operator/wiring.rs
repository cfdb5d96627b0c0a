//! Joins the wiring wizard to the devices, and lets it open by itself when nobody is playing.

use naqbu_records::{Millis, Wiring};

use super::action::ServicePage;
use super::state::Operator;
use super::wizard::{Audience, Progress, Wizard};
use crate::action::Menu;
use crate::effect::WizardStart;
use crate::input::{Familiarity, Input};
use crate::shared::Shared;

/// How long the controls have been left alone before the wizard offers itself.
const QUIET_BEFORE_OFFER: Millis = Millis(3000);
/// How long a button of an unknown encoder is held to call the wizard back.
const HOLD_TO_CALL: Millis = Millis(2000);

impl Operator {
    /// What the wizard has been taught, whether or not the store has it yet.
    pub(crate) fn wiring<'a>(&'a self, shared: &'a Shared) -> &'a Wiring {
        self.exchange.unstored_wiring().unwrap_or(&shared.summary.wiring)
    }

    /// Sends again any wiring that could not be stored.
    pub(crate) fn retry_wiring(&mut self, shared: &mut Shared) {
        self.exchange.retry_wiring(&mut shared.store);
    }

    /// The service menu sees every input before the controls make gestures of it.
    pub(crate) fn note_input(&mut self, input: Input, shared: &mut Shared) {
        self.usage.note(input);
        if self.menus.top() == Some(ServicePage::Wizard) {
            let progress = self.wizard.hear(input, &self.devices, shared.now);
            self.follow_wizard(progress, shared);
        }
        if let Input::Signal(signal) = input {
            self.devices.note(signal, shared.now);
        }
    }

    pub(crate) fn offer_wizard(&mut self, start: WizardStart, shared: &mut Shared) {
        let has_code = shared.summary.has_code;
        let is_trusted = shared.policy.free_play && !has_code;
        self.open_page(ServicePage::Wizard, shared);
        self.wizard = Wizard::new(Audience::Anybody { is_trusted, has_code }, shared.now);
        if start == WizardStart::FirstSwitch {
            self.ask_first_switch(shared.now);
        }
    }

    pub(crate) fn ask_first_switch(&mut self, now: Millis) {
        self.wizard.begin(now);
    }

    pub(super) fn tick_wizard(&mut self, shared: &mut Shared) {
        let progress = self.wizard.tick(&self.devices, shared.now);
        self.follow_wizard(progress, shared);
    }

    fn follow_wizard(&mut self, progress: Progress, shared: &mut Shared) {
        match progress {
            Progress::Nothing => {}
            Progress::Close => self.close_page(shared),
            Progress::Learn => {
                let mut wiring = self.wiring(shared).clone();
                wiring.learn(self.wizard.lesson());
                self.exchange.keep_wiring(wiring, &mut shared.store);
            }
        }
    }

    pub(super) fn watch_for_new_encoders(
        &mut self,
        menu: Option<Menu>,
        shared: &Shared,
    ) -> Option<WizardStart> {
        if self.is_wizard_called(menu, shared.now) {
            return Some(WizardStart::FirstSwitch);
        }
        let is_quiet = menu.is_none() && shared.now >= shared.last_input + QUIET_BEFORE_OFFER;
        if !is_quiet || !self.devices.has_new_device() {
            return None;
        }
        // Whoever set a code did so with the stick, and so has controls that work.
        let taught = self.wiring(shared).clone();
        let is_wanted = self.devices.should_offer_wizard(&taught, shared.summary.has_code);
        is_wanted.then_some(WizardStart::AskToHoldAButton)
    }

    fn is_wizard_called(&self, menu: Option<Menu>, now: Millis) -> bool {
        let Some((button, since)) = self.devices.lone_button() else { return false };
        // The button may be one that half works, and has opened the title's list.
        let is_free = match menu {
            Some(Menu::Title) => !self.devices.has_controls_besides(|_| false),
            _ => menu.is_none(),
        };
        is_free
            && since >= self.closed_at
            && now - since >= HOLD_TO_CALL
            && self.devices.familiarity(button.device) == Some(Familiarity::Unknown)
    }
}
