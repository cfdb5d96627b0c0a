//! A run's life: begun, named, ended and inherited.

use naqbu_looks::Transition;
use naqbu_records::{
    HintsGiven, House, HouseId, NameVerdict, Posting, Ranking, Ranks, Run, RunAccount, RunHeader,
    RunId,
};
use naqbu_rules::{Fate, Game, Start};

use super::arrears::Obituary;
use super::attract::ABANDONED;
use super::clerk::Errand;
use super::{Machine, Screen};
use crate::action::Action;
use crate::menus::{Draft, Menu, Naming, Purchase};
use crate::play::{Ending, OnDisk, Play};
use crate::setup::Seeding;

impl Machine {
    pub(super) fn tick_run(&mut self) {
        let Screen::Play(play) = &mut self.screen else { return };
        match play.ending {
            Some(Ending::Stored { shown_at, ranks }) if self.now >= shown_at => {
                play.ending = Some(Ending::Shown { ranks });
                let won = play.world.game.fate() == Fate::Won;
                self.menus.push(Menu::Ending, self.now);
                self.curtain
                    .raise(if won { Transition::Victory } else { Transition::Tombstone }, self.now);
                self.controls.change_screen(self.now, self.setup.timings.ending_screen);
                self.last_input = self.now;
            }
            Some(Ending::Shown { .. }) if self.now >= self.last_input + ABANDONED => {
                if !self.clerk.is_holding_the_screen() {
                    self.leave_for_title();
                }
            }
            Some(_) => {}
            None => {
                if play.save_at.is_some_and(|due| self.now >= due) {
                    self.clerk.ask(Errand::Save);
                }
                let free = self.menus.top().is_none()
                    && !self.curtain.is_arriving(self.now)
                    && !self.clerk.is_holding_the_screen();
                if free && let Some(action) = play.tick(self.now, &self.setup.timings) {
                    self.perform(action);
                }
                self.tick_presence();
            }
        }
    }

    pub(super) fn start_as_guest(&mut self) {
        if self.can_afford(Purchase::Guest) {
            self.draft = self.stranger();
            self.begin(None, true, HintsGiven::default());
        }
    }

    pub(super) fn make_hero(&mut self) {
        let house = self.open_house.clone();
        if !house.as_ref().is_some_and(|house| house.free_heir) && !self.can_afford(Purchase::Hero)
        {
            return;
        }
        if self.menus.top() == Some(Menu::Fare(Purchase::Hero)) {
            self.menus.pop();
        }
        self.draft =
            house.and_then(|house| self.heir_of(&house)).unwrap_or_else(|| self.stranger());
        self.open(Menu::Name);
    }

    /// The next hero of the house that is open, or of the one whose run has just ended.
    pub(super) fn start_as_heir(&mut self) {
        let ended = self
            .screen
            .play()
            .map(|play| (play.header, Draft::like(&play.world.game), play.new_seal));
        let Some(house) = self.obituary().map(|end| end.house).or(self.open_house.clone()) else {
            return;
        };
        if !house.free_heir && !self.can_afford(Purchase::Heir) {
            return;
        }
        let (guest, hints_given) =
            ended.as_ref().map_or((false, HintsGiven::default()), |(header, ..)| {
                (header.guest, header.hints_given)
            });
        let practice =
            ended.as_ref().is_some_and(|(header, ..)| header.ranking == Ranking::Practice);
        let new_seal = ended.as_ref().and_then(|(.., seal)| *seal);
        self.draft = match ended {
            Some((_, same_again, _)) if practice => same_again,
            _ => self.heir_of(&house).unwrap_or_else(|| self.stranger()),
        };
        self.begin(Some(house), guest, hints_given);
        if let Screen::Play(play) = &mut self.screen {
            play.new_seal = new_seal;
        }
    }

    pub(super) fn ask_name(&mut self, naming: Naming) {
        if let Some(play) = self.screen.play() {
            self.draft = Draft::new(naming, play.world.game.hero().name);
            self.open(Menu::Name);
        }
    }

    pub(super) fn accept_name(&mut self) {
        if let Some(name) = self.draft.name() {
            self.clerk.ask(Errand::CheckName(name));
        }
    }

    pub(super) fn name_checked(&mut self, verdict: NameVerdict) {
        let naming = self.menus.all().iter().any(|open| open.menu == Menu::Name);
        let Some(name) = self.draft.name().filter(|_| naming) else { return };
        if verdict == NameVerdict::Refused {
            self.draft.refuse(self.lots.name());
            if self.menus.top() != Some(Menu::Name) {
                self.perform(Action::Back);
            }
            return;
        }
        if let Screen::Play(play) = &mut self.screen {
            play.world.game.rename(name, play.house.estate.as_ref());
            play.header.guest = false;
            match play.ending {
                Some(_) => self.clerk.ask(Errand::End),
                None => play.save_at = Some(self.now),
            }
        }
        match self.draft.naming {
            Naming::NewHero => self.begin(self.open_house.clone(), false, HintsGiven::default()),
            Naming::Parking => {
                self.close_menus();
                self.park();
            }
            Naming::Sealing => {
                self.menus.pop();
                self.ask_seal();
            }
            Naming::Ending | Naming::Renaming => {}
        }
    }

