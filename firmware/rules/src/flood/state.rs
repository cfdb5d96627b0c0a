//! What a Flood game holds besides the Descent's records.

use heapless::Vec;

use super::chain::ChainState;
use super::squares::Squares;
use super::water::WaterState;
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
pub(crate) struct FoeState {
    /// Turns until it can mark again.
    pub cooldown: u8,
    /// The hero's turns for which it is open.
    pub open_turns: u8,
    /// It loses its next turn, as after a double blow.
    pub loses_turn: bool,
    pub blows_thrown: u8,
    pub dodges_paid: u8,
}

/// What begins anew on each floor.
#[derive(Clone, Debug)]
pub(crate) struct FloorState {
    pub ground: Squares,
    pub stairs: Pos,
    pub water: WaterState,
    pub guardian: Option<CreatureId>,
    pub foes: Vec<(CreatureId, FoeState), MOST_MONSTERS>,
    pub marks: Vec<Mark, 3>,
    pub enki: Option<EnkiPhase>,
    /// Turns until Enki can next raise images or trade places.
    pub enki_cooldown: u8,
    /// Ticks that the hero has spent in the water.
    pub ticks_in_water: u32,
    pub hurt: bool,
    pub any_drowned: bool,
}

impl FloorState {
    pub fn foe(&self, id: CreatureId) -> FoeState {
        self.foes.iter().find(|(known, _)| *known == id).map(|&(_, foe)| foe).unwrap_or_default()
    }

    pub fn change_foe(&mut self, id: CreatureId, change: impl FnOnce(&mut FoeState)) {
        let mut foe = self.foe(id);
        change(&mut foe);
        match self.foes.iter_mut().find(|(known, _)| *known == id) {
            Some((_, kept)) => *kept = foe,
            None => _ = self.foes.push((id, foe)),
        }
    }

    pub fn cancel_mark(&mut self, id: CreatureId) {
        self.marks.retain(|mark| mark.by.id != id);
    }

    /// For a monster that is gone: its marked blow never falls.
    pub fn forget(&mut self, id: CreatureId) {
        self.cancel_mark(id);
        self.foes.retain(|(known, _)| *known != id);
    }

    pub fn is_marked(&self, pos: Pos) -> bool {
        self.marks.iter().any(|mark| mark.covers(pos))
    }
}

/// What the hero carries from floor to floor.
#[derive(Clone, Debug, Default)]
pub(crate) struct Powers {
    /// In the order taken.
    pub boons: Vec<Boon, 16>,
    pub draughts: u8,
    pub shots: u32,
    /// Kills and dodges towards the next prayer.
    pub prayer_charge: u32,
}

impl Powers {
    /// How many times a boon has been taken.
    pub fn times_taken(&self, boon: Boon) -> u32 {
        self.boons.iter().filter(|&&taken| taken == boon).count() as u32
    }

    pub fn most_shots(&self, class: Class) -> u32 {
        tuning::of_class(class).shots + tuning::PABILSAG_SHOTS * self.times_taken(Boon::Pabilsag)
    }

    pub fn prayer_cost(&self) -> u32 {
        tuning::PRAYER_COST.saturating_sub(tuning::NERGAL_SOONER * self.times_taken(Boon::Nergal))
    }
}

/// The boons on offer at a stair.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub offers: [Boon; 3],
    pub ticks: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Flood {
    pub(crate) floor: FloorState,
    pub(crate) powers: Powers,
    pub(crate) choice: Option<Choice>,
    pub(crate) tally: Option<Tally>,
    pub(crate) chain: ChainState,
    pub(crate) points: Points,
    /// What a continue goes back to.
    pub(crate) points_on_arrival: Points,
    pub(crate) ticks: u32,
    /// The tick at which this credit's time is out.
    pub(crate) last_tick: u32,
    /// Inputs that would be accepted before the next tick.
    pub(crate) inputs_left: u8,
    /// Set when the first credit ends.
    pub(crate) result: Option<FloodResult>,
}
