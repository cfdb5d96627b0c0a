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

use self::screens::Staging;
use super::clerk::Clerk;
use super::curtain::Curtain;
use super::{Machine, Screen};
use crate::play::Play;
use crate::setup::Setup;
use crate::ui::text::Line;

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

impl Machine {
    /// A machine that shows this scene from time zero, and makes no requests. A scene of a change
    /// shows what it changes from at time zero, so compose that first.
    pub fn staged(scene: NamedScene) -> Self {
        let mut machine = Self::new(Setup::default());
        machine.clerk = Clerk::absent();
        // Nobody is at the stick, however long a scene is watched.
        (machine.setup.timings.idle, machine.setup.timings.idle_reading) =
            (Millis(u64::MAX), Millis(u64::MAX));
        match scene.0 {
            Subject::Screen(index) => (staging(index).set_up)(&mut machine),
            Subject::Map(showcase) => machine.stage_game(showcase.game()),
            Subject::Arrival(depth) => {
                let mut game = floor(depth.above());
                if depth.is_deep() {
                    game.stage().gone_on();
                }
                game.stage().clear_monsters().move_to_stairs_down();
                machine.stage_game(game);
            }
            Subject::Return(depth) => machine.stage_game(floor(depth)),
        }
        machine.curtain = Curtain::default();
        machine.curtain.skip(machine.now);
        machine.now += match scene.0 {
            Subject::Map(showcase) if showcase.start() > Millis(0) => showcase.start(),
            Subject::Screen(index) if staging(index).name == "opening" => Millis(0),
            _ => SETTLING,
        };
        (machine.epoch, machine.cued) = (machine.now, Some(scene));
        if let Subject::Map(_) = scene.0 {
            machine.take_cue();
        }
        machine
    }

    /// Sets a staged scene going.
    pub(super) fn take_cue(&mut self) {
        let Some(NamedScene(subject)) = self.cued.take() else { return };
        match (subject, &mut self.screen) {
            (Subject::Screen(index), _) => (staging(index).cue)(self),
            (Subject::Arrival(_), _) => self.command(Command::Descend),
            (Subject::Return(_), Screen::Play(play)) => {
                self.curtain.raise(Transition::Return(play.world.setting()), self.now);
            }
            (Subject::Map(showcase), Screen::Play(play)) => {
                showcase.perform(&mut play.world.game);
                play.world.witness(self.now);
            }
            _ => {}
        }
    }

    fn stage_game(&mut self, game: Game) {
        let house = House::new(HouseId(0), self.preferences);
        let hints_given = HintsGiven(u32::MAX);
        let header = RunHeader { hints_given, ..RunHeader::new(RunId(0), house.id) };
        let mut play = Play::new(house, Run { header, game }, self.now);
        play.world.moments = Default::default();
        self.screen = Screen::Play(play);
    }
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
