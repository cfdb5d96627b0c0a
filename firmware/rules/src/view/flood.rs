//! What can be seen of a Flood game, which is all of it.

use crate::flood::populate::DRAUGHT;
use crate::flood::state::Flood;
use crate::flood::{Chain, EnkiPhase, FloodResult, FloodStage, Mark, Points, Squares, Tally};
use crate::flood::{Water, Wetness, tuning};
use crate::state::Hero;
use crate::{
    Boon, Class, Creature, CreatureId, Fate, Game, God, Incantation, ItemKind, Meter, Pos, Trait,
};

/// What button B would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prayer {
    /// Who answers.
    pub god: God,
    /// Kills and dodges towards it.
    pub charge: Meter,
    /// It strikes the foes within this many squares.
    pub reach: u16,
    /// It is charged. It can be used only with a foe in reach.
    pub ready: bool,
}

/// What button C shoots with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shooter {
    /// A warrior's launcher.
    Launcher(ItemKind),
    /// An āšipu's incantation.
    Incantation(Incantation),
}

impl Shooter {
    pub(crate) fn of(hero: &Hero) -> Self {
        match hero.ranged {
            Some(launcher) => Self::Launcher(launcher.kind),
            None if hero.knows(Incantation::WordOfMarduk) => {
                Self::Incantation(Incantation::WordOfMarduk)
            }
            None => Self::Incantation(Incantation::Fire),
        }
    }

    /// A short name for the button.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Launcher(kind) => kind.row().short_name,
            Self::Incantation(incantation) => incantation.row().short_name,
        }
    }
}

/// What button C would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shots {
    /// With what.
    pub with: Shooter,
    /// Shots in hand. A dodge, or a kill hand to hand, gives one back.
    pub left: Meter,
    /// The foe that it would hit.
    pub target: Option<Pos>,
    /// There is a shot in hand.
    pub ready: bool,
}

/// A Flood game as it stands.
#[derive(Clone, Copy, Debug)]
pub struct FloodView<'a> {
    pub(crate) game: &'a Game,
    pub(crate) flood: &'a Flood,
}

impl Game {
    /// The Flood's side of this game, unless it is a Descent.
    pub fn flood(&self) -> Option<FloodView<'_>> {
        self.flood.as_ref().map(|flood| FloodView { game: self, flood })
    }
}

impl<'a> FloodView<'a> {
    /// What the game is waiting for.
    pub fn stage(&self) -> FloodStage {
        match self.game.fate() {
            Fate::Dead(_) => FloodStage::Dead,
            Fate::Won => FloodStage::Won,
            Fate::Alive if self.flood.choice.is_some() => FloodStage::Choosing,
            Fate::Alive => FloodStage::Fighting,
        }
    }

    /// The score, over every credit.
    pub fn points(&self) -> Points {
        self.flood.points
    }

    /// The chain.
    pub fn chain(&self) -> Chain {
        self.flood.chain.view()
    }

    /// The water.
    pub fn water(&self) -> Water {
        self.flood.floor.water.view()
    }

    /// The water on one square.
    #[inline]
    pub fn water_at(&self, pos: Pos) -> Wetness {
        self.flood.floor.water.at(pos)
    }

    /// Ticks until a square is wet, if no further kill holds the water; `None` for a wall. A
    /// square that the hero leaves far behind is wet sooner.
    pub fn ticks_until_wet(&self, pos: Pos) -> Option<u32> {
        self.flood.floor.water.ticks_until_wet(pos)
    }

    /// Every square that can be walked on.
    pub fn ground(&self) -> Squares {
        self.flood.floor.ground
    }

    /// The squares with gold, gear, or a draught that there is room for.
    pub fn loot(&self) -> Squares {
        let floor = &self.game.floor;
        let has_room = self.draughts() < tuning::MOST_DRAUGHTS;
        let items = floor.loot.iter().filter(|loot| has_room || loot.item.kind != DRAUGHT);
        items.map(|loot| loot.pos).chain(floor.gold.iter().map(|pile| pile.pos)).collect()
    }

