//! The ten ways in which a floor builds itself, and the recall's spiral.

use naqbu_render::colour::hex;
use naqbu_render::{Letter, Offset, Scale, Scene};
use naqbu_rules::Place;

use super::era;
use super::geometry::{LetterFlight, LetterPose, ROW, ScreenPoint, TransitionArea};
use super::morph::{Choreography, Extras};
use crate::maths::{Angle, WHOLE, arch, between, byte, ease_out, part, ramp, smooth};
use crate::noise::{CosmeticRng, square_hash};

const HALF: i32 = WHOLE / 2;

pub(super) fn descent(place: Place) -> &'static Choreography {
    match place {
        Place::Eridu | Place::ReedMarsh => &ROWS,
        Place::Ganzir => &RIPPLE,
        Place::SevenGates => &GATE,
        Place::RoadOfNoReturn => &GRAINS,
        Place::RiverHubur => &DIVE,
        Place::PathOfTheSun => &SUNRISE,
        Place::GardenOfJewels => &SHARDS,
        Place::WatersOfDeath => &FALL,
        Place::HouseOfDust => &DUST,
        Place::Abzu => &COLLAPSE,
    }
}

/// Everything at once, with no front; the others change what they need.
pub(super) const PLAIN: Choreography = Choreography {
    light: hex(0xffffff),
    time: |stage, _| stage.progress,
    leave: |_, flight| LetterPose::at(flight.home).faded(first_half(flight)),
    arrive: |_, flight| LetterPose::at(flight.home).faded(second_half(flight)),
    unseen_until: -1,
    front: |_, _, _| 0,
    extras: Extras::None,
    flourish: |_, _| {},
};

/// Runs down from 256 to 0 by half way.
fn first_half(flight: &LetterFlight) -> i32 {
    flight.ramp(HALF, 0)
}

/// Runs up from 0 at half way to 256.
fn second_half(flight: &LetterFlight) -> i32 {
    flight.ramp(HALF, WHOLE)
}

/// Starts gently and ends fast.
pub(super) const fn ease_in(amount: i32) -> i32 {
    part(amount, amount)
}

/// A fixed chance for a square, from 0 to 255.
pub(super) fn square_chance(at: ScreenPoint, salt: u32) -> i32 {
    (square_hash(at.x, at.y, salt) >> 24) as i32
}

fn crest(_: &TransitionArea, _: ScreenPoint, time: i32) -> i32 {
    ease_in(arch(time))
}

/// The beam flattens each old row, and the new one grows up from it like reeds.
const ROWS: Choreography = Choreography {
    light: hex(0x8cffa0),
    time: |stage, at| stage.staggered(stage.down(at), 44),
    leave: |_, flight| standing(flight, first_half(flight)),
    arrive: |_, flight| standing(flight, ease_out(second_half(flight))),
    unseen_until: HALF,
    front: crest,
    extras: Extras::InFront,
    flourish: |stage, scene| era::beam(scene, stage, (stage.progress - 18) * WHOLE / (WHOLE - 44)),
};

fn standing(flight: &LetterFlight, height: i32) -> LetterPose {
    let foot = flight.home + ScreenPoint::new(0, part(ROW / 3, WHOLE - height));
    LetterPose::at(foot).stretched(WHOLE, height).faded((4 * height).min(WHOLE))
}

/// Three rings run out from the hero, and bob whatever they pass.
const RIPPLE: Choreography = Choreography {
    light: hex(0x55ffff),
    time: |stage, at| stage.staggered(stage.outward(at), 104),
    leave: |stage, flight| bobbing(stage, flight).faded(flight.ramp(HALF, HALF / 2)),
    arrive: |stage, flight| bobbing(stage, flight).faded(flight.ramp(HALF / 2, HALF)),
    front: |_, _, time| {
        let ring = WHOLE - Angle::turns(3 * time + WHOLE / 4, WHOLE).wave();
        part(ease_in(ring), WHOLE - time * 3 / 4)
    },
    extras: Extras::InFront,
    ..PLAIN
};

fn bobbing(stage: &TransitionArea, flight: &LetterFlight) -> LetterPose {
    let away = flight.home - stage.centre;
    let swell = part(Angle::turns(3 * flight.time, WHOLE).sin(), arch(flight.time));
    LetterPose::at(flight.home + away.scaled(swell * WHOLE * 3 / 4 / away.length().max(WHOLE)))
}

