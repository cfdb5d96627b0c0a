//! The stick and buttons while the hero is simply standing on the map.

use core::fmt::{self, Display};

use naqbu_records::Millis;
use naqbu_rules::{
    Carried, Command, ContextAction, Creature, Direction, Disturbance, FireChoice, MonsterKind, Pos,
};
use naqbu_ui::input::{Button, Gesture};

use super::{Hold, Mode, Play};
use crate::action::{Action, Menu};
use crate::controls::Timings;
use crate::words::Note;
use crate::words::advice::{healing_needed, is_best_left_alone};

/// What A does now.
#[derive(Clone, Copy)]
pub(crate) enum ActButton {
    Strike(Creature, Direction),
    Here(ContextAction),
    Approach { kind: MonsterKind, at: Pos, step: Direction },
    Explore,
    ToStairs(Pos),
}

impl Display for ActButton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Strike(foe, _) => write!(f, "Hit {}", foe.kind.row().short_name),
            Self::Here(ContextAction::PickUp(item)) => write!(f, "Take {}", item.short_name()),
            Self::Here(ContextAction::Offer { price, .. }) => write!(f, "Offer {price} gold"),
            Self::Here(ContextAction::Descend) => f.write_str("Go down"),
            Self::Here(ContextAction::Ascend) => f.write_str("Go up"),
            Self::Here(ContextAction::Enter(_)) => f.write_str("Go in"),
            Self::Here(ContextAction::Fire { with: FireChoice::Incantation(bolt), .. }) => {
                write!(f, "Cast {}", bolt.row().short_name)
            }
            Self::Here(ContextAction::Fire { with, .. }) => write!(f, "Fire {}", with.short_name()),
            Self::Here(ContextAction::Eat(_)) => f.write_str("Eat"),
            Self::Here(ContextAction::Wait) => f.write_str("Wait"),
            Self::Approach { kind, .. } => write!(f, "Approach {}", kind.row().short_name),
            Self::Explore => f.write_str("Explore"),
            Self::ToStairs(_) => f.write_str("Walk to stairs"),
        }
    }
}

impl ActButton {
    pub(super) fn action(self) -> Action {
        match self {
            Self::Strike(_, step) | Self::Approach { step, .. } => Action::Do(Command::Step(step)),
            Self::Explore => Action::Explore,
            Self::ToStairs(stairs) => Action::Travel(stairs),
            Self::Here(ContextAction::Offer { shrine, .. }) => Action::Open(Menu::Shrine(shrine)),
            Self::Here(action) => Action::Do(action.command()),
        }
    }
}

impl Play {
    /// An open stairs prompt comes first, so that the stairs can be fled down; then a foe in reach,
    /// then what is underfoot, a shot or a meal, and last the way onward.
    pub(crate) fn act_button(&self) -> ActButton {
        use ContextAction::{Ascend, Descend, Enter, Wait};
        let game = &self.world.game;
        if let Some(command) = self.stairs_prompt() {
            return ActButton::Here(if command == Command::Descend { Descend } else { Ascend });
        }
        let was_led_here = self.onward.has_led_here();
        let beside = game.foes().into_iter().filter(|foe| foe.pos.distance(game.pos()) == 1);
        let foe = beside.filter(|foe| !(was_led_here && is_best_left_alone(foe)));
        if let Some(strike) = foe.min_by_key(is_best_left_alone).and_then(|foe| self.strike(foe)) {
            return strike;
        }
        let bare = || self.with_missile(game.action_on_bare_floor());
        let here = match self.action_here() {
            _ if was_led_here => bare(),
            // A player who presses A through an arrival must not be sent straight back.
            ActButton::Here(Descend | Ascend | Enter(_)) if self.arrived_on == Some(game.pos()) => {
                bare()
            }
            here => here,
        };
        if matches!(here, ActButton::Here(Wait)) { self.way_onward() } else { here }
    }

    pub(super) fn strike(&self, foe: Creature) -> Option<ActButton> {
        Some(ActButton::Strike(foe, self.world.game.pos().towards(foe.pos)?))
    }

    /// What B drinks, while health is low and B has no question to answer.
    pub(crate) fn potion_on_offer(&self) -> Option<Carried> {
        let is_free = self.mode == Mode::Walking && self.ending.is_none() && !self.is_asking();
        healing_needed(&self.world.game).filter(|_| is_free)
    }

    pub(crate) fn drink(&mut self, potion: Carried) -> Action {
        self.take_over();
        self.end_hold();
        Action::Do(Command::Use(potion.slot))
    }