    /// The blows that fall after the hero's next turn.
    pub fn marks(&self) -> &'a [Mark] {
        &self.flood.floor.marks
    }

    /// Whether any of them covers this square. A held stick should stop repeating while the hero's
    /// is marked, so that there is time to see it.
    pub fn is_marked(&self, pos: Pos) -> bool {
        self.flood.floor.is_marked(pos)
    }

    /// Whether a foe is open to a double blow. It does nothing meanwhile.
    pub fn is_open(&self, id: CreatureId) -> bool {
        self.flood.floor.foe(id).open_turns > 0
    }

    /// The floor's guardian, until it falls.
    pub fn guardian(&self) -> Option<Creature> {
        let monsters = &self.game.floor.monsters;
        let is_guardian = |id| self.flood.floor.guardian == Some(id);
        // Enki's id changes places with those of his images.
        let enki = monsters.iter().find(|monster| monster.is(Trait::LastFoe));
        let guardian = enki.or_else(|| monsters.iter().find(|monster| is_guardian(monster.id)));
        self.game.creature_at(guardian?.pos)
    }

    /// Where the stairs are, or will be. Until they open the square is plain floor. Enki's floor
    /// has none.
    pub fn stairs(&self) -> Option<Pos> {
        (self.game.depth() < crate::Depth::BOTTOM).then_some(self.flood.floor.stairs)
    }

    /// Whether the guardian has fallen and left a way down.
    pub fn stairs_open(&self) -> bool {
        self.stairs().is_some() && self.flood.floor.guardian.is_none()
    }

    /// Enki's phase, once he has woken.
    pub fn enki_phase(&self) -> Option<EnkiPhase> {
        self.flood.floor.enki
    }

    /// The boons on offer, while choosing.
    pub fn offers(&self) -> Option<[Boon; 3]> {
        self.flood.choice.map(|choice| choice.offers)
    }

    /// Ticks left to choose in; 0 when there is no choice.
    pub fn choice_ticks_left(&self) -> u32 {
        self.flood.choice.map_or(0, |choice| tuning::CHOICE_TICKS.saturating_sub(choice.ticks))
    }

    /// The tally of the floor last finished.
    pub fn tally(&self) -> Option<Tally> {
        self.flood.tally
    }

    /// The boons taken, in order. One taken twice is there twice.
    pub fn boons(&self) -> &'a [Boon] {
        &self.flood.powers.boons
    }

    /// Draughts in hand.
    pub fn draughts(&self) -> u8 {
        self.flood.powers.draughts
    }

    /// What button B would do.
    pub fn prayer(&self) -> Prayer {
        let (powers, class) = (&self.flood.powers, self.game.run.hero.class);
        let max = powers.prayer_cost();
        let charge = Meter { now: powers.prayer_charge.min(max), max };
        let god = if class == Class::Warrior { God::Ninurta } else { God::Samas };
        Prayer { god, charge, reach: tuning::of_class(class).prayer_reach, ready: charge.is_full() }
    }

    /// What button C would do.
    pub fn shots(&self) -> Shots {
        let (powers, hero) = (&self.flood.powers, &self.game.run.hero);
        let left = Meter { now: powers.shots, max: powers.most_shots(hero.class) };
        let near = self.game.floor.monsters.iter().map(|monster| monster.pos);
        let near = near.filter(|pos| pos.distance(hero.pos) <= tuning::SHOT_REACH);
        let mut near: heapless::Vec<Pos, { crate::state::MOST_MONSTERS }> = near.collect();
        near.sort_unstable_by_key(|&pos| self.game.nearness(pos));
        let target = near.into_iter().find(|&pos| self.game.has_clear_shot(pos));
        Shots { with: Shooter::of(hero), left, target, ready: left.now > 0 }
    }

    /// Ticks since the game began.
    pub fn ticks(&self) -> u32 {
        self.flood.ticks
    }

    /// Whether the first credit has ended, so that [`Self::result`] no longer changes.
    pub fn is_result_final(&self) -> bool {
        self.flood.result.is_some()
    }

    /// What the first credit has come to.
    pub fn result(&self) -> FloodResult {
        self.flood.result.unwrap_or(FloodResult {
            points: self.flood.points,
            depth: self.game.depth(),
            ticks: self.flood.ticks,
            kills: self.game.run.kills as u32,
            class: self.game.run.hero.class,
            won: self.game.fate() == Fate::Won,
        })
    }
}
