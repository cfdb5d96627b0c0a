//! Someone in their first few games.

use naqbu_rules::{FloodCommand, Squares};

use super::Whim;
use super::scene::Scene;

const DRINKS_AT_PERCENT: u32 = 25;
/// Foes and loot farther off than this go unnoticed.
const NOTICES: u16 = 5;
/// The water is a worry once it is this many ticks away.
const WORRY_TICKS: u32 = 40;

pub(super) fn decide(scene: &Scene, whim: &mut Whim) -> Option<FloodCommand> {
    let flood = scene.flood;
    if scene.health_percent() <= DRINKS_AT_PERCENT && flood.draughts() > 0 {
        return Some(FloodCommand::Drink);
    }
    if flood.is_marked(scene.here) && whim.below(2) == 0 {
        let way = scene.dodges().nth(whim.below(scene.dodges().count() as u32));
        return way.map(FloodCommand::Step);
    }
    // B and C are remembered now and then.
    if flood.prayer().ready && scene.foes_within(2).count() >= 2 && whim.below(4) == 0 {
        return Some(FloodCommand::Pray);
    }
    let shots = flood.shots();
    if shots.ready && shots.target.is_some() && whim.below(5) == 0 {
        return Some(FloodCommand::Fire);
    }
    let foes = scene.foes_within(NOTICES).map(|foe| foe.pos);
    let near = foes.chain(scene.loot(NOTICES)).filter(|&pos| scene.stays_dry(pos, WORRY_TICKS));
    let goals: Squares = near.collect();
    scene.walk_to(goals | scene.way_on(), scene.ground)
}
