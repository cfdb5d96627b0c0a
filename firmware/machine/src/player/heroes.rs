//! Making a hero: who it will be, and whether it can be paid for.

use naqbu_records::{House, NameVerdict};
use naqbu_rules::Name;

use super::Player;
use crate::action::{Menu, Naming, Purchase};
use crate::draft::Draft;
use crate::effect::{Effect, NewHero};
use crate::play::Play;
use crate::shared::Shared;

/// Whether a game can be paid for now. Presses left over from a fight spend no credit.
pub(crate) fn may_spend(shared: &Shared) -> bool {
    let is_asked_for = !shared.controls.presses.are_left_over(shared.now);
    let credits = shared.credit_status();
    credits.can_play() && (credits.is_free() || is_asked_for)
}

/// The same for a new game, which the closed hours forbid.
pub(crate) fn may_begin(shared: &Shared) -> bool {
    may_spend(shared) && !shared.credit_status().is_closed()
}

impl Player {
    /// Whether the purchase can go ahead. If not, the player is asked for a coin, or for Start.
    /// A game that is not on offer is not for sale.
    pub(crate) fn can_afford(
        &mut self,
        purchase: Purchase,
        play: Option<&Play>,
        shared: &mut Shared,
    ) -> bool {
        if !shared.games().contains(&purchase.game()) {
            return false;
        }
        let is_affordable = may_begin(shared);
        if !is_affordable && self.menus.top() != Some(Menu::Price(purchase)) {
            self.open(Menu::Price(purchase), play, shared);
        }
        is_affordable
    }

    /// Drafts the next hero of this house, or a stranger if it has no name to hand down.
    pub(crate) fn draft_hero(&mut self, house: Option<&House>, shared: &mut Shared) {
        let allows_gods = shared.policy.allow_gods;
        let (worships, god) = (self.preferences.gods && allows_gods, shared.seeds.god());
        self.draft = match house.and_then(|house| house.estate.as_ref()) {
            Some(family) => Draft::heir(family, worships, god),
            None => Draft { worships, god, ..Draft::new(Naming::NewHero, shared.seeds.name()) },
        };
        if let Some(House { estate: None, name: Some(name), .. }) = house {
            (self.draft.letters, self.draft.untouched) = ((*name).into(), Some(*name));
        }
        self.draft.worships &= allows_gods;
    }

    /// The store has judged the name on the grid. Gives it if it may be used.
    pub(crate) fn checked_name(
        &mut self,
        verdict: NameVerdict,
        play: Option<&Play>,
        shared: &mut Shared,
    ) -> Option<Name> {
        let name = self.draft.name().filter(|_| self.has_open(Menu::Name))?;
        if verdict == NameVerdict::Refused {
            self.draft.refuse(shared.seeds.name());
            if self.menus.top() != Some(Menu::Name) {
                self.back(play, shared);
            }
            return None;
        }
        Some(name)
    }

    /// Starts the hero whose name has been allowed.
    pub(crate) fn start_drafted(&self) -> Effect {
        Effect::Start(NewHero { house: self.open_house.clone(), ..NewHero::default() })
    }

    pub(super) fn start_as_guest(
        &mut self,
        play: Option<&Play>,
        shared: &mut Shared,
    ) -> Option<Effect> {
        self.can_afford(Purchase::Guest, play, shared).then(|| {
            self.draft_hero(None, shared);
            Effect::Start(NewHero { is_guest: true, ..NewHero::default() })
        })
    }

    pub(super) fn make_hero(&mut self, play: Option<&Play>, shared: &mut Shared) {
        let house = self.open_house.clone();
        let is_free = house.as_ref().is_some_and(|house| house.free_heir);
        if !is_free && !self.can_afford(Purchase::Hero, play, shared) {
            return;
        }
        if self.menus.top() == Some(Menu::Price(Purchase::Hero)) {
            self.menus.pop();
        }
        self.draft_hero(house.as_ref(), shared);
        self.open(Menu::Name, play, shared);
    }

    pub(super) fn start_heir_of_open_house(&mut self, shared: &mut Shared) -> Option<Effect> {
        let house = self.open_house.clone()?;
        (house.free_heir || self.can_afford(Purchase::Heir, None, shared)).then(|| {
            self.draft_hero(Some(&house), shared);
            self.start_drafted()
        })
    }
}
