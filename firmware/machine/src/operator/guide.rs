//! When first boot's guide offers itself, and how it is paused and put away.

use naqbu_records::Millis;

use super::action::{GuideStep, ServicePage};
use super::state::Operator;
use crate::shared::{PendingRequest, Shared};

/// The guide is for whoever has just switched on, not for a customer who comes by later.
const OFFER_WINDOW: Millis = Millis(600_000);
/// The same goes for a paused guide that no code guards.
const LONGEST_OPEN_PAUSE: Millis = Millis(1_800_000);

impl Operator {
    pub(super) fn is_guide_on_offer(&self, shared: &Shared) -> bool {
        let is_paused =
            self.paused_guide.is_some() && shared.now < self.guide_paused_at + LONGEST_OPEN_PAUSE;
        (shared.now < OFFER_WINDOW || is_paused) && self.is_waiting_for_set_up(shared)
    }

    /// The guide opens with no code, so it is never offered where there is a code or money to guard. An
    /// encoder that cannot steer it goes to the wiring wizard first.
    pub(super) fn is_waiting_for_set_up(&self, shared: &Shared) -> bool {
        is_new(shared)
            && !self.has_ended_guide
            && !shared.summary.has_code
            && shared.policy.free_play
            && (!self.devices.has_unknown_device() || self.devices.has_controls_besides(|_| false))
    }

    pub(crate) fn offer_guide(&mut self, shared: &mut Shared) {
        self.open_page(ServicePage::Guide(GuideStep::Welcome), shared);
    }

    /// Whether the guide has opened by itself, with no service menu under it.
    pub(super) fn is_first_boot(&self) -> bool {
        self.menus.all().first().is_some_and(|open| matches!(open.menu, ServicePage::Guide(_)))
    }

    /// Notes the step, for an operator who has walked off and will be back.
    pub(super) fn pause_guide(&mut self, now: Millis) {
        if let Some(ServicePage::Guide(step)) = self.menus.all().first().map(|open| open.menu)
            && !matches!(step, GuideStep::Welcome | GuideStep::Done)
        {
            (self.paused_guide, self.guide_paused_at) = (Some(step), now);
        }
    }

    /// A cabinet that has earned money is not new, even if its config later says free play.
    pub(crate) fn note_coin(&mut self, shared: &mut Shared) {
        if !shared.policy.free_play {
            self.end_guide(shared);
        }
    }

    pub(super) fn end_guide(&mut self, shared: &mut Shared) {
        self.has_ended_guide = true;
        self.store_guides_end(shared);
    }

    /// It is sent again until the summary shows that the store has it.
    pub(crate) fn store_guides_end(&self, shared: &mut Shared) {
        if self.has_ended_guide && is_new(shared) {
            shared.store.ask(PendingRequest::EndGuide);
        }
    }
}

fn is_new(shared: &Shared) -> bool {
    shared.setup.offers_guide && shared.summary.is_new
}
