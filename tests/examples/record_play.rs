//! Prints the play that `naqbu-cabinet bench` replays, for `cabinet/scenes/recordings.txt`.
//!
//! The demo's bot chooses the commands, and they are timed as a person's would be: by turns at the
//! pace of Explore and of a held stick, slower before a foe, and with a pause at each change.

use naqbu_bot::{Bot, Goal};
use naqbu_rules::{Class, Command, Depth, Fate, Game, Start};
use naqbu_scenes::{Recording, notation};

/// Milliseconds between commands.
const EXPLORING: u64 = 40;
const WALKING: u64 = 110;
const FIGHTING: u64 = 350;
/// Milliseconds to look at the new floor, and to take in any later change.
const ARRIVING: u64 = 1500;
const PAUSE: u64 = 600;
/// The most commands between two pauses.
const LONGEST_BURST: usize = 24;
const FEWEST_COMMANDS: usize = 60;

fn main() {
    let recordings = (Depth::FIRST.0..=Depth::BOTTOM.0).map(|floor| {
        let class = [Class::Asipu, Class::Warrior][floor as usize % 2];
        (0..).find_map(|seed| record(Depth(floor), seed, class)).expect("some seed suits")
    });
    print!("{}", recordings.collect::<Vec<_>>().join("\n"));
}

/// Nothing, unless the hero walks far, kills something and lives.
fn record(floor: Depth, seed: u64, class: Class) -> Option<String> {
    let mut game = Game::new(Start { floor: Some(floor), ..Start::new(seed, class) });
    let mut bot = Bot::new(Goal::Entertain);
    let mut text = format!("floor {} seed {seed} class {class:?}\n", floor.0);
    let (mut now, mut count) = (ARRIVING, 0);
    let mut paces = [EXPLORING, WALKING].into_iter().cycle();
    while now < Recording::LENGTH.0 {
        let (first, is_fight) = (now, game.foes_in_view());
        let interval = if is_fight { FIGHTING } else { paces.next()? };
        let mut burst = Vec::<Command>::new();
        while now < Recording::LENGTH.0
            && burst.len() < LONGEST_BURST
            && game.foes_in_view() == is_fight
        {
            let command = bot.decide(&game)?;
            game.apply(command).ok()?;
            burst.push(command);
            now += interval;
        }
        let words = notation::write(&burst).lines().collect::<Vec<_>>().join(" ");
        text += &format!("{first} {interval} {words}\n");
        (now, count) = (now + PAUSE, count + burst.len());
    }
    let suits = count >= FEWEST_COMMANDS && game.totals().kills > 0 && game.fate() == Fate::Alive;
    suits.then_some(text)
}
