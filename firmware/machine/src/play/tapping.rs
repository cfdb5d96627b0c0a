//! What a tap or a click means on the map, the panel and the pad.

use naqbu_rules::{Command, Direction, Pos, Sight, Slot};
use naqbu_ui::target::PadKey;

use super::{Hold, Mode, Play, Spoke, spoke};
use crate::action::{Action, Menu, Picking, quick_use};

impl Play {
    pub(crate) fn tap_square(&mut self, square: Pos) -> Option<Action> {
        let game = &self.world.game;
        self.hold = Hold::Spent;
        match self.mode {
            _ if !game.bounds().contains(square) => None,
            Mode::Wheel(_) => self.leave_mode(None),
            Mode::Look(cursor) if cursor == square => Some(Action::Open(Menu::Details(square))),
            Mode::Look(_) => {
                self.mode = Mode::Look(square);
                None
            }
            Mode::Aim(..) if square == game.pos() => self.leave_mode(None),
            Mode::Aim(missile, _) => self.leave_mode(Some(self.shot(missile, square))),
            Mode::Walking if square == game.pos() => Some(self.action_here().action()),
            Mode::Walking if square.distance(game.pos()) == 1 => {
                game.pos().towards(square).map(|direction| Action::Do(Command::Step(direction)))
            }
            Mode::Walking if game.sight(square) == Sight::Unknown => {
                Some(Action::Say("You have not seen that square."))
            }
            Mode::Walking => Some(Action::Travel(square)),
        }
    }

    /// Whether a tap there could only mean travel, so that it may begin a double click.
    pub(crate) fn is_bare_floor(&self, square: Pos) -> bool {
        let game = &self.world.game;
        self.mode == Mode::Walking
            && square.distance(game.pos()) > 1
            && game.creature_at(square).is_none()
            && game.pile(square).next().is_none()
    }

    pub(crate) fn tap_spoke(&mut self, direction: Direction) -> Option<Action> {
        self.leave_mode(Some(spoke(direction).action(&self.world.game)))
    }

    pub(crate) fn tap_key(&mut self, key: PadKey) -> Option<Action> {
        let game = &self.world.game;
        let action = match (key, self.mode) {
            (PadKey::Centre | PadKey::Fire, Mode::Aim(missile, target)) => {
                self.shot(missile, target)
            }
            (PadKey::Centre, Mode::Look(cursor)) => {
                return Some(Action::Open(Menu::Details(cursor)));
            }
            (PadKey::Context, Mode::Aim(..) | Mode::Look(_)) => return self.leave_mode(None),
            (PadKey::Centre, _) => Action::Do(Command::Wait),
            (PadKey::Context, _) => self.action_here().action(),
            (PadKey::Fire, _) => self.fire(),
            (PadKey::Cast, _) => Spoke::Cast.action(game),
            (PadKey::Read, _) => Action::Open(Menu::Pick(Picking::Read)),
            (PadKey::Quaff, _) => Action::Open(Menu::Pick(Picking::Quaff)),
            (PadKey::Rest, _) => Action::Rest,
            (PadKey::Pray, _) => Action::Do(Command::Pray),
            (PadKey::Pack, _) => Action::Open(Menu::Pack),
            (PadKey::More, _) => Action::Open(Menu::More),
            (PadKey::Map, _) => Action::Open(Menu::Map),
            (PadKey::Gear, _) => Action::ShowGear,
            (PadKey::Ranged, _) => Action::Open(Menu::Ranged),
        };
        self.leave_mode(Some(action))
    }

    pub(crate) fn tap_carried(&mut self, slot: Slot) -> Option<Action> {
        self.leave_mode(quick_use(slot, &self.world.game))
    }

    pub(crate) fn tap_creature(&mut self, index: usize) -> Option<Action> {
        let pos = self.world.game.creatures().get(index)?.pos;
        match self.mode {
            Mode::Aim(..) => self.tap_square(pos),
            _ => Some(Action::Open(Menu::Details(pos))),
        }
    }

    /// Leaves the wheel, Look or Aim.
    fn leave_mode(&mut self, action: Option<Action>) -> Option<Action> {
        self.mode = Mode::Walking;
        action
    }
}
