//! What the hero sees at the moment of a decision.

use naqbu_rules::{
    Category, Command, Creature, Creatures, Game, HeroView, Incantation, ItemKind, ItemView, Pos,
    Status, Trait,
};

pub(crate) struct Situation<'a> {
    pub game: &'a Game,
    pub hero: HeroView,
    /// Nearest first. Enki's images are left out: their paler tint shows them for what they are.
    pub foes: Creatures,
}

impl<'a> Situation<'a> {
    pub fn of(game: &'a Game) -> Self {
        let mut foes = game.foes();
        foes.retain(|foe| !foe.is_image);
        Self { game, hero: game.hero(), foes }
    }

    pub fn is(&self, status: Status) -> bool {
        self.game.status_turns(status) > 0
    }

    pub fn distance(&self, foe: &Creature) -> u16 {
        self.hero.pos.distance(foe.pos)
    }

    pub fn threats(&self) -> impl Iterator<Item = &Creature> + Clone {
        self.foes.iter().filter(|foe| is_threat(foe))
    }

    pub fn is_beset(&self) -> bool {
        self.threats().any(|foe| self.distance(foe) == 1)
    }

    /// Whether a shot would reach it. A line across unseen squares may end in a wall.
    pub fn has_shot_at(&self, foe: &Creature) -> bool {
        let path = self.game.shot_path(foe.pos);
        path.last() == Some(&foe.pos) && path.iter().all(|&pos| self.game.terrain(pos).is_some())
    }

    /// Whether an eye or a jelly could touch a hero who stood here.
    pub fn is_in_reach_of_stationary_foe(&self, pos: Pos) -> bool {
        self.foes.iter().any(|foe| {
            is_stationary(foe) && foe.kind.row().has_harmful_blow() && foe.pos.distance(pos) <= 1
        })
    }

    pub fn wound(&self) -> u32 {
        self.hero.hp.max.saturating_sub(self.hero.hp.now)
    }

    pub fn free_slots(&self) -> u32 {
        let slots = self.game.pack_slots();
        slots.max.saturating_sub(slots.now)
    }

    /// Drinks, reads or eats one of these, if one is carried.
    pub fn consume(&self, kind: ItemKind) -> Option<Command> {
        self.game.find(kind).map(Command::Use)
    }

    /// Tries a potion or scroll that the hero cannot name.
    pub fn sample(&self, category: Category) -> Option<Command> {
        let is_unknown = |item: ItemView| item.kind.is_none() && item.category == category;
        self.game.pack().find(|stack| is_unknown(stack.item)).map(|stack| Command::Use(stack.slot))
    }

    /// Speaks an incantation that needs no target, if the hero can.
    pub fn speak(&self, incantation: Incantation) -> Option<Command> {
        let can = self.game.castable().any(|castable| castable == incantation);
        can.then_some(Command::Cast { incantation, target: None })
    }
}

/// Whether it can do harm from where it is, or come and do it.
pub(crate) fn is_threat(foe: &Creature) -> bool {
    !foe.asleep && !is_stationary(foe)
}

/// Whether it can only harm a hero who comes to it: an eye, a jelly or a mushroom.
pub(crate) fn is_stationary(foe: &Creature) -> bool {
    foe.kind.row().has(Trait::Rooted) && foe.kind.row().spells.is_empty()
}
