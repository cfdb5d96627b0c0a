//! Commands as words. Steps are the roguelike keys run together, and `rest*9` is nine rests.

use naqbu_rules::{Command, Direction, Gold, Incantation, Pos, Service, ShelfSlot, Slot};
use strum::VariantArray;

/// Clockwise from north.
const STEPS: &str = "kulnjbhy";
const LINE_WIDTH: usize = 100;

/// Lines of words.
pub fn write(commands: &[Command]) -> String {
    let is_walk = |a: &Command, b: &Command| matches!((a, b), (Command::Step(_), Command::Step(_)));
    let words = commands.chunk_by(|a, b| a == b || is_walk(a, b)).flat_map(|group| {
        group.chunks(LINE_WIDTH).map(|group| match group {
            [Command::Step(_), ..] | [_] => group.iter().copied().map(word).collect(),
            _ => format!("{}*{}", word(group[0]), group.len()),
        })
    });
    let mut lines = Vec::<String>::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

/// The commands of one line.
pub fn read(line: &str) -> Vec<Command> {
    let step = |key| Some(Command::Step(Direction::VARIANTS[STEPS.find(key)?]));
    let commands = |word: &str| {
        word.chars().map(step).collect::<Option<Vec<_>>>().or_else(|| {
            let (word, times) = word.split_once('*').unwrap_or((word, "1"));
            Some(vec![command(word)?; times.parse().ok()?])
        })
    };
    let known = |word| commands(word).unwrap_or_else(|| panic!("{word} is no command"));
    line.split(' ').flat_map(known).collect()
}

/// The value that has this name in the source.
///
/// # Panics
/// If none has.
pub fn named<T: Copy + std::fmt::Debug>(name: &str, values: &[T]) -> T {
    let found = values.iter().find(|value| format!("{value:?}") == name);
    *found.unwrap_or_else(|| panic!("{name} is not one of {values:?}"))
}

fn word(command: Command) -> String {
    match command {
        Command::Step(direction) => STEPS[direction as usize..][..1].into(),
        Command::Wait => "wait".into(),
        Command::Rest => "rest".into(),
        Command::Descend => "down".into(),
        Command::Ascend => "up".into(),
        Command::GoOn => "go-on".into(),
        Command::PickUp => "pick-up".into(),
        Command::Drop(slot) => format!("drop:{}", slot.0),
        Command::DropJunk => "drop-junk".into(),
        Command::Use(slot) => format!("use:{}", slot.0),
        Command::Fire(Pos { x, y }) => format!("fire:{x},{y}"),
        Command::Zap { slot, target: Pos { x, y } } => format!("zap:{},{x},{y}", slot.0),
        Command::Cast { incantation, target: None } => format!("cast:{incantation:?}"),
        Command::Cast { incantation, target: Some(Pos { x, y }) } => {
            format!("cast:{incantation:?},{x},{y}")
        }
        Command::Pray => "pray".into(),
        Command::Offer => "offer".into(),
        Command::Enter => "enter".into(),
        Command::Buy(shelf) => format!("buy:{}", shelf.0),
        Command::Sell(slot) => format!("sell:{}", slot.0),
        Command::SellJunk => "sell-junk".into(),
        Command::Deposit(gold) => format!("deposit:{}", gold.0),
        Command::Withdraw(gold) => format!("withdraw:{}", gold.0),
        Command::Store(slot) => format!("store:{}", slot.0),
        Command::Take(shelf) => format!("take:{}", shelf.0),
        Command::Order(service) => format!("order:{service:?}"),
        Command::Flood(_) => unreachable!("a game of the Flood is kept as a replay"),
    }
}

fn command(word: &str) -> Option<Command> {
    let square = |x: &str, y: &str| Some(Pos::new(x.parse().ok()?, y.parse().ok()?));
    let slot = |number: &str| number.parse().ok().map(Slot);
    let shelf = |number: &str| number.parse().ok().map(ShelfSlot);
    let gold = |number: &str| number.parse().ok().map(Gold);
    let cast = |name, target| Command::Cast { incantation: named(name, Incantation::ALL), target };
    Some(match word.split([':', ',']).collect::<Vec<_>>()[..] {
        ["wait"] => Command::Wait,
        ["rest"] => Command::Rest,
        ["down"] => Command::Descend,
        ["up"] => Command::Ascend,
        ["go-on"] => Command::GoOn,
        ["pick-up"] => Command::PickUp,
        ["drop", number] => Command::Drop(slot(number)?),
        ["drop-junk"] => Command::DropJunk,
        ["use", number] => Command::Use(slot(number)?),
        ["fire", x, y] => Command::Fire(square(x, y)?),
        ["zap", number, x, y] => Command::Zap { slot: slot(number)?, target: square(x, y)? },
        ["cast", name] => cast(name, None),
        ["cast", name, x, y] => cast(name, Some(square(x, y)?)),
        ["pray"] => Command::Pray,
        ["offer"] => Command::Offer,
        ["enter"] => Command::Enter,
        ["buy", number] => Command::Buy(shelf(number)?),
        ["sell", number] => Command::Sell(slot(number)?),
        ["sell-junk"] => Command::SellJunk,
        ["deposit", sum] => Command::Deposit(gold(sum)?),
        ["withdraw", sum] => Command::Withdraw(gold(sum)?),
        ["store", number] => Command::Store(slot(number)?),
        ["take", number] => Command::Take(shelf(number)?),
        ["order", name] => Command::Order(named(name, Service::VARIANTS)),
        _ => return None,
    })
}
