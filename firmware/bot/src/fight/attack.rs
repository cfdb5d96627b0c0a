//! The ways of hurting a foe, and which to use.

use naqbu_rules::{
    Command, Creature, FireChoice, Incantation, ItemView, Meter, Sight, Status, Trait, tuning,
};

use super::odds::{Hundredths, damage_per_turn, mean};
use crate::gear;
use crate::situation::{Situation, is_stationary, is_threat};

/// What an attack uses up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cost {
    Nothing,
    SpellPoints(u32),
    Charge,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attack {
    pub command: Command,
    /// Expected, to all that it strikes, and no more than they have.
    pub damage: Hundredths,
    pub cost: Cost,
}

/// How much of the hero's health a fight looks like taking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stakes {
    Slight,
    Serious,
    Grave,
}

/// Every attack that would reach this foe now.
pub(crate) fn attacks<'a>(
    now: &'a Situation,
    foe: &'a Creature,
) -> impl Iterator<Item = Attack> + Clone {
    let has_shot = now.has_shot_at(foe);
    let aimed =
        now.game.fire_choices().filter(move |_| has_shot).map(|choice| aimed(now, foe, choice));
    let blasts = now.game.castable().filter_map(|incantation| blast(now, incantation));
    blow(now, foe).into_iter().chain(aimed).chain(blasts)
}

/// The best attack that the stakes justify.
pub(crate) fn choose(now: &Situation, foe: &Creature, stakes: Stakes) -> Option<Attack> {
    // The damage that a spell point, and a wand's charge, must buy to be worth spending.
    let (point, charge): (Hundredths, Hundredths) = match stakes {
        Stakes::Slight => (200, Hundredths::MAX),
        Stakes::Serious => (100, 1200),
        Stakes::Grave => (50, 100),
    };
    let point = if is_short_of_points(now) { point.max(scarce_point(now)) } else { point };
    let gain = |attack: &Attack| {
        attack.damage.checked_sub(match attack.cost {
            Cost::Nothing => 0,
            // Even the cheapest incantation beats doing nothing.
            Cost::SpellPoints(points) => point * (points - Incantation::Fire.row().cost) + 1,
            Cost::Charge => charge,
        })
    };
    let wanted = attacks(now, foe).filter(|attack| {
        let is_blow = matches!(attack.command, Command::Step(_));
        !(is_blow && is_stationary(foe) && foe.kind.row().has_harmful_blow())
    });
    wanted.filter(|attack| gain(attack).is_some()).max_by_key(gain)
}

/// Whether the spell points would not see the fight through, with some left for healing.
fn is_short_of_points(now: &Situation) -> bool {
    /// What one of the greater incantations and one healing take.
    const RESERVE: u32 = 24;
    let health: u32 = now.threats().map(|foe| foe.health.now).sum();
    let bolts = 100 * health / incantation_damage(now, Incantation::Fire);
    now.hero.sp.now < bolts * Incantation::Fire.row().cost + RESERVE
}

/// What a spell point does when spent on fire rather than saved by using the weapon.
fn scarce_point(now: &Situation) -> Hundredths {
    incantation_damage(now, Incantation::Fire) / 2 / Incantation::Fire.row().cost
}

/// Whether this attack is all but sure to kill the only threat.
pub(crate) fn would_finish(now: &Situation, attack: &Attack) -> bool {
    /// The chance, in percent, of missing altogether that is worth taking.
    const SLIM_CHANCE: u32 = 2;
    let mut threats = now.threats();
    let (Some(foe), None) = (threats.next(), threats.next()) else { return false };
    let melee = now.hero.melee;
    let miss = 100 - now.game.chance_to_hit(foe.kind);
    let all_miss = (0..melee.blows).fold(100, |chance, _| chance * miss / 100);
    let least = match attack.command {
        Command::Step(_) if all_miss <= SLIM_CHANCE && !now.is(Status::Confused) => {
            u32::from(melee.dice.count) + melee.bonus
        }
        Command::Cast { incantation, .. } => {
            u32::from(incantation.row().damage.count) + incantation.damage_bonus(now.hero.level)
        }
        _ => 0,
    };
    least >= foe.health.now && !foe.kind.row().has(Trait::ShedsSkin)
}

/// Splashes an image that stands between the hero and Enki.
pub(crate) fn dispel_image(now: &Situation) -> Option<Command> {
    let enki = now.threats().find(|foe| foe.kind.row().has(Trait::LastFoe))?;
    let in_the_way = *now.game.shot_path(enki.pos).last()?;
    let image = now.game.creature_at(in_the_way).filter(|creature| creature.is_image)?;
    choose(now, &Creature { health: Meter { now: 1, max: 1 }, ..image }, Stakes::Slight)
        .map(|attack| attack.command)
}

