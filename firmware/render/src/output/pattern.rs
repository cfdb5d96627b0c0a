//! The test pattern, for setting up a monitor.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{
    Line, PrimitiveStyle, PrimitiveStyleBuilder, Rectangle, StrokeAlignment, Triangle,
};

use super::surface::around;
use crate::{Area, Layout};

/// At three quarters of full strength, in the order of a broadcaster's bars.
const BARS: [(u8, u8, u8); 8] =
    [(1, 1, 1), (1, 1, 0), (0, 1, 1), (0, 1, 0), (1, 0, 1), (1, 0, 0), (0, 0, 1), (0, 0, 0)];
const BAR_LEVEL: u8 = 191;
const RAMPS: [(u8, u8, u8); 4] = [(1, 1, 1), (1, 0, 0), (0, 1, 0), (0, 0, 1)];
const RAMP_STEPS: u32 = 16;
const HATCH: Rgb888 = Rgb888::new(128, 128, 128);

/// Covers the screen of `layout`, but for the cells of `spared`: a white line on the outermost
/// pixels, a cross-hatch of squares, a circle, colour bars and ramps.
pub fn draw_test_pattern<T: DrawTarget<Color = Rgb888>>(
    target: &mut T,
    layout: &Layout,
    spared: Area,
) -> Result<(), T::Error> {
    let corner = layout.cell_bounds(spared.column, spared.row);
    let cells = Size::new(spared.columns as u32, spared.rows as u32);
    let hole = Rectangle::new(corner.top_left, corner.size.component_mul(cells));
    let screen = Rectangle::new(Point::zero(), layout.screen());
    // Two cells side by side make a square on the glass, whatever the shape of a pixel.
    let square = corner.size.component_mul(Size::new(2, 1));
    let parts = around(hole, screen.size);
    parts.iter().try_for_each(|part| draw(&mut target.clipped(part), screen, square))
}

fn draw<T: DrawTarget<Color = Rgb888>>(
    target: &mut T,
    screen: Rectangle,
    square: Size,
) -> Result<(), T::Error> {
    let weight = square.height.div_ceil(18);
    let at = |x: i32, y: i32| {
        screen.center() + Point::new(x * square.width as i32, y * square.height as i32)
    };
    // A strip at a time, which is still in the cache when the upright lines cross it.
    let strip = Size::new(screen.size.width, 3 * square.height);
    for top in target.bounding_box().rows().step_by(strip.height as usize) {
        let strip = Rectangle::new(Point::new(0, top), strip);
        draw_hatch(&mut target.clipped(&strip), screen, square, weight)?;
    }

    let shade = |(red, green, blue): (u8, u8, u8), level: u8| {
        Rgb888::new(red * level, green * level, blue * level)
    };
    for (index, bar) in (0..).zip(BARS) {
        let area = Rectangle::new(at(3 * index - 12, -12), square.component_mul(Size::new(3, 6)));
        target.fill_solid(&area, shade(bar, BAR_LEVEL))?;
    }
    let patch = Size::new(24 * square.width / RAMP_STEPS, 3 * square.height / 2);
    for (row, ramp) in (0..).zip(RAMPS) {
        for step in 0..RAMP_STEPS {
            let corner = at(-12, 6) + patch.component_mul(Size::new(step, row));
            let level = (step * 255 / (RAMP_STEPS - 1)) as u8;
            target.fill_solid(&Rectangle::new(corner, patch), shade(ramp, level))?;
        }
    }

    let outline = PrimitiveStyleBuilder::new()
        .stroke_color(Rgb888::WHITE)
        .stroke_width(weight)
        .stroke_alignment(StrokeAlignment::Inside)
        .build();
    draw_ring(target, screen.center(), square * 14, weight)?;
    screen.into_styled(outline).draw(target)?;
    draw_edge_marks(target, screen, square)
}

fn draw_hatch<T: DrawTarget<Color = Rgb888>>(
    target: &mut T,
    screen: Rectangle,
    square: Size,
    weight: u32,
) -> Result<(), T::Error> {
    target.fill_solid(&screen, Rgb888::BLACK)?;
    let reach = (screen.size.width / square.width).max(screen.size.height / square.height) as i32;
    for line in (-reach..=reach).filter(|line| line % 3 == 0) {
        let Point { x, y } = screen.center() + (Point::zero() + square) * line;
        let upright = Rectangle::new(Point::new(x, 0), Size::new(weight, screen.size.height));
        let level = Rectangle::new(Point::new(0, y), Size::new(screen.size.width, weight));
        target.fill_solid(&upright, HATCH)?;
        target.fill_solid(&level, HATCH)?;
    }
    Ok(())
}

/// Row by row. The library's ellipse overflows at the size of a screen, and its circle is slow.
fn draw_ring<T: DrawTarget<Color = Rgb888>>(
    target: &mut T,
    centre: Point,
    radii: Size,
    weight: u32,
) -> Result<(), T::Error> {
    let half_width = |radii: Size, y: u32| {
        let rise = radii.height.pow(2).saturating_sub(y * y).isqrt();
        radii.width * rise / radii.height.max(1)
    };
    let inner = radii.saturating_sub(Size::new_equal(weight));
    let (reach, shown) = (radii.height as i32, target.bounding_box().rows());
    for y in (-reach..=reach).filter(|y| shown.contains(&(centre.y + y))) {
        let [outside, inside] = [radii, inner].map(|radii| half_width(radii, y.unsigned_abs()));
        for x in [-(outside as i32), inside as i32] {
            let run = Rectangle::new(centre + Point::new(x, y), Size::new(outside - inside, 1));
            target.fill_solid(&run, Rgb888::WHITE)?;
        }
    }
    Ok(())
}

/// An arrow touches the middle of each edge, and a diagonal runs into each corner.
fn draw_edge_marks<T: DrawTarget<Color = Rgb888>>(
    target: &mut T,
    screen: Rectangle,
    square: Size,
) -> Result<(), T::Error> {
    let (far, middle) = (screen.bottom_right().unwrap_or_default(), screen.center());
    let step = |x: i32, y: i32| Point::new(x * square.width as i32, y * square.height as i32);
    let arrows = [
        (Point::new(middle.x, 0), step(0, 1), step(1, 0)),
        (Point::new(middle.x, far.y), step(0, -1), step(1, 0)),
        (Point::new(0, middle.y), step(1, 0), step(0, 1)),
        (Point::new(far.x, middle.y), step(-1, 0), step(0, 1)),
    ];
    for (tip, inward, across) in arrows {
        let arrow = Triangle::new(tip, tip + inward + across, tip + inward - across);
        arrow.into_styled(PrimitiveStyle::with_fill(Rgb888::WHITE)).draw(target)?;
    }
    let corners = [(0, 0, 2, 2), (far.x, 0, -2, 2), (0, far.y, 2, -2), (far.x, far.y, -2, -2)];
    for (x, y, east, south) in corners {
        let diagonal = Line::with_delta(Point::new(x, y), step(east, south));
        diagonal.into_styled(PrimitiveStyle::with_stroke(Rgb888::WHITE, 1)).draw(target)?;
    }
    Ok(())
}
