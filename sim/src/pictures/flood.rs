//! Real games of the Flood, with the stretch and the moments to show chosen by what happens in them.

use anyhow::{Context, Result};
use naqbu_bot::{Skill, play_flood};
use naqbu_machine::PointingDevice;
use naqbu_records::Millis;
use naqbu_rules::{
    Class, Command, Depth, Event, Fate, FloodCommand, FloodEvent, FloodStage, Game, Replay,
    WaterPhase,
};

use super::staged::{FRAME, StagedMachine};
use crate::picture::{Picture, Size};

const SEEDS: u64 = 24;
/// The length of the animation.
const STRETCH_TICKS: usize = 50;
/// The frames of so many ticks before a picture are composed too, for their trails.
const LEAD_IN_TICKS: usize = 20;

/// How things stood after one tick and its input, and what happened in them.
#[derive(Clone, Copy, Default)]
struct Tick {
    depth: u32,
    is_fighting: bool,
    is_choosing: bool,
    marked_squares: usize,
    water_percent: u32,
    multiplier: u8,
    foes_near: usize,
    scores: u32,
    dodges: u32,
}

pub struct PlayedGame {
    replay: Replay,
    /// Each with the number of ticks before it.
    inputs: Vec<(usize, FloodCommand)>,
    ticks: Vec<Tick>,
}

/// A place in a game.
#[derive(Clone, Copy)]
pub struct Bookmark<'a> {
    game: &'a PlayedGame,
    tick: usize,
}

/// The simulated expert's games, in both classes.
pub fn play_games() -> Result<Vec<PlayedGame>> {
    let class = |seed| Class::ALL[seed as usize % Class::ALL.len()];
    (0..SEEDS).map(|seed| PlayedGame::of(play_flood(seed, class(seed), Skill::Expert).1)).collect()
}

impl PlayedGame {
    fn of(replay: Replay) -> Result<Self> {
        let mut game = Game::new_flood(replay.seed(), replay.class());
        let (mut ticks, mut inputs) = (vec![Tick::default()], Vec::new());
        for command in replay.commands() {
            game.apply(Command::Flood(command))?;
            if command == FloodCommand::Tick {
                ticks.push(Tick::default());
            } else {
                inputs.push((ticks.len() - 1, command));
            }
            ticks.last_mut().into_iter().for_each(|tick| tick.note(&game));
        }
        Ok(Self { replay, inputs, ticks })
    }
}

impl Tick {
    fn note(&mut self, game: &Game) {
        let Some(flood) = game.flood() else { return };
        let (water, hero) = (flood.water(), game.pos());
        self.depth = game.depth().0;
        self.is_fighting = flood.stage() == FloodStage::Fighting;
        self.is_choosing = flood.stage() == FloodStage::Choosing;
        self.marked_squares = flood.ground().iter().filter(|&pos| flood.is_marked(pos)).count();
        self.water_percent = if water.phase == WaterPhase::Calm { 0 } else { water.full.percent() };
        self.multiplier = flood.chain().multiplier;
        self.foes_near = game.foes().iter().filter(|foe| foe.pos.distance(hero) <= 5).count();
        for event in game.events() {
            match event {
                Event::Flood(FloodEvent::Scored { .. }) => self.scores += 1,
                Event::Flood(FloodEvent::BlowFell { hit_hero: false, .. }) => self.dodges += 1,
                _ => {}
            }
        }
    }

    fn has_water(&self) -> bool {
        (25..80).contains(&self.water_percent)
    }
}

/// The place from which `length` ticks have the highest `interest`, among those that have any.
fn best<K: Ord>(
    games: &[PlayedGame],
    length: usize,
    interest: impl Fn(&[Tick]) -> Option<K>,
) -> Option<Bookmark<'_>> {
    let places = games.iter().flat_map(|game| {
        game.ticks.windows(length).enumerate().map(move |(tick, it)| (Bookmark { game, tick }, it))
    });
    let rated = places.filter_map(|(place, ticks)| Some((interest(ticks)?, place)));
    rated.max_by(|one, other| one.0.cmp(&other.0)).map(|(_, place)| place)
}

