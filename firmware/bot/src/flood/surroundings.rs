//! What a player sees of a Flood floor, and the ways across it.

use naqbu_rules::{
    Creature, Creatures, Direction, FloodCommand, FloodView, Game, Pos, Squares, Wetness, paces,
};

const FOUR_WAYS: [Direction; 4] =
    [Direction::East, Direction::West, Direction::North, Direction::South];

pub(super) struct Surroundings<'a> {
    pub game: &'a Game,
    pub flood: FloodView<'a>,
    pub here: Pos,
    pub creatures: Creatures,
    /// Where they stand.
    pub foes: Squares,
    pub ground: Squares,
}

impl<'a> Surroundings<'a> {
    pub fn of(game: &'a Game, flood: FloodView<'a>) -> Self {
        let creatures = game.creatures();
        let foes = creatures.iter().map(|creature| creature.pos).collect();
        Self { game, flood, here: game.pos(), creatures, foes, ground: flood.ground() }
    }

    /// The stairs' square, once they are open.
    pub fn stairs(&self) -> Squares {
        self.flood.stairs().filter(|_| self.flood.stairs_open()).into_iter().collect()
    }

    /// The guardian's square, or else the stairs'.
    pub fn way_on(&self) -> Squares {
        self.flood.guardian().map_or(self.stairs(), |guardian| Squares::of(guardian.pos))
    }

    pub fn health_percent(&self) -> u32 {
        self.game.hero().hp.percent()
    }

    pub fn is_wet(&self, pos: Pos) -> bool {
        self.flood.water_at(pos) > Wetness::Next
    }

    /// Whether a square stays dry for this many ticks.
    pub fn stays_dry(&self, pos: Pos, ticks: u32) -> bool {
        self.flood.ticks_until_wet(pos).is_some_and(|left| left > ticks)
    }

    pub fn foes_within(&self, reach: u16) -> impl Iterator<Item = &Creature> + Clone {
        self.creatures.iter().take_while(move |foe| foe.pos.distance(self.here) <= reach)
    }

    pub fn loot(&self, reach: u16) -> impl Iterator<Item = Pos> {
        self.flood.loot().iter().filter(move |&pos| paces(pos, self.here) <= reach)
    }

    /// The steps that leave every mark.
    pub fn dodges(&self) -> impl Iterator<Item = Direction> + Clone {
        FOUR_WAYS.into_iter().filter(|&way| {
            let to = self.here.step(way);
            self.ground.contains(to) && !self.foes.contains(to) && !self.flood.is_marked(to)
        })
    }

    /// The first step of a shortest way over `ground` to any of the goals. A foe in the way is struck.
    pub fn walk_to(&self, goals: Squares, ground: Squares) -> Option<FloodCommand> {
        let (mut ring, mut unmet) = (goals - Squares::of(self.here), ground - goals);
        while !ring.is_empty() {
            if let Some(&way) = FOUR_WAYS.iter().find(|&&way| ring.contains(self.here.step(way))) {
                return Some(FloodCommand::Step(way));
            }
            ring = ring.spread() & unmet;
            unmet = unmet - ring;
        }
        None
    }
}
