//! Choosing and making monsters.

use crate::random::Rng;
use crate::state::{FloorRecord, Monster};
use crate::{CreatureId, Depth, Gold, Might, MonsterKind, Place, Pos, Spell, Trait, tuning};

/// The deepest floor with common monsters of its own.
const LAST_TABLE: u32 = 9;
/// How many floors above a straggler may come from.
const STRAGGLE: u32 = 3;

/// Adds a waking monster and returns its index, unless the floor is full.
pub(crate) fn spawn(
    floor: &mut FloorRecord,
    rng: &mut Rng,
    kind: MonsterKind,
    pos: Pos,
) -> Option<usize> {
    let row = kind.row();
    let hp = if row.has(Trait::LastFoe) { row.hp.max() } else { rng.roll(row.hp) };
    let hp = Might::of(kind, floor.depth).health(hp);
    let mut ids = (0..=u16::MAX).map(|later| CreatureId(floor.next_id.0.wrapping_add(later)));
    let id = ids.find(|&id| floor.monster_with(id).is_none())?;
    floor.next_id = CreatureId(id.0.wrapping_add(1));
    let monster = Monster {
        id,
        kind,
        pos,
        hp,
        max_hp: hp,
        energy: 0,
        asleep: false,
        held_turns: 0,
        stolen: Gold(0),
        trick_spent: false,
        in_view: false,
        adjacent: false,
    };
    floor.monsters.push(monster).ok().map(|()| floor.monsters.len() - 1)
}

/// A kind to meet on this floor: mostly native, often shallower, now and then one deeper. In the
/// Deep: from the place that it echoes, or from the last floors before the Abzu.
pub(crate) fn draw_monster(rng: &mut Rng, depth: Depth) -> MonsterKind {
    let native = depth.0.min(LAST_TABLE);
    let deeper = tuning::DEEPER_PERCENT_PER_FLOOR * native;
    let floor = match rng.below(100) {
        throw if depth.is_deep() && throw < tuning::ECHO_PERCENT => Place::of(depth).depth().0,
        _ if depth.is_deep() => rng.within(tuning::DEEP_NATIVES).into(),
        throw if throw < deeper => native + 1,
        throw if throw < deeper + tuning::NATIVE_PERCENT => native,
        _ => native.saturating_sub(1 + rng.below(STRAGGLE)),
    };
    rng.pick(natives(floor)).unwrap_or(MonsterKind::GiantRat)
}

/// A kind that answers a summons: native, able to come, and no summoner, or there would be no end.
pub(crate) fn draw_helper(rng: &mut Rng, depth: Depth) -> MonsterKind {
    let mobile = natives(depth.0).filter(|kind| !kind.row().has(Trait::Rooted));
    let helpers = mobile.filter(|kind| !kind.row().spells.contains(&Spell::Summon));
    rng.pick(helpers).unwrap_or(MonsterKind::GiantRat)
}

pub(crate) fn group_size(rng: &mut Rng, kind: MonsterKind, depth: Depth) -> u32 {
    let further = depth.min(Depth::BOTTOM).0 / tuning::FLOORS_PER_PACK_MEMBER;
    if kind.row().has(Trait::Pack) { u32::from(rng.within(tuning::PACK_SIZE)) + further } else { 1 }
}

pub(crate) fn natives(floor: u32) -> impl Iterator<Item = MonsterKind> + Clone {
    let floor = Depth(floor.clamp(1, LAST_TABLE));
    MonsterKind::all()
        .filter(move |kind| kind.row().floor == floor && !kind.row().has(Trait::Unique))
}
