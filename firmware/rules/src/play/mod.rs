//! Carrying out commands. Every handler checks first and changes afterwards, so that a refusal
//! leaves the game as it was.

mod aiming;
mod behaviour;
mod combat;
mod consumables;
mod deep;
mod enki;
mod flood;
mod gear;
mod hero;
mod lore;
mod magic;
mod monster_attacks;
mod movement;
mod pack;
mod perception;
mod shops;
mod time;
mod town;
mod travel;
mod worship;

pub(crate) use combat::DamageResult;
pub(crate) use hero::experience_for;

use crate::{Command, Fate, Game, Refusal};

/// The time that a command took.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TimeTaken {
    NoTime,
    Action,
    Search,
    Rest,
}

type Outcome = Result<TimeTaken, Refusal>;

impl Game {
    /// Carries out a command, and plays on until the hero can act again. A refusal takes no turn
    /// and changes nothing, not even [`Self::events`].
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Flood(command) => return self.apply_flood(command),
            _ if self.flood.is_some() => return Err(Refusal::OtherGame),
            _ => {}
        }
        if !self.is_alive() && (self.run.fate, command) != (Fate::Won, Command::GoOn) {
            return Err(Refusal::RunOver);
        }
        let began_on = self.depth();
        self.log.begin();
        let outcome = self.carry_out(command);
        self.log.end(outcome.is_ok());
        let took = outcome?;
        if !matches!(took, TimeTaken::Search | TimeTaken::Rest) {
            self.look_around();
        }
        if took != TimeTaken::NoTime && self.is_alive() {
            self.search(took == TimeTaken::Search);
            self.pass_time(took == TimeTaken::Rest, began_on);
            self.notice_all();
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command) -> Outcome {
        match command {
            Command::Step(direction) => self.step(direction),
            Command::Wait => Ok(TimeTaken::Search),
            Command::Rest => Ok(TimeTaken::Rest),
            Command::Descend => self.descend(),
            Command::Ascend => self.ascend(),
            Command::GoOn => self.go_on(),
            Command::PickUp => self.pick_up(),
            Command::Drop(slot) => self.put_down(slot),
            Command::DropJunk => self.drop_junk(),
            Command::Use(slot) => self.use_item(slot),
            Command::Fire(target) => self.fire(target),
            Command::Zap { slot, target } => self.zap(slot, target),
            Command::Cast { incantation, target } => self.cast(incantation, target),
            Command::Pray => self.pray(),
            Command::Offer => self.make_offering(),
            Command::Enter => self.enter(),
            Command::Buy(shelf) => self.buy(shelf),
            Command::Sell(slot) => self.sell(slot),
            Command::SellJunk => self.sell_junk(),
            Command::Deposit(gold) => self.deposit(gold),
            Command::Withdraw(gold) => self.withdraw(gold),
            Command::Store(slot) => self.store(slot),
            Command::Take(shelf) => self.take_from_home(shelf),
            Command::Order(service) => self.order(service),
            Command::Flood(_) => Err(Refusal::OtherGame),
        }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.run.fate == Fate::Alive
    }
}
