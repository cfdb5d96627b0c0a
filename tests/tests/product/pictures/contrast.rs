//! What matters on the map can be read.

use naqbu_bot::{Bot, Goal};
use naqbu_looks::{Frame, Looks};
use naqbu_records::Millis;
use naqbu_render::{Layer, Letter, PixelFormat, Projection, Rgb888, RgbColor, Scene};
use naqbu_rules::{Class, Depth, Game, Start};
use naqbu_tests::{Monitor, count};

use super::{SETTLED, Show, map_scenes};
use crate::views;

/// WCAG's relative luminance.
fn luminance(pixel: Rgb888) -> f64 {
    let channels = [pixel.r(), pixel.g(), pixel.b()];
    let [red, green, blue] = channels.map(|channel| match f64::from(channel) / 255.0 {
        level @ ..=0.04045 => level / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The hero, creatures, items, doors, stairs and the town's signs.
fn matters(letter: &Letter) -> bool {
    letter.layer == Layer::Square && !matches!(letter.glyph, '.' | '#' | '≈' | '♣')
}

/// The places of a square's pixels, as (x, y), or `None` unless all of it is in the viewport.
pub(super) fn square_pixels(
    monitor: &Monitor,
    projection: &Projection,
    (column, row): (i16, i16),
) -> Option<impl Iterator<Item = (u32, u32)>> {
    let (layout, viewport) = (monitor.painter.layout(), projection.viewport);
    let bounds = layout.square_bounds(projection, column, row);
    let (first, last) = (bounds.top_left, bounds.bottom_right()?);
    let least = layout.cell_bounds(viewport.column, viewport.row).top_left;
    let most = layout.cell_bounds(viewport.right() - 1, viewport.bottom() - 1).bottom_right()?;
    let is_shown = first.component_max(least) == first && last.component_min(most) == last;
    let rows = first.y..=last.y;
    is_shown.then(|| rows.flat_map(move |y| (first.x..=last.x).map(move |x| (x as u32, y as u32))))
}

/// Draws each scene with those letters and without them. A letter's stroke, at its brightest, is
/// held against the mean of what lies behind the box around it. So is a black letter's at its darkest.
pub(super) struct ContrastMeter {
    with: Monitor,
    without: Monitor,
    pub(super) faults: Vec<String>,
}

impl ContrastMeter {
    pub(super) fn new(width: u32, height: u32) -> Self {
        let [with, without] =
            [(); 2].map(|()| Monitor::with_format((width, height), PixelFormat::RGB_BYTES));
        Self { with, without, faults: Vec::new() }
    }

    /// `None` if no such letter has a pixel in this square.
    fn contrast(&self, projection: &Projection, square: (i16, i16), ink: Rgb888) -> Option<f64> {
        let differs = |&(x, y): &(u32, u32)| self.with.pixel(x, y) != self.without.pixel(x, y);
        let strokes: Vec<_> =
            square_pixels(&self.with, projection, square)?.filter(differs).collect();
        let (across, down) = (strokes.iter().map(|&(x, _)| x), strokes.iter().map(|&(_, y)| y));
        let (columns, rows) =
            (across.clone().min()?..=across.max()?, down.clone().min()?..=down.max()?);
        let boxed = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        let behind: Vec<_> = boxed.map(|(x, y)| luminance(self.without.pixel(x, y))).collect();
        let behind = behind.iter().sum::<f64>() / behind.len() as f64 + 0.05;
        let ratios =
            strokes.iter().map(|&(x, y)| (luminance(self.with.pixel(x, y)) + 0.05) / behind);
        Some(
            ratios.map(|it| if ink == Rgb888::BLACK { it.recip() } else { it }).fold(0.0, f64::max),
        )
    }

    pub(super) fn measure(&mut self, name: &str, scene: &mut Scene) {
        self.with.show(scene);
        let projection = scene.projection;
        let is_shown = |letter: &Letter| {
            square_pixels(&self.with, &projection, (letter.column, letter.row)).is_some()
        };
        let letters: Vec<_> =
            scene.map.letters().iter().copied().filter(matters).filter(is_shown).collect();
        assert!(letters.iter().any(|letter| letter.glyph == '@'), "{name}");
        for letter in scene.map.letters_mut().iter_mut().filter(|letter| matters(letter)) {
            letter.opacity = 0;
        }
        self.without.show(scene);
        for Letter { glyph, column, row, ink, .. } in letters {
            // Sway and curvature together can carry a small letter into the next cell.
            let cells = [(0, 0), (-1, 0), (0, -1), (0, 1), (1, 0)];
            let contrast = cells.iter().find_map(|(east, south)| {
                self.contrast(&projection, (column + east, row + south), ink)
            });
            let contrast = contrast.unwrap_or(1.0);
            let (column, row) = projection.cell_of(column, row);
            if contrast < 3.0 || scene.terminal.get(column, row).is_some() {
                self.faults.push(format!("{name}: {glyph} at {column},{row} has {contrast:.2}"));
            }
        }
    }
}

#[test]
fn in_every_settled_scene_what_matters_is_uncovered_with_contrast_of_three_to_one() {
    for (size, (width, height)) in [(640, 480), (1920, 1080)].into_iter().enumerate() {
        let mut meter = ContrastMeter::new(width, height);
        for (case, name) in map_scenes().enumerate() {
            for zoom in views::for_case(size + case) {
                meter.measure(&format!("{name}, {zoom:?}"), Show::of(&name, zoom).after(SETTLED));
            }
        }
        assert!(meter.faults.is_empty(), "{width}x{height}: {:#?}", meter.faults);
    }
}

#[test]
fn the_same_holds_as_the_bot_plays_every_floor() {
    let (mut meter, mut scene) = (ContrastMeter::new(640, 480), Scene::default());
    // In full, every pairing of era and place in the Deep.
    let deep = (11..=110).step_by(count(23, 1) as usize).map(|floor| (floor.into(), floor));
    let upper = (0..count(1, 10)).flat_map(|seed| (0..=10).map(move |floor| (seed, floor)));
    let mut measured = 0;
    for (seed, floor) in upper.chain(deep) {
        let class = if floor % 2 == 0 { Class::Asipu } else { Class::Warrior };
        let start = Start { floor: (floor > 0).then_some(Depth(floor)), ..Start::new(seed, class) };
        let (mut game, mut looks, mut bot) = (Game::new(start), Looks::new(), Bot::new(Goal::Win));
        looks.enter(&game, Millis(0));
        for turn in 0..400 {
            let Some(command) = bot.decide(&game) else { break };
            if game.apply(command).is_ok() {
                looks.observe(&game, Millis(turn * 2 * SETTLED));
            }
            if turn % 16 == 0 || (game.foes_in_view() && turn % 3 == 0) {
                measured += 1;
                for zoom in views::for_case(measured) {
                    let frame = views::frame(zoom, Millis((turn * 2 + 1) * SETTLED));
                    looks.fit(&game, &frame, Frame::VIEWPORT);
                    scene.clear();
                    looks.paint(&game, &frame, &mut scene);
                    looks.grade(&game, &frame, &mut scene);
                    let name = format!("seed {seed} from floor {floor}, command {turn}, {zoom:?}");
                    meter.measure(&name, &mut scene);
                }
            }
        }
    }
    assert!(meter.faults.is_empty(), "{:#?}", meter.faults);
}
