//! What a Flood game holds besides the Descent's records.

use heapless::Vec;

use super::chain::Links;
use super::squares::Squares;
use super::water::Tide;
use super::{FloodResult, Mark, Points, Tally, tuning};
use crate::state::MOST_MONSTERS;
use crate::{Boon, Class, CreatureId, Pos};

/// What a Flood game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloodStage {
    /// The hero is on a floor.
    Fighting,
    /// The hero is on the stairs, with three boons on offer.
    Choosing,
    /// Only a continue goes on from here.
    Dead,
    /// Enki has fallen.
    Won,
}

/// A third of the fight with Enki.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EnkiPhase {
    /// He hides among his images, which throw bolts.
    Images,
    /// He trades places with the hero, charges and throws crosses.
    Trading,
    /// He breathes and raises storms, with his images beside him.
    Breath,
}

/// What a monster remembers of the fight.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Foe {
    /// Turns until it can mark again.
    pub rest: u8,
    /// The hero's turns for which it is open.
    pub open: u8,
    /// It loses its next turn, as after a double blow.
    pub reeling: bool,
    pub blows_thrown: u8,
    pub dodges_paid: u8,
}

/// What begins anew on each floor.
#[derive(Clone, Debug)]
pub(super) struct Level {
    pub ground: Squares,
    pub stairs: Pos,
    pub tide: Tide,
    pub guardian: Option<CreatureId>,
    pub foes: Vec<(CreatureId, Foe), MOST_MONSTERS>,
    pub marks: Vec<Mark, 3>,
    pub enki: Option<EnkiPhase>,
    /// Turns until Enki's next trick.
    pub trick_wait: u8,
    /// Ticks that the hero has spent in the water.
    pub soaked: u32,
    pub hurt: bool,
    pub any_drowned: bool,
}

impl Level {
    pub fn foe(&self, id: CreatureId) -> Foe {
        self.foes.iter().find(|(known, _)| *known == id).map(|&(_, foe)| foe).unwrap_or_default()
    }

    pub fn change_foe(&mut self, id: CreatureId, change: impl FnOnce(&mut Foe)) {
        let mut foe = self.foe(id);
        change(&mut foe);
        match self.foes.iter_mut().find(|(known, _)| *known == id) {
            Some((_, kept)) => *kept = foe,
            None => _ = self.foes.push((id, foe)),
        }
    }

    pub fn call_off(&mut self, id: CreatureId) {
        self.marks.retain(|mark| mark.by.id != id);
    }

    /// For a monster that is gone: its marked blow never falls.
    pub fn forget(&mut self, id: CreatureId) {
        self.call_off(id);
        self.foes.retain(|(known, _)| *known != id);
    }

    pub fn is_marked(&self, pos: Pos) -> bool {
        self.marks.iter().any(|mark| mark.covers(pos))
    }
}

/// What the hero carries from floor to floor.
#[derive(Clone, Debug, Default)]
pub(super) struct Powers {
    /// In the order taken.
    pub boons: Vec<Boon, 16>,
    pub draughts: u8,
    pub shots: u32,
    /// Kills and dodges towards the next prayer.
    pub piety: u32,
}

impl Powers {
    /// How many times a boon has been taken.
    pub fn rank(&self, boon: Boon) -> u32 {
        self.boons.iter().filter(|&&taken| taken == boon).count() as u32
    }

    pub fn most_shots(&self, class: Class) -> u32 {
        tuning::calling(class).shots + tuning::PABILSAG_SHOTS * self.rank(Boon::Pabilsag)
    }

    pub fn prayer_cost(&self) -> u32 {
        tuning::PRAYER_COST.saturating_sub(tuning::NERGAL_SOONER * self.rank(Boon::Nergal))
    }
}

/// The boons on offer at a stair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub offers: [Boon; 3],
    pub ticks: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Flood {
    pub(super) level: Level,
    pub(super) powers: Powers,
    pub(super) choice: Option<Choice>,
    pub(super) tally: Option<Tally>,
    pub(super) chain: Links,
    pub(super) points: Points,
    /// What a continue goes back to.
    pub(super) points_on_arrival: Points,
    pub(super) ticks: u32,
    /// The tick at which this credit's time is out.
    pub(super) last_tick: u32,
    /// Inputs that would be accepted before the next tick.
    pub(super) inputs: u8,
    /// Set when the first credit ends.
    pub(super) result: Option<FloodResult>,
}
