//! The floor, a dot to a square.

use embedded_graphics::prelude::{Drawable, Point, Primitive, Size};
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use naqbu_looks::{LAST_SEEN, accent, trade_colour};
use naqbu_render::colour::{dim, hex};
use naqbu_render::{Area, Chart, Rgb888};
use naqbu_rules::{Game, Pos, Rect, Terrain};
use naqbu_ui::theme;

use super::compass::Bearing;

const PAPER: Rgb888 = hex(0x0e1018);
/// The widths, in squares, that a cropped map can show. There are few, so that it seldom changes.
const WINDOWS: [i16; 3] = [36, 54, 72];

/// How much of the floor is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Floor,
    /// As little as holds all that has been seen.
    Explored,
}

/// The rows that keep the floor's shape at this width.
pub(super) fn rows_for(game: &Game, columns: i16) -> i16 {
    let bounds = game.bounds();
    (columns * bounds.height() + bounds.width() / 2) / bounds.width()
}

pub(super) fn draw(
    game: &Game,
    bearings: &[Bearing],
    chart: &mut Chart,
    area: Area,
    extent: Extent,
) {
    let (bounds, accent) = (game.bounds(), accent(game.site()));
    chart.begin(area, (bounds.width() as u8, bounds.height() as u8));
    let mut fill = |pos: Pos, width: i16, height: i16, colour| {
        let corner = Point::new((pos.x - bounds.left).into(), (pos.y - bounds.top).into());
        let patch = Rectangle::new(corner, Size::new(width as u32, height as u32));
        let Ok(()) = patch.into_styled(PrimitiveStyle::with_fill(colour)).draw(chart);
    };
    let (room, passage) = if game.depth().is_town() {
        (hex(0x382c1c), hex(0x5c4830))
    } else {
        (dim(accent, 120), dim(accent, 76))
    };
    let colour_at = |pos| ground_colour(game.terrain(pos)?, room, passage);
    let (end, mut explored) = (bounds.left + bounds.width(), Rect::around(game.pos(), 0));
    for y in bounds.top..bounds.top + bounds.height() {
        let mut run = (bounds.left, None);
        for x in bounds.left..=end {
            let colour = if x < end { colour_at(Pos::new(x, y)) } else { None };
            if colour != run.1 {
                if let Some(ended) = run.1 {
                    fill(Pos::new(run.0, y), x - run.0, 1, ended);
                    (explored.left, explored.right) =
                        (explored.left.min(run.0), explored.right.max(x - 1));
                    (explored.top, explored.bottom) = (explored.top.min(y), explored.bottom.max(y));
                }
                run = (x, colour);
            }
        }
    }
    let window = if extent == Extent::Explored { window(explored, bounds, area) } else { bounds };
    // A square is too small to find in a wing, so a mark there is larger.
    let (reach, rise) = match extent {
        Extent::Floor if area.columns < bounds.width() / 4 => (1, 1),
        Extent::Explored if area.columns < window.width() / 3 => (1, 1),
        Extent::Explored => (1, 0),
        Extent::Floor => (0, 0),
    };
    let mut mark = |pos: Pos, colour| fill(pos.offset(-reach, 0), 1 + 2 * reach, 1 + rise, colour);
    game.last_seen().for_each(|(_, pos)| mark(pos, LAST_SEEN));
    for bearing in bearings.iter().rev() {
        mark(bearing.pos, bearing.colour);
    }
    game.foes().iter().for_each(|foe| mark(foe.pos, theme::DANGER));
    mark(game.pos(), Rgb888::new(255, 255, 255));
    if extent == Extent::Explored {
        let corner =
            Point::new((window.left - bounds.left).into(), (window.top - bounds.top).into());
        let size = Size::new(window.width() as u32, window.height() as u32);
        chart.crop(Rectangle::new(corner, size), PAPER);
    }
}

/// The smallest of the [`WINDOWS`] that holds what is `explored`, in the shape of `area`.
fn window(explored: Rect, floor: Rect, area: Area) -> Rect {
    let rows_at = |width: i16| width * area.rows / area.columns;
    let holds =
        |&width: &i16| explored.width() + 4 <= width && explored.height() + 2 <= rows_at(width);
    let (width, height) = match WINDOWS.into_iter().find(holds) {
        Some(width) => (width, rows_at(width)),
        None => {
            return Rect::new(
                floor.left,
                floor.top,
                floor.width(),
                floor.height().max(rows_at(floor.width())),
            );
        }
    };
    let left = explored.left - (width - explored.width()) / 2;
    Rect::new(left, explored.top - (height - explored.height()) / 2, width, height)
}

/// Walls are left dark, so that rooms and passages are the picture.
fn ground_colour(terrain: Terrain, room: Rgb888, passage: Rgb888) -> Option<Rgb888> {
    Some(match terrain {
        Terrain::Wall => return None,
        Terrain::Building(building) | Terrain::Entrance(building) => {
            dim(trade_colour(building), 170)
        }
        Terrain::Water => hex(0x184880),
        Terrain::Passage | Terrain::Road | Terrain::ClosedDoor | Terrain::OpenDoor => passage,
        _ => room,
    })
}
