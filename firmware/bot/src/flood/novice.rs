//! Someone in their first few games.

use naqbu_rules::{FloodCommand, Squares};

use super::PlayerRng;
use super::surroundings::Surroundings;

const DRINKS_AT_PERCENT: u32 = 25;
/// Foes and loot farther off than this go unnoticed.
const NOTICE_DISTANCE: u16 = 5;
/// The water is a worry once it is this many ticks away.
const WORRY_TICKS: u32 = 40;

pub(super) fn decide(around: &Surroundings, rng: &mut PlayerRng) -> Option<FloodCommand> {
    let flood = around.flood;
    if around.health_percent() <= DRINKS_AT_PERCENT && flood.draughts() > 0 {
        return Some(FloodCommand::Drink);
    }
    if flood.is_marked(around.here) && rng.below(2) == 0 {
        let way = around.dodges().nth(rng.below(around.dodges().count() as u32));
        return way.map(FloodCommand::Step);
    }
    // B and C are remembered now and then.
    if flood.prayer().ready && around.foes_within(2).count() >= 2 && rng.below(4) == 0 {
        return Some(FloodCommand::Pray);
    }
    let shots = flood.shots();
    if shots.ready && shots.target.is_some() && rng.below(5) == 0 {
        return Some(FloodCommand::Fire);
    }
    let foes = around.foes_within(NOTICE_DISTANCE).map(|foe| foe.pos);
    let near =
        foes.chain(around.loot(NOTICE_DISTANCE)).filter(|&pos| around.stays_dry(pos, WORRY_TICKS));
    let goals: Squares = near.collect();
    around.walk_to(goals | around.way_on(), around.ground)
}
