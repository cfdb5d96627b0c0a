//! The named scenes of the Flood's map. Each is a moment of [`FloodPlay`].

use std::fmt::{self, Display};

use naqbu_records::Millis;
use naqbu_rules::{
    Depth, EnkiPhase, Event, FLOOD_FLOOR, FloodCommand, FloodEvent, Game, Pattern, TICK_MS,
};
use strum::VariantArray;

use crate::{FloodPlay, Recording};

/// The floors whose eras cost most to draw.
const COSTLY: [u32; 4] = [1, 6, 7, 10];
const PHASES: [EnkiPhase; 3] = [EnkiPhase::Images, EnkiPhase::Trading, EnkiPhase::Breath];
const HEAD_START: Millis = Millis(3000);
const SECOND: u32 = 1000 / TICK_MS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FloodFight {
    /// A blow is marked, with the water not far behind.
    Floor(u32),
    /// The guardian marks one, with the whole floor under water. On the last, Enki is in his last phase.
    Height(u32),
    /// The water is about to well up.
    Spring,
    /// The hero steps off a mark, and it falls.
    Blow(Pattern),
    DoubleBlow,
    GuardianFalls,
    /// A blow is marked in this phase.
    Enki(EnkiPhase),
    /// A quarter of a minute of play, as the water spreads.
    Recorded(u32),
}

/// An input, and the count of the game's ticks at which it is given.
pub(crate) type TimedInput = (u32, FloodCommand);

impl FloodFight {
    pub(crate) fn staged() -> impl Iterator<Item = Self> + Clone {
        (Depth::FIRST.0..=Depth::BOTTOM.0)
            .map(Self::Floor)
            .chain(COSTLY.map(Self::Height))
            .chain([Self::Spring, Self::DoubleBlow, Self::GuardianFalls])
            .chain(Pattern::VARIANTS.iter().copied().map(Self::Blow))
            .chain(PHASES.map(Self::Enki))
    }

    pub(crate) fn recorded() -> impl Iterator<Item = Self> + Clone {
        COSTLY.into_iter().map(Self::Recorded)
    }

    /// The game as the scene begins, and what the hero then does.
    pub(crate) fn script(self) -> (Game, Vec<TimedInput>) {
        let is_marked = |game: &Game| game.flood().is_some_and(|it| !it.marks().is_empty());
        let in_phase = |phase| {
            let is_in = |game: &Game| game.flood().and_then(|it| it.enki_phase()) == Some(phase);
            FloodPlay::find(&[Depth::BOTTOM.0], |game| is_in(game) && is_marked(game))
        };
        let when = |floors: &[u32], is_wanted: &dyn Fn(FloodEvent) -> bool| {
            let is_wanted = |event: &Event| matches!(*event, Event::Flood(it) if is_wanted(it));
            FloodPlay::find(floors, |game| game.events().iter().any(is_wanted))
        };
        let is_halfway = |game: &Game| game.pos().x.abs_diff(FLOOD_FLOOR.centre().x) < 8;
        let (mut game, input) = match self {
            Self::Recorded(floor) => return recording(Depth(floor)),
            Self::Height(floor) if Depth(floor) == Depth::BOTTOM => in_phase(EnkiPhase::Breath),
            // Any other foe would drown.
            Self::Height(floor) => FloodPlay::find(&[floor], |game| {
                let guardian = game.flood().and_then(|it| it.guardian()).map(|it| it.id);
                game.flood()
                    .is_some_and(|it| it.marks().iter().any(|it| Some(it.by.id) == guardian))
            }),
            Self::Floor(floor) => {
                FloodPlay::find(&[floor], |game| is_marked(game) && is_halfway(game))
            }
            Self::Spring => FloodPlay::find(&[3], is_halfway),
            Self::Blow(pattern) => when(
                &[3, 9, 10, 2],
                &|event| matches!(event, FloodEvent::BlowFell { mark, hit_hero: false } if mark.pattern == pattern),
            ),
            Self::DoubleBlow => when(&[4], &|it| matches!(it, FloodEvent::DoubleBlow(_))),
            Self::GuardianFalls => when(&[6], &|it| matches!(it, FloodEvent::GuardianFell { .. })),
            Self::Enki(phase) => in_phase(phase),
        };
        let flood = game.flood().expect("it is a game of the Flood");
        let until_wet = flood.ticks_until_wet(game.pos()).unwrap_or(0);
        let (ticks, water) = match self {
            Self::Floor(_) => (flood.ticks(), until_wet.saturating_sub(5 * SECOND)),
            Self::Height(_) => (flood.ticks(), flood.water().ticks_left + 5 * SECOND),
            Self::Spring => (flood.ticks(), flood.water().ticks_until.saturating_sub(2 * SECOND)),
            _ => (flood.ticks(), 0),
        };
        game.stage().water(water);
        (game, vec![(ticks, input)])
    }
}