/// From the hero's column outwards, each column turns edge on and comes round changed.
const GATE: Choreography = Choreography {
    light: hex(0x9cb8f0),
    time: |stage, at| {
        let furthest =
            (stage.centre.x - stage.corner.x).max(stage.corner.x + stage.size.x - stage.centre.x);
        stage.staggered((at.x - stage.centre.x).abs() * WHOLE / furthest, 72)
    },
    leave: |stage, flight| hinged(stage, flight, first_half(flight)),
    arrive: |stage, flight| hinged(stage, flight, second_half(flight)),
    front: crest,
    extras: Extras::InFront,
    ..PLAIN
};

/// Edge on, a column is nearer, so it looks taller.
fn hinged(stage: &TransitionArea, flight: &LetterFlight, open: i32) -> LetterPose {
    let (width, middle) = (ease_out(open), stage.corner.y + stage.size.y / 2);
    let y = middle + part(flight.home.y - middle, WHOLE + (WHOLE - width) / 5);
    let at = ScreenPoint::new(flight.home.x, y);
    LetterPose::at(at).stretched(width, WHOLE).faded((8 * open).min(WHOLE))
}

/// A wind from the left wears the old floor to sand, and drops the new one behind it.
const GRAINS: Choreography = Choreography {
    light: hex(0xf0c080),
    time: |stage, at| stage.staggered(stage.across(at) * 2 / 3 + square_chance(at, 3) / 3, 150),
    leave: |_, flight| {
        let pose = LetterPose::at(flight.home + blown(flight, ease_in(flight.time)));
        pose.crumbled_if(flight.time > 40, '·').faded(flight.ramp(WHOLE, HALF))
    },
    arrive: |_, flight| {
        let gust = blown(flight, ease_in(WHOLE - flight.time));
        let pose = LetterPose::at(flight.home + ScreenPoint::new(-gust.x, gust.y));
        let grain = ['·', '∙', '∴', '·'][flight.chance(3) as usize % 4];
        pose.crumbled_if(flight.time < 216, grain).faded(flight.ramp(0, HALF / 2))
    },
    front: |_, at, time| part(arch(time) / 3, Angle::turns(at.y + at.x / 5, 7 * ROW).wave()),
    extras: Extras::Scattered(170),
    ..PLAIN
};

fn blown(flight: &LetterFlight, amount: i32) -> ScreenPoint {
    let distance = part(18 * WHOLE + 16 * flight.chance(0), amount);
    let dune = Angle::turns(distance + flight.home.x / 2, 22 * WHOLE).sin();
    ScreenPoint::new(distance, part(3 * dune - 2 * ROW, amount))
}

/// The old floor rushes past, the water closes over, and the new one comes up from below.
const DIVE: Choreography = Choreography {
    light: hex(0x78c0ff),
    leave: |stage, flight| {
        let plunge = ease_in(flight.ramp(0, 150));
        let at = stage.whirled(flight.home, WHOLE + 4 * plunge, Angle(0));
        LetterPose::at(at).sized(WHOLE + plunge * 3 / 4).faded(WHOLE - plunge)
    },
    arrive: |stage, flight| {
        let depth = WHOLE - ease_out(flight.ramp(64, WHOLE));
        let sway = Angle::turns(flight.home.y + 24 * flight.time, 6 * ROW).sin();
        let at = stage.whirled(flight.home, WHOLE - depth / 2, Angle(0));
        let below = ScreenPoint::new(part(2 * sway, depth), part(stage.size.y / 2, depth));
        LetterPose::at(at + below).sized(WHOLE - depth / 2).faded(WHOLE - ease_in(depth))
    },
    front: |stage, at, _| {
        let wave = Angle::turns(at.x + 30 * stage.progress, 18 * WHOLE).sin() / 24;
        let under = stage.down(at) - (WHOLE + 16 - 2 * stage.progress) + wave;
        let water = part(ramp(under, -12, 4), between(WHOLE, 70, ramp(under, 4, 90)));
        part(water, ramp(stage.progress, WHOLE, 150))
    },
    flourish: |stage, scene| {
        bubbles(stage, scene);
        era::gleam(scene, ramp(stage.progress, HALF, WHOLE));
    },
    ..PLAIN
};

fn bubbles(stage: &TransitionArea, scene: &mut Scene) {
    for index in 0..90 {
        let mut rng = CosmeticRng::new(5, index);
        let time = stage.staggered(rng.within(40, WHOLE), 150);
        let column = stage.area.column + rng.within(0, stage.area.columns.into()) as i16;
        let rise = part(stage.size.y / 2 * rng.within(150, WHOLE) / WHOLE, time);
        let offset = Offset::new((rng.angle() + Angle::turns(time, HALF)).sin() / 2, -rise);
        let glyph = rng.pick(&['°', '◦', '○', '·']);
        let bubble = Letter::mark(column, stage.area.bottom() - 1, offset, glyph, hex(0xc8ecff));
        scene.map.push(Letter { opacity: byte(arch(time)), ..bubble });
    }
}

