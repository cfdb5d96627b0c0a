//! A whole run on the stick, Start and four buttons: the bot decides, and hands carry it out.

use naqbu_bot::{Bot, Goal};
use naqbu_machine::{Seeding, Setup};
use naqbu_rules::{
    Carried, Category, Command, Fate, FireChoice, GearSlot, LandmarkKind, Pos, Slot, Tab,
};
use strum::VariantArray;

use crate::rig::Rig;
use crate::store::Store;

const MOST_COMMANDS: usize = 40_000;

struct Hands {
    rig: Rig,
    purchases: usize,
}

impl Hands {
    fn carry_out(&mut self, command: Command) {
        let game = self.rig.game().clone();
        let at_a_counter = matches!(
            command,
            Command::Buy(_) | Command::Sell(_) | Command::SellJunk | Command::Order(_)
        );
        self.back_to_the_map();
        if at_a_counter {
            self.use_underfoot(|kind| matches!(kind, LandmarkKind::Building(_)));
        }
        match command {
            Command::Step(direction) => self.rig.push(direction),
            Command::Wait => self.rig.taps("start left a"),
            Command::Rest => self.rest(),
            Command::Descend | Command::Ascend | Command::Enter => {
                self.use_underfoot(|kind| {
                    !matches!(kind, LandmarkKind::Item(_) | LandmarkKind::Gold(_))
                });
            }
            Command::PickUp => self.use_underfoot(|kind| matches!(kind, LandmarkKind::Item(_))),
            Command::Use(slot) => {
                let ready_a_wand = self.open_verbs(slot).item.category == Category::Wand;
                self.rig.taps(if ready_a_wand { "down a" } else { "a" });
            }
            Command::Drop(slot) => {
                self.open_verbs(slot);
                self.rig.taps("up a");
            }
            Command::DropJunk => self.rig.taps("d left d"),
            Command::Fire(target) => {
                self.fire(target, |choice| matches!(choice, FireChoice::Ready(_)))
            }
            Command::Zap { slot, target } => self
                .fire(target, |choice| matches!(choice, FireChoice::Wand(held, _) if held == slot)),
            Command::Buy(shelf) => {
                let wares = game.shop().unwrap().wares;
                let row = wares.iter().position(|ware| ware.shelf == shelf).unwrap();
                self.rig.tap_times("down", row);
                self.rig.taps("a");
                self.purchases += usize::from(self.rig.game().hero().gold < game.hero().gold);
            }
            Command::Sell(slot) => {
                self.rig.taps("right");
                self.rig.tap_times("down", slot.0.into());
                self.rig.taps("a");
            }
            Command::SellJunk => self.rig.taps("d"),
            Command::Order(service) => {
                if self.rig.screen() == "home" {
                    self.rig.taps("left");
                }
                self.rig.tap_times(
                    "down",
                    game.offers().position(|offer| offer.service == service).unwrap(),
                );
                self.rig.taps("a a");
            }
            other => panic!("a godless warrior has no use for {other:?}"),
        }
        if self.rig.game().depth() != game.depth() {
            self.rig.wait(3000);
        }
    }

    fn back_to_the_map(&mut self) {
        while self.rig.screen() != "play" {
            self.rig.taps("b");
        }
    }

    fn rest(&mut self) {
        let (turn, depth) = (self.rig.game().turn(), self.rig.game().depth());
        self.rig.taps("start down a");
        if self.rig.game().turn() == turn {
            return self.carry_out(Command::Wait);
        }
        let mut last = turn;
        while self.rig.game().turn() != last && self.rig.game().depth() == depth {
            last = self.rig.game().turn();
            self.rig.wait(100);
        }
    }

    /// Through the Travel list, which works even with a foe in reach.
    fn use_underfoot(&mut self, wanted: fn(LandmarkKind) -> bool) {
        let game = self.rig.game();
        let row = game
            .landmarks()
            .position(|landmark| landmark.pos == game.pos() && wanted(landmark.kind))
            .unwrap();
        self.rig.taps("start up+right a");
        self.rig.tap_times("down", row);
        self.rig.taps("a");
    }

    fn open_verbs(&mut self, slot: Slot) -> Carried {
        let game = self.rig.game();
        let carried = game.carried(slot).unwrap();
        let worn = GearSlot::VARIANTS
            .iter()
            .filter(|&&slot| carried.tab == Tab::Gear && game.worn(slot).is_some())
            .count();
        let above =
            game.pack().filter(|other| other.tab == carried.tab && other.slot < slot).count();
        self.rig.taps("d");
        self.rig.tap_times("right", carried.tab as usize);
        self.rig.tap_times("down", worn + above);
        self.rig.taps("a");
        carried
    }

    fn fire(&mut self, target: Pos, wanted: impl Fn(FireChoice) -> bool) {
        let game = self.rig.game();
        let (row, foes) = (game.fire_choices().position(wanted).unwrap(), game.foes());
        let place = |pos| foes.iter().position(|foe| foe.pos == pos).unwrap_or(0);
        let turns = (foes.len() + place(target)
            - game.nearest_target().map_or(0, |foe| place(foe.pos)))
            % foes.len().max(1);
        self.rig.taps("start up+left a");
        self.rig.tap_times("down", row);
        self.rig.taps("a");
        self.rig.tap_times("d", turns);
        self.rig.taps("c");
    }
}

/// Plays from the title to the end of the run.
fn play(seed: u64) -> Hands {
    let mut rig =
        Rig::new(Setup { seeding: Seeding::Drawn(seed), ..Setup::default() }, Store::default());
    rig.taps("start a");
    rig.wait(2000);
    let (mut hands, mut bot) = (Hands { rig, purchases: 0 }, Bot::new(Goal::Win));
    for _ in 0..MOST_COMMANDS {
        if hands.rig.game().fate() != Fate::Alive {
            hands.rig.wait(5000);
            return hands;
        }
        let command = bot.decide(hands.rig.game()).expect("the bot always has a move");
        hands.carry_out(command);
    }
    panic!("seed {seed} did not end:\n{}", hands.rig.text());
}

#[test]
fn a_run_is_won_by_stick_and_four_buttons_alone() {
    let Hands { mut rig, purchases } =
        (0..20).map(play).find(|hands| hands.rig.screen() == "victory").expect("a win in 20 runs");
    assert!(purchases > 0);
    rig.assert_shows("VICTORY");
    rig.taps("a a start right");
    rig.wait(2000);
    assert_eq!(rig.screen(), "kinglist");
    rig.assert_shows(" 1  A ");
    assert!(rig.store.ended[0].1.won);
}
