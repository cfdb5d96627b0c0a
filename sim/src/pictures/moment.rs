//! The best moment of the bot's play on a floor, shown as a player would see it.

use anyhow::Result;
use naqbu_bot::{Bot, Goal};
use naqbu_machine::Monitor;
use naqbu_machine::stage::{Menu, suggest_name};
use naqbu_records::Millis;
use naqbu_rules::{
    Class, Command, Depth, Event, Fate, Game, MonsterKind, Pos, Rect, Sight, Start, Terrain,
};

use super::staged::StagedMachine;
use crate::picture::Picture;

const SEEDS: u64 = 32;
/// Before the first of these turns there is little on the minimap.
const TURNS: std::ops::Range<usize> = 40..250;
/// The turns before the moment that are shown too, for their messages and traces.
const LEAD_IN: usize = 6;
/// For the floor's light to come on and the camera to settle.
const SETTLING: Millis = Millis(2500);
const TURN: Millis = Millis(400);
/// By now a spell is in flight.
const INTO_TURN: Millis = Millis(140);

/// A run from its start, up to and including the turn to be shown.
pub struct Moment {
    start: Start,
    commands: Vec<Command>,
}

/// What makes a turn worth a picture, the weightiest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Interest {
    has_spell: bool,
    is_in_a_room: bool,
    has_enki: bool,
    /// A hero who has just been hit is red, and harder to find.
    is_unhurt: bool,
    foes: usize,
    squares_in_view: usize,
}

impl Interest {
    /// So many squares of floor within two steps make a room, and not its doorway.
    const ROOM: usize = 17;
    /// More foes than these make no better a picture.
    const CROWD: usize = 4;

    fn of(game: &Game) -> Self {
        let squares_in_view =
            Rect::MAP.squares().filter(|&pos| game.sight(pos) == Sight::InView).count();
        let is_floor = |&pos: &Pos| game.terrain(pos) == Some(Terrain::Floor);
        let floor_near = Rect::around(game.pos(), 2).squares().filter(is_floor).count();
        Self {
            has_spell: has_spell(game) && game.foes_in_view(),
            is_in_a_room: floor_near >= Self::ROOM,
            has_enki: has_enki(game),
            is_unhurt: !game
                .events()
                .iter()
                .any(|event| matches!(event, Event::Struck { .. } | Event::Hurt { .. })),
            foes: game.foes().len().min(Self::CROWD),
            squares_in_view,
        }
    }
}

/// Whether the hero's last turn hurt a foe with an incantation or a wand.
pub fn has_spell(game: &Game) -> bool {
    let events = || game.events().iter();
    events().any(|event| matches!(event, Event::Cast { .. } | Event::Zapped { .. }))
        && events().any(|event| matches!(event, Event::Hit { .. }))
}

pub fn has_enki(game: &Game) -> bool {
    game.foes().iter().any(|foe| foe.kind == MonsterKind::Enki)
}

impl Moment {
    /// The town has no fights, and is shown as a new hero finds it.
    pub fn best_on(floor: Depth) -> Self {
        let start = |seed| Start {
            name: suggest_name(seed),
            floor: Some(floor),
            ..Start::new(seed, Class::Asipu)
        };
        let mut best = (Interest::default(), Self { start: start(0), commands: Vec::new() });
        for seed in (0..SEEDS).filter(|_| !floor.is_town()) {
            let (mut game, mut bot) = (Game::new(start(seed)), Bot::new(Goal::Entertain));
            let mut commands = Vec::new();
            while commands.len() < TURNS.end
                && let Some(command) = bot.decide(&game)
                && game.apply(command).is_ok()
                && game.fate() == Fate::Alive
            {
                commands.push(command);
                let interest = Interest::of(&game);
                if TURNS.contains(&commands.len()) && interest > best.0 {
                    best = (interest, Self { start: start(seed), commands: commands.clone() });
                }
            }
        }
        best.1
    }

    /// With `menu` opened over it, if there is one.
    pub fn draw(&self, monitor: Monitor, menu: Option<Menu>) -> Result<Picture> {
        Picture::of(&self.show(monitor, menu)?.scene, monitor.into())
    }

    fn show(&self, monitor: Monitor, menu: Option<Menu>) -> Result<StagedMachine> {
        let (unseen, seen) = self.commands.split_at(self.commands.len().saturating_sub(LEAD_IN));
        let mut game = Game::new(self.start.clone());
        unseen.iter().try_for_each(|&command| game.apply(command))?;
        let mut staged = StagedMachine::new(monitor);
        staged.machine.stage().play(game);
        staged.wait(SETTLING);
        for &command in seen {
            staged.wait(TURN - INTO_TURN);
            staged.machine.stage().command(command);
            staged.wait(INTO_TURN);
        }
        if let Some(menu) = menu {
            staged.machine.stage().open(menu);
            staged.wait(SETTLING);
        }
        Ok(staged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pictures::tests::fault_shown;

    #[test]
    fn every_floors_picture_is_a_close_fight_with_a_spell_in_a_room() {
        for floor in (1..=Depth::BOTTOM.0).map(Depth) {
            let staged = Moment::best_on(floor).show(Monitor::default(), None).unwrap();
            let seen = Interest::of(staged.machine.game().unwrap());
            assert!(seen.has_spell && seen.is_in_a_room && seen.foes >= 2, "{floor}: {seen:?}");
            assert!(staged.scene.projection.is_magnified());
            assert_eq!(
                (staged.machine.status().screen, fault_shown(&staged.scene)),
                ("play", None)
            );
        }
    }
}
