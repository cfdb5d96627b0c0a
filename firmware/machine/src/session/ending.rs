//! The end of a run: stored, shown, and followed by an heir or by the Deep.
//!
//! A winner's score is stored together with the hero, so no power cut can part the two. The house's
//! estate is settled only when the run is over, by a death or by the choice of an heir.

use naqbu_looks::Transition;
use naqbu_records::{House, Millis, Policy, Posting, Ranking, Ranks, RunId};
use naqbu_rules::{Command, Fate};

use super::{OnDisk, Session};
use crate::action::{Action, Menu, Purchase};
use crate::draft::Draft;
use crate::effect::{Effect, NewHero};
use crate::play::Ending;
use crate::player::Player;
use crate::shared::{PendingRequest, RunResult, Shared};

/// A tombstone or victory that has been left alone this long gives way to the title.
const ABANDONED: Millis = Millis(60_000);

impl Session {
    pub(super) fn tick_ending(
        &mut self,
        ending: Ending,
        player: &mut Player,
        shared: &mut Shared,
    ) -> Option<Effect> {
        let now = shared.now;
        match ending {
            Ending::Stored { shown_at, ranks } if now >= shown_at => {
                self.play.ending = Some(Ending::Shown { ranks });
                player.menus.push(Menu::Ending, now);
                let won = self.play.world.game.fate() == Fate::Won;
                let transition = if won { Transition::Victory } else { Transition::Tombstone };
                shared.transition.raise(transition, now);
                shared.controls.interrupt_fight(now);
                shared.last_input = now;
                None
            }
            Ending::Shown { .. } if now >= shared.last_input + ABANDONED => {
                (!shared.store.is_blocking_input()).then_some(Effect::ToTitle)
            }
            _ => None,
        }
    }

    /// What the run leaves, once it has ended.
    pub(crate) fn result(&self, player: &Player, policy: Policy) -> Option<RunResult> {
        self.has_ended().then(|| RunResult {
            house: House { preferences: player.preferences, ..self.play.house_after_run(policy) },
            was_saved: self.on_disk > OnDisk::Nothing,
            new_seal: self.new_seal,
            run: self.play.scored(),
            posting: self.posting(player, policy),
        })
    }

    pub(super) fn posting(&self, player: &Player, policy: Policy) -> Posting {
        let posts =
            self.play.header.is_ranked() && player.preferences.post_scores && policy.allow_posting;
        if posts { Posting::Post } else { Posting::Keep }
    }

    /// The store has answered the run's end, with its places unless it failed.
    pub(super) fn note_ending(
        &mut self,
        ranks: Option<Ranks>,
        player: &mut Player,
        shared: &mut Shared,
    ) -> Option<Effect> {
        if let Ending::Storing { shown_at } = self.play.ending? {
            self.play.ending = Some(Ending::Stored { shown_at, ranks });
            return None;
        }
        self.play.ending = Some(Ending::Shown { ranks });
        let king_list = Action::Swap(Menu::KING_LIST);
        let next = if self.play.header.is_ranked() { king_list } else { Action::Back };
        player.menus.top().filter(|&menu| menu == Menu::Name)?;
        player.perform(next, Some(&self.play), shared)
    }

    /// An end that failed at first has been stored after all.
    pub(crate) fn note_late_ending(&mut self, run: RunId, places: Ranks) {
        if self.play.header.id == run
            && let Some(Ending::Stored { ranks, .. } | Ending::Shown { ranks }) =
                &mut self.play.ending
        {
            self.on_disk = OnDisk::Score;
            *ranks = Some(places);
        }
    }

    /// Whether the run is won and its hero is to be kept. Closing the Deep turns nobody out of it.
    pub(super) fn is_living_winner(&self, policy: Policy) -> bool {
        match self.play.world.game.fate() {
            Fate::Won => policy.bottomless,
            Fate::Alive => self.play.world.game.score().won,
            Fate::Dead(_) => false,
        }
    }

    /// It is the same life, so it costs no credit and has what is left of its time.
    pub(super) fn go_on(&mut self, player: &mut Player, shared: &mut Shared) {
        if !self.is_living_winner(shared.policy) || shared.store.is_blocking_input() {
            return;
        }
        self.play.ending = None;
        shared.transition.raise(Transition::Recall(self.play.world.arrival_view()), shared.now);
        player.menus.clear();
        shared.change_screen();
        self.command(Command::GoOn, player, shared);
        shared.store.ask(PendingRequest::Save);
        self.ask_for_time(player, shared);
    }

    /// After a practice run, the heir is the same hero over again.
    pub(super) fn start_heir(&self, player: &mut Player, shared: &mut Shared) -> Option<Effect> {
        let (house, header) = (self.result(player, shared.policy)?.house, self.play.header);
        let is_owed = house.free_heir && !shared.credit_status().is_closed();
        if !is_owed && !player.can_afford(Purchase::Heir, Some(&self.play), shared) {
            return None;
        }
        match header.ranking {
            Ranking::Practice => player.draft = Draft::like(&self.play.world.game),
            _ => player.draft_hero(Some(&house), shared),
        }
        Some(Effect::Start(NewHero {
            house: Some(house),
            is_guest: header.guest,
            hints_given: header.hints_given,
            new_seal: self.new_seal,
        }))
    }
}
