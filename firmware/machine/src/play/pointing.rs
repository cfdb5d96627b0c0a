//! Look and Aim, which move a cursor instead of the hero and take no turn.

use naqbu_rules::{Direction, FireChoice, Pos, ShotOutlook, Sight, tuning};
use naqbu_ui::input::Gesture::{Push, Repeat, Steer};
use naqbu_ui::input::{Key, PlayerInput};

use super::{Mode, Play};
use crate::action::{Action, Menu};
use crate::words::shot_warning;

impl Play {
    pub(crate) fn look(&mut self) {
        let game = &self.world.game;
        self.mode = Mode::Look(game.foes().first().map_or(game.pos(), |foe| foe.pos));
    }

    pub(crate) fn aim(&mut self, missile: FireChoice) {
        let game = &self.world.game;
        let nearest = game.nearest_target().or(game.foes().first().copied());
        let target = nearest.map_or_else(|| self.target_towards(Direction::East), |foe| foe.pos);
        self.mode = Mode::Aim(missile, target);
    }

    pub(crate) fn prefer(&mut self, missile: FireChoice) {
        self.favourite =
            if let FireChoice::Incantation(bolt) = missile { Some(bolt) } else { None };
        self.aim(missile);
    }

    pub(super) fn look_meaning(&mut self, cursor: Pos, input: PlayerInput) -> Option<Action> {
        let game = &self.world.game;
        let moved = |way| Some(cursor.step(way)).filter(|&pos| game.bounds().contains(pos));
        self.mode = match input {
            PlayerInput::Gesture(Push(way) | Repeat(way)) => Mode::Look(moved(way)?),
            PlayerInput::A | PlayerInput::Key(Key::Enter | Key::Char('?')) => {
                return Some(Action::Open(Menu::Details(cursor)));
            }
            PlayerInput::C | PlayerInput::Key(Key::Char('t')) => {
                self.mode = Mode::Walking;
                return Some(Action::Travel(cursor));
            }
            PlayerInput::D | PlayerInput::Key(Key::Tab) => {
                let creatures = game.creatures();
                let standing = creatures.iter().map(|creature| creature.pos);
                let lying = game.landmarks().map(|landmark| landmark.pos);
                let lying = lying.filter(|&pos| game.sight(pos) == Sight::InView);
                let mut seen = heapless::Vec::<Pos, 96>::new();
                for pos in standing.chain(lying) {
                    if !seen.contains(&pos) {
                        seen.push(pos).ok();
                    }
                }
                Mode::Look(after(cursor, seen.iter().copied())?)
            }
            PlayerInput::B | PlayerInput::Key(Key::Escape | Key::Char(';')) => Mode::Walking,
            PlayerInput::Key(key) => Mode::Look(moved(key.direction()?)?),
            PlayerInput::Gesture(_) | PlayerInput::Tab(_) => self.mode,
        };
        None
    }

    pub(super) fn aim_meaning(
        &mut self,
        missile: FireChoice,
        target: Pos,
        input: PlayerInput,
    ) -> Option<Action> {
        let foes = || self.world.game.foes();
        let (mode, fired_at) = match input {
            PlayerInput::Gesture(Push(direction) | Steer(direction)) => {
                (Mode::Aim(missile, self.target_towards(direction)), None)
            }
            PlayerInput::D | PlayerInput::Key(Key::Tab) => {
                (Mode::Aim(missile, after(target, foes().iter().map(|foe| foe.pos))?), None)
            }
            PlayerInput::A
            | PlayerInput::C
            | PlayerInput::Key(Key::Enter | Key::Char('f' | '5')) => (Mode::Walking, Some(target)),
            PlayerInput::B | PlayerInput::Key(Key::Escape) => (Mode::Walking, None),
            PlayerInput::Key(key) => (Mode::Walking, Some(self.target_towards(key.direction()?))),
            PlayerInput::Gesture(_) | PlayerInput::Tab(_) => return None,
        };
        self.mode = mode;
        fired_at.map(|target| self.shot(missile, target))
    }

    /// Fires, unless the shot is at a creature and could hurt nothing. That is said, and costs nothing.
    pub(crate) fn shot(&self, missile: FireChoice, target: Pos) -> Action {
        let outlook = self.world.game.shot_outlook(missile, target);
        let wasted =
            outlook.filter(|way| matches!(way, ShotOutlook::Blocked | ShotOutlook::OutOfRange));
        wasted.and_then(shot_warning).map_or(Action::Do(missile.command(target)), Action::Say)
    }

    /// The nearest foe within an eighth of a turn of this direction, one with a clear shot first;
    /// else the far end of the direction.
    fn target_towards(&self, direction: Direction) -> Pos {
        let (game, (east, south)) = (&self.world.game, direction.delta());
        let here = game.pos();
        let lies_that_way = |pos: &Pos| {
            let along = i32::from((pos.x - here.x) * east + (pos.y - here.y) * south);
            let across = i32::from((pos.x - here.x) * south - (pos.y - here.y) * east);
            along > across.abs()
        };
        let reach = tuning::SHOT_RANGE as i16;
        let far = (1..=reach).map(|steps| here.offset(east * steps, south * steps));
        let foes = game.foes().into_iter().map(|foe| foe.pos).filter(lies_that_way);
        let foe = foes.min_by_key(|&pos| !game.has_clear_shot(pos));
        foe.or_else(|| far.take_while(|pos| pos.is_on_map()).last()).unwrap_or(here)
    }
}

/// The target that follows `current` round the ring; the first if it is not among them.
fn after(current: Pos, mut targets: impl Iterator<Item = Pos> + Clone) -> Option<Pos> {
    targets.clone().skip_while(|&pos| pos != current).nth(1).or_else(|| targets.next())
}
