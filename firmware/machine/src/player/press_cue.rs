//! Shows every press at once, even one that does nothing or has yet to become a step.

use naqbu_records::Millis;
use naqbu_render::{Layer, Letter, Offset, Scale, Scene, UNIT, Weight};
use naqbu_rules::Direction;
use naqbu_ui::input::Button;
use naqbu_ui::theme;

use crate::controls::{PRESS_SHOWN, Press};

const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
/// How far the hero leans, in 256ths of a cell's width.
const REACH: i32 = 88;
const SHEAR: i16 = UNIT / 4;

/// Shows a push on the hero, who is at `home` on the map's grid. With no `age` nothing moves.
pub(crate) fn mark_hero(scene: &mut Scene, home: (i16, i16), way: Direction, age: Option<Millis>) {
    match age {
        Some(age) => lean(scene, home, way, age),
        None => point(scene, home, way),
    }
}

fn lean(scene: &mut Scene, home: (i16, i16), way: Direction, age: Millis) {
    let (east, south) = way.delta();
    // It holds for the first half of its time, and then straightens.
    let (left, half) = ((PRESS_SHOWN - age).0 as i32, PRESS_SHOWN.0 as i32 / 2);
    let reach = REACH * left.min(half) / half;
    let is_hero =
        |letter: &&mut Letter| letter.layer == Layer::Square && (letter.column, letter.row) == home;
    for letter in scene.map.letters_mut().iter_mut().filter(is_hero) {
        letter.offset += Offset::new(i32::from(east) * reach, i32::from(south) * reach / 2);
        letter.shear += east * SHEAR;
    }
}

/// A still arrow at the edge of the hero's square.
fn point(scene: &mut Scene, (column, row): (i16, i16), way: Direction) {
    let (east, south) = way.delta();
    let offset = Offset::new(i32::from(east) * 208, i32::from(south) * 144);
    let arrow = Letter::mark(column, row, offset, ARROWS[way as usize], theme::GOLD);
    let scale = Scale::uniform(UNIT as u16 * 3 / 4);
    scene.map.push(Letter { scale, weight: Weight::Bold, layer: Layer::Front, ..arrow });
}

/// For a press that neither the hero nor the button row shows: a sign in the last cell.
pub(crate) fn mark_corner(scene: &mut Scene, press: Press) {
    let glyph = match press {
        Press::Stick(way) => ARROWS[way as usize],
        Press::Button(Button::Start) => '►',
        Press::Button(_) | Press::Key => '•',
    };
    let (column, row) = (scene.size().columns() - 1, scene.size().rows() - 1);
    for (glyph, ink) in [('█', theme::NIGHT), (glyph, theme::GOLD)] {
        scene.map.push(Letter { layer: Layer::Overlay, ..Letter::new(column, row, glyph, ink) });
    }
}
