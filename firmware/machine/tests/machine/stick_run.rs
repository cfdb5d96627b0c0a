//! A whole run on the stick, Start and four buttons: the bot decides, and the switches carry it out.

use naqbu_bot::{Bot, Goal};
use naqbu_machine::{Seeding, Setup};
use naqbu_rules::{
    Carried, Category, Command, Fate, FireChoice, GearSlot, LandmarkKind, Pos, Slot, Tab,
};
use strum::VariantArray;

use crate::tester::Tester;

const MOST_COMMANDS: usize = 40_000;

struct StickPlayer {
    tester: Tester,
    purchases: usize,
}

impl StickPlayer {
    fn carry_out(&mut self, command: Command) {
        let game = self.tester.game().clone();
        let at_a_counter = matches!(
            command,
            Command::Buy(_) | Command::Sell(_) | Command::SellJunk | Command::Order(_)
        );
        self.tester.back_to_the_map();
        if at_a_counter {
            self.use_underfoot(|kind| matches!(kind, LandmarkKind::Building(_)));
        }
        match command {
            Command::Step(direction) => self.tester.push(direction),
            Command::Wait => self.tester.taps("start left a"),
            Command::Rest => self.rest(),
            Command::Descend | Command::Ascend | Command::Enter => {
                self.use_underfoot(|kind| {
                    !matches!(kind, LandmarkKind::Item(_) | LandmarkKind::Gold(_))
                });
            }
            Command::PickUp => self.use_underfoot(|kind| matches!(kind, LandmarkKind::Item(_))),
            Command::Use(slot) => {
                let ready_a_wand = self.open_verbs(slot).item.category == Category::Wand;
                self.tester.taps(if ready_a_wand { "down a" } else { "a" });
            }
            Command::Drop(slot) => {
                self.open_verbs(slot);
                self.tester.taps("up a");
            }
            Command::DropJunk => self.tester.taps("d left d"),
            Command::Fire(target) => {
                self.fire(target, |choice| matches!(choice, FireChoice::Ready(_)))
            }
            Command::Zap { slot, target } => self
                .fire(target, |choice| matches!(choice, FireChoice::Wand(held, _) if held == slot)),
            Command::Buy(shelf) => {
                let wares = game.shop().unwrap().wares;
                let row = wares.iter().position(|ware| ware.shelf == shelf).unwrap();
                // A shop may open on an upgrade, and turning the tab goes back to its first row.
                self.tester.taps("right left");
                self.choose_row(row);
                self.purchases += usize::from(self.tester.hero().gold < game.hero().gold);
            }
            Command::Sell(slot) => {
                self.tester.taps("right");
                self.choose_row(slot.0.into());
            }
            Command::SellJunk => self.tester.taps("d"),
            Command::Flood(_) => unreachable!("this is the Descent"),
            Command::Order(service) => {
                if self.tester.screen() == "home" {
                    self.tester.taps("left");
                }
                let row = game.offers().position(|offer| offer.service == service).unwrap();
                self.choose_row(row);
                self.tester.taps("a");
            }
            other => panic!("a godless warrior has no use for {other:?}"),
        }
        if self.tester.depth() != game.depth() {
            self.tester.wait(3000);
        }
    }

    fn choose_row(&mut self, row: usize) {
        self.tester.tap_times("down", row);
        self.tester.taps("a");
    }

    fn rest(&mut self) {
        let (turn, depth) = (self.tester.turn(), self.tester.depth());
        self.tester.taps("start down a");
        if self.tester.turn() == turn {
            return self.carry_out(Command::Wait);
        }
        let mut last = turn;
        while self.tester.turn() != last && self.tester.depth() == depth {
            last = self.tester.turn();
            self.tester.wait(100);
        }
    }

    /// Through the Travel list, which works even with a foe in reach.
    fn use_underfoot(&mut self, wanted: fn(LandmarkKind) -> bool) {
        let game = self.tester.game();
        let row = game.landmarks().position(|it| it.pos == game.pos() && wanted(it.kind)).unwrap();
        self.tester.taps("start up+right a");
        self.choose_row(row);
    }

    fn open_verbs(&mut self, slot: Slot) -> Carried {
        let game = self.tester.game();
        let carried = game.carried(slot).unwrap();
        let worn = GearSlot::VARIANTS
            .iter()
            .filter(|&&slot| carried.tab == Tab::Gear && game.worn(slot).is_some())
            .count();
        let above =
            game.pack().filter(|other| other.tab == carried.tab && other.slot < slot).count();
        self.tester.taps("d");
        self.tester.tap_times("right", carried.tab as usize);
        self.choose_row(worn + above);
        carried
    }

    fn fire(&mut self, target: Pos, wanted: impl Fn(FireChoice) -> bool) {
        let game = self.tester.game();
        let (row, foes) = (game.fire_choices().position(wanted).unwrap(), game.foes());
        let place = |pos| foes.iter().position(|foe| foe.pos == pos).unwrap_or(0);
        let turns = (foes.len() + place(target)
            - game.nearest_target().map_or(0, |foe| place(foe.pos)))
            % foes.len().max(1);
        self.tester.taps("start up+left a");
        self.choose_row(row);
        self.tester.tap_times("d", turns);
        self.tester.taps("c");
    }
}

/// Plays from the title to the end of the run.
fn play(seed: u64) -> StickPlayer {
    let mut tester = Tester::fresh(Setup { seeding: Seeding::Drawn(seed), ..Setup::default() });
    tester.taps("start a");
    tester.wait(2000);
    let (mut player, mut bot) = (StickPlayer { tester, purchases: 0 }, Bot::new(Goal::Win));
    for _ in 0..MOST_COMMANDS {
        if player.tester.game().fate() != Fate::Alive {
            player.tester.wait(5000);
            return player;
        }
        let command = bot.decide(player.tester.game()).expect("the bot always has a move");
        player.carry_out(command);
    }
    panic!("seed {seed} did not end:\n{}", player.tester.text());
}

#[test]
fn a_run_is_won_by_stick_and_four_buttons_alone() {
    let StickPlayer { mut tester, purchases } = (0..20)
        .map(play)
        .find(|player| player.tester.screen() == "victory")
        .expect("a win in 20 runs");
    assert!(purchases > 0);
    tester.assert_shows("VICTORY");
    tester.taps("a a start right");
    tester.wait(2000);
    assert_eq!(tester.screen(), "kinglist");
    tester.assert_shows(" 1  A ");
    assert!(tester.store.score().score.won);
}
