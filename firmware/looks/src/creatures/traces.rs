//! What is remembered of how everyone moved: glides, lunges, tracks and afterimages.

use heapless::{Deque, Vec};
use naqbu_records::Millis;
use naqbu_rules::{CreatureId, Event, Figure, Game, MonsterKind, Pos, Strike, Turn};

use super::afterimages::Afterimages;
use super::style::{Trail, TrailPattern};
use super::table::look_of;
use crate::canvas::{Canvas, Mark, Point};
use crate::maths::{WHOLE, arch, between, ease_out, part, ramp};
use crate::noise::pos_hash;

/// When either list is full, its oldest entry is dropped.
const MAX_STEPS: usize = 160;
const MAX_JOLTS: usize = 64;
/// Milliseconds.
const GLIDE: i32 = 90;
const LUNGE: i32 = 150;
const FLINCH: i32 = 220;
/// Creatures answer this long after the hero acts, so that an exchange can be followed.
pub(crate) const REPLY: Millis = Millis(120);

/// The hero, or a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Actor {
    Hero,
    Creature(CreatureId),
}

#[derive(Clone, Copy, Debug)]
struct Footstep {
    kind: MonsterKind,
    from: Pos,
    to: Pos,
    turn: Turn,
    at: Millis,
}

#[derive(Clone, Copy, Debug)]
enum JoltKind {
    /// From this far away.
    Glide(Point),
    /// Toward something this far away.
    Lunge(Point),
    Flinch,
}

#[derive(Clone, Copy, Debug)]
struct Jolt {
    who: Actor,
    motion: JoltKind,
    at: Millis,
}

/// How far a letter is from its square, and how freshly it was hurt.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pose {
    pub(super) shift: Point,
    pub(super) hurt: i32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Traces {
    steps: Deque<Footstep, MAX_STEPS>,
    jolts: Vec<Jolt, MAX_JOLTS>,
    pub(super) afterimages: Afterimages,
}

impl Traces {
    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    pub(crate) fn observe(&mut self, game: &Game, now: Millis) {
        self.jolts.retain(|jolt| jolt.at + Millis(FLINCH as u64) > now);
        self.afterimages.observe(game, now);
        let hero = game.pos();
        let way = |from: Pos, to: Pos| Point::from(to) - from.into();
        let named = |figure: Figure| Actor::Creature(figure.id);
        let footstep = |kind, from, to| Footstep { kind, from, to, turn: game.turn(), at: now };
        for event in game.events() {
            match *event {
                Event::Stepped { from, to } => {
                    self.jolt(Actor::Hero, JoltKind::Glide(way(to, from)), now)
                }
                Event::CreatureStepped { who, from } => {
                    self.step(named(who), footstep(who.kind, from, who.pos))
                }
                Event::Struck { by, .. } | Event::Dodged { by, .. } => {
                    self.jolt(named(by), JoltKind::Lunge(way(by.pos, hero)), now + REPLY)
                }
                Event::Hit { who, how: Strike::Melee | Strike::Guided, .. }
                | Event::Missed { who, how: Strike::Melee | Strike::Guided } => {
                    self.jolt(Actor::Hero, JoltKind::Lunge(way(hero, who.pos)), now);
                }
                _ => {}
            }
            match *event {
                Event::Hit { who, .. } => self.jolt(named(who), JoltKind::Flinch, now),
                Event::Struck { damage: 1.., .. } | Event::Hurt { .. } => {
                    self.jolt(Actor::Hero, JoltKind::Flinch, now + REPLY)
                }
                _ => {}
            }
        }
    }

    fn step(&mut self, who: Actor, step: Footstep) {
        self.jolt(who, JoltKind::Glide(Point::from(step.from) - step.to.into()), step.at);
        if self.steps.is_full() {
            self.steps.pop_front();
        }
        self.steps.push_back(step).ok();
    }