    /// What the run on screen leaves, once it has ended.
    pub(super) fn obituary(&self) -> Option<Obituary> {
        let play = self.screen.play().filter(|play| play.ending.is_some())?;
        let house = House { preferences: self.preferences, ..play.bereaved_house(self.policy) };
        let posting = self.posting(play);
        Some(Obituary {
            house,
            was_saved: play.on_disk > OnDisk::Nothing,
            new_seal: play.new_seal,
            score: play.score(),
            posting,
        })
    }

    pub(super) fn posting(&self, play: &Play) -> Posting {
        let posts =
            play.header.is_ranked() && self.preferences.post_scores && self.policy.allow_posting;
        if posts { Posting::Post } else { Posting::Keep }
    }

    /// The store has answered an [`Errand::End`], with the run's places unless it failed.
    pub(super) fn ending_stored(&mut self, ranks: Option<Ranks>) {
        let Screen::Play(play) = &mut self.screen else { return };
        match play.ending {
            Some(Ending::Storing { shown_at }) => {
                play.ending = Some(Ending::Stored { shown_at, ranks })
            }
            Some(_) => {
                play.ending = Some(Ending::Shown { ranks });
                let king_list = Action::Swap(Menu::KingList { self_made_only: false });
                let next = if play.header.is_ranked() { king_list } else { Action::Back };
                if self.menus.top() == Some(Menu::Name) {
                    self.perform(next);
                }
            }
            None => {}
        }
    }

    /// An end that failed at first has been stored after all.
    pub(super) fn ending_stored_late(&mut self, run: RunId, places: Ranks) {
        if let Screen::Play(play) = &mut self.screen
            && play.header.id == run
            && let Some(Ending::Stored { ranks, .. } | Ending::Shown { ranks }) = &mut play.ending
        {
            play.on_disk = OnDisk::Score;
            *ranks = Some(places);
        }
    }

    fn worships(&self) -> bool {
        self.preferences.gods && self.policy.allow_gods
    }

    fn stranger(&mut self) -> Draft {
        let (worships, god) = (self.worships(), self.lots.god());
        Draft { worships, god, ..Draft::new(Naming::NewHero, self.lots.name()) }
    }

    fn heir_of(&mut self, house: &House) -> Option<Draft> {
        let mut draft = match (&house.estate, house.name) {
            (Some(family), _) => Draft::heir(family, self.worships(), self.lots.god()),
            (None, name) => Draft { letters: name?.into(), ..self.stranger() },
        };
        draft.worships &= self.policy.allow_gods;
        Some(draft)
    }

    /// Starts the drafted hero, who has been found affordable.
    fn begin(&mut self, house: Option<House>, guest: bool, hints_given: HintsGiven) {
        let mut house =
            house.unwrap_or_else(|| House::new(HouseId(self.lots.id()), self.preferences));
        let paid = !self.policy.free_play && !core::mem::take(&mut house.free_heir);
        if paid {
            self.spend_credit();
        } else {
            self.till.count_free_start();
        }
        let drawn =
            matches!(self.setup.seeding, Seeding::Drawn(_)) && self.policy.fixed_seed.is_none();
        let ranked = drawn && self.setup.floor.is_none();
        let game = Game::new(Start {
            seed: self.run_seed(),
            name: self.draft.name().unwrap_or_default(),
            class: self.draft.class,
            kit: self.draft.kit,
            god: (self.draft.worships && self.policy.allow_gods).then_some(self.draft.god),
            family: house.estate.clone().filter(|_| ranked),
            floor: self.setup.floor,
        });
        let header = RunHeader {
            ranking: if ranked { Ranking::Ranked } else { Ranking::Practice },
            guest,
            hints_given,
            meter: RunAccount { paid, ..RunAccount::default() },
            ..RunHeader::new(RunId(self.lots.id()), house.id)
        };
        let mut play = Play::new(house, Run { header, game }, self.now);
        play.greet(self.now, self.preferences);
        self.curtain.raise(play.world.first_arrival(), self.now);
        self.take_up(play);
    }

    /// The command line's seed comes before the operator's.
    pub(super) fn run_seed(&mut self) -> u64 {
        match (self.setup.seeding, self.policy.fixed_seed) {
            (Seeding::Drawn(_), Some(seed)) => seed,
            _ => self.lots.run_seed(),
        }
    }

    pub(super) fn take_up(&mut self, play: Play) {
        (self.screen, self.open_house) = (Screen::Play(play), None);
        self.menus.clear();
        self.change_screen();
    }
}
