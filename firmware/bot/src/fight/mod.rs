//! Fighting to win.

pub(crate) mod attack;
pub(crate) mod odds;
pub(crate) mod rescue;
mod retreat;

use naqbu_rules::{Command, Creature, Event, Status, Terrain, Trait, tuning};

use crate::situation::{Situation, is_stationary, is_threat};
use crate::walk::{WalkPurpose, Walker};
use attack::Stakes;
use odds::Danger;

/// A fight that should cost this share of the health left is serious.
const SERIOUS_PERCENT: u32 = 35;
/// And this share, grave.
const GRAVE_PERCENT: u32 = 90;
/// Below this share of health, a lull in a fight is used for healing or leaving.
const HURT_PERCENT: u32 = 60;
/// From this share up, there is little to be had by leaving.
const FRESH_PERCENT: u32 = 85;
/// Turns to stand ready for a foe that does not come.
const AMBUSH_TURNS: u8 = 5;
/// Decisions in a fight without hurting anything, after which caution is dropped.
const STALEMATE: u16 = 60;
/// Flights up the stairs before reaching a new floor, after which the hero stays and fights.
const MOST_FLIGHTS: u8 = 8;

/// How long foes take to catch up after a short leap.
const PURSUIT_TURNS: u8 = 12;
/// The farthest that it is worth running with spells at one's back.
const DASH: u16 = 10;

/// What the bot remembers of the fight in hand.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fighter {
    /// Decisions since the hero last hurt anything.
    fruitless: u16,
    /// Turns waited since then.
    waited: u8,
    flights: u8,
    /// It has drawn back to a narrow place, and foes should be following.
    in_ambush: bool,
    /// Turns for which foes left behind by a short leap are still expected.
    pursued: u8,
}

impl Fighter {
    /// `None` when there is no fight, or the hero should get ready before starting one.
    pub fn decide(&mut self, now: &Situation, walker: &mut Walker) -> Option<Command> {
        self.observe(now);
        if now.threats().next().is_some() {
            self.fruitless = self.fruitless.saturating_add(1);
            return self.fight(now, walker);
        }
        walker
            .resume(now.game, WalkPurpose::Flee, |_| true)
            .or_else(|| self.finish_flight(now, walker))
            .or_else(|| self.heal_while_pursued(now))
            .or_else(|| walker.resume(now.game, WalkPurpose::Retreat, |_| true))
            .or_else(|| self.in_ambush.then(|| self.wait())?)
    }

    /// Starts a fight with something asleep or rooted.
    pub fn provoke(&mut self, now: &Situation, walker: &mut Walker) -> Option<Command> {
        let strike = || attack::choose(now, attack::target(now)?, Stakes::Slight);
        let is_safe = |pos| !now.is_in_reach_of_stationary_foe(pos);
        if !is_safe(now.hero.pos) && (strike().is_some() || now.hero.hp.percent() < HURT_PERCENT) {
            return walker.seek(now.game, WalkPurpose::Retreat, is_safe);
        }
        let sleeper = || now.foes.iter().find(|foe| !is_stationary(foe));
        // A sleeper is better met with a full round of blows than woken by a pebble.
        let stalks = sleeper().is_some_and(|foe| {
            !foe.kind.row().has(Trait::Pack) && now.distance(foe) > 1 && now.hero.melee.blows > 1
        });
        let strike = if stalks { None } else { strike() };
        strike
            .map(|attack| attack.command)
            .or_else(|| walker.chase(now.game, sleeper()?))
            .or_else(|| walker.resume(now.game, WalkPurpose::Chase, |_| true))
    }

    /// Heals while the foes just escaped are catching up.
    fn heal_while_pursued(&mut self, now: &Situation) -> Option<Command> {
        self.pursued = self.pursued.checked_sub(1)?;
        rescue::cheap_remedy(now).filter(|_| is_hurt(now))
    }

    fn observe(&mut self, now: &Situation) {
        for event in now.game.events() {
            match event {
                Event::Hit { .. } => (self.fruitless, self.waited) = (0, 0),
                Event::Arrived { first_visit: true, .. } => *self = Self::default(),
                Event::Arrived { .. } => (self.in_ambush, self.pursued) = (false, 0),
                Event::Teleported { from, to } => {
                    self.in_ambush = false;
                    self.pursued =
                        if from.distance(*to) < tuning::HUNT_STEPS { PURSUIT_TURNS } else { 0 };
                }
                _ => {}
            }
        }
    }

