//! What a place and its era do to the whole screen.

use naqbu_render::colour::{add, multiply};
use naqbu_render::{Face, Form, Layer, Letter, Rgb888, RgbColor, Scale, Scene, Treatment, Wings};

use super::style::{Era, PlaceLook};
use crate::Style;
use crate::canvas::Canvas;
use crate::colours::{dim, ega, mix, peak};
use crate::maths::{WHOLE, byte, part};

/// Under this brightness, text at 100 ft is not "bright", and paper is black.
const BRIGHT: i32 = 0x50;

/// `light` is how far the floor's light has come on.
pub(crate) fn apply(look: &PlaceLook, style: Style, light: i32, scene: &mut Scene) {
    let wings = Wings { wash: dim(look.memory, 44), ornament: dim(look.accent, 104) };
    scene.treatment = Treatment {
        wings,
        ..if style.clean_display { Treatment::CLEAN } else { treatment(look, light) }
    };
    if style.clean_display {
        return;
    }
    if look.era == Era::SixteenColours {
        let snap = |colour: &mut Rgb888| {
            *colour = if peak(*colour) < BRIGHT { *colour } else { ega::snap(*colour) }
        };
        scene.chart.colours_mut().for_each(snap);
        let large_text = scene.map.letters_mut().iter_mut().filter(|it| it.layer == Layer::Overlay);
        large_text.map(|letter| &mut letter.ink).for_each(snap);
        scene.wings.written_mut().flat_map(|cell| [&mut cell.ink, &mut cell.paper]).for_each(snap);
    }
    let wash = dim(look.memory, 14);
    for cell in scene.terminal.written_mut() {
        if look.era == Era::SixteenColours {
            cell.paper =
                if peak(cell.paper) < BRIGHT { Rgb888::BLACK } else { ega::snap(cell.paper) };
            cell.ink = if peak(cell.ink) < BRIGHT { cell.ink } else { ega::snap(cell.ink) };
            if cell.ink == cell.paper {
                cell.ink = Rgb888::BLACK;
            }
        } else {
            cell.ink = multiply(cell.ink, look.grade);
            cell.paper = add(multiply(cell.paper, look.grade), wash);
            if light < WHOLE && peak(cell.paper) < BRIGHT {
                cell.paper = dim(cell.paper, light);
            }
        }
    }
}

fn treatment(look: &PlaceLook, light: i32) -> Treatment {
    let tube = |curvature, fringe| Treatment { curvature, fringe, ..Treatment::CLEAN };
    match look.era {
        Era::Tube => tube(40, 14),
        // The lines dim the text too, so they come on with the light, or quick stairs would flash.
        Era::Interlaced => Treatment {
            scanlines: byte(part(Treatment::TUBE_SCANLINES.into(), light)),
            ..tube(110, 26)
        },
        Era::SixteenColours => Treatment { face: Face::Dos, ..tube(80, 20) },
        Era::EarlyThreeD => Treatment { face: Face::Coarse, ..tube(40, 14) },
        Era::FrostedGlass => {
            // It is bright enough to flash, so it comes on with the floor's light.
            let rim = (light > 0).then(|| dim(mix(look.accent, Rgb888::WHITE, 130), light));
            Treatment { rim, ..Treatment::CLEAN }
        }
        _ => Treatment::CLEAN,
    }
}

/// Light on the floor is one of the dark colours, or none.
pub(crate) fn snap_papers(canvas: &mut Canvas) {
    const DIMMEST: i32 = 0x30;
    canvas.repaper_all(|_, _, paper| match peak(paper) {
        ..DIMMEST => Rgb888::BLACK,
        _ if paper == ega::BLUE => paper,
        _ => ega::shadow(paper),
    });
}

/// Sixteen colours cannot blend, so a faint letter becomes a dark one or none, and glows go.
pub(crate) fn snap_letters(letters: &mut [Letter]) {
    for letter in letters {
        let is_hero = letter.layer == Layer::Square && letter.ink == Rgb888::WHITE;
        // Nor can it stretch or lean a letter without shades between.
        if letter.form == Form::Glyph {
            letter.offset.x = letter.offset.x.saturating_add(letter.shear / 4);
            (letter.scale, letter.shear) = (Scale::ONE, 0);
        }
        if !is_hero {
            letter.ink = ega::snap_below_white(dim(letter.ink, letter.opacity.into()));
        }
        letter.opacity =
            if letter.ink == Rgb888::BLACK || letter.form == Form::Glow { 0 } else { u8::MAX };
    }
}
