//! The demo's strategy: go straight at the next fight, with a different weapon each time.

use naqbu_rules::{Category, Command, Pos, Sight, Status, Trait};

use crate::fight::attack::{self, Cost, Stakes};
use crate::fight::odds::{self, Danger};
use crate::fight::rescue;
use crate::journey;
use crate::situation::{Situation, is_stationary};
use crate::walk::{WalkPurpose, Walker};

/// Below this share of health the hero fights in earnest.
const EARNEST_PERCENT: u32 = 45;
/// Below this one, heals.
const HEALING_PERCENT: u32 = 40;
/// Or below this one before Enki: the show need not save its potions.
const LAST_FOE_HEALING_PERCENT: u32 = 50;
/// Incantations that cost more are kept for a unique, or for a crowd of this many.
const CHEAP_SPELL: u32 = 2;
const CROWD: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Entertainer {
    /// Attacks made, which picks the next.
    attacks_made: u8,
}

impl Entertainer {
    pub fn decide(&mut self, now: &Situation, walker: &mut Walker) -> Option<Command> {
        let game = now.game;
        let has_prize = |pos: Pos| {
            let square = game.square(pos);
            // Only what is taken in passing: picking up takes a turn of standing still.
            let is_taken = square.item.is_some_and(|item| {
                matches!(item.category, Category::Scroll | Category::Weapon | Category::Armor)
            });
            (square.gold.is_some() || is_taken) && game.wanted_loot().any(|wanted| wanted == pos)
        };
        let is_prize_in_view = |pos| game.sight(pos) == Sight::InView && has_prize(pos);
        let is_worth_a_visit = |pos| game.is_frontier(pos) || has_prize(pos);
        heal(now)
            .or_else(|| boost(now))
            .or_else(|| self.strike(now))
            .or_else(|| walker.chase(game, now.foes.iter().find(|foe| !is_stationary(foe))?))
            // Gathering keeps the hero in a lit room, where the next fight is better seen.
            .or_else(|| {
                let prize = game.wanted_loot().filter(|&pos| is_prize_in_view(pos));
                walker.reach(game, prize.min_by_key(|&pos| pos.distance_squared(game.pos()))?)
            })
            .or_else(|| walker.resume(game, WalkPurpose::Chase, |_| true))
            .or_else(|| journey::hunt(game, walker))
            .or_else(|| walker.seek(game, WalkPurpose::Explore, is_worth_a_visit))
    }

    fn strike(&mut self, now: &Situation) -> Option<Command> {
        let foe = attack::target(now)?;
        if now.hero.hp.percent() < EARNEST_PERCENT {
            return attack::choose(now, foe, Stakes::Grave).map(|attack| attack.command);
        }
        let is_climax = now.threats().count() >= CROWD
            || now.threats().any(|foe| foe.kind.row().has(Trait::Unique));
        let attacks = attack::attacks(now, foe).filter(|attack| {
            is_climax || !matches!(attack.cost, Cost::SpellPoints(points) if points > CHEAP_SPELL)
        });
        // An attack far weaker than the best would only drag the fight out.
        let best = attacks.clone().map(|attack| attack.damage).max()?;
        let mut strong = attacks.filter(|attack| 2 * attack.damage >= best);
        self.attacks_made = self.attacks_made.wrapping_add(1);
        let turn = usize::from(self.attacks_made) % strong.clone().count();
        strong.nth(turn).map(|attack| attack.command)
    }
}

/// Only in a fight, where it is part of the drama.
fn heal(now: &Situation) -> Option<Command> {
    now.threats().next()?;
    let danger = Danger::of(now);
    let left = now.hero.hp.now.saturating_sub(now.game.status_turns(Status::Poisoned).into());
    if left <= danger.worst {
        return rescue::rescue(now, danger);
    }
    let faces_enki = now.threats().any(|foe| foe.kind.row().has(Trait::LastFoe));
    let percent = if faces_enki { LAST_FOE_HEALING_PERCENT } else { HEALING_PERCENT };
    let remedy = (100 * left < percent * now.hero.hp.max).then(|| rescue::strongest_remedy(now))?;
    remedy.map(|remedy| remedy.command)
}

fn boost(now: &Situation) -> Option<Command> {
    let is_outmatched =
        || odds::health_cost(now, |foe| attack::steady_damage(now, foe)) > now.hero.hp.max;
    (now.is_beset() && is_outmatched()).then(|| rescue::boost(now))?
}
