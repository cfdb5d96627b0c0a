//! Screen curvature, colour fringe and lenses. They move whole letters, which keeps them sharp.

use crate::draw::metrics::Metrics;
use crate::{Lens, Letter, Offset, Scale, Treatment, UNIT};

/// The terminal's edge, in the units that positions on the curved screen are measured in.
const EDGE: i32 = 1 << 10;
/// More fringe than this would overhang a band's margin.
const MAX_FRINGE: i32 = 8;

/// A tube's curve and colour fringe.
pub struct Distortion {
    centre: (i32, i32),
    /// The factor that turns pixels from the centre into 65,536ths of `EDGE`.
    per_pixel: (i64, i64),
    /// How many pixels the corners are drawn in.
    pull: (i32, i32),
    fringe: i32,
}

impl Distortion {
    pub const FLAT: Self = Self { centre: (0, 0), per_pixel: (0, 0), pull: (0, 0), fringe: 0 };

    pub fn new(treatment: &Treatment, metrics: &Metrics) -> Self {
        let reach = (metrics.x(metrics.columns - 1), metrics.y(metrics.rows - 1));
        let half = ((reach.0 - metrics.left) / 2, (reach.1 - metrics.top) / 2);
        let per_pixel = |half: i32| i64::from((EDGE << 16) / half.max(1));
        // With so few lines to a letter, a step of one pixel would make the text ragged.
        let curvature = if metrics.shows_scanlines() { treatment.curvature.into() } else { 0 };
        let fringe = i32::from(treatment.fringe) * metrics.cell_width / i32::from(UNIT);
        Self {
            centre: (metrics.left + half.0, metrics.top + half.1),
            per_pixel: (per_pixel(half.0), per_pixel(half.1)),
            pull: (metrics.across(curvature), metrics.down(curvature)),
            fringe: fringe.min(MAX_FRINGE),
        }
    }

    #[inline]
    pub fn is_curved(&self) -> bool {
        self.pull.1 != 0
    }

    /// Where a cell whose corner is at (x, y) appears, and its fringe.
    #[inline(always)]
    pub fn bend(&self, x: i32, y: i32) -> (i32, i32, i8) {
        if !self.is_curved() && self.fringe == 0 {
            return (x, y, 0);
        }
        let on_glass = |pixels: i32, per_pixel: i64| {
            (((i64::from(pixels) * per_pixel) >> 16) as i32).clamp(-EDGE, EDGE)
        };
        let across = on_glass(x - self.centre.0, self.per_pixel.0);
        let down = on_glass(y - self.centre.1, self.per_pixel.1);
        let drawn_in = |pull: i32, along: i32, aside: i32| {
            (pull * along * ((aside * aside) >> EDGE.ilog2()) + EDGE * EDGE / 2)
                >> (2 * EDGE.ilog2())
        };
        // All but the middle fifth has some fringe.
        let fringe = (self.fringe * across.abs() + EDGE * 4 / 5) >> EDGE.ilog2();
        (
            x - drawn_in(self.pull.0, across, down),
            y - drawn_in(self.pull.1, down, across),
            (fringe * across.signum()) as i8,
        )
    }
}

/// The letter as it is seen through `lens`.
#[inline]
pub fn through_lens(letter: Letter, lens: &Lens) -> Letter {
    let unit = i64::from(UNIT);
    let from_centre = |home: i16, centre: i16, offset: i16| {
        (i64::from(home) - i64::from(centre)) * unit + i64::from(offset)
    };
    let x = from_centre(letter.column, lens.column, letter.offset.x);
    let y = 2 * from_centre(letter.row, lens.row, letter.offset.y);
    let reach = i64::from(lens.radius).pow(2);
    if x * x + y * y >= reach {
        return letter;
    }
    // The swell is strength × depth², which meets the flat glass around it without a crease.
    let depth = unit - (x * x + y * y) * unit / reach;
    let slope = i64::from(lens.strength) * depth / unit;
    let swell = slope * depth / unit;
    let swollen =
        |scale: u16| (i64::from(scale) * (unit + swell) / unit).min(u16::MAX.into()) as u16;
    Letter {
        offset: letter.offset
            + Offset::new((x * swell / unit) as i32, (y * swell / unit / 2) as i32),
        scale: Scale { x: swollen(letter.scale.x), y: swollen(letter.scale.y) },
        shear: letter.shear.saturating_add((8 * slope * x * y / reach) as i16),
        ..letter
    }
}
