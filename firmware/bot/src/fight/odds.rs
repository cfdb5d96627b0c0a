//! How a fight is likely to go.

use naqbu_rules::{BlowEffect, Creature, Dice, Spell, Status, Trait, tuning};

use crate::situation::Situation;

/// Hit points in hundredths, so that averages stay whole.
pub(crate) type Hundredths = u32;

/// Standard deviations above the mean that count as the worst case.
const CAUTION: u32 = 3;
/// A spell's unlucky throws are feared only up to this share of full health. Guarding against more
/// would leave no turns for attacking, which proves the greater risk.
const MOST_FEARED_PERCENT: u32 = 50;

pub(crate) const fn mean(dice: Dice) -> Hundredths {
    dice.twice_mean() * 50
}

/// The damage that the hero stands to take before acting again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Danger {
    pub usual: Hundredths,
    /// In whole hit points.
    pub worst: u32,
}

impl Danger {
    pub fn of(now: &Situation) -> Self {
        let poison = u32::from(now.is(Status::Poisoned));
        let mut blows = Blows::default();
        let (mut usual_spells, mut worst_spell) = (0, 0);
        let turns = turns_exposed(now);
        for foe in now.foes.iter().filter(|foe| !foe.asleep || now.distance(foe) == 1) {
            let row = foe.kind.row();
            let actions = u32::from(row.speed.energy().div_ceil(2)) * turns;
            let approach = u32::from(now.distance(foe)) - 1;
            if approach == 0 || !row.has(Trait::Rooted) {
                blows.add(now, foe, actions.saturating_sub(approach));
            }
            if now.distance(foe) <= tuning::SPELL_RANGE {
                usual_spells += usual_spell(now, foe) * actions;
                let worst = row.spells.iter().map(|&spell| {
                    let (usual, worst) = spell_damage(now, spell, foe);
                    worst.min(now.hero.hp.max * MOST_FEARED_PERCENT / 100).max(usual / 100)
                });
                worst_spell = worst.fold(worst_spell, u32::max);
            }
        }
        let deviation = (blows.variance * 100).isqrt() as u32;
        let unlucky = (blows.mean + CAUTION * deviation).div_ceil(100).min(blows.most);
        // A caster either strikes or casts, but beside others it adds its spell to their blows.
        let with_spell = match now.threats().count() {
            0 | 1 => worst_spell,
            _ => worst_spell + blows.mean / 100,
        };
        let usual = blows.mean + usual_spells + 100 * poison;
        Self { usual, worst: unlucky.max(with_spell) + poison }
    }
}

/// Turns until the hero is sure to act again: more than one beside something that paralyses.
fn turns_exposed(now: &Situation) -> u32 {
    let paralyses = |foe: &Creature| {
        foe.kind.row().blows.iter().any(|blow| blow.effect == Some(BlowEffect::Paralyze))
    };
    let at_risk = now.foes.iter().any(|foe| now.distance(foe) == 1 && paralyses(foe));
    if at_risk { u32::from(tuning::PARALYSIS_TURNS.1) } else { 1 }
}

#[derive(Default)]
struct Blows {
    mean: Hundredths,
    /// In hundredths.
    variance: u64,
    most: u32,
}

impl Blows {
    fn add(&mut self, now: &Situation, foe: &Creature, rounds: u32) {
        let (chance, might) = (now.game.chance_to_be_hit(foe.kind), now.game.might(foe.kind));
        for dice in foe.kind.row().blows.iter().map(|blow| blow.dice) {
            let of_dice = u32::from(dice.count) * u32::from(dice.sides).pow(2) * chance / 12;
            let of_hitting = dice.twice_mean().pow(2) * chance * (100 - chance) / 400;
            self.mean += might.damage(rounds * mean(dice) * chance / 100);
            self.variance += u64::from(rounds * (of_dice + of_hitting))
                * u64::from(might.damage_percent).pow(2)
                / 10_000;
            self.most += rounds * might.damage(dice.max());
        }
    }
}

/// A spell's mean damage, and its greatest in whole hit points.
fn spell_damage(now: &Situation, spell: Spell, caster: &Creature) -> (Hundredths, u32) {
    let might = now.game.might(caster.kind);
    let thrown = |dice: Dice| {
        let spread = (u32::from(dice.count) * u32::from(dice.sides).pow(2) / 12).isqrt();
        let worst = dice.max().min(mean(dice) / 100 + CAUTION * spread);
        (might.damage(mean(dice)), might.damage(worst))
    };
    let breath =
        might.damage(100 * caster.health.now / might.health_percent / tuning::BREATH_DIVISOR);
    match spell {
        Spell::MagicMissile => thrown(tuning::MISSILE_DAMAGE),
        Spell::MindBlast => thrown(tuning::MIND_BLAST_DAMAGE),
        Spell::FrostBolt => thrown(tuning::FROST_BOLT_DAMAGE),
        Spell::BreatheFrost if caster.kind.row().has(Trait::LastFoe) => {
            thrown(tuning::ENKI_BREATH_DAMAGE)
        }
        Spell::BreatheFire | Spell::BreatheFrost => (100 * breath, breath),
        _ => (0, 0),
    }
}

fn usual_spell(now: &Situation, foe: &Creature) -> Hundredths {
    let row = foe.kind.row();
    let total: Hundredths = row.spells.iter().map(|&spell| spell_damage(now, spell, foe).0).sum();
    total.checked_div(row.casts_one_in * row.spells.len() as u32).unwrap_or(0)
}

/// What a foe does in a turn once it has closed in.
pub(crate) fn damage_per_turn(now: &Situation, foe: &Creature) -> Hundredths {
    /// A summoner is as bad as what it will bring.
    const SUMMONER: Hundredths = 5000;
    let row = foe.kind.row();
    let mut blows = Blows::default();
    blows.add(now, foe, 1);
    let summoning =
        if row.spells.contains(&Spell::Summon) { SUMMONER / row.casts_one_in } else { 0 };
    (blows.mean + usual_spell(now, foe) + summoning) * u32::from(row.speed.energy()) / 2
}

/// The health that killing every threat, nearest first, would cost at this damage a turn.
pub(crate) fn health_cost(now: &Situation, damage: impl Fn(&Creature) -> Hundredths) -> u32 {
    let mut turns = 0;
    let mut health_cost: Hundredths = 0;
    for foe in now.threats() {
        turns += (100 * foe.health.now).div_ceil(damage(foe).max(100));
        health_cost = health_cost.saturating_add(turns.saturating_mul(damage_per_turn(now, foe)));
    }
    health_cost / if now.is(Status::Hasted) { 200 } else { 100 }
}
