//! The best that the bot can do.

use naqbu_rules::{Boon, BoonSlot, Creature, FloodCommand, Pos, Squares, Trait, paces};

use super::surroundings::Surroundings;

const DRINKS_AT_PERCENT: u32 = 40;
/// Ticks to a step, with some to spare.
const TICKS_PER_PACE: u32 = 3;
/// How many ticks it keeps ahead of the water.
const LEAD_TICKS: u32 = 25;
const LEAD_TICKS_BEFORE_GUARDIAN: u32 = 90;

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

pub(super) fn decide(around: &Surroundings, caution: u32) -> Option<FloodCommand> {
    if around.health_percent() <= DRINKS_AT_PERCENT && around.flood.draughts() > 0 {
        return Some(FloodCommand::Drink);
    }
    if around.flood.is_marked(around.here) {
        return dodge(around);
    }
    // From the water, open stairs come before any fight.
    let flight = around.is_wet(around.here).then(|| around.walk_to(around.stairs(), around.ground));
    flight.flatten().or_else(|| fight(around)).or_else(|| travel(around, caution))
}

/// To dry ground, beside few foes, and away from the water.
fn dodge(around: &Surroundings) -> Option<FloodCommand> {
    let danger = |to: Pos| {
        let beside = around.foes_within(2).filter(|foe| paces(foe.pos, to) == 1).count();
        (around.is_wet(to), beside, core::cmp::Reverse(around.flood.ticks_until_wet(to)))
    };
    around.dodges().min_by_key(|&way| danger(around.here.step(way))).map(FloodCommand::Step)
}

fn fight(around: &Surroundings) -> Option<FloodCommand> {
    let (flood, prayer, shots) = (around.flood, around.flood.prayer(), around.flood.shots());
    let is_open = |foe: &Creature| flood.is_open(foe.id) && !foe.is_image;
    let guardian = flood.guardian().map(|guardian| guardian.id);
    let worth = |foe: &Creature| if Some(foe.id) == guardian { 3 } else { 1 };
    if around.foes_within(1).any(is_open) {
        return Some(FloodCommand::Act);
    }
    if prayer.ready && around.foes_within(prayer.reach).map(worth).sum::<u32>() >= 4 {
        return Some(FloodCommand::Pray);
    }
    let target = shots.target.filter(|_| shots.ready).and_then(|pos| around.game.creature_at(pos));
    let has_foe_beside = around.foes_within(1).next().is_some();
    if target.is_some_and(|foe| is_open(&foe) || !has_foe_beside || shots.left.is_full()) {
        return Some(FloodCommand::Fire);
    }
    if has_foe_beside {
        return Some(FloodCommand::Act);
    }
    let open: Squares =
        around.foes_within(2).filter(|foe| is_open(foe)).map(|foe| foe.pos).collect();
    if !open.is_empty() {
        return around.walk_to(open, around.ground);
    }
    // A foe two steps off comes by itself, and then takes the first blow.
    let is_coming = |foe: &Creature| {
        let is_clear = around.game.has_clear_shot(foe.pos);
        paces(foe.pos, around.here) == 2
            && is_clear
            && !foe.asleep
            && !foe.kind.row().has(Trait::Rooted)
    };
    let can_wait = around.stays_dry(around.here, LEAD_TICKS);
    (can_wait && around.foes_within(2).any(is_coming)).then_some(FloodCommand::Act)
}

/// Takes what the water will reach first, of all that there is time for; then the way on.
fn travel(around: &Surroundings, caution: u32) -> Option<FloodCommand> {
    let lead =
        if around.flood.guardian().is_some() { LEAD_TICKS_BEFORE_GUARDIAN } else { LEAD_TICKS };
    let way_on = around.way_on();
    let exit = way_on.iter().next()?;
    let has_time = |&pos: &Pos| {
        let there = u32::from(paces(around.here, pos)) * TICKS_PER_PACE;
        let onward = u32::from(paces(pos, exit)) * TICKS_PER_PACE;
        around.stays_dry(pos, there + LEAD_TICKS)
            && around.stays_dry(exit, there + onward + lead + caution)
    };
    let foes = around.creatures.iter().filter(|foe| !foe.is_image).map(|foe| foe.pos);
    let prizes = foes.filter(|&pos| pos != exit).chain(around.loot(u16::MAX)).filter(has_time);
    let cost = |&pos: &Pos| {
        let wet_in = around.flood.ticks_until_wet(pos).unwrap_or(0);
        u32::from(paces(around.here, pos)) * 8 + wet_in
    };
    let goal = prizes.min_by_key(cost).map_or(way_on, Squares::of);
    around.walk_to(goal, around.ground - around.stairs())
}