/// The foe whose death soonest spares the hero most, among those that can be struck now.
pub(crate) fn target<'a>(now: &'a Situation) -> Option<&'a Creature> {
    let is_beset = now.is_beset();
    let in_reach = now.foes.iter().filter(|foe| now.distance(foe) == 1 || now.has_shot_at(foe));
    in_reach.max_by_key(|foe| {
        let turns = (100 * foe.health.now).div_ceil(steady_damage(now, foe).max(100));
        let is_pressing = is_beset && now.distance(foe) == 1;
        let harm_spared = damage_per_turn(now, foe) / turns.max(1);
        (is_threat(foe), is_pressing, harm_spared, u16::MAX - now.distance(foe))
    })
}

/// What the hero can do to this foe turn after turn, without wands or the greater incantations.
pub(crate) fn steady_damage(now: &Situation, foe: &Creature) -> Hundredths {
    let can_cast = now.hero.sp.now >= Incantation::Fire.row().cost;
    let fire = if can_cast { incantation_damage(now, Incantation::Fire) } else { 0 };
    round_damage(now, foe).max(fire)
}

fn round_damage(now: &Situation, foe: &Creature) -> Hundredths {
    let melee = now.hero.melee;
    let each = (mean(melee.dice) + 100 * melee.bonus) * (100 + melee.extra_percent) / 100;
    each * melee.blows * now.game.chance_to_hit(foe.kind) / 100
}

fn incantation_damage(now: &Situation, incantation: Incantation) -> Hundredths {
    let plain = mean(incantation.row().damage) + 100 * incantation.damage_bonus(now.hero.level);
    now.hero.me.magic(plain)
}

/// Damage beyond a little more than the foe has left is wasted.
fn capped(damage: Hundredths, foe: &Creature) -> Hundredths {
    const SURE_KILL_PERCENT: u32 = 130;
    damage.min(SURE_KILL_PERCENT * foe.health.now)
}

fn blow(now: &Situation, foe: &Creature) -> Option<Attack> {
    let step = now.hero.pos.towards(foe.pos).filter(|_| now.distance(foe) == 1)?;
    let true_percent = if now.is(Status::Confused) { 100 - tuning::STRAY_PERCENT } else { 100 };
    let blows_needed = (100 * foe.health.now).div_ceil(round_damage(now, foe).max(1));
    // A single blow that could kill may still miss; one more wins ties, as it costs no ammunition.
    let is_single = blows_needed <= 1 && now.hero.melee.blows == 1;
    let certainty = if is_single { now.game.chance_to_hit(foe.kind) } else { 100 };
    let damage = capped(round_damage(now, foe), foe) * certainty / 100 * true_percent / 100 + 1;
    Some(Attack { command: Command::Step(step), damage, cost: Cost::Nothing })
}

fn aimed(now: &Situation, foe: &Creature, choice: FireChoice) -> Attack {
    let class = now.hero.class.row();
    let scaled = |item: &ItemView, percent| capped(gear::strength(item) * percent / 2, foe);
    let (damage, cost) = match choice {
        FireChoice::Ready(launcher) if launcher.charges.is_none() => {
            let chance = now.game.chance_to_shoot(foe.kind);
            (scaled(&launcher, class.launcher_percent) * chance / 100, Cost::Nothing)
        }
        FireChoice::Ready(wand) | FireChoice::Wand(_, wand) => {
            (scaled(&wand, now.hero.me.magic(class.wand_percent)), Cost::Charge)
        }
        FireChoice::Incantation(incantation) => {
            let bolt = incantation_damage(now, incantation);
            let damage = match incantation {
                Incantation::Maqlu => burst(now, foe, bolt),
                _ => capped(bolt, foe),
            };
            (damage, Cost::SpellPoints(incantation.row().cost))
        }
    };
    Attack { command: choice.command(foe.pos), damage, cost }
}

fn burst(now: &Situation, foe: &Creature, bolt: Hundredths) -> Hundredths {
    let caught =
        now.foes.iter().filter(|other| other.pos.distance(foe.pos) <= Incantation::BURST_REACH);
    let direct = |other: &Creature| if other.id == foe.id { bolt } else { 0 };
    let blast = now.hero.me.magic(mean(Incantation::BURST_DAMAGE));
    caught.map(|other| capped(blast + direct(other), other)).sum()
}

/// An incantation that strikes everything in view.
fn blast(now: &Situation, incantation: Incantation) -> Option<Attack> {
    let row = incantation.row();
    let each = Some(now.hero.me.magic(mean(row.damage))).filter(|&each| each > 0 && !row.aimed)?;
    let against = |foe: &Creature| {
        let is_unclean = foe.kind.row().has(Trait::Demon) || foe.kind.row().has(Trait::Dead);
        capped(if is_unclean && incantation == Incantation::UdugHul { 2 * each } else { each }, foe)
    };
    // Nanna shows foes through rock, where no incantation reaches.
    let in_sight = now.foes.iter().filter(|foe| now.game.square(foe.pos).sight == Sight::InView);
    Some(Attack {
        command: Command::Cast { incantation, target: None },
        damage: in_sight.map(against).sum(),
        cost: Cost::SpellPoints(row.cost),
    })
}
