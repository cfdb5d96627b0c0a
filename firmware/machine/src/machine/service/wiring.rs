//! Joins the wiring wizard to the devices, and lets it open by itself when nobody is playing.

use naqbu_records::{Millis, Wiring};

use crate::input::{Input, Standing};
use crate::machine::Machine;
use crate::machine::clerk::Errand;
use crate::menus::Menu;
use crate::service::{Audience, Leaf, Progress, Wizard};

/// How long the controls have been left alone before the wizard offers itself.
const LULL: Millis = Millis(3000);
/// How long a button of an unknown encoder is held to call the wizard back.
const SUMMONS: Millis = Millis(2000);

impl Machine {
    /// What the wizard has been taught, which the host's controls should follow.
    pub fn wiring(&self) -> &Wiring {
        self.service.desk.unstored_wiring().unwrap_or(&self.summary.wiring)
    }

    /// It holds at once, and even while the store cannot keep it.
    pub(super) fn rewire(&mut self, wiring: Wiring) {
        self.service.desk.keep_wiring(wiring);
        self.clerk.ask(Errand::Service);
    }

    pub(in crate::machine) fn retry_wiring(&mut self) {
        self.service.desk.retry();
        self.clerk.ask(Errand::Service);
    }

    /// The service menu sees every input before the controls make gestures of it.
    pub(in crate::machine) fn overhear(&mut self, input: Input) {
        self.service.usage.note(input);
        if self.service.leaf() == Some(Leaf::Wizard) {
            let progress = self.service.wizard.hear(input, &self.service.sockets, self.now);
            self.follow_wizard(progress);
        }
        if let Input::Signal(signal) = input {
            self.service.sockets.note(signal, self.now);
        }
    }

    pub(super) fn tick_wizard(&mut self) {
        let progress = self.service.wizard.tick(&self.service.sockets, self.now);
        self.follow_wizard(progress);
    }

    fn follow_wizard(&mut self, progress: Progress) {
        match progress {
            Progress::Nothing => {}
            Progress::Close => self.close_leaf(),
            Progress::Learn => {
                let mut wiring = self.wiring().clone();
                wiring.learn(self.service.wizard.lesson());
                self.rewire(wiring);
            }
        }
    }

    pub(super) fn watch_for_strangers(&mut self) {
        if self.service.is_open() || self.screen.play().is_some() {
            return;
        }
        if self.is_summoned() {
            self.offer_wizard();
            self.service.wizard.begin(self.now);
        } else if self.service.sockets.has_newcomers()
            && self.menus.top().is_none()
            && self.now >= self.last_input + LULL
        {
            // Whoever set a code did so with the stick, and so has controls that work.
            let taught = self.wiring().clone();
            if self.service.sockets.greet(&taught, self.summary.has_code) {
                self.offer_wizard();
            }
        }
    }

    fn is_summoned(&self) -> bool {
        let sockets = &self.service.sockets;
        let Some((button, since)) = sockets.lone_button() else { return false };
        // The button may be one that half works, and has opened the title's list.
        let is_free = match self.menus.top() {
            Some(Menu::Front) => !sockets.has_controls_besides(|_| false),
            top => top.is_none(),
        };
        is_free
            && since >= self.service.closed_at
            && self.now - since >= SUMMONS
            && sockets.standing(button.device) == Some(Standing::Unknown)
    }

    fn offer_wizard(&mut self) {
        let has_code = self.summary.has_code;
        let audience =
            Audience::Anybody { is_trusted: self.policy.free_play && !has_code, has_code };
        self.stand_aside();
        self.open_leaf(Leaf::Wizard);
        self.service.wizard = Wizard::new(audience, self.now);
    }
}
