//! A run: how it starts, is stored and is handed on.

use crate::event::EventLog;
use crate::flood::state::Flood;
use crate::geometry::SquareSet;
use crate::random::{Rng, Stream};
use crate::state::{FloorCache, Ground, Hero, Lore};
use crate::{
    Arrival, Building, Class, Depth, Event, Family, Fate, FloorRecord, God, Gold, Invalid, Kit,
    Name, Numeral, RunRecord, ShopKind, Turn, generate,
};

/// How a run begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    /// Decides the dungeon and the dice, and the town unless there is a family.
    pub seed: u64,
    /// The hero's name. The family's last name again gains a numeral.
    pub name: Name,
    /// The hero's class.
    pub class: Class,
    /// The starting gear.
    pub kit: Kit,
    /// A personal god, which also turns shrines on.
    pub god: Option<God>,
    /// The house to take up.
    pub family: Option<Family>,
    /// Begin on this floor, with a level and gear to match; under the Abzu, as one who has won.
    pub floor: Option<Depth>,
}

impl Start {
    /// A first hero of this class, in town, with no god.
    pub fn new(seed: u64, class: Class) -> Self {
        let name = Name::default();
        Self { seed, name, class, kit: Kit::Standard, god: None, family: None, floor: None }
    }
}

/// What an heir receives besides the house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InheritanceRules {
    /// The gold in the bank.
    pub bank: bool,
    /// This share of the experience.
    pub experience_percent: u8,
}

/// One run, whole.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) run: RunRecord,
    pub(crate) floor: FloorRecord,
    pub(crate) other_floors: FloorCache,
    /// The squares in view. Like `marked`, it follows from the records.
    pub(crate) sight: SquareSet,
    /// The squares with known loot, gold or a last-seen creature.
    pub(crate) marked: SquareSet,
    pub(crate) log: EventLog,
    /// Only in a game of the Flood, which is never stored.
    pub(crate) flood: Option<Flood>,
}

impl Game {
    /// Begins a run. [`Self::events`] then holds the arrival.
    pub fn new(start: Start) -> Self {
        let mut rng = Rng::new(start.seed, Stream::Play);
        let inherited = start.family.is_some();
        let family = Family::taken_up_by(&start);
        let town = generate::town(&family);
        let mut hero = Hero::new(start.class, start.kit, start.god);
        let doorstep = town.lot(Building::Home).filter(|_| inherited).map(generate::doorstep);
        let by_the_stairs = town.grid.find(Ground::StairsDown).map(|stairs| stairs.offset(-2, 0));
        hero.pos = doorstep.or(by_the_stairs).unwrap_or_default();
        hero.experience = family.experience;
        while hero.gain_level(&mut rng) {}
        let run = RunRecord {
            seed: start.seed,
            rng,
            turn: Turn(0),
            fate: Fate::Alive,
            hero,
            family,
            inherited,
            depth: Depth::TOWN,
            deepest: Depth::TOWN,
            restocked_for: Depth::TOWN,
            departure: None,
            stock: Default::default(),
            kills: 0,
            met: 0,
            victory: None,
        };
        let mut game = Self::assemble(run, town, FloorCache::default());
        game.fill_streets();
        match start.floor.unwrap_or(Depth::TOWN) {
            depth @ Depth::TOWN => {
                game.emit(Event::Arrived { depth, how: Arrival::Start, first_visit: true })
            }
            depth => game.begin_below(depth.min(Depth::LAST)),
        }
        game.restock();
        game.look_around();
        game
    }

    /// What the hero noticed during the last command that was carried out, in order.
    pub fn events(&self) -> &[Event] {
        self.log.as_slice()
    }

    /// The record of everything but the floors.
    pub fn run_record(&self) -> &RunRecord {
        &self.run
    }

    /// A record for each floor that is kept, at most eleven, the current one first. A command
    /// changes at most two: the current one and the one just left.
    pub fn floor_records(&self) -> impl Iterator<Item = &FloorRecord> + Clone {
        core::iter::once(&self.floor).chain(self.other_floors.iter())
    }

