//! Leaving a hero for later: the name and seal that it may need, and a player who has walked away.

use naqbu_records::{Millis, Seal};
use naqbu_rules::Name;

use super::Session;
use crate::action::{Menu, Naming};
use crate::draft::Draft;
use crate::effect::Effect;
use crate::player::Player;
use crate::shared::{ParkReason, PendingRequest, Shared};

impl Session {
    /// How long until an idle player's hero is parked, once the countdown has begun.
    pub(crate) fn countdown(&self, player: &Player, shared: &Shared) -> Option<Millis> {
        let timings = &shared.setup.timings;
        let patience = match player.menus.top() {
            _ if self.has_ended() => return None,
            Some(Menu::PlayOn { .. }) => return None,
            Some(_) => timings.idle_reading,
            None => timings.idle,
        };
        let begins = shared.last_input + patience;
        (shared.now >= begins).then(|| begins + timings.countdown - shared.now)
    }

    pub(super) fn tick_idle(&mut self, player: &mut Player, shared: &mut Shared) {
        if shared.store.is_blocking_input() {
            return;
        }
        if self.countdown(player, shared) == Some(Millis(0)) {
            return shared.store.ask(PendingRequest::Park(ParkReason::WalkedAway));
        }
        self.tick_time_limit(player, shared);
    }

    /// The player's own wish. A guest is first asked for a name, and offered a seal.
    pub(super) fn park(&mut self, player: &mut Player, shared: &mut Shared) {
        if self.play.header.guest {
            self.ask_name(Naming::Parking, player, shared);
        } else if self.play.house.name.is_none() {
            player.open(Menu::Parking, Some(&self.play), shared);
        } else {
            shared.store.ask(PendingRequest::Park(ParkReason::Chosen));
        }
    }

    pub(super) fn parked(&self, reason: ParkReason) -> Effect {
        match reason {
            ParkReason::TimeUp => Effect::TimeUp(self.play.house.id, self.hero_name()),
            _ => Effect::ToTitle,
        }
    }

    pub(super) fn not_parked(
        &self,
        reason: ParkReason,
        player: &mut Player,
        shared: &mut Shared,
    ) -> Option<Effect> {
        match reason {
            ParkReason::Chosen => player.open(Menu::NotParked, Some(&self.play), shared),
            // The house cannot stand open for whoever comes next.
            ParkReason::WalkedAway => return Some(Effect::ToTitle),
            ParkReason::TimeUp => player.close_menus(Some(&self.play), shared),
            ParkReason::Service => {}
        }
        None
    }

    pub(super) fn ask_name(&self, naming: Naming, player: &mut Player, shared: &mut Shared) {
        player.draft = Draft::new(naming, self.hero_name());
        player.draft.is_hurried = shared.controls.presses.are_left_over(shared.now);
        player.open(Menu::Name, Some(&self.play), shared);
    }

    /// Gives the hero a name that has been allowed, and goes on with what it was wanted for.
    pub(crate) fn rename(&mut self, name: Name, player: &mut Player, shared: &mut Shared) {
        let play = &mut self.play;
        play.world.game.rename(name, play.house.estate.as_ref());
        play.header.guest = false;
        match play.ending {
            Some(_) => shared.store.ask(PendingRequest::End),
            None => play.saving.bring_forward(shared.now),
        }
        match player.draft.naming {
            Naming::Parking => {
                player.close_menus(Some(play), shared);
                self.park(player, shared);
            }
            Naming::Sealing => {
                player.menus.pop();
                self.ask_seal(player, shared);
            }
            Naming::NewHero | Naming::Ending | Naming::Renaming | Naming::Event => {}
        }
    }

    /// Begins to seal the house, which first needs a name.
    pub(super) fn ask_seal(&self, player: &mut Player, shared: &mut Shared) {
        if self.play.header.guest {
            self.ask_name(Naming::Sealing, player, shared);
        } else {
            player.ask_new_seal(self.hero_name(), &self.play, shared);
        }
    }

    pub(super) fn seal_house(&mut self, seal: Seal, player: &mut Player, shared: &mut Shared) {
        (self.play.house.name, self.new_seal) = (Some(self.hero_name()), Some(seal));
        if self.has_ended() {
            player.menus.clear();
            player.menus.push(Menu::Ending, shared.now);
            player.open(Menu::Sealed, Some(&self.play), shared);
            return shared.store.ask(PendingRequest::End);
        }
        self.play.saving.bring_forward(shared.now);
        if player.has_open(Menu::Parking) {
            player.back(Some(&self.play), shared);
            shared.store.ask(PendingRequest::Park(ParkReason::Chosen));
        } else {
            player.close_menus(Some(&self.play), shared);
            player.open(Menu::Sealed, Some(&self.play), shared);
        }
    }

    fn hero_name(&self) -> Name {
        self.play.world.game.hero().name
    }
}
