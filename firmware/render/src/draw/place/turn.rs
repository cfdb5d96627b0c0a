//! Moving sprites from where the player sees them to where a turned screen has them.

use crate::Rotation;
use crate::draw::map_grid::Bounds;
use crate::draw::metrics::Metrics;
use crate::draw::sprite::{Sprite, SpriteList, SpriteShape};

pub fn sprites(sprites: &mut SpriteList, window: Bounds, seen: &Metrics, screen: &Metrics) {
    let whole = seen.whole();
    match screen.rotation {
        Rotation::None => {}
        // One loop for each rotation, so that none tests the rotation for every sprite.
        Rotation::Quarter => {
            sprites.move_all(window, screen, |sprite| turned(sprite, Rotation::Quarter, whole))
        }
        Rotation::Half => {
            sprites.move_all(window, screen, |sprite| turned(sprite, Rotation::Half, whole))
        }
        Rotation::ThreeQuarters => sprites
            .move_all(window, screen, |sprite| turned(sprite, Rotation::ThreeQuarters, whole)),
    }
}

#[inline(always)]
fn turned(sprite: Sprite, rotation: Rotation, whole: (i32, i32)) -> Sprite {
    let Sprite { x, y, width, height, fringe, .. } = sprite;
    let (from_right, from_foot) = (whole.0 - x - i32::from(width), whole.1 - y - i32::from(height));
    let shape = turned_shape(sprite.shape, rotation);
    let sideways = Sprite { width: height, height: width, fringe: 0, shape, ..sprite };
    match rotation {
        Rotation::None => sprite,
        Rotation::Quarter => Sprite { x: from_foot, y: x, fringe_down: fringe, ..sideways },
        Rotation::Half => Sprite { x: from_right, y: from_foot, fringe: -fringe, shape, ..sprite },
        Rotation::ThreeQuarters => Sprite { x: y, y: from_right, fringe_down: -fringe, ..sideways },
    }
}

/// Masks are turned where they are kept, and a ring is the same any way up.
#[inline(always)]
fn turned_shape(shape: SpriteShape, rotation: Rotation) -> SpriteShape {
    let SpriteShape::Wash { across, down, lean } = shape else { return shape };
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
