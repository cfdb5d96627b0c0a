//! Named scenes, for screenshots, benchmarks and tests. Each is the real machine, set up by hand.

mod deep;
mod online;
mod screens;
mod service;
mod site;
mod venue;

use core::fmt::{self, Display};

use naqbu_looks::{Showcase, Transition};
use naqbu_records::{HintsGiven, House, HouseId, Millis, Run, RunHeader, RunId};
use naqbu_rules::{Command, Depth, Game};
use naqbu_ui::text::Line;

use self::screens::Staging;
use super::Machine;
use crate::action::{Action, Menu};
use crate::play::Play;
use crate::screen::Screen;
use crate::session::Session;
use crate::shared::{ScreenTransition, StoreClient};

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
}

impl NamedScene {
    /// Every scene.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let floors = (Depth::FIRST.0..=Depth::BOTTOM.0).map(Depth);
        let screens = (0..stagings().count()).map(Subject::Screen);
        let descents = floors.clone().chain([Depth(11), Depth(50), Depth::LAST]);
        let arrivals = descents.map(Subject::Arrival).chain(floors.map(Subject::Return));
        screens.chain(arrivals).chain(Showcase::all().map(Subject::Map)).map(Self)
    }

    /// The scene of this name.
    pub fn parse(name: &str) -> Option<Self> {
        Self::all().find(|scene| &*Line::of(scene) == name)
    }

    /// Its name.
    pub fn name(self) -> impl Display {
        self
    }
}

impl Display for NamedScene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Subject::Screen(index) => f.write_str(staging(index).name),
            Subject::Map(showcase) => showcase.fmt(f),
            Subject::Arrival(depth) => write!(f, "arrival-{}", depth.0),
            Subject::Return(depth) => write!(f, "return-{}", depth.0),
        }
    }
}

impl NamedScene {
    /// Brings a new machine to the moment before the scene.
    pub(super) fn set_up(self, machine: &mut Machine) {
        machine.shared.store = StoreClient::absent();
        // Nobody is at the stick, however long a scene is watched.
        (machine.shared.setup.timings.idle, machine.shared.setup.timings.idle_reading) =
            (Millis(u64::MAX), Millis(u64::MAX));
        match self.0 {
            Subject::Screen(index) => (staging(index).set_up)(machine),
            Subject::Map(showcase) => stage_game(machine, showcase.game()),
            Subject::Arrival(depth) => {
                let mut game = floor(depth.above());
                if depth.is_deep() {
                    game.stage().gone_on();
                }
                game.stage().clear_monsters().move_to_stairs_down();
                stage_game(machine, game);
            }
            Subject::Return(depth) => stage_game(machine, floor(depth)),
        }
        machine.shared.transition = ScreenTransition::default();
        machine.shared.transition.skip(machine.shared.now);
        machine.shared.now += match self.0 {
            Subject::Map(showcase) if showcase.start() > Millis(0) => showcase.start(),
            Subject::Screen(index) if staging(index).name == "opening" => Millis(0),
            _ => SETTLING,
        };
        machine.epoch = machine.shared.now;
        match self.0 {
            Subject::Map(_) => self.begin(machine),
            _ => machine.cued = Some(self),
        }
    }

    /// Sets the scene going.
    pub(super) fn begin(self, machine: &mut Machine) {
        let now = machine.shared.now;
        match (self.0, machine.screen.world_mut()) {
            (Subject::Screen(index), _) => (staging(index).cue)(machine),
            (Subject::Arrival(_), _) => command(machine, Command::Descend),
            (Subject::Return(_), Some(world)) => {
                machine.shared.transition.raise(Transition::Return(world.setting()), now);
            }
            (Subject::Map(showcase), Some(world)) => {
                showcase.perform(&mut world.game);
                world.witness(now);
            }
            _ => {}
        }
    }
}

fn stage_game(machine: &mut Machine, game: Game) {
    let house = House::new(HouseId(0), machine.player.preferences);
    let hints_given = HintsGiven(u32::MAX);
    let header = RunHeader { hints_given, ..RunHeader::new(RunId(0), house.id) };
    let mut play = Play::new(house, Run { header, game }, machine.shared.now);
    play.world.moments = Default::default();
    machine.screen = Screen::Session(Session::new(play));
}

fn staged_play(machine: &mut Machine) -> Option<&mut Play> {
    machine.screen.session_mut().map(Session::stage)
}

fn command(machine: &mut Machine, command: Command) {
    if let Screen::Session(session) = &mut machine.screen {
        session.command(command, &mut machine.player, &mut machine.shared);
    }
}

fn open(machine: &mut Machine, menu: Menu) {
    machine.perform(Action::Open(menu));
}

fn stagings() -> impl Iterator<Item = &'static Staging> {
    [screens::SCREENS, deep::SCREENS, venue::SCREENS, site::SCREENS, service::SCREENS]
        .into_iter()
        .flatten()
}

fn staging(index: usize) -> &'static Staging {
    stagings().nth(index).unwrap_or(&screens::SCREENS[0])
}

fn floor(depth: Depth) -> Game {
    if depth.is_town() {
        Showcase::Town(naqbu_rules::TownStage::ReedHuts)
    } else {
        Showcase::Floor(depth)
    }
    .game()
}
