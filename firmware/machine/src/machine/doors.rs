//! Coming home: choosing a house, giving its seal, and sealing a new one.

use naqbu_looks::Transition;
use naqbu_records::{Denial, House, HouseId, Run, Seal, StoreFault};
use naqbu_rules::Fate;

use super::clerk::Errand;
use super::presence::Parting;
use super::{Machine, Screen};
use crate::action::Action;
use crate::menus::{Cue, Menu, Naming, SealStep, Sealing, Setting};
use crate::play::{OnDisk, Play};
use crate::ui::seal::SealInput;

impl Machine {
    /// With no seal it opens a guest's house, and learns whether any other is locked.
    pub(super) fn knock(&mut self, house: HouseId) {
        // A hero whose death could not be stored would be back after the next boot.
        if !self.health().can_store() {
            return self.report_fault(StoreFault::Unavailable);
        }
        let listed = self.houses.iter().flat_map(|page| &page.rows).chain(&self.summary.latest);
        let name =
            listed.clone().find(|listing| listing.house == house).map(|listing| listing.name);
        self.sealing = name.map(|name| Sealing::new(name, SealStep::Opening(house)));
        self.clerk.ask(Errand::Open(house, None));
    }

    pub(super) fn denied(&mut self, denial: Denial, tried: bool) {
        let Some(sealing) = &mut self.sealing else { return };
        sealing.deny(denial, tried, self.now);
        if self.menus.top() != Some(Menu::Seal) {
            self.open(Menu::Seal);
        }
    }

    pub(super) fn report_fault(&mut self, fault: StoreFault) {
        if self.screen.play().is_none() && self.menus.top().is_some_and(|menu| menu != Menu::Front)
        {
            self.menus.pop();
        }
        self.open(Menu::StoreFault(fault));
    }

    pub(super) fn enter_house(&mut self, house: House, run: Option<Run>) {
        if self.sealing.take().is_none() {
            // Whoever knocked has gone.
            return;
        }
        let arrears = &self.clerk.arrears;
        let run = run.filter(|run| !arrears.has(run.header.id));
        let house = arrears.house(house.id).cloned().unwrap_or(house);
        self.preferences =
            Setting::carry_over(self.setup.preferences, self.preferences, house.preferences);
        match run {
            Some(run) => self.resume_run(house, run),
            None => {
                self.open_house = Some(house);
                self.menus.clear();
                self.open(Menu::House);
            }
        }
    }

    pub(super) fn resume_run(&mut self, house: House, run: Run) {
        let mut play = Play::new(house, run, self.now);
        play.on_disk = if play.score().won { OnDisk::Score } else { OnDisk::Hero };
        if play.world.game.fate() == Fate::Won {
            return self.resume_victory(play);
        }
        play.coach.recap = true;
        self.curtain.raise(Transition::Return(play.world.setting()), self.now);
        self.take_up(play);
        self.ask_for_time();
    }

    /// Begins to seal the house in play, which first needs a name.
    pub(super) fn ask_seal(&mut self) {
        let Some(play) = self.screen.play() else { return };
        if play.header.guest {
            return self.ask_name(Naming::Sealing);
        }
        self.sealing = Some(Sealing::new(play.world.game.hero().name, SealStep::First));
        self.open(Menu::Seal);
    }

    pub(super) fn steer_seal(&mut self, cue: Cue) -> Option<Action> {
        let sealing = self.sealing.as_mut()?;
        let seal = match sealing.entry.steer(cue) {
            SealInput::Unfinished => return None,
            SealInput::Cancelled => return Some(Action::Back),
            SealInput::Entered(seal) => seal,
        };
        match sealing.step {
            SealStep::Opening(house) => self.clerk.ask(Errand::Open(house, Some(seal))),
            SealStep::First | SealStep::Mismatched => sealing.step = SealStep::Again(seal),
            SealStep::Again(first) if first == seal => self.seal_house(seal),
            SealStep::Again(_) => sealing.step = SealStep::Mismatched,
        }
        None
    }

    fn seal_house(&mut self, seal: Seal) {
        self.sealing = None;
        let parking = self.menus.all().iter().any(|open| open.menu == Menu::Parking);
        let Screen::Play(play) = &mut self.screen else { return };
        play.seal(seal, self.now);
        if play.ending.is_some() {
            self.menus.clear();
            self.menus.push(Menu::Ending, self.now);
            self.open(Menu::Sealed);
            self.clerk.ask(Errand::End);
        } else if parking {
            self.perform(Action::Back);
            self.park_for(Parting::Chosen);
        } else {
            self.close_menus();
            self.open(Menu::Sealed);
        }
    }
}
