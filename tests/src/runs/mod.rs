//! Whole runs as text: a start, every command, and what came of them. tests/README.md describes
//! the files in `fixtures/runs`.

mod checksum;

use naqbu_rules::{Class, Command, Fate, Game, God, Kit, Start};
use naqbu_scenes::notation::{self, named};

use self::checksum::Checksum;

/// A run states how it stands after every so many commands.
const CHECK_EVERY: usize = 200;

/// Plays commands, and writes down what happens.
pub struct Recorder {
    game: Game,
    checksum: Checksum,
    text: String,
    /// The commands since the last check.
    unwritten: Vec<Command>,
}

impl Recorder {
    /// Begins a first hero's run in town.
    pub fn new(seed: u64, class: Class, kit: Kit, god: Option<God>) -> Self {
        let worships = god.map_or("none".into(), |god| format!("{god:?}"));
        Self {
            game: Game::new(Start { kit, god, ..Start::new(seed, class) }),
            checksum: Checksum::default(),
            text: format!("start: seed {seed} class {class:?} kit {kit:?} god {worships}\n"),
            unwritten: Vec::new(),
        }
    }

    /// The run so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Gives the hero a command. One that is refused is recorded too.
    ///
    /// # Panics
    /// If a server would refuse the score that the run then has.
    pub fn play(&mut self, command: Command) {
        let outcome = self.game.apply(command);
        assert_eq!(self.game.score().check(), Ok(()), "{:?}", self.game.score());
        self.checksum.add_command(&self.game, outcome);
        self.unwritten.push(command);
        if self.unwritten.len() == CHECK_EVERY {
            self.check("check:");
        }
    }

    /// The whole record, which ends with the result.
    pub fn finish(mut self) -> String {
        let outcome = match (self.game.fate(), self.game.score().won) {
            (Fate::Won, _) => "won",
            (Fate::Dead(_), false) => "died",
            (Fate::Dead(_), true) => "won, then died",
            (Fate::Alive, true) => "won, and went on",
            (Fate::Alive, false) => "unfinished",
        };
        self.check(&format!("result: {outcome};"));
        self.text
    }

    fn check(&mut self, heading: &str) {
        self.checksum.add_map(&self.game);
        let (game, totals) = (&self.game, self.game.totals());
        self.text += &notation::write(&std::mem::take(&mut self.unwritten));
        self.text += &format!(
            "{heading} turn {} floor {} level {} gold {} kills {} checksum {:08x}\n",
            totals.turns.0,
            game.depth().0,
            game.hero().level,
            totals.gold.0,
            totals.kills,
            self.checksum.value(),
        );
    }
}

/// Plays a record's start and commands under today's rules, and gives the record that they make.
///
/// # Panics
/// If the record cannot be read.
pub fn replay(record: &str) -> String {
    let mut lines = record.lines();
    let start: Vec<_> = lines.next().unwrap_or_default().split(' ').collect();
    let ["start:", "seed", seed, "class", class, "kit", kit, "god", god] = start[..] else {
        panic!("{start:?} is not the start of a run");
    };
    let mut recorder = Recorder::new(
        seed.parse().expect("a seed"),
        named(class, Class::ALL),
        named(kit, &[Kit::Standard, Kit::Sling]),
        (god != "none").then(|| named(god, God::ALL)),
    );
    let commands = lines.filter(|line| !line.starts_with("check:") && !line.starts_with("result:"));
    commands.flat_map(notation::read).for_each(|command| recorder.play(command));
    recorder.finish()
}