    /// Checks stored records, the floors in any order, and goes on from them.
    pub fn restore(
        run: RunRecord,
        floors: impl IntoIterator<Item = FloorRecord>,
    ) -> Result<Self, Invalid> {
        run.validate()?;
        let mut current = None;
        let mut others = FloorCache::default();
        for floor in floors {
            floor.validate()?;
            if current.iter().chain(others.iter()).any(|kept| kept.depth == floor.depth) {
                return Err(Invalid::FloorTwice(floor.depth));
            }
            if floor.depth == run.depth {
                current = Some(floor)
            } else {
                others.keep(floor, run.depth)
            }
        }
        let current = current.ok_or(Invalid::FloorMissing(run.depth))?;
        run.validate_against(&current, &others)?;
        let mut game = Self::assemble(run, current, others);
        game.remember_surroundings();
        Ok(game)
    }

    /// Gives the hero another name, as when a guest is asked for one. `forebear` is the house as
    /// this hero took it up.
    pub fn rename(&mut self, name: Name, forebear: Option<&Family>) {
        let family = &mut self.run.family;
        (family.name, family.numeral) =
            (name, forebear.map_or(Numeral::FIRST, |forebear| forebear.numeral_for(name)));
    }

    /// Changes the name of the hero and their line, and keeps the hero's numeral.
    pub fn rename_house(&mut self, name: Name) {
        self.run.family.rename(name);
    }

    /// The house as this hero leaves it.
    pub fn bequeath(&self, rules: InheritanceRules) -> Family {
        let mut family = self.run.family.clone();
        let percent = u64::from(rules.experience_percent.min(100));
        family.experience = self.run.hero.experience.saturating_mul(percent) / 100;
        if !rules.bank {
            family.bank = Gold(0);
        }
        family
    }

    fn assemble(run: RunRecord, floor: FloorRecord, other_floors: FloorCache) -> Self {
        let (sight, marked) = (SquareSet::EMPTY, SquareSet::EMPTY);
        Self { run, floor, other_floors, sight, marked, log: EventLog::default(), flood: None }
    }

    pub(crate) fn emit(&mut self, event: Event) {
        self.log.push(event);
    }
}

impl Family {
    /// Changes the name, and keeps the count of its bearers.
    pub fn rename(&mut self, name: Name) {
        self.name = name;
    }

    /// The latest hero's name.
    pub fn name(&self) -> Name {
        self.name
    }

    /// The latest hero's numeral; an heir of the same name takes the next.
    pub fn numeral(&self) -> Numeral {
        self.numeral
    }

    /// The latest hero's class.
    pub fn class(&self) -> Class {
        self.class
    }

    /// The latest hero's starting gear.
    pub fn kit(&self) -> Kit {
        self.kit
    }

    /// The latest hero's god.
    pub fn god(&self) -> Option<God> {
        self.god
    }

    /// The experience waiting for the heir.
    pub fn experience(&self) -> u64 {
        self.experience
    }

    /// The numeral of the next hero, if they have this name.
    fn numeral_for(&self, name: Name) -> Numeral {
        if name == self.name { self.numeral.next() } else { Numeral::FIRST }
    }

    /// The start of the heir: the same name, class, gear and god.
    pub fn heir(self, seed: u64) -> Start {
        let Self { name, class, kit, god, .. } = self;
        Start { seed, name, class, kit, god, floor: None, family: Some(self) }
    }

    fn taken_up_by(start: &Start) -> Self {
        let (name, class, kit, god) = (start.name, start.class, start.kit, start.god);
        match start.family.clone() {
            Some(family) => {
                let numeral = family.numeral_for(name);
                Self { name, numeral, class, kit, god, ..family }
            }
            None => Self {
                name,
                numeral: Numeral::FIRST,
                class,
                kit,
                god,
                town_seed: start.seed,
                lore: Lore::shuffled(start.seed),
                spent: [Gold(0); ShopKind::COUNT],
                bank: Gold(0),
                vault: 0,
                shelves: 0,
                home: heapless::Vec::new(),
                obelisk: false,
                experience: 0,
            },
        }
    }
}
