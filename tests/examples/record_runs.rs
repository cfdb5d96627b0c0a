//! Records a catalogue of whole runs into a folder: `record_runs FOLDER`.
//!
//! The committed catalogue in `fixtures/runs` is the first release's and is never recorded again.
//! This is for adding runs to it.

use std::path::PathBuf;
use std::{env, fs, io};

use naqbu_bot::{Bot, Goal};
use naqbu_rules::{
    Class, Command, Depth, Direction, Fate, Game, God, Gold, Incantation, Kit, Service, ShelfSlot,
    Slot,
};
use naqbu_tests::runs::Recorder;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use strum::VariantArray;

const MOST_COMMANDS: usize = 40_000;
/// A run that goes on into the Deep is cut short here.
const DEEP_ENOUGH: Depth = Depth(24);
const TRIES_AT_A_DOOR: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Player {
    Bot,
    /// The bot, going on after the victory.
    Deep,
    /// The bot, but with a command at random now and then, and a call at every door in town. It
    /// gives the commands that the bot never does, and many that are refused.
    Careless,
}

const RUNS: [(Class, u64, Kit, Option<God>, Player); 16] = [
    (Class::Warrior, 0, Kit::Standard, None, Player::Bot),
    (Class::Warrior, 7, Kit::Standard, None, Player::Bot),
    (Class::Warrior, u64::MAX, Kit::Standard, None, Player::Bot),
    (Class::Warrior, 1, Kit::Sling, Some(God::Ninurta), Player::Deep),
    (Class::Warrior, 2, Kit::Standard, Some(God::Istar), Player::Deep),
    (Class::Warrior, 3, Kit::Sling, Some(God::Nidaba), Player::Careless),
    (Class::Warrior, 4, Kit::Standard, Some(God::Gula), Player::Careless),
    (Class::Warrior, 5, Kit::Standard, Some(God::Nergal), Player::Careless),
    (Class::Asipu, 0, Kit::Standard, None, Player::Bot),
    (Class::Asipu, 7, Kit::Standard, None, Player::Bot),
    (Class::Asipu, u64::MAX, Kit::Standard, None, Player::Bot),
    (Class::Asipu, 1, Kit::Sling, Some(God::Samas), Player::Bot),
    (Class::Asipu, 2, Kit::Standard, Some(God::Gula), Player::Deep),
    (Class::Asipu, 3, Kit::Sling, Some(God::Nanna), Player::Careless),
    (Class::Asipu, 4, Kit::Standard, Some(God::Nabu), Player::Careless),
    (Class::Asipu, 5, Kit::Standard, None, Player::Careless),
];

fn main() -> io::Result<()> {
    let folder = env::args_os().nth(1).map(PathBuf::from);
    let folder = folder.ok_or_else(|| io::Error::other("usage: record_runs FOLDER"))?;
    fs::create_dir_all(&folder)?;
    for (class, seed, kit, god, player) in RUNS {
        let record = play(Recorder::new(seed, class, kit, god), player);
        let name = format!("{class:?}-{seed}.txt").to_lowercase();
        println!("{name}: {}", record.lines().last().unwrap_or_default());
        fs::write(folder.join(name), record)?;
    }
    Ok(())
}

fn play(mut run: Recorder, player: Player) -> String {
    let mut bot = Bot::new(if player == Player::Deep { Goal::Delve } else { Goal::Win });
    let mut dice = Pcg32::seed_from_u64(run.game().seed());
    let mut toured_for = None;
    for _ in 0..MOST_COMMANDS {
        let game = run.game();
        let Some(command) = bot.decide(game).filter(|_| game.depth() < DEEP_ENOUGH) else { break };
        let is_careless = player == Player::Careless && game.fate() == Fate::Alive;
        let deepest = Some(game.deepest());
        let is_leaving_town = command == Command::Descend && game.depth().is_town();
        if is_careless && is_leaving_town && toured_for != deepest {
            toured_for = deepest;
            call_at_every_door(&mut run, &mut dice);
        } else if is_careless && dice.next_u32().is_multiple_of(40) {
            run.play(any_command(game, &mut dice));
        } else {
            run.play(command);
        }
    }
    run.finish()
}

fn call_at_every_door(run: &mut Recorder, dice: &mut Pcg32) {
    for lot in run.game().lots().to_vec() {
        while let Some(step) = run.game().route_to(lot.door).and_then(|route| route.first())
            && run.game().fate() == Fate::Alive
        {
            run.play(Command::Step(step));
        }
        for _ in 0..TRIES_AT_A_DOOR {
            let command = any_command(run.game(), dice);
            // A hero who is stripped here would not get far.
            if !matches!(command, Command::Step(_) | Command::Use(_) | Command::Drop(_)) {
                run.play(command);
            }
        }
    }
}

fn any_command(game: &Game, dice: &mut Pcg32) -> Command {
    let mut below = |count: usize| dice.next_u32() as usize % count;
    let (slot, shelf) = (Slot(below(12) as u8), ShelfSlot(below(8) as u8));
    let target = game.pos().offset(below(29) as i16 - 14, below(29) as i16 - 14);
    let incantation = Incantation::ALL[below(Incantation::ALL.len())];
    let commands = [
        Command::Step(Direction::VARIANTS[below(8)]),
        Command::Wait,
        Command::Ascend,
        Command::PickUp,
        Command::Drop(slot),
        Command::DropJunk,
        Command::Use(slot),
        Command::Fire(target),
        Command::Zap { slot, target },
        Command::Cast { incantation, target: Some(target) },
        Command::Pray,
        Command::Offer,
        Command::Enter,
        Command::Buy(shelf),
        Command::Sell(slot),
        Command::SellJunk,
        Command::Deposit(Gold(below(60) as u64)),
        Command::Withdraw(Gold(below(60) as u64)),
        Command::Store(slot),
        Command::Take(ShelfSlot(0)),
        Command::Order(Service::VARIANTS[below(Service::VARIANTS.len())]),
    ];
    commands[below(commands.len())]
}
