//! The best that the bot can do.

use naqbu_rules::{Boon, BoonSlot, Creature, FloodCommand, Pos, Squares, Trait};

use super::scene::{Scene, paces};

const DRINKS_AT_PERCENT: u32 = 40;
/// Ticks to a step, with some to spare.
const TICKS_PER_PACE: u32 = 3;
/// The ticks that are kept in hand over the water, before the guardian falls and after.
const LEAD_TICKS: (u32, u32) = (90, 25);

/// The best first.
const BOONS: [Boon; Boon::COUNT] = {
    use Boon::*;
    [
        Gula, Zababa, Istar, Axe, Melammu, Girra, An, Ereskigal, Iskur, Sarur, Ninazu, Maqlu, Net,
        Pabilsag, Nergal, Nidaba, Enlil, Nabu,
    ]
};

/// The boon that the expert takes.
pub fn best_boon(offers: [Boon; 3]) -> BoonSlot {
    let place = |slot: &BoonSlot| BOONS.iter().position(|&boon| boon == offers[slot.index()]);
    BoonSlot::ALL.into_iter().min_by_key(place).unwrap_or_default()
}

pub(super) fn decide(scene: &Scene, caution: u32) -> Option<FloodCommand> {
    if scene.health_percent() <= DRINKS_AT_PERCENT && scene.flood.draughts() > 0 {
        return Some(FloodCommand::Drink);
    }
    if scene.flood.is_marked(scene.here) {
        return dodge(scene);
    }
    // From the water, open stairs come before any fight.
    let flight = scene.is_wet(scene.here).then(|| scene.walk_to(scene.stairs(), scene.ground));
    flight.flatten().or_else(|| fight(scene)).or_else(|| travel(scene, caution))
}

/// To dry ground, beside few foes, and away from the water.
fn dodge(scene: &Scene) -> Option<FloodCommand> {
    let danger = |to: Pos| {
        let beside = scene.foes_within(2).filter(|foe| paces(foe.pos, to) == 1).count();
        (scene.is_wet(to), beside, core::cmp::Reverse(scene.flood.ticks_until_wet(to)))
    };
    scene.dodges().min_by_key(|&way| danger(scene.here.step(way))).map(FloodCommand::Step)
}

fn fight(scene: &Scene) -> Option<FloodCommand> {
    let (flood, prayer, shots) = (scene.flood, scene.flood.prayer(), scene.flood.shots());
    let is_open = |foe: &Creature| flood.is_open(foe.id) && !foe.is_image;
    let guardian = flood.guardian().map(|guardian| guardian.id);
    let worth = |foe: &Creature| if Some(foe.id) == guardian { 3 } else { 1 };
    if scene.foes_within(1).any(is_open) {
        return Some(FloodCommand::Act);
    }
    if prayer.ready && scene.foes_within(prayer.reach).map(worth).sum::<u32>() >= 4 {
        return Some(FloodCommand::Pray);
    }
    let target = shots.target.filter(|_| shots.ready).and_then(|pos| scene.game.creature_at(pos));
    let is_beset = scene.foes_within(1).next().is_some();
    if target.is_some_and(|foe| is_open(&foe) || !is_beset || shots.left.is_full()) {
        return Some(FloodCommand::Fire);
    }
    if is_beset {
        return Some(FloodCommand::Act);
    }
    let open: Squares =
        scene.foes_within(2).filter(|foe| is_open(foe)).map(|foe| foe.pos).collect();
    if !open.is_empty() {
        return scene.walk_to(open, scene.ground);
    }
    // A foe two steps off comes by itself, and then takes the first blow.
    let is_coming = |foe: &Creature| {
        let is_clear = scene.game.has_clear_shot(foe.pos);
        paces(foe.pos, scene.here) == 2
            && is_clear
            && !foe.asleep
            && !foe.kind.row().has(Trait::Rooted)
    };
    let can_wait = scene.stays_dry(scene.here, LEAD_TICKS.1);
    (can_wait && scene.foes_within(2).any(is_coming)).then_some(FloodCommand::Act)
}

/// Takes what the water will reach first, of all that there is time for; then the way on.
fn travel(scene: &Scene, caution: u32) -> Option<FloodCommand> {
    let lead = if scene.flood.guardian().is_some() { LEAD_TICKS.0 } else { LEAD_TICKS.1 };
    let way_on = scene.way_on();
    let exit = way_on.iter().next()?;
    let has_time = |&pos: &Pos| {
        let there = u32::from(paces(scene.here, pos)) * TICKS_PER_PACE;
        let onward = u32::from(paces(pos, exit)) * TICKS_PER_PACE;
        scene.stays_dry(pos, there + LEAD_TICKS.1)
            && scene.stays_dry(exit, there + onward + lead + caution)
    };
    let foes = scene.creatures.iter().filter(|foe| !foe.is_image).map(|foe| foe.pos);
    let prizes = foes.filter(|&pos| pos != exit).chain(scene.loot(u16::MAX)).filter(has_time);
    let cost = |&pos: &Pos| {
        let wet_in = scene.flood.ticks_until_wet(pos).unwrap_or(0);
        u32::from(paces(scene.here, pos)) * 8 + wet_in
    };
    let goal = prizes.min_by_key(cost).map_or(way_on, Squares::of);
    scene.walk_to(goal, scene.ground - scene.stairs())
}