    /// What the square underfoot offers, whether or not a foe is in reach.
    pub(crate) fn action_here(&self) -> ActButton {
        let game = &self.world.game;
        self.with_missile(match game.context_action() {
            ContextAction::Descend | ContextAction::Ascend if self.left_on.is_some() => {
                game.action_on_bare_floor()
            }
            action => action,
        })
    }

    fn with_missile(&self, action: ContextAction) -> ActButton {
        ActButton::Here(match action {
            ContextAction::Fire { with, at } => {
                ContextAction::Fire { with: self.missile().unwrap_or(with), at }
            }
            action => action,
        })
    }

    /// What Fire would use.
    pub(crate) fn missile(&self) -> Option<FireChoice> {
        let game = &self.world.game;
        let favourite =
            self.favourite.filter(|&bolt| game.castable().any(|castable| castable == bolt));
        favourite.map(FireChoice::Incantation).or_else(|| game.fire_choice())
    }

    /// Whether a held key may step again yet. The keyboard repeats faster than a hero should walk.
    pub(crate) fn takes_key_repeat(&self, now: Millis, timings: &Timings) -> bool {
        let pace = match (self.mode, self.hold) {
            (Mode::Look(_), _) => return true,
            (Mode::Wheel(_) | Mode::Aim(..), _) | (_, Hold::Spent) => return false,
            (_, Hold::Attacking) => timings.attack,
            _ if self.world.game.foes_in_view() => timings.wary_walk.interval,
            _ => timings.walk.interval,
        };
        now - self.last_command_at >= pace
    }

    pub(super) fn walking_meaning(&mut self, gesture: Gesture) -> Option<Action> {
        if !matches!(gesture, Gesture::Repeat(_) | Gesture::Steer(_)) {
            self.hold = Hold::Spent;
        }
        match gesture {
            Gesture::Push(direction) => Some(self.push(direction)),
            Gesture::Repeat(direction) => self.repeat(direction),
            Gesture::Steer(_) => None,
            Gesture::Run(direction) => Some(Action::Run(direction)),
            Gesture::Wait => Some(Action::Do(Command::Wait)),
            Gesture::Rest => Some(Action::Rest),
            Gesture::Button(button) => self.button(button),
        }
    }

    pub(super) fn push(&mut self, direction: Direction) -> Action {
        let is_attack = self.creature_towards(direction).is_some();
        self.hold = if is_attack { Hold::Attacking } else { Hold::Stepped };
        Action::Do(Command::Step(direction))
    }

    pub(super) fn fire(&self) -> Action {
        let unarmed = Action::Say("You have nothing to fire. The Weaponsmith sells slings.");
        self.missile().map_or(unarmed, Action::Aim)
    }

    pub(super) fn open_wheel(&mut self) -> Option<Action> {
        self.mode = Mode::Wheel(Direction::North);
        None
    }

    pub(super) fn creature_towards(&self, direction: Direction) -> Option<Creature> {
        self.world.game.creature_at(self.world.game.pos().step(direction))
    }

    /// Only a fresh push begins an attack, and it ends with its foe or at half health.
    fn repeat(&mut self, direction: Direction) -> Option<Action> {
        let step = Some(Action::Do(Command::Step(direction)));
        match (self.hold, self.creature_towards(direction)) {
            (Hold::Stepped | Hold::Walking, None) => {
                self.hold = Hold::Walking;
                return step;
            }
            (Hold::Attacking, Some(_)) if self.world.game.hero().hp.percent() > 50 => return step,
            (Hold::Attacking, Some(_)) => {
                self.world.remark(Note::Said("You hold back: half your health is gone."));
            }
            (Hold::Stepped | Hold::Walking, Some(creature)) => {
                self.world.remark(Note::Stopped(Disturbance::FoeAdjacent(creature.kind)));
            }
            _ => {}
        }
        self.end_hold();
        None
    }

    fn button(&mut self, button: Button) -> Option<Action> {
        Some(match button {
            Button::A => self.read_lesson().unwrap_or_else(|| self.press_a()),
            Button::B if self.coach.lesson.take().is_some() => return None,
            Button::B if self.stairs_prompt().is_some() => {
                self.coach.stairs_declined = true;
                return None;
            }
            Button::B => Action::Look,
            Button::C => self.fire(),
            Button::D => Action::Open(Menu::Pack),
            Button::E => match self.world.game.best_healing() {
                Some(potion) => Action::Open(Menu::Verbs(potion.slot)),
                None => Action::Say("You know of no healing potion in your pack."),
            },
            Button::F => Action::Explore,
            Button::Start => return self.open_wheel(),
        })
    }
}