/// A sun opens at the hero and burns the old floor away; the new one streams out of it.
const SUNRISE: Choreography = Choreography {
    light: hex(0xffd070),
    leave: |stage, flight| {
        let burnt = stage.outward(flight.home) / 3;
        LetterPose::at(flight.home).faded(flight.ramp(burnt + 50, burnt + 10))
    },
    arrive: |stage, flight| {
        let zoom = smooth(flight.ramp(40 + flight.chance(0) / 8, WHOLE));
        let at = stage.whirled(flight.home, zoom, Angle(0));
        LetterPose::at(at).sized(between(WHOLE / 4, WHOLE, zoom)).faded((4 * zoom).min(WHOLE))
    },
    front: |stage, at, _| {
        const RAYS: u16 = 12;
        let away = at - stage.centre;
        let turn = Angle::toward(away.x, away.y).0.wrapping_mul(RAYS);
        let ray = (Angle(turn) + Angle::turns(stage.progress, WHOLE)).wave();
        let reach = part(between(HALF / 2, WHOLE, ray), arch(stage.progress));
        ramp(stage.outward(at), reach, 0) * arch(stage.progress) / WHOLE
    },
    extras: Extras::Scattered(60),
    flourish: |stage, scene| {
        let strength = arch(ramp(stage.progress, 0, 220));
        let size = Scale::round(part(18 * WHOLE, strength) as u16);
        let (column, row) = stage.focus;
        scene.map.push(Letter::glow(column, row, size, hex(0xfff0c0), byte(strength * 3 / 4)));
    },
    ..PLAIN
};

/// The map cracks along two slants; the old shards tumble off and the new ones lock in.
const SHARDS: Choreography = Choreography {
    light: hex(0x58e8d8),
    time: |stage, at| stage.staggered(square_chance(shard_of(at), 4), 150),
    leave: |stage, flight| {
        tumbling(stage, flight, ease_in(flight.ramp(0, 150)), 5).faded(flight.ramp(150, 60))
    },
    arrive: |stage, flight| {
        tumbling(stage, flight, ease_in(flight.ramp(216, 40)), 6).faded(flight.ramp(40, 110))
    },
    front: |_, at, time| {
        part(arch(ramp(time, 176, WHOLE)), HALF / 2 + square_chance(shard_of(at), 7) * 3 / 4)
    },
    extras: Extras::Scattered(150),
    ..PLAIN
};

/// The middle of the diamond that `at` is in.
fn shard_of(at: ScreenPoint) -> ScreenPoint {
    const SIDE: i32 = 15 * WHOLE;
    let middle = |along: i32| along.div_euclid(SIDE) * SIDE + SIDE / 2;
    let (rising, falling) = (middle(at.x + at.y), middle(2 * at.x - at.y));
    ScreenPoint::new((rising + falling) / 3, (2 * rising - falling) / 3)
}

fn tumbling(stage: &TransitionArea, flight: &LetterFlight, loose: i32, salt: u32) -> LetterPose {
    let shard = shard_of(flight.home);
    let spin = part(square_chance(shard, salt) - HALF, loose);
    let thrown = shard - stage.centre
        + ScreenPoint::polar(Angle::turns(square_chance(shard, salt + 2), WHOLE), 12 * WHOLE);
    let within =
        (flight.home - shard).turned(Angle::turns(spin, 2 * WHOLE)).scaled(WHOLE - loose / 3);
    LetterPose { shear: spin / 32 * 64, ..LetterPose::at(shard + thrown.scaled(loose) + within) }
}

/// The old floor drops away column by column, and the new one rains down and bounces.
const FALL: Choreography = Choreography {
    light: hex(0xc8a0f8),
    time: |stage, at| {
        let column_chance = square_chance(ScreenPoint::new(at.x, 0), 8);
        stage.staggered(column_chance * 2 / 3 + (WHOLE - stage.down(at)) / 3, 150)
    },
    leave: |stage, flight| {
        let drop = ease_in(flight.ramp(0, 170));
        LetterPose::at(flight.home + ScreenPoint::new(0, part(stage.size.y, drop)))
            .faded(WHOLE - drop)
    },
    arrive: |stage, flight| {
        const LANDING: i32 = 204;
        let fallen = ease_in(flight.ramp(30, LANDING));
        let bounce = arch(flight.ramp(LANDING, WHOLE));
        let height = part(stage.size.y, WHOLE - fallen) + bounce;
        let streak = if flight.time < LANDING { WHOLE + fallen / 2 } else { WHOLE };
        let at = flight.home - ScreenPoint::new(0, height);
        LetterPose::at(at).stretched(WHOLE, streak).faded(flight.ramp(30, 90))
    },
    front: |_, _, time| arch(ramp(time, 190, WHOLE)) / 3,
    extras: Extras::Scattered(110),
    ..PLAIN
};