    /// A new jolt replaces the last of its kind, so that a letter never lags behind
    /// by more than a square.
    fn jolt(&mut self, who: Actor, motion: JoltKind, at: Millis) {
        let sort = core::mem::discriminant;
        self.jolts.retain(|jolt| jolt.who != who || sort(&jolt.motion) != sort(&motion));
        if self.jolts.is_full() {
            self.jolts.remove(0);
        }
        self.jolts.push(Jolt { who, motion, at }).ok();
    }

    pub(super) fn pose(&self, who: Actor, canvas: &Canvas) -> Pose {
        let mut pose = Pose::default();
        for jolt in self.jolts.iter().filter(|jolt| jolt.who == who && jolt.at <= canvas.now) {
            let age = age(jolt.at, canvas);
            match jolt.motion {
                JoltKind::Flinch if !canvas.style.reduced_motion => {
                    pose.hurt = ramp(age, FLINCH, FLINCH / 3)
                }
                _ if !canvas.style.moves_letters() => {}
                JoltKind::Glide(from) => {
                    let remaining = WHOLE - ease_out(ramp(age, 0, GLIDE));
                    pose.shift = pose.shift + from.scaled(part(remaining, 200));
                }
                JoltKind::Lunge(toward) => {
                    let reach = arch(ease_out(ramp(age, 0, LUNGE)));
                    pose.shift = pose.shift + toward.resized(part(reach, 110));
                }
                JoltKind::Flinch => {}
            }
        }
        pose
    }

    /// Tracks age by turns, so they lie still while the player thinks.
    pub(super) fn draw_tracks(&self, canvas: &mut Canvas, turn: Turn) {
        for step in &self.steps {
            let Some(trail) = look_of(step.kind).trail else { continue };
            let turns = turn.0.saturating_sub(step.turn.0);
            if turns < trail.turns.into() && canvas.tile(step.from).in_sight {
                let freshness = WHOLE - turns as i32 * WHOLE / i32::from(trail.turns);
                step.draw_track(canvas, trail, freshness);
            }
        }
    }
}

fn age(since: Millis, canvas: &Canvas) -> i32 {
    (canvas.now - since).0.min(60_000) as i32
}

impl Footstep {
    fn draw_track(&self, canvas: &mut Canvas, trail: Trail, freshness: i32) {
        let (from, to) = (Point::from(self.from), Point::from(self.to));
        let age =
            if canvas.style.reduced_motion { i32::MAX / WHOLE / 2 } else { age(self.at, canvas) };
        let bits = pos_hash(self.from, 4);
        let glyph = trail.glyphs[(bits >> 8) as usize % trail.glyphs.len()];
        let mark =
            Mark::new(from, glyph, trail.ink).sized(trail.size).faded(between(50, 230, freshness));
        let is_left = (self.from.x + self.from.y) % 2 == 0;
        let foot = if is_left { Point::new(-50, -44) } else { Point::new(50, 10) };
        if let Some(stain) = trail.stain {
            canvas.stain(self.from, stain, part(freshness, 200));
        }
        match trail.pattern {
            TrailPattern::Steps => canvas.scatter(Mark { at: from + foot, ..mark }),
            TrailPattern::Lagging => canvas.scatter(
                Mark { at: from + foot, ..mark }.faded(part(mark.opacity, ramp(age, 350, 500))),
            ),
            TrailPattern::Thread => (0..3).for_each(|bead| {
                canvas.scatter(Mark { at: from.towards(to, bead * WHOLE / 3), ..mark })
            }),
            TrailPattern::Tail => {
                let size = part(trail.size, between(120, WHOLE, freshness)) & !0x1f;
                let bead = mark.sized(size).faded(WHOLE);
                (0..2).for_each(|half| {
                    canvas.scatter(Mark { at: from.towards(to, half * WHOLE / 2), ..bead })
                });
            }
            TrailPattern::Adrift => canvas.scatter(Mark {
                at: from + Point::new(foot.x * 2, -110).scaled(ease_out(ramp(age, 0, 1500))),
                ..mark
            }),
        }
    }
}