/// The first game in which the fight lasts the whole time. It starts a little way in, with the
/// water already spreading.
fn recording(floor: Depth) -> (Game, Vec<TimedInput>) {
    let record = |seed| {
        let mut play = FloodPlay::new(floor, seed);
        while play.advance()? == FloodCommand::Tick || play.now < HEAD_START {}
        let calm = play.game.flood()?.water().ticks_until;
        play.game.stage().water(calm + 4 * SECOND);
        let (start, mut inputs) = (play.game.clone(), Vec::new());
        while play.now <= HEAD_START + Recording::LENGTH {
            match play.advance()? {
                FloodCommand::Tick => {}
                input => inputs.push((play.game.flood()?.ticks(), input)),
            }
        }
        Some((start, inputs))
    };
    FloodPlay::SEEDS.filter_map(record).next().expect("some fight lasts that long")
}

impl Display for FloodFight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Floor(floor) => write!(f, "flood-floor-{floor}"),
            Self::Height(floor) => write!(f, "flood-height-{floor}"),
            Self::Spring => f.write_str("flood-spring"),
            Self::Blow(pattern) => write!(f, "flood-blow-{}", pattern.name()),
            Self::DoubleBlow => f.write_str("flood-double-blow"),
            Self::GuardianFalls => f.write_str("flood-guardian"),
            Self::Enki(phase) => write!(f, "flood-enki-{}", phase as u8 + 1),
            Self::Recorded(floor) => write!(f, "recorded-flood-{floor}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use naqbu_records::Zoom;
    use naqbu_rules::{Command, WaterPhase};

    use super::*;
    use crate::{NamedScene, Showing, Subject};

    fn played(fight: FloodFight, until: Millis) -> Game {
        let mut showing = Showing::new(NamedScene(Subject::Flood(fight)), Zoom::Close);
        showing.watch(until, 60, |_| {});
        showing.machine.game().expect("a hero").clone()
    }

    #[test]
    fn the_machine_plays_each_recording_as_the_rules_do() {
        for fight in FloodFight::recorded() {
            let (mut game, inputs) = fight.script();
            let shown = played(fight, Recording::LENGTH);
            let ticks = shown.flood().unwrap().ticks();
            for tick in game.flood().unwrap().ticks() + 1..ticks {
                game.apply(Command::Flood(FloodCommand::Tick)).unwrap();
                for &(_, input) in inputs.iter().filter(|(at, _)| *at == tick) {
                    game.apply(Command::Flood(input)).unwrap();
                }
            }
            // The last tick's input may or may not have been given yet.
            assert!(shown.turn().0 - game.turn().0 <= 1 && game.turn().0 > 40, "{fight}");
            assert!(shown.pos().distance(game.pos()) <= 1 && game.totals().kills > 0, "{fight}");
            assert_eq!(shown.flood().unwrap().water().phase, WaterPhase::Rising, "{fight}");
        }
    }

    #[test]
    fn at_its_height_the_water_covers_the_floor_and_a_blow_is_marked() {
        for floor in COSTLY {
            let game = played(FloodFight::Height(floor), Millis(200));
            let flood = game.flood().unwrap();
            assert!(
                flood.water().phase == WaterPhase::Full && !flood.marks().is_empty(),
                "{floor}"
            );
        }
    }
}
