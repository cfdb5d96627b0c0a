//! Named scenes, for screenshots, benchmarks and tests. Each is the real machine, set up by hand.

mod computer;
mod deep;
mod flood_boards;
mod flood_fights;
mod flood_play;
mod games;
mod guide;
pub mod notation;
mod online;
mod prices;
mod recording;
mod screens;
mod service;
mod site;
mod staging;
mod stick_player;
mod venue;

use std::collections::VecDeque;
use std::fmt::{self, Display};

use naqbu_looks::{Showcase, Transition};
use naqbu_machine::stage::Stage;
use naqbu_machine::{Budget, Input, Machine, Setup};
use naqbu_records::{Millis, Zoom};
use naqbu_render::Scene;
use naqbu_rules::{Command, Depth, Game};

use self::flood_fights::{FloodFight, TimedInput};
pub use self::flood_play::FloodPlay;
use self::games::floor;
pub use self::recording::Recording;
use self::staging::Staging;
pub use self::stick_player::StickPlayer;

/// Long enough for whatever the setting-up began to be over.
const SETTLING: Millis = Millis(3000);

/// One screen, floor, arrival or spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedScene(Subject);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    /// One of [`stagings`].
    Screen(usize),
    Map(Showcase),
    /// Down the stairs to this floor.
    Arrival(Depth),
    /// The era's own arrival.
    Return(Depth),
    /// The floor's [`Recording`].
    Recorded(Depth),
    Flood(FloodFight),
}

impl NamedScene {
    /// Every staged scene.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let floors = (Depth::FIRST.0..=Depth::BOTTOM.0).map(Depth);
        let screens = (0..stagings().count()).map(Subject::Screen);
        let descents = floors.clone().chain([Depth(11), Depth(50), Depth::LAST]);
        let arrivals = descents.map(Subject::Arrival).chain(floors.map(Subject::Return));
        let maps =
            Showcase::all().map(Subject::Map).chain(FloodFight::staged().map(Subject::Flood));
        screens.chain(arrivals).chain(maps).map(Self)
    }

    /// The recorded play of each of the ten floors, and of the Flood on those that cost most to draw.
    pub fn recorded() -> impl Iterator<Item = Self> + Clone {
        let descent = (Depth::FIRST.0..=Depth::BOTTOM.0).map(Depth).map(Subject::Recorded);
        descent.chain(FloodFight::recorded().map(Subject::Flood)).map(Self)
    }

    /// The staged or recorded scene of this name.
    pub fn parse(name: &str) -> Option<Self> {
        Self::all().chain(Self::recorded()).find(|scene| scene.to_string() == name)
    }

    /// How long a recorded scene lasts. A staged one has no end.
    pub fn length(self) -> Option<Millis> {
        matches!(self.0, Subject::Recorded(_) | Subject::Flood(FloodFight::Recorded(_)))
            .then_some(Recording::LENGTH)
    }

    fn commands(self) -> Vec<(Millis, Command)> {
        match self.0 {
            Subject::Recorded(depth) => Recording::of(depth).commands,
            _ => Vec::new(),
        }
    }

    /// Brings a new machine to the moment before the scene. Returns what a Flood's hero is to do.
    fn set_up(self, stage: &mut Stage, zoom: Zoom) -> Vec<TimedInput> {
        let mut inputs = Vec::new();
        stage.zoom(zoom);
        // Nobody is at the stick, however long a scene is watched.
        let timings = stage.timings();
        (timings.idle, timings.idle_reading) = (Millis(u64::MAX), Millis(u64::MAX));
        match self.0 {
            Subject::Screen(index) => (staging(index).set_up)(stage),
            Subject::Map(showcase) => stage.play(showcase.game()),
            Subject::Arrival(depth) => {
                let mut game = floor(depth.above());
                if depth.is_deep() {
                    game.stage().gone_on();
                }
                game.stage().clear_monsters().move_to_stairs_down();
                stage.play(game);
            }
            Subject::Return(depth) => stage.play(floor(depth)),
            Subject::Recorded(depth) => stage.play(Recording::of(depth).game),
            Subject::Flood(fight) => {
                let game;
                (game, inputs) = fight.script();
                stage.play_flood(game);
            }
        }
        if matches!(zoom, Zoom::Wide | Zoom::Closest) {
            // The camera glides to these from its first frame on, and must be there by the scene's.
            stage.0.compose(&mut Box::default(), Budget::FULL);
        }
        stage.skip(match self.0 {
            Subject::Map(showcase) if showcase.start() > Millis(0) => showcase.start(),
            Subject::Screen(index) if staging(index).name == "opening" => Millis(0),
            _ => SETTLING,
        });
        if let Subject::Map(showcase) = self.0 {
            stage.change_game(|game| showcase.perform(game));
        }
        inputs
    }

    /// Sets the scene going.
    fn cue(self, stage: &mut Stage) {
        match self.0 {
            Subject::Screen(index) => (staging(index).cue)(stage),
            Subject::Arrival(_) => stage.command(Command::Descend),
            Subject::Return(_) => stage.arrive(Transition::Return),
            Subject::Map(_) | Subject::Recorded(_) | Subject::Flood(_) => {}
        }
    }
}