    fn fight(&mut self, now: &Situation, walker: &mut Walker) -> Option<Command> {
        let health_cost = odds::health_cost(now, |foe| attack::steady_damage(now, foe));
        let stakes = match 100 * health_cost / now.hero.hp.now.max(1) {
            GRAVE_PERCENT.. => Stakes::Grave,
            SERIOUS_PERCENT.. => Stakes::Serious,
            _ => Stakes::Slight,
        };
        let danger = Danger::of(now);
        let in_danger = now.hero.hp.now <= danger.worst;
        // With no line to any foe, an incantation that strikes all in view may still serve.
        let target = attack::target(now).filter(|foe| is_threat(foe)).or(now.threats().next());
        let strike_stakes = if in_danger { Stakes::Grave } else { stakes };
        let strike = target.and_then(|foe| attack::choose(now, foe, strike_stakes));
        if let Some(attack) = strike.filter(|attack| attack::would_finish(now, attack)) {
            return Some(attack.command);
        }
        let is_hurt = is_hurt(now);
        let should_leave = in_danger || (is_hurt && stakes == Stakes::Grave);
        if let Some(step) = should_leave.then(|| self.flee(now, walker, in_danger)).flatten() {
            return Some(step);
        }
        if in_danger && let Some(way_out) = rescue::rescue(now, danger) {
            return Some(way_out);
        }
        let lull = is_hurt && stakes > Stakes::Slight && !now.is_beset();
        lull.then(|| rescue::cheap_remedy(now))
            .flatten()
            .or_else(|| self.draw_back(now, walker, stakes))
            .or_else(|| (stakes == Stakes::Grave).then(|| self.prepare(now, health_cost))?)
            .or_else(|| strike.map(|attack| attack.command))
            .or_else(|| attack::dispel_image(now))
            .or_else(|| self.close_in(now, walker, now.threats().next()?))
    }

    fn prepare(&self, now: &Situation, health_cost: u32) -> Option<Command> {
        const IMMINENT: u16 = 3;
        let is_imminent = now.threats().any(|foe| now.distance(foe) <= IMMINENT);
        let is_great = 100 * health_cost >= GRAVE_PERCENT * now.hero.hp.max;
        rescue::control_crowd(now)
            .or_else(|| rescue::boost(now).filter(|_| is_imminent && is_great))
    }

    fn flee(&mut self, now: &Situation, walker: &mut Walker, in_danger: bool) -> Option<Command> {
        let under_fire = now.threats().any(|foe| !foe.kind.row().spells.is_empty());
        // Coming back rested to the same crowd helps only a hero who needed the rest.
        if self.flights >= MOST_FLIGHTS || now.hero.hp.percent() >= FRESH_PERCENT {
            return None;
        }
        if now.game.terrain(now.hero.pos) == Some(Terrain::StairsUp) {
            self.flights += 1;
            return Some(Command::Ascend);
        }
        let route = retreat::flight(now)
            .filter(|route| !under_fire || (!in_danger && route.length <= DASH))?;
        walker.begin(now.game, WalkPurpose::Flee, route)
    }

    fn finish_flight(&mut self, now: &Situation, walker: &Walker) -> Option<Command> {
        let has_arrived = walker.has_finished(now.game, WalkPurpose::Flee)
            && is_hurt(now)
            && self.flights < MOST_FLIGHTS;
        self.flights += u8::from(has_arrived);
        has_arrived.then_some(Command::Ascend)
    }

    /// Leads a group to where it must come one at a time.
    fn draw_back(
        &mut self,
        now: &Situation,
        walker: &mut Walker,
        stakes: Stakes,
    ) -> Option<Command> {
        // In the dark most of the group soon drops out of sight, but it is still coming.
        if self.in_ambush
            && !now.is_beset()
            && let Some(step) = walker.resume(now.game, WalkPurpose::Retreat, |_| true)
        {
            return Some(step);
        }
        let is_group = now.threats().filter(|foe| !foe.kind.row().has(Trait::Rooted)).count() > 1;
        let is_narrow = || retreat::is_narrow(now.game, now.hero.pos);
        if !is_group || stakes == Stakes::Slight || self.fruitless > STALEMATE || is_narrow() {
            return None;
        }
        let step = walker.begin(now.game, WalkPurpose::Retreat, retreat::retreat(now)?);
        self.in_ambush = true;
        step
    }

    /// Lets a foe that must walk come and take the first blow; goes after any other.
    fn close_in(
        &mut self,
        now: &Situation,
        walker: &mut Walker,
        foe: &Creature,
    ) -> Option<Command> {
        let row = foe.kind.row();
        let will_come = !row.has(Trait::Rooted)
            && (row.spells.is_empty() || !(3..=tuning::SPELL_RANGE).contains(&now.distance(foe)));
        will_come.then(|| self.wait()).flatten().or_else(|| walker.chase(now.game, foe))
    }

    fn wait(&mut self) -> Option<Command> {
        self.waited = self.waited.saturating_add(1);
        self.in_ambush &= self.waited <= AMBUSH_TURNS;
        (self.waited <= AMBUSH_TURNS).then_some(Command::Rest)
    }
}

/// Whether health is low, or poison will bring it low.
fn is_hurt(now: &Situation) -> bool {
    let poison = u32::from(now.game.status_turns(Status::Poisoned));
    100 * now.hero.hp.now.saturating_sub(poison) < HURT_PERCENT * now.hero.hp.max
}
