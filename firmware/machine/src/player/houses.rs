//! Choosing a house, giving its seal, and making a new seal.

use naqbu_records::{Denial, House, HouseId, StoreFault};
use naqbu_rules::Name;
use naqbu_ui::input::PlayerInput;
use naqbu_ui::seal::SealInput;

use super::Player;
use super::sealing::{SealStep, Sealing};
use crate::action::{Action, Menu, Setting};
use crate::play::Play;
use crate::shared::{PendingRequest, Shared};

impl Player {
    /// With no seal it opens a guest's house, and learns whether any other is locked.
    pub(super) fn try_house(&mut self, house: HouseId, play: Option<&Play>, shared: &mut Shared) {
        // A hero whose death could not be stored would be back after the next boot.
        if !shared.health().can_store() {
            return self.report_fault(StoreFault::Unavailable, play, shared);
        }
        let mut listed =
            shared.houses.iter().flat_map(|page| &page.rows).chain(&shared.summary.latest);
        let listing = listed.find(|listing| listing.house == house);
        self.sealing = listing.map(|listing| Sealing::new(listing.name, SealStep::Opening(house)));
        shared.store.ask(PendingRequest::Open(house, None));
    }

    /// `has_tried` says whether a seal was given, or the lock only looked at.
    pub(crate) fn deny(&mut self, denial: Denial, has_tried: bool, shared: &mut Shared) {
        let Some(sealing) = &mut self.sealing else { return };
        sealing.deny(denial, has_tried, shared.now);
        if self.menus.top() != Some(Menu::Seal) {
            self.open(Menu::Seal, None, shared);
        }
    }

    pub(crate) fn report_fault(
        &mut self,
        fault: StoreFault,
        play: Option<&Play>,
        shared: &mut Shared,
    ) {
        if play.is_none() && self.menus.top().is_some_and(|menu| menu != Menu::Title) {
            self.menus.pop();
        }
        self.open(Menu::StoreFault(fault), play, shared);
    }

    /// The store has opened a house. Gives it as it now stands, unless whoever asked has gone.
    pub(crate) fn enter_house(&mut self, house: House, shared: &Shared) -> Option<House> {
        self.sealing.take()?;
        let house = shared.unsaved_results.house(house.id).cloned().unwrap_or(house);
        self.preferences =
            Setting::carry_over(shared.setup.preferences, self.preferences, house.preferences);
        Some(house)
    }

    /// Shows a house that has no hero to go on with.
    pub(crate) fn show_house(&mut self, house: House, shared: &mut Shared) {
        self.open_house = Some(house);
        self.menus.clear();
        self.open(Menu::House, None, shared);
    }

    pub(crate) fn ask_new_seal(&mut self, name: Name, play: &Play, shared: &mut Shared) {
        self.sealing = Some(Sealing::new(name, SealStep::First));
        self.open(Menu::Seal, Some(play), shared);
    }

    /// How many moves of a seal have been made.
    pub(crate) fn seal_moves(&self) -> usize {
        self.sealing.as_ref().map_or(0, |sealing| sealing.entry.moves())
    }

    pub(super) fn steer_seal(&mut self, input: PlayerInput, shared: &mut Shared) -> Option<Action> {
        let sealing = self.sealing.as_mut()?;
        let seal = match sealing.entry.steer(input) {
            SealInput::Unfinished => return None,
            SealInput::Cancelled => return Some(Action::Back),
            SealInput::Entered(seal) => seal,
        };
        match sealing.step {
            SealStep::Opening(house) => shared.store.ask(PendingRequest::Open(house, Some(seal))),
            SealStep::First | SealStep::Mismatched => sealing.step = SealStep::Again(seal),
            SealStep::Again(first) if first == seal => {
                self.sealing = None;
                return Some(Action::SealHouse(seal));
            }
            SealStep::Again(_) => sealing.step = SealStep::Mismatched,
        }
        None
    }
}