/// The old floor bursts into dust, which hangs a moment and then gathers.
const DUST: Choreography = Choreography {
    light: hex(0xd8d0c4),
    time: |stage, at| stage.staggered(square_chance(at, 9), 210),
    leave: |stage, flight| {
        let adrift = flight.home.towards(hanging(stage, flight), ease_out(flight.ramp(0, 120)));
        let pose = LetterPose::at(adrift.towards(flight.partner, smooth(flight.ramp(120, 250))));
        pose.crumbled_if(flight.time > 24, '·').faded(flight.ramp(WHOLE, 210))
    },
    arrive: |stage, flight| {
        let adrift = flight.partner.towards(hanging(stage, flight), ease_out(flight.ramp(0, 120)));
        let pose = LetterPose::at(adrift.towards(flight.home, smooth(flight.ramp(110, 240))));
        pose.crumbled_if(flight.time < 210, '∙').faded(flight.ramp(0, 60))
    },
    extras: Extras::Scattered(50),
    ..PLAIN
};

fn hanging(stage: &TransitionArea, flight: &LetterFlight) -> ScreenPoint {
    let (x, y) = (part(stage.size.x, flight.chance(2)), part(stage.size.y, flight.chance(3)));
    stage.corner + ScreenPoint::new(x, y) + flight.scatter(3 * flight.time)
}

/// The old floor drains into the hero, and the new one rushes in from beyond the edges.
const COLLAPSE: Choreography = Choreography {
    light: hex(0x48f0d0),
    leave: |stage, flight| {
        let sunk = ease_in(flight.ramp(0, 130 + stage.outward(flight.home) / 4));
        let at = stage.whirled(flight.home, WHOLE - sunk, Angle::turns(sunk, 8 * WHOLE));
        LetterPose::at(at).sized(WHOLE - sunk * 3 / 4).faded(ramp(sunk, WHOLE, 200))
    },
    arrive: |stage, flight| {
        const IMPACT: i32 = 216;
        let far = WHOLE - ease_in(flight.ramp(20, IMPACT));
        let squeeze = arch(flight.ramp(IMPACT, WHOLE)) / 10;
        let away = flight.home - stage.centre;
        let pushed =
            away.scaled(part(stage.reach, far) * WHOLE / away.length().max(WHOLE) - squeeze);
        LetterPose::at(flight.home + pushed).sized(WHOLE + far * 3 / 4).faded(flight.ramp(20, 90))
    },
    front: |stage, at, _| {
        let wall = WHOLE + 20 - ease_in(ramp(stage.progress, 0, 216)) * 9 / 8;
        let behind = stage.outward(at) - wall;
        part(ramp(behind, -14, 0), ramp(behind, 70, 0)) * ramp(stage.progress, WHOLE, 200) / WHOLE
    },
    extras: Extras::Scattered(70),
    ..PLAIN
};

/// The old place unwinds into the dark as the new one winds in, along three turning arms.
pub(super) const RECALL: Choreography = Choreography {
    light: hex(0xa8c8ff),
    leave: |stage, flight| {
        wound_by(stage, flight, ease_in(flight.ramp(0, 150)), flight.ramp(150, 90))
    },
    arrive: |stage, flight| {
        wound_by(stage, flight, -ease_in(flight.ramp(250, 70)), flight.ramp(70, 130))
    },
    unseen_until: 70,
    front: |stage, at, _| {
        const ARMS: u16 = 3;
        let strength = arch(ramp(stage.progress, 8, WHOLE));
        if strength == 0 {
            return 0;
        }
        let (away, outward) = (at - stage.centre, stage.outward(at));
        let bearing = Angle(Angle::toward(away.x, away.y).0.wrapping_mul(ARMS));
        let arm = (bearing + Angle::turns(3 * outward - 4 * stage.progress, WHOLE)).wave();
        part(part(ease_in(arm), WHOLE - outward * 3 / 4), strength)
    },
    extras: Extras::Scattered(70),
    ..PLAIN
};

/// Near letters go further round than far ones, which draws the map out into a spiral.
fn wound_by(
    stage: &TransitionArea,
    flight: &LetterFlight,
    amount: i32,
    presence: i32,
) -> LetterPose {
    if amount == 0 || presence == 0 {
        return LetterPose::at(flight.home).faded(presence);
    }
    let turns = part(amount, 2 * WHOLE - stage.outward(flight.home) * 3 / 2);
    let at = stage.whirled(flight.home, WHOLE + amount.abs() / 2, Angle::turns(turns, 2 * WHOLE));
    LetterPose::at(at).faded(presence)
}
