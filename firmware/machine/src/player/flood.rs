//! From the Flood's card to its first floor.

use naqbu_records::{EventId, EventSummary};
use naqbu_rules::Class;

use super::Player;
use crate::action::{Menu, Purchase};
use crate::effect::{Effect, NewFlood};
use crate::shared::Shared;

impl Player {
    pub(super) fn choose_class(&mut self, event: Option<EventId>, shared: &mut Shared) {
        if !self.can_afford(Purchase::Flood(event), None, shared) {
            return;
        }
        while matches!(self.menus.top(), Some(Menu::Price(_) | Menu::Class(_))) {
            self.menus.pop();
        }
        self.open(Menu::Class(event), None, shared);
    }

    /// If the event has ended while the class was being chosen, the player chooses a game again.
    pub(super) fn start_flood(
        &mut self,
        class: Class,
        event: Option<EventId>,
        shared: &mut Shared,
    ) -> Option<Effect> {
        let is_running = |id| shared.summary.flood.event(id).is_some_and(EventSummary::is_running);
        if !event.is_none_or(is_running) {
            self.back(None, shared);
            return None;
        }
        self.can_afford(Purchase::Flood(event), None, shared)
            .then_some(Effect::StartFlood(NewFlood { class, event }))
    }
}
