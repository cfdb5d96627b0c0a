//! Turns the player's input into the hero's commands, in a fight.
//!
//! A fresh press does what it says. A held stick, or a walk to a tapped square, takes only steps
//! that are safe, and otherwise waits for a fresh press.

use heapless::Deque;
use naqbu_records::Millis;
use naqbu_rules::{Direction, FloodCommand, FloodView, Game, Pos, Wetness};
use naqbu_ui::input::{Button, Gesture, Key, PlayerInput};

use crate::controls::Timings;

/// Nobody can stop hammering the instant that a mark appears under them. For this long, the same
/// press again does not count, unless it steps off the mark.
const TIME_TO_REACT: Millis = Millis(450);
/// A held stick slows down with a waking foe this near.
const WARY_DISTANCE: u16 = 3;
/// More than a hand can press during the longest pause.
const MOST_WAITING: usize = 4;

#[derive(Default)]
pub(super) struct Steering {
    /// Presses that the rules have yet to take.
    waiting: Deque<FloodCommand, MOST_WAITING>,
    /// The last command carried out.
    last: Option<FloodCommand>,
    last_at: Millis,
    /// It came of a held stick, whose later steps are quicker than its second.
    is_repeating: bool,
    /// The last fresh push was a step away from a foe, so holding it runs on.
    is_fleeing: bool,
    /// The square that was tapped.
    goal: Option<Pos>,
}

impl Steering {
    pub(super) fn steer(&mut self, input: PlayerInput, game: &Game, now: Millis, pace: &Timings) {
        match input {
            PlayerInput::Gesture(Gesture::Repeat(way)) => self.hold(way, game, now, pace),
            // A stick that is rolled round passes through directions that nobody meant.
            PlayerInput::Gesture(Gesture::Steer(way)) => {
                let is_marked = |flood: FloodView| flood.is_marked(game.pos().step(way));
                if !game.flood().is_some_and(is_marked) {
                    self.press(FloodCommand::Step(way), game, now);
                }
            }
            _ => meaning(input).into_iter().for_each(|command| self.press(command, game, now)),
        }
    }

    pub(super) fn tap(&mut self, square: Pos, game: &Game, now: Millis) {
        let here = game.pos();
        let is_far = here.distance(square) > 1;
        let route = game.route_to(square).filter(|_| is_far).and_then(|route| route.first());
        let way = route.or(here.towards(square));
        self.press(way.map_or(FloodCommand::Act, FloodCommand::Step), game, now);
        self.goal = route.map(|_| square);
    }

    /// The command that is waiting, which stays so until it is [settled](Self::settle).
    pub(super) fn next(
        &mut self,
        game: &Game,
        now: Millis,
        pace: &Timings,
    ) -> Option<FloodCommand> {
        if let Some(goal) = self.goal.filter(|_| now >= self.last_at + pace.walk.interval) {
            let way = game.route_to(goal).and_then(|route| route.first());
            match way.filter(|&way| !strikes(way, game) && self.is_safe(way, game)) {
                Some(way) if self.waiting.is_empty() => self.queue(FloodCommand::Step(way)),
                Some(_) => {}
                None => self.goal = None,
            }
        }
        self.waiting.front().copied()
    }

    /// The rules have taken or refused the command that was waiting.
    pub(super) fn settle(&mut self, now: Millis) {
        (self.last, self.last_at) = (self.waiting.pop_front(), now);
    }

    fn press(&mut self, command: FloodCommand, game: &Game, now: Millis) {
        let Some(flood) = game.flood() else { return };
        let command = match command {
            FloodCommand::Step(way) => FloodCommand::Step(along_wall(way, game)),
            other => other,
        };
        let step = match command {
            FloodCommand::Step(way) if !strikes(way, game) => Some(game.pos().step(way)),
            _ => None,
        };
        let is_hammered = self.last == Some(command) && now < self.last_at + TIME_TO_REACT;
        let takes_a_turn = command != FloodCommand::Drink;
        self.goal = None;
        if is_hammered && takes_a_turn && flood.is_marked(step.unwrap_or(game.pos())) {
            return;
        }
        self.is_repeating = false;
        self.is_fleeing = step.is_some() && has_foe_within(1, game);
        self.queue(command);
    }

    fn hold(&mut self, way: Direction, game: &Game, now: Millis, pace: &Timings) {
        if !self.waiting.is_empty() || now < self.last_at + pace.walk.interval {
            return;
        }
        let way = along_wall(way, game);
        let is_wary = has_foe_within(WARY_DISTANCE, game) && !self.is_fleeing;
        let wait = match strikes(way, game) {
            true => pace.attack,
            false if is_wary || !self.is_repeating => pace.walk.delay,
            false => pace.walk.interval,
        };
        if now >= self.last_at + wait && self.is_safe(way, game) {
            self.is_repeating = true;
            self.queue(FloodCommand::Step(way));
        }
    }

    /// Whether the hero may go or strike this way without being asked again.
    fn is_safe(&self, way: Direction, game: &Game) -> bool {
        let Some(flood) = game.flood().filter(|it| !it.is_marked(game.pos())) else { return false };
        let (here, there) = (game.pos(), game.pos().step(way));
        let is_wet = |pos| matches!(flood.water_at(pos), Wetness::Wet(_));
        let is_clear = flood.ground().contains(there) && !flood.is_marked(there);
        let wades_in = is_wet(there) && !is_wet(here);
        strikes(way, game) || is_clear && !wades_in && (self.is_fleeing || !has_foe_within(1, game))
    }

    fn queue(&mut self, command: FloodCommand) {
        self.waiting.push_back(command).ok();
    }
}

/// The way that a fresh push or key points.
pub(super) fn pushed(input: PlayerInput) -> Option<Direction> {
    match input {
        PlayerInput::Gesture(Gesture::Push(way)) => Some(way),
        PlayerInput::Key(key) => key.direction().or(key.run()),
        _ => None,
    }
}

fn meaning(input: PlayerInput) -> Option<FloodCommand> {
    use PlayerInput::{Gesture as Panel, Key as Typed};
    Some(match input {
        Panel(Gesture::Button(Button::A)) | Typed(Key::Char('5' | '.' | 's' | ' ')) => {
            FloodCommand::Act
        }
        PlayerInput::B | Typed(Key::Char('p')) => FloodCommand::Pray,
        PlayerInput::C | Typed(Key::Char('f' | 'c')) => FloodCommand::Fire,
        PlayerInput::D | Typed(Key::Char('q')) => FloodCommand::Drink,
        _ => FloodCommand::Step(pushed(input)?),
    })
}

fn strikes(way: Direction, game: &Game) -> bool {
    game.creature_at(game.pos().step(way)).is_some()
}

fn has_foe_within(distance: u16, game: &Game) -> bool {
    game.foes().iter().any(|foe| !foe.asleep && foe.pos.distance(game.pos()) <= distance)
}

/// A diagonal into a wall goes along it, if only one way is open.
fn along_wall(way: Direction, game: &Game) -> Direction {
    let is_open = |way| game.flood().is_some_and(|it| it.ground().contains(game.pos().step(way)));
    match [-1, 1].map(|eighths| way.turned(eighths)) {
        _ if !way.is_diagonal() || is_open(way) => way,
        [one, other] if is_open(one) != is_open(other) => {
            if is_open(one) {
                one
            } else {
                other
            }
        }
        _ => way,
    }
}
