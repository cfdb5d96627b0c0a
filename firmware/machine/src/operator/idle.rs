//! When the service menu closes by itself, or asks for the code again.

use naqbu_records::{CardUpdate, Entrance, Joining, Millis, OrderKind};

use super::action::{GuideStep, ServicePage};
use super::state::Operator;
use crate::shared::{PendingRequest, Shared};

/// A player who has come upon the code's page is soon rid of it.
const CODE_TIMEOUT: Millis = Millis(20_000);
/// A cabinet that was touched in passing soon goes back to attract mode.
const WELCOME_TIMEOUT: Millis = Millis(60_000);
/// It takes a while to adjust a monitor or find a password, with no hand on the stick.
const LONG_TIMEOUT: Millis = Millis(600_000);
/// Work that never ends must not keep the menu open for ever.
const LONGEST_WAIT_FOR_WORK: Millis = Millis(1_800_000);

impl Operator {
    /// One millisecond while it is open.
    pub(crate) fn tick(&mut self, shared: &mut Shared) {
        // The timeout starts when the work ends, so that there is time to read how it went.
        if shared.now < shared.last_input + LONGEST_WAIT_FOR_WORK && self.has_work(shared) {
            self.last_work = shared.now;
        }
        let last_activity = shared.last_input.max(self.last_work);
        let deadline = match self.menus.top() {
            Some(ServicePage::Wizard) => return self.tick_wizard(shared),
            Some(ServicePage::Code) => shared.last_input + CODE_TIMEOUT,
            Some(_) if self.is_first_code() => shared.last_input + CODE_TIMEOUT,
            Some(ServicePage::Guide(GuideStep::Welcome)) => shared.last_input + WELCOME_TIMEOUT,
            Some(ServicePage::Pattern) => last_activity + LONG_TIMEOUT,
            // Once there is a code or a price, the guide must not stand open for a stranger.
            _ if self.is_first_boot() && self.is_waiting_for_set_up(shared) => {
                last_activity + LONG_TIMEOUT
            }
            _ => last_activity + shared.setup.timings.idle_reading,
        };
        if shared.now >= deadline {
            self.abandon(shared);
        } else if shared.now >= shared.last_input + shared.setup.timings.idle_reading {
            self.is_unattended |= self.menus.top() != Some(ServicePage::Code);
        }
    }

    /// Closes the menu, and keeps the guide's place.
    pub(super) fn abandon(&mut self, shared: &mut Shared) {
        self.pause_guide(shared.now);
        self.close(shared);
    }

    /// Whoever comes to a page that has stood alone may be a stranger. Says whether their press has
    /// gone on asking for the code, or on closing the menu.
    pub(super) fn challenge_if_unattended(&mut self, shared: &mut Shared) -> bool {
        let is_guarded = shared.summary.has_code || !shared.policy.free_play;
        if !core::mem::take(&mut self.is_unattended) || !is_guarded {
            return false;
        }
        if shared.summary.has_code {
            // Wrong tries must not lock the Test switch out.
            self.entrance = Entrance::Panel;
            self.exchange.stop_reading();
            self.open_page(ServicePage::Code, shared);
        } else {
            self.abandon(shared);
        }
        true
    }

    /// Whether something that the operator has asked for is under way.
    fn has_work(&self, shared: &Shared) -> bool {
        let joining = &shared.online.status.network.joining;
        self.exchange.awaits(PendingRequest::ServiceTask)
            || self.exchange.is_reading_stick()
            || self.computer.is_working()
            || matches!(joining, Some(Joining::Asking | Joining::Waiting { .. }))
            || self.is_following_update()
    }

    /// The card's own daily update counts only while its progress is on screen.
    fn is_following_update(&self) -> bool {
        let update = self.computer.card().map(|card| &card.update);
        matches!(update, Some(CardUpdate::Looking | CardUpdate::Installing(..)))
            && (self.computer.state_of(OrderKind::Update).is_some()
                || self.menus.top() == Some(ServicePage::System))
    }
}
