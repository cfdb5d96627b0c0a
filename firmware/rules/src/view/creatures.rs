//! The creatures in view.

use crate::state::{MOST_MONSTERS, Monster, Sighting};
use crate::{CreatureId, Game, Meter, MonsterKind, Pos, Trait};

/// A creature in view, or sensed by Nanna's gift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Creature {
    /// Which one, on this floor.
    pub id: CreatureId,
    /// What it seems to be: an image of Enki seems to be Enki, with his health.
    pub kind: MonsterKind,
    /// The paler tint that gives an image away. Use it for the tint, never for words or order.
    pub is_image: bool,
    /// Where it is.
    pub pos: Pos,
    /// Its health.
    pub health: Meter,
    /// It has not noticed the hero.
    pub asleep: bool,
    /// It is caught in the Net of Ningirsu.
    pub held: bool,
    /// A step towards it is a greeting, not a blow.
    pub friendly: bool,
    /// It is a threat. Townsfolk are one only while beside the hero and able to do harm.
    pub foe: bool,
}

/// Creatures, nearest first.
pub type Creatures = heapless::Vec<Creature, MOST_MONSTERS>;

impl Game {
    /// Every creature in view. The order depends only on where they stand.
    pub fn creatures(&self) -> Creatures {
        let mut creatures: Creatures =
            self.monsters_in_view().map(|monster| self.view_of(monster)).collect();
        creatures.sort_unstable_by_key(|creature| self.nearness(creature.pos));
        creatures
    }

    /// Those of [`Self::creatures`] that are foes.
    pub fn foes(&self) -> Creatures {
        let mut foes = self.creatures();
        foes.retain(|creature| creature.foe);
        foes
    }

    /// Whether any foe is in view.
    pub fn foes_in_view(&self) -> bool {
        self.monsters_in_view().any(|monster| self.is_foe(monster))
    }

    /// The creature in view on a square.
    pub fn creature_at(&self, pos: Pos) -> Option<Creature> {
        Some(self.view_of(self.monsters_in_view().find(|monster| monster.pos == pos)?))
    }

    /// The nearest foe with a clear shot.
    pub fn nearest_target(&self) -> Option<Creature> {
        let foes = self.monsters_in_view().filter(|monster| self.is_foe(monster));
        let foes = foes.filter(|monster| self.has_clear_shot(monster.pos));
        foes.min_by_key(|monster| self.nearness(monster.pos)).map(|monster| self.view_of(monster))
    }

    /// The creatures that never walk, in view or remembered, and where they stand.
    pub fn rooted_creatures(&self) -> impl Iterator<Item = (CreatureId, Pos)> + '_ {
        let rooted = self.floor.sightings.iter().filter(|seen| seen.kind.row().has(Trait::Rooted));
        rooted.map(|seen| (seen.id, seen.pos))
    }

    pub(crate) fn monsters_in_view(&self) -> impl Iterator<Item = &Monster> + Clone {
        self.floor.monsters.iter().filter(|monster| monster.in_view)
    }

    pub(crate) fn remembered_creatures(&self) -> impl Iterator<Item = &Sighting> + Clone {
        let is_in_view = move |id| self.monsters_in_view().any(|monster| monster.id == id);
        self.floor.sightings.iter().filter(move |sighting| !is_in_view(sighting.id))
    }

    pub(crate) fn is_foe(&self, monster: &Monster) -> bool {
        !(monster.row().floor.is_town() || monster.is(Trait::Friendly))
            || (monster.row().has_harmful_blow() && monster.pos.distance(self.pos()) <= 1)
    }

    pub(crate) fn nearness(&self, pos: Pos) -> (u16, u32, i16, i16) {
        (pos.distance(self.pos()), pos.distance_squared(self.pos()), pos.y, pos.x)
    }

    fn view_of(&self, monster: &Monster) -> Creature {
        let is_image = monster.is(Trait::Image);
        let enki = || self.floor.monsters.iter().find(|other| other.is(Trait::LastFoe));
        let shown = if is_image { enki().unwrap_or(monster) } else { monster };
        Creature {
            id: monster.id,
            kind: monster.apparent_kind(),
            is_image,
            pos: monster.pos,
            health: Meter { now: shown.hp, max: shown.max_hp },
            asleep: shown.asleep,
            held: monster.held_turns > 0,
            friendly: monster.is(Trait::Friendly),
            foe: self.is_foe(monster),
        }
    }
}