/// The busiest stretch of one fight with marks, a chain and the water. It opens on a mark, because
/// a viewer that cannot animate shows the first frame.
pub fn best_stretch(games: &[PlayedGame]) -> Result<Bookmark<'_>> {
    let stretch = best(games, STRETCH_TICKS, |ticks| {
        let total = |count: fn(&Tick) -> u32| ticks.iter().map(count).sum::<u32>();
        let (first, scores, dodges) = (ticks[0], total(|it| it.scores), total(|it| it.dodges));
        let is_one_fight = ticks.iter().all(|it| it.is_fighting && it.depth == first.depth);
        let has_all = first.has_water() && first.marked_squares > 0 && first.multiplier > 1;
        let growth = ticks[STRETCH_TICKS - 1].multiplier.saturating_sub(first.multiplier);
        (is_one_fight && has_all)
            .then_some((dodges.min(3), scores + dodges + 2 * u32::from(growth)))
    });
    stretch.context("no game had a fight with marks, a chain and the water")
}

/// The stills of the manual, each with its file's name.
pub fn best_moments(games: &[PlayedGame]) -> Result<Vec<(&'static str, Bookmark<'_>)>> {
    let fight = |is_wanted: fn(&Tick) -> bool| {
        best(games, 2, |ticks| {
            let is_held = ticks.iter().all(|it| it.marked_squares > 0 && is_wanted(it));
            is_held.then_some(ticks[0].marked_squares.min(12) + 2 * ticks[0].foes_near)
        })
    };
    // By now the tally has been counted up.
    let settled = 15;
    let choice = best(games, settled + 2, |it| {
        it.iter().all(|it| it.is_choosing && it.depth == 3).then_some(())
    });
    let moments = [
        ("flood-marks.png", fight(|it| it.depth <= 3 && it.water_percent == 0)),
        ("flood-water.png", fight(|it| it.depth < Depth::BOTTOM.0 && it.has_water())),
        ("flood-boon.png", choice.map(|it| Bookmark { tick: it.tick + settled, ..it })),
        ("flood-enki.png", fight(|it| it.depth == Depth::BOTTOM.0)),
    ];
    let found = |(name, place): (_, Option<_>)| {
        Ok((name, place.with_context(|| format!("no game had a moment for {name}"))?))
    };
    moments.into_iter().map(found).collect()
}

impl<'a> Bookmark<'a> {
    pub fn draw(self, size: Size) -> Result<Picture> {
        self.reach(size)?.next_picture(Millis(80), size)
    }

    /// The stretch that begins here, a frame for each `interval`.
    pub fn film(self, size: Size, interval: Millis) -> Result<Vec<Picture>> {
        let (mut game, mut frames) = (self.reach(size)?, Vec::new());
        while game.tick < self.tick + STRETCH_TICKS - 1 {
            frames.push(game.next_picture(interval, size)?);
        }
        Ok(frames)
    }

    fn reach(self, size: Size) -> Result<StagedGame<'a>> {
        let PlayedGame { replay, inputs, .. } = self.game;
        let mut staged = StagedMachine::new(size.monitor(PointingDevice::None));
        staged.machine.stage().play_flood(Game::new_flood(replay.seed(), replay.class()));
        let mut game = StagedGame { staged, inputs, tick: 0 };
        while game.tick < self.tick {
            game.play_frame()?;
            if game.tick + LEAD_IN_TICKS >= self.tick {
                game.staged.compose();
            }
        }
        Ok(game)
    }
}

/// A game played over again as a player's own, so that the screen is theirs and not a replay's.
struct StagedGame<'a> {
    staged: StagedMachine,
    /// Those that are still to come.
    inputs: &'a [(usize, FloodCommand)],
    tick: usize,
}

impl StagedGame<'_> {
    fn play_frame(&mut self) -> Result<()> {
        self.staged.tick();
        let game = self.staged.machine.game().filter(|game| game.fate() == Fate::Alive);
        self.tick = game.and_then(Game::flood).context("the game ended early")?.ticks() as usize;
        while let [(tick, input), rest @ ..] = self.inputs
            && *tick <= self.tick
        {
            self.staged.machine.stage().command(Command::Flood(*input));
            self.inputs = rest;
        }
        Ok(())
    }

    fn next_picture(&mut self, after: Millis, size: Size) -> Result<Picture> {
        (0..after.0 / FRAME.0).try_for_each(|_| self.play_frame())?;
        self.staged.compose();
        Picture::of(&self.staged.scene, size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_animation_opens_on_a_mark_a_chain_and_the_water_and_every_still_is_found() {
        let games = play_games().unwrap();
        let StagedGame { staged, .. } =
            best_stretch(&games).unwrap().reach(Size::default()).unwrap();
        assert_eq!(staged.machine.status().screen, "play");
        let flood = staged.machine.game().and_then(Game::flood).unwrap();
        assert!(!flood.marks().is_empty() && flood.chain().multiplier > 1);
        assert_eq!(flood.water().phase, WaterPhase::Rising);
        assert_eq!(best_moments(&games).unwrap().len(), 4);
    }
}
