//! Moving sprites from where the player sees them to where a turned screen has them.

use crate::Rotation;
use crate::draw::map_grid::Bounds;
use crate::draw::metrics::Metrics;
use crate::draw::sprite::{Falloff, Sprite, SpriteList, SpriteShape};

pub fn sprites(sprites: &mut SpriteList, window: Bounds, seen: &Metrics, screen: &Metrics) {
    let whole = seen.whole();
    match screen.rotation {
        Rotation::None => {}
        // One loop for each rotation, so that none tests the rotation for every sprite.
        Rotation::Quarter => {
            sprites.move_all(window, screen, |sprite| turn(sprite, Rotation::Quarter, whole))
        }
        Rotation::Half => {
            sprites.move_all(window, screen, |sprite| turn(sprite, Rotation::Half, whole))
        }
        Rotation::ThreeQuarters => {
            sprites.move_all(window, screen, |sprite| turn(sprite, Rotation::ThreeQuarters, whole))
        }
    }
}

#[inline(always)]
fn turn(sprite: &mut Sprite, rotation: Rotation, whole: (i32, i32)) {
    let Sprite { x, y, width, height, fringe, .. } = *sprite;
    let (from_right, from_foot) = (whole.0 - x - i32::from(width), whole.1 - y - i32::from(height));
    (sprite.x, sprite.y, sprite.fringe, sprite.fringe_down) = match rotation {
        Rotation::None => (x, y, fringe, 0),
        Rotation::Quarter => (from_foot, x, 0, fringe),
        Rotation::Half => (from_right, from_foot, -fringe, 0),
        Rotation::ThreeQuarters => (y, from_right, 0, -fringe),
    };
    if rotation.is_sideways() {
        (sprite.width, sprite.height) = (height, width);
    }
    // Masks are turned where they are kept, and a ring is the same any way up.
    if let SpriteShape::Wash { across, down, lean } = sprite.shape {
        sprite.shape = turned_wash(across, down, lean, rotation);
    }
}

#[inline(always)]
fn turned_wash(across: Falloff, down: Falloff, lean: i16, rotation: Rotation) -> SpriteShape {
    let (across, down) = match rotation {
        Rotation::None => (across, down),
        Rotation::Quarter => (down.reversed(), across),
        Rotation::Half => (across.reversed(), down.reversed()),
        Rotation::ThreeQuarters => (down, across.reversed()),
    };
    if lean != 0 && rotation.is_sideways() {
        SpriteShape::Slant { across, down, drop: lean }
    } else {
        SpriteShape::Wash { across, down, lean }
    }
}
