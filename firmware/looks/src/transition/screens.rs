//! Morphs of the whole screen, text and all.

use naqbu_render::colour::hex;
use naqbu_render::{Layer, Letter, Paper, Scene};

use super::floors::{PLAIN, ease_in, square_chance};
use super::geometry::{LetterFlight, LetterPose, ROW, ScreenPoint, TransitionArea};
use super::morph::{self, Choreography};
use super::snapshot::OldScreen;
use crate::maths::{Angle, WHOLE, arch, between, ease_out, part, ramp, smooth};

pub(super) fn play(scene: &mut Scene, old: &OldScreen, choreography: &Choreography, progress: i32) {
    let (mut area, mut progress, mut shown) = (scene.size().area(), progress, WHOLE);
    // Text cannot join a magnified map, so there only the map is built.
    if scene.projection.is_magnified() {
        area = scene.projection.squares_shown();
        // Only some of the old letters have a square, so they are never shown standing still.
        // They fade in over a few frames, the first of which has a whole town to make.
        shown = ramp(progress, 4, 16);
        progress = between(WHOLE / 4, WHOLE, progress);
    } else {
        set_text_free(scene);
    }
    morph::play(scene, old, &TransitionArea::new(area, area.centre(), progress), choreography);
    if shown < WHOLE {
        for letter in scene.map.letters_mut().iter_mut().filter(|it| it.layer != Layer::Overlay) {
            letter.opacity = part(letter.opacity.into(), shown) as u8;
        }
    }
}

/// The victory screen's paper rises with its letters, under a sky of its top row.
pub(super) fn victory(scene: &mut Scene, old: &OldScreen, progress: i32) {
    let area = scene.size().area();
    set_text_free(scene);
    let sunk = ((i32::from(area.rows) * still_below(progress) + WHOLE / 2) / WHOLE) as i16;
    for row in (0..area.rows).rev() {
        for column in 0..area.columns {
            scene.map.set_paper(column, row, scene.map.paper(column, (row - sunk).max(0)));
        }
    }
    morph::play(scene, old, &TransitionArea::new(area, area.centre(), progress), &VICTORY);
}

/// How much of the screen's height the victory screen has yet to rise.
fn still_below(progress: i32) -> i32 {
    WHOLE - ease_out(ramp(progress, 84, WHOLE))
}

/// Moves the terminal's cells down to the map, where letters can move.
fn set_text_free(scene: &mut Scene) {
    for letter in scene.map.letters_mut() {
        if scene.terminal.get(letter.column, letter.row).is_some() {
            letter.opacity = 0;
        }
    }
    for (column, row) in scene.size().area().cells() {
        let Some(cell) = scene.terminal.take(column, row) else { continue };
        scene.map.set_paper(column, row, Paper::crisp(cell.paper));
        if cell.glyph != scene.plain_letter(column, row) || cell.glyph != ' ' {
            let letter = Letter::new(column, row, cell.glyph, cell.ink);
            scene.map.push(Letter { weight: cell.weight, ..letter });
        }
    }
}

/// The last screen's letters sag, then build the tombstone from the bottom up.
pub(super) const TOMBSTONE: Choreography = Choreography {
    light: hex(0xa89880),
    time: |stage, at| {
        stage.staggered((WHOLE - stage.down(at)) * 3 / 4 + square_chance(at, 1) / 4, 160)
    },
    leave: |_, flight| setting_out(flight, 5 * ROW),
    arrive: |_, flight| landing(flight, 5 * ROW),
    unseen_until: HANDOVER / 2,
    ..PLAIN
};

/// The page's letters leap across to be the town, from the middle outwards, like a dawn.
pub(super) const TOWN: Choreography = Choreography {
    light: hex(0xffd890),
    time: |stage, at| stage.staggered(stage.outward(at) * 3 / 4 + square_chance(at, 2) / 4, 170),
    leave: |_, flight| setting_out(flight, -3 * ROW),
    arrive: |_, flight| landing(flight, -3 * ROW),
    unseen_until: HANDOVER / 2,
    ..PLAIN
};

/// An old letter hands over to its partner early, so that few are in flight twice.
const HANDOVER: i32 = 56;

fn setting_out(flight: &LetterFlight, sag: i32) -> LetterPose {
    arcing([flight.home, flight.partner], flight, sag, flight.ramp(HANDOVER, HANDOVER / 2))
}

fn landing(flight: &LetterFlight, sag: i32) -> LetterPose {
    arcing([flight.partner, flight.home], flight, sag, flight.ramp(HANDOVER / 2, HANDOVER))
}

/// On the way between two squares, by a curve that hangs about `sag` below the straight line.
#[inline]
fn arcing(
    [from, to]: [ScreenPoint; 2],
    flight: &LetterFlight,
    sag: i32,
    presence: i32,
) -> LetterPose {
    let along = smooth(flight.time);
    if along == 0 || presence == 0 {
        return LetterPose::at(from).faded(presence);
    }
    let hang = (ScreenPoint::new(0, sag) + flight.scatter(2 * WHOLE)).scaled(arch(along));
    LetterPose::at(from.towards(to, along) + hang).faded(presence)
}

const VICTORY: Choreography = Choreography {
    light: hex(0xffe8b0),
    leave: |stage, flight| {
        let start = stage.down(flight.home) / 6 + flight.chance(2) / 8;
        let time = flight.ramp(start, start + 110);
        let rise = part(9 * ROW + 12 * flight.chance(3), ease_in(time));
        let curl = Angle::turns(flight.home.y - rise + flight.home.x / 3, 9 * ROW).sin();
        let smoke = LetterPose::at(flight.home + ScreenPoint::new(part(3 * curl, time), -rise));
        let wisp = ['~', '≈', '°', '·'][flight.chance(0) as usize % 4];
        smoke.crumbled_if(time > 110, wisp).faded(WHOLE - time)
    },
    arrive: |stage, flight| {
        let below = still_below(flight.time);
        LetterPose::at(flight.home + ScreenPoint::new(0, part(stage.size.y, below)))
            .faded(flight.ramp(84, 150))
    },
    front: |stage, at, time| {
        part(ease_in(stage.down(at).clamp(0, WHOLE)), arch(ramp(time, 50, WHOLE)))
    },
    ..PLAIN
};
