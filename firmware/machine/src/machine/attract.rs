//! What the machine does when nobody is playing: the boards, the demo and watch mode.

use naqbu_bot::{Bot, Goal};
use naqbu_looks::Transition;
use naqbu_records::{Board, BoardQuery, Millis};
use naqbu_rules::{Class, Command, Depth, Fate, Game, Kit, Start};
use strum::VariantArray;

use super::clerk::Errand;
use super::{Machine, Screen};
use crate::menus::Menu;
use crate::world::World;

/// On the title, from the last input to the boards.
pub(super) const FIRST_WAIT: Millis = Millis(30_000);
/// On the title, between rounds.
const ROUND_WAIT: Millis = Millis(16_000);
const BOARD: Millis = Millis(6_000);
const DEMO: Millis = Millis(36_000);
/// A tombstone or victory that has been left alone this long gives way to the title.
pub(super) const ABANDONED: Millis = Millis(60_000);
const STEP: Millis = Millis(110);
const REST_STEP: Millis = Millis(10);
/// Slow enough for an onlooker to follow the blows.
const FIGHT_STEP: Millis = Millis(280);
/// How long the end of a demo's run, and of a watched one, stays up.
const DEMO_EPILOGUE: Millis = Millis(900);
const WATCH_EPILOGUE: Millis = Millis(7_000);

/// The bot's run. It has no house and no id, so nothing about it can be stored.
pub(super) struct Show {
    pub world: World,
    pub billing: Billing,
    bot: Bot,
    next_turn: Millis,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Billing {
    Demo { until: Millis },
    Watch,
}

impl Show {
    pub(super) fn name(&self) -> &'static str {
        if self.billing == Billing::Watch { "watch" } else { "demo" }
    }

    /// Plays one turn, and says whether there was one to play.
    fn play(&mut self, now: Millis) -> bool {
        let alive = self.world.game.fate() == Fate::Alive;
        let Some(command) = alive.then(|| self.bot.decide(&self.world.game)).flatten() else {
            return false;
        };
        let played = self.world.apply(command, now).is_ok();
        self.world.moments.uncover(now);
        self.next_turn = now
            + match (self.world.game.fate(), self.billing) {
                (Fate::Alive, _) if self.world.game.foes_in_view() => FIGHT_STEP,
                (Fate::Alive, _) if command == Command::Rest => REST_STEP,
                (Fate::Alive, _) => STEP,
                (_, Billing::Demo { .. }) => DEMO_EPILOGUE,
                (_, Billing::Watch) => WATCH_EPILOGUE,
            };
        played
    }
}

/// The board that attract mode shows this long after the first.
pub(super) fn board_at(age: Millis) -> Option<(usize, Millis)> {
    let index = (age.0 / BOARD.0) as usize;
    (index < Board::VARIANTS.len()).then_some((index, Millis(age.0 % BOARD.0)))
}

impl Machine {
    pub(super) fn tick_attract(&mut self) {
        if self.now >= self.last_input + self.setup.timings.idle {
            self.forget_player();
        }
        match &mut self.screen {
            Screen::Title { attract_at } => {
                let attract_at = *attract_at;
                let reading = self.menus.top().is_some_and(|menu| menu != Menu::Front);
                if self.now >= attract_at && !reading && !self.preferences.reduced_motion {
                    self.menus.clear();
                    if self.policy.watch_mode {
                        self.watch();
                    } else {
                        self.turn_to_board(self.now, 0);
                    }
                }
            }
            &mut Screen::Boards { since, board } => match board_at(self.now - since) {
                Some((index, _)) if board != index => self.turn_to_board(since, index),
                Some(_) => {}
                None => self.demonstrate(self.now + DEMO),
            },
            Screen::Show(Show { billing: Billing::Demo { until }, .. }) if self.now >= *until => {
                self.demo_floor = if self.demo_floor == Depth::BOTTOM {
                    Depth::FIRST
                } else {
                    self.demo_floor.below()
                };
                self.screen = Screen::Title { attract_at: self.now + ROUND_WAIT };
                self.curtain.raise(Transition::TabletClose, self.now);
            }
            Screen::Show(show) if self.now >= show.next_turn => {
                match (show.play(self.now), show.billing) {
                    (true, _) => {
                        if let Some(transition) = show.world.arrival() {
                            self.curtain.arrive(transition, &mut show.world.looks, self.now);
                        }
                    }
                    (false, Billing::Demo { until }) => self.demonstrate(until),
                    (false, Billing::Watch) => self.watch(),
                }
            }
            Screen::Show(_) | Screen::Play(_) => {}
        }
    }

    pub(super) fn watch(&mut self) {
        let seed = self.run_seed();
        self.show(seed, self.setup.floor, Billing::Watch);
    }

    pub(super) fn demonstrate(&mut self, until: Millis) {
        let seed = self.lots.demo_seed();
        self.show(seed, Some(self.demo_floor), Billing::Demo { until });
    }

    fn show(&mut self, seed: u64, floor: Option<Depth>, billing: Billing) {
        let class = if seed.is_multiple_of(2) { Class::Warrior } else { Class::Asipu };
        let name = crate::words::names::suggest(seed);
        let start = Start { seed, name, class, kit: Kit::Standard, god: None, family: None, floor };
        let world = World::new(Game::new(start), self.now);
        self.curtain.raise(world.first_arrival(), self.now);
        let bot = Bot::new(if billing == Billing::Watch { Goal::Win } else { Goal::Entertain });
        self.screen = Screen::Show(Show { world, billing, bot, next_turn: self.now + STEP });
    }

    fn turn_to_board(&mut self, since: Millis, index: usize) {
        self.screen = Screen::Boards { since, board: index };
        self.clerk.ask(Errand::Board(BoardQuery {
            board: Board::VARIANTS[index],
            self_made_only: false,
        }));
        self.curtain.raise(
            if index == 0 { Transition::TabletOpen } else { Transition::TabletPage },
            self.now,
        );
    }
}
