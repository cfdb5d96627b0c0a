//! Recorded play: a quarter of a minute on each of the ten floors, which `record_play` writes.
//!
//! A recording's first line gives its floor, seed and class. Each later one gives the millisecond
//! of a first command, the milliseconds between commands, and the commands in [`notation`].

use naqbu_records::Millis;
use naqbu_rules::{Class, Command, Depth, Game, Start};

use crate::notation::{self, named};

const RECORDINGS: &str = include_str!("../recordings.txt");

/// One floor's play.
pub struct Recording {
    /// The game as the hero arrives.
    pub game: Game,
    /// What the hero does, and when.
    pub commands: Vec<(Millis, Command)>,
}

impl Recording {
    /// How long each lasts.
    pub const LENGTH: Millis = Millis(15_000);

    /// The committed recording of one of the ten floors.
    ///
    /// # Panics
    /// If there is none, or it cannot be read.
    pub fn of(floor: Depth) -> Self {
        let heading = format!("floor {} seed ", floor.0);
        let text = RECORDINGS.split("\n\n").find_map(|text| text.strip_prefix(&heading));
        let mut lines = text.expect("the ten floors are recorded").lines();
        let (seed, class) = lines.next().and_then(|it| it.split_once(" class ")).expect("a start");
        let start = Start::new(seed.parse().expect("a seed"), named(class, Class::ALL));
        let commands = lines.flat_map(|line| {
            let mut words = line.splitn(3, ' ');
            let mut number = || words.next().and_then(|it| it.parse().ok()).expect("a time");
            let (first, interval): (u64, u64) = (number(), number());
            let times = (0..).map(move |index| Millis(first + index * interval));
            times.zip(notation::read(words.next().unwrap_or_default()))
        });
        let game = Game::new(Start { floor: Some(floor), ..start });
        Self { game, commands: commands.collect() }
    }
}

#[cfg(test)]
mod tests {
    use naqbu_records::Zoom;
    use naqbu_rules::Fate;

    use super::*;
    use crate::{NamedScene, Showing};

    #[test]
    fn each_recording_walks_and_fights_and_a_session_plays_all_of_it() {
        assert_eq!(NamedScene::recorded().count(), 14);
        for (floor, scene) in (1..=10).map(Depth).zip(NamedScene::recorded()) {
            let Recording { mut game, commands } = Recording::of(floor);
            assert!(commands.len() >= 60, "{scene}");
            for (time, command) in commands {
                assert_eq!(game.apply(command), Ok(()), "{scene} at {time:?}: record it again");
            }
            assert!(game.fate() == Fate::Alive && game.totals().kills > 0, "{scene}");

            let mut showing = Showing::new(scene, Zoom::Close);
            showing.watch(Recording::LENGTH, 60, |_| {});
            let played = showing.machine.game().expect("a hero");
            assert_eq!((played.turn(), played.pos()), (game.turn(), game.pos()), "{scene}");
        }
    }
}