impl Display for NamedScene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Subject::Screen(index) => f.write_str(staging(index).name),
            Subject::Map(showcase) => showcase.fmt(f),
            Subject::Arrival(depth) => write!(f, "arrival-{}", depth.0),
            Subject::Return(depth) => write!(f, "return-{}", depth.0),
            Subject::Recorded(depth) => write!(f, "recorded-{}", depth.0),
            Subject::Flood(fight) => fight.fmt(f),
        }
    }
}

/// A named scene being played, with no store.
pub struct Showing {
    /// The machine, whose own clock is ahead of the scene's.
    pub machine: Box<Machine>,
    /// The frame that was last composed.
    pub frame: Box<Scene>,
    /// The machine's time at the scene's time zero.
    start: Millis,
    /// Until it has been set going.
    waiting: Option<NamedScene>,
    /// What is still to be played of a recording.
    commands: VecDeque<(Millis, Command)>,
    /// The same for the Flood, whose clock the machine runs.
    inputs: VecDeque<TimedInput>,
}

impl Showing {
    /// The scene at time zero. A scene of a change then shows what it changes from, so compose that
    /// first.
    pub fn new(scene: NamedScene, zoom: Zoom) -> Self {
        let mut machine = Box::new(Machine::new(Setup::default()));
        let inputs = scene.set_up(&mut machine.stage(), zoom).into();
        machine.stage().forget_requests();
        let (start, commands) = (machine.stage().now(), scene.commands().into());
        Self { start, machine, frame: Box::default(), waiting: Some(scene), commands, inputs }
    }

    /// How far it has been played.
    pub fn age(&mut self) -> Millis {
        self.machine.stage().now() - self.start
    }

    /// Plays on until the scene is this old.
    pub fn tick(&mut self, age: Millis) {
        let (waiting, mut stage) = (&mut self.waiting, self.machine.stage());
        while let Some((time, command)) = self.commands.pop_front_if(|(time, _)| *time <= age) {
            stage.0.tick(self.start + time);
            stage.command(command);
        }
        while let Some(&(due, input)) =
            self.inputs.front().filter(|_| stage.now() < self.start + age)
        {
            if stage.0.game().and_then(Game::flood).is_some_and(|flood| flood.ticks() >= due) {
                stage.command(Command::Flood(input));
                self.inputs.pop_front();
            }
            stage.0.tick(stage.now() + Millis(1));
        }
        stage.tick_after(self.start + age, |stage| _ = waiting.take().map(|it| it.cue(stage)));
        stage.forget_requests();
    }

    /// Plays on to this age at so many frames a second, calling `on_frame` after each.
    pub fn watch(&mut self, until: Millis, rate: u64, mut on_frame: impl FnMut(&mut Self)) {
        while self.age() < until {
            let frame = self.age().0 * rate / 1000 + 1;
            self.tick(until.min(Millis((frame * 1000).div_ceil(rate))));
            on_frame(self);
        }
    }

    /// Passes on an input now.
    pub fn input(&mut self, input: Input) {
        let now = self.machine.stage().now();
        self.machine.input(now, input);
        self.machine.stage().forget_requests();
    }

    /// What the screen shows as of the last tick.
    pub fn compose(&mut self) -> &mut Scene {
        self.machine.compose(&mut self.frame, Budget::FULL);
        &mut self.frame
    }
}

fn stagings() -> impl Iterator<Item = &'static Staging> {
    let players = [screens::SCREENS, deep::SCREENS, venue::SCREENS, site::SCREENS];
    let operators = [service::SCREENS, prices::SCREENS, computer::SCREENS, guide::SCREENS];
    players.into_iter().chain(operators).flatten()
}

fn staging(index: usize) -> &'static Staging {
    stagings().nth(index).unwrap_or(&screens::SCREENS[0])
}
