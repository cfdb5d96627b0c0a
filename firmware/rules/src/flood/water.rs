//! The water, which spreads over the floor as time passes.

use super::layout::Layout;
use super::squares::{AREA, Squares, index_of};
use super::tuning;
use crate::{Meter, Pos};

const NEVER: u8 = u8::MAX;

/// How far the water has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WaterPhase {
    /// It has not come yet.
    Calm,
    /// It is spreading.
    Rising,
    /// It covers the floor.
    Full,
}

/// The water as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Water {
    /// How far it has got.
    pub phase: WaterPhase,
    /// Ticks until it comes; 0 once it has.
    pub ticks_until: u32,
    /// Ticks until it covers the floor, if nothing holds it.
    pub ticks_left: u32,
    /// How full the floor is, in ticks of rising.
    pub full: Meter,
    /// A kill is holding it back.
    pub held: bool,
    /// Where it comes from.
    pub source: Pos,
}

/// The water on one square. Walls are dry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wetness {
    /// No water.
    Dry,
    /// Dry, and the next to be wet.
    Next,
    /// Under water, this many steps behind its edge, from 1.
    Wet(u8),
}

#[derive(Clone, Debug)]
pub(crate) struct WaterState {
    source: Pos,
    /// Four-way steps from the source to each square.
    steps: [u8; AREA],
    /// How many steps nearer to the stairs each square is than the source.
    progress: [u8; AREA],
    farthest: u8,
    calm: u32,
    rise: u32,
    clock: u32,
    hold: u32,
    hold_spent: u32,
    /// Squares fewer steps than this from the source are wet.
    level: u8,
}

/// Four-way steps from one square to each.
fn steps_from(origin: Pos, ground: Squares) -> [u8; AREA] {
    let (mut steps, mut edge, mut unmet) = ([NEVER; AREA], Squares::of(origin), ground);
    for step in 0..NEVER {
        if edge.is_empty() {
            break;
        }
        edge.iter().filter_map(index_of).for_each(|index| steps[index] = step);
        unmet = unmet - edge;
        edge = edge.spread() & unmet;
    }
    steps
}

impl WaterState {
    pub fn new(layout: &Layout, calm: u32, rise: u32) -> Self {
        let steps = steps_from(layout.start, layout.ground);
        let farthest = steps.into_iter().filter(|&steps| steps != NEVER).max().unwrap_or(0);
        let to_stairs = steps_from(layout.stairs, layout.ground);
        let whole_way = index_of(layout.start).map_or(0, |index| to_stairs[index]);
        let progress = to_stairs.map(|left| whole_way.saturating_sub(left));
        let source = layout.start;
        Self {
            source,
            steps,
            progress,
            farthest,
            calm,
            rise,
            clock: 0,
            hold: 0,
            hold_spent: 0,
            level: 0,
        }
    }

    pub const fn has_come(&self) -> bool {
        self.level > 0
    }

    /// Lets a tick pass, and says whether the water rose.
    pub fn tick(&mut self) -> bool {
        if self.hold > 0 {
            self.hold -= 1;
            return false;
        }
        self.clock += 1;
        let Some(risen) = self.clock.checked_sub(self.calm) else { return false };
        let level = (1 + risen * u32::from(self.farthest) / self.rise).min(NEVER.into()) as u8;
        let rose = level > self.level;
        self.level = self.level.max(level);
        rose
    }

    /// Runs after a hero who is more than `gap` steps ahead, and says whether the water rose.
    ///
    /// The clock is left alone, so hurrying still buys time. Going by the steps that remain keeps
    /// the hero's shortest way to the stairs dry.
    pub fn chase(&mut self, hero: Pos, gap: u8) -> bool {
        let lead =
            index_of(hero).map_or(0, |index| self.progress[index].saturating_sub(self.level));
        let is_due = self.hold == 0 && self.clock.is_multiple_of(tuning::CHASE_TICKS);
        let runs = self.has_come() && is_due && lead >= gap;
        self.level += u8::from(runs);
        runs
    }

    /// Holds the rising water back for a kill, and says whether the caps allowed any of that.
    pub fn hold(&mut self) -> bool {
        let room = (tuning::HOLD_AT_ONCE - self.hold).min(tuning::HOLD_PER_FLOOR - self.hold_spent);
        let is_rising = self.has_come() && self.ticks_left() > 0;
        let ticks = if is_rising { tuning::HOLD_PER_KILL.min(room) } else { 0 };
        self.hold += ticks;
        self.hold_spent += ticks;
        ticks > 0
    }

    pub const fn ticks_left(&self) -> u32 {
        (self.calm + self.rise).saturating_sub(self.clock)
    }

    fn steps_to(&self, pos: Pos) -> Option<u8> {
        index_of(pos).map(|index| self.steps[index]).filter(|&steps| steps != NEVER)
    }

    /// Ticks until a square is wet, if no further kill holds the water and the hero stays put.
    pub fn ticks_until_wet(&self, pos: Pos) -> Option<u32> {
        let rising =
            (u32::from(self.steps_to(pos)?) * self.rise).div_ceil(self.farthest.max(1).into());
        let ticks = (self.calm + rising).saturating_sub(self.clock);
        Some(if ticks > 0 && !self.covers(pos) { ticks + self.hold } else { 0 })
    }

    pub fn at(&self, pos: Pos) -> Wetness {
        match self.steps_to(pos).and_then(|steps| self.level.checked_sub(steps)) {
            None => Wetness::Dry,
            Some(0) => Wetness::Next,
            Some(depth) => Wetness::Wet(depth),
        }
    }

    pub fn covers(&self, pos: Pos) -> bool {
        self.at(pos) > Wetness::Next
    }

    pub fn view(&self) -> Water {
        let phase = match (self.has_come(), self.ticks_left()) {
            (false, _) => WaterPhase::Calm,
            (true, 0) => WaterPhase::Full,
            (true, _) => WaterPhase::Rising,
        };
        Water {
            phase,
            ticks_until: self.calm.saturating_sub(self.clock),
            ticks_left: self.ticks_left(),
            full: Meter {
                now: self.clock.saturating_sub(self.calm).min(self.rise),
                max: self.rise,
            },
            held: self.hold > 0,
            source: self.source,
        }
    }
}
