//! How a session begins: with a new hero, or with one from the store.

use naqbu_looks::Transition;
use naqbu_records::{House, HouseId, Ranking, Run, RunAccount, RunHeader, RunId};
use naqbu_rules::{Fate, Game, Start};

use super::{OnDisk, Session};
use crate::effect::NewHero;
use crate::play::{Ending, Play};
use crate::player::Player;
use crate::shared::{PendingRequest, Shared};

impl Session {
    /// Starts the player's drafted hero, and takes the credit for it.
    pub(crate) fn start(hero: NewHero, player: &mut Player, shared: &mut Shared) -> Self {
        let (draft, policy, now) = (&player.draft, shared.policy, shared.now);
        let mut house = hero
            .house
            .unwrap_or_else(|| House::new(HouseId(shared.seeds.id()), player.preferences));
        let paid = !shared.credit_status().is_free() && !core::mem::take(&mut house.free_heir);
        if paid {
            shared.credits.spend(now);
        } else {
            shared.credits.count_free_start();
        }
        let is_ranked = shared.draws_seeds() && shared.setup.floor.is_none();
        let game = Game::new(Start {
            seed: shared.run_seed(),
            name: draft.name().unwrap_or_default(),
            class: draft.class,
            kit: draft.kit,
            god: (draft.worships && policy.allow_gods).then_some(draft.god),
            family: house.estate.clone().filter(|_| is_ranked),
            floor: shared.setup.floor,
        });
        let header = RunHeader {
            ranking: if is_ranked { Ranking::Ranked } else { Ranking::Practice },
            guest: hero.is_guest,
            hints_given: hero.hints_given,
            account: RunAccount { paid, ..RunAccount::default() },
            ..RunHeader::new(RunId(shared.seeds.id()), house.id)
        };
        let mut session = Self::new(Play::new(house, Run { header, game }, now));
        session.new_seal = hero.new_seal;
        session.note_free_hour(shared);
        session.play.greet(now, player.preferences);
        session.play.open_with_the_goal(now);
        shared.transition.raise(session.play.world.first_arrival(), now);
        clear_for_play(player, shared);
        session
    }

    /// A winner who left the victory screen without choosing comes back to it.
    pub(crate) fn resume(house: House, run: Run, player: &mut Player, shared: &mut Shared) -> Self {
        let mut session = Self::new(Play::new(house, run, shared.now));
        session.note_free_hour(shared);
        let play = &mut session.play;
        session.on_disk = if play.world.game.score().won { OnDisk::Score } else { OnDisk::Hero };
        clear_for_play(player, shared);
        if play.world.game.fate() == Fate::Won {
            play.ending = Some(Ending::Storing { shown_at: shared.now });
            shared.store.ask(PendingRequest::End);
        } else {
            play.coach.recap = true;
            shared.transition.raise(Transition::Return(play.world.arrival_view()), shared.now);
            session.ask_for_time(player, shared);
        }
        session
    }
}

fn clear_for_play(player: &mut Player, shared: &mut Shared) {
    player.open_house = None;
    player.menus.clear();
    shared.change_screen();
}
