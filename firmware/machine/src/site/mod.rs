//! The site map: a compass, a minimap and the floor beyond the nearest stairs. It is drawn in
//! the wings, in the close view and on the Map page, from what the hero knows.

mod aids;
mod compass;
mod inset;
mod minimap;

use naqbu_looks::{Sky, accent};
use naqbu_render::colour::dim;
use naqbu_render::{Area, Rgb888, RgbColor, Scene};
use naqbu_rules::{Game, Pos, Terrain};
use naqbu_ui::input::Key;
use naqbu_ui::page::Shape;
use naqbu_ui::page_layout::tablet;
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::screen_layout::is_narrow;
use naqbu_ui::target::{PadKey, Target};
use naqbu_ui::text::{Figure, Line, wrap};
use naqbu_ui::theme;

pub(crate) use self::aids::Aids;
use self::inset::Inset;
use self::minimap::Extent;
use crate::action::{Action, Menu, Page};

const WING_INSET_ROWS: i16 = 9;
const WING_COMPASS_ROWS: i16 = 12;

/// The building whose door the hero is in, else the place.
fn whereabouts(game: &Game) -> Line {
    match game.terrain(game.pos()) {
        Some(Terrain::Entrance(building)) => Line::of(building.row().name),
        _ => Line::of(game.site()),
    }
}

fn weather(game: &Game) -> Option<Line> {
    let sky = Some(Sky::over(game)).filter(|_| game.depth().is_town())?;
    Some(Line::of(format_args!("{}{}", sky.hour, if sky.rains { ", rain" } else { "" })))
}

/// `rooms` are what is free of the left wing and the right. `goal` is where the hero was last sent.
pub(crate) fn draw_wings(
    game: &Game,
    goal: Option<Pos>,
    scene: &mut Scene,
    [left, right]: [Area; 2],
) {
    let accent = accent(game.site());
    let bearings = compass::bearings(game, goal);
    let room = (left.rows - WING_INSET_ROWS - 2).clamp(1, WING_COMPASS_ROWS);
    let listed = (bearings.len() as i16).clamp(1, room);
    let mut pen = wing_rows(scene, left, 0, listed + 2);
    heading(&mut pen, accent, "COMPASS");
    compass::draw(&bearings, &mut pen.part(1, 1, left.columns - 2, listed));
    if let Some(inset) = Inset::nearest(game) {
        inset.draw(&mut wing_rows(scene, left, listed + 2, WING_INSET_ROWS));
    }

    let columns = right.columns - 1;
    let rows = place_rows(game, columns) + 1;
    draw_place(game, &mut wing_rows(scene, right, 0, rows).into_part(1, 0, columns, rows));

    let map_rows = minimap::rows_for(game, columns);
    let mut pen = wing_rows(scene, right, rows, map_rows + 2);
    heading(&mut pen, accent, "MAP");
    let area = pen.part(1, 1, columns, map_rows).area;
    minimap::draw(game, &bearings, &mut scene.chart, area, Extent::Floor);
}

/// How many rows [`draw_place`] needs.
pub(crate) fn place_rows(game: &Game, columns: i16) -> i16 {
    let lines = |text: &str| wrap(text, columns).count() as i16;
    lines(&whereabouts(game)) + weather(game).as_deref().map_or(0, lines) + 1
}

/// The place's name, its weather and the hero's speed.
pub(crate) fn draw_place(game: &Game, pen: &mut Pen) {
    let y = pen.prose(0, bold(accent(game.site())), &whereabouts(game));
    let y = weather(game).iter().fold(y, |y, weather| pen.prose(y, theme::TEXT, weather));
    pen.text(0, y, speed_colour(game), format_args!("Speed {}", game.speed()));
}

/// Some rows of a wing. Its bricks show wherever nothing has been written.
fn wing_rows(scene: &mut Scene, wing: Area, row: i16, rows: i16) -> Pen<'_> {
    let mut pen = Pen::on(scene, Area { row, rows, ..wing }, Rgb888::BLACK);
    pen.target(Target::Key(PadKey::Map));
    pen
}

/// The Map page in words, for whatever reads pages. [`draw_page`] shows it.
pub(crate) fn page(page: &mut Page, game: &Game, goal: Option<Pos>) {
    page.head(Shape::Tablet, whereabouts(game));
    compass::bearings(game, goal).iter().for_each(|bearing| page.paragraph(bearing));
    page.extra = Some(("Travel", "t", Action::Swap(Menu::Travel)));
    page.shortcut(Key::Char('t'), Action::Swap(Menu::Travel));
    page.shortcut(Key::Char('m'), Action::Back);
}

/// The whole screen: the same aids with room for their names.
pub(crate) fn draw_page(game: &Game, goal: Option<Pos>, scene: &mut Scene) {
    let (narrow, accent) = (is_narrow(scene), accent(game.site()));
    let mut aside = weather(game).unwrap_or_else(|| Line::of(game.depth()));
    aside.add(format_args!(" · Speed {}", Figure(game.speed().into())));
    let mut pen = tablet(scene, &whereabouts(game), &aside);
    let (columns, rows) = (pen.columns(), pen.rows());
    let map_columns = if narrow { columns.min(40) } else { 42 };
    let map_rows = minimap::rows_for(game, map_columns - 2);
    let mut frame = pen.part(0, 0, map_columns, map_rows + 2).papered(Rgb888::BLACK);
    frame.frame(dim(accent, 160));
    let area = frame.area.inset(1);
    let bearings = compass::bearings(game, goal);
    minimap::draw(game, &bearings, &mut pen.scene.chart, area, Extent::Floor);

    let inset = Inset::nearest(game);
    let inset_rows = if narrow { 7 } else { (rows - map_rows - 2).min(9) };
    if let Some(inset) = inset {
        inset.draw(&mut pen.part(0, map_rows + 2, map_columns, inset_rows).papered(Rgb888::BLACK));
    }
    let top = map_rows + 2 + if inset.is_some() { inset_rows } else { 0 };
    let mut list = if narrow {
        pen.part(0, top, columns, rows - top)
    } else {
        pen.part(map_columns + 1, 0, columns - map_columns - 1, rows)
    };
    heading(&mut list, accent, "COMPASS");
    compass::draw(&bearings, &mut list.part(0, 1, list.columns(), list.rows() - 1));
}

fn heading(pen: &mut Pen, accent: Rgb888, name: &str) {
    pen.rule(0, '─', dim(accent, 90));
    pen.text(1, 0, accent, name);
}

fn speed_colour(game: &Game) -> Rgb888 {
    if game.speed() > Game::NORMAL_SPEED { theme::GOOD } else { theme::QUIET }
}
