//! The close view's HUD, in one arrangement for each shape of screen.

mod foes;
mod gauge;
mod vitals;

use naqbu_render::{Area, Cell, Rgb888, RgbColor, Scene, Wings};
use naqbu_rules::{Game, HeroView};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::screen_layout::ScreenLayout;
use naqbu_ui::target::{PadKey, Target};
use naqbu_ui::text::{Figure, Line, width};
use naqbu_ui::theme;

pub(crate) use self::vitals::draw_health_bar;
use super::bars::{experience_rule, rule};
use super::list::List;
use super::{HudFrame, strip};
use crate::site::{self, Aids};
use crate::words::FullName;
use crate::world::World;

/// The rows that gear by name must leave for the pack.
const LEAST_PACK_ROWS: i16 = 7;
const MINIMAP_ROWS: i16 = 6;
const INSET_ROWS: (i16, i16) = (5, 9);
const DOCK_MINIMAP_COLUMNS: i16 = 18;

pub(super) fn draw(world: &World, scene: &mut Scene, hud: HudFrame) {
    let (game, layout) = (&world.game, hud.layout);
    let aids = Aids::new(game, world.goal());
    if layout.is_upright() {
        draw_upright(game, &aids, scene, hud);
    } else {
        Pen::on(scene, Area { rows: layout.panel().row, ..layout.grid.area() }, theme::NIGHT);
        if layout.wings > 0 {
            draw_left_wing(game, scene, hud);
            draw_right_wing(game, &aids, scene, hud);
        } else {
            draw_narrow_panel(game, &aids, scene, hud);
        }
    }
    if layout.wings == 0 {
        gauge::draw(game, &mut Pen::on(scene, layout.gauge(), theme::NIGHT));
    }
    vitals::draw(world, &mut Pen::on(scene, layout.vitals(), theme::NIGHT), hud);
}

/// After grading: the wings lose their ornament, and take the paper that the terminal's HUD has.
pub(super) fn match_wings(scene: &mut Scene, layout: ScreenLayout) {
    scene.treatment.wings = Wings::default();
    if let Some(Cell { paper, .. }) = scene.terminal.get(layout.vitals().right(), 0) {
        let bare = scene.wings.written_mut().filter(|cell| cell.paper == Rgb888::BLACK);
        bare.for_each(|cell| cell.paper = paper);
    }
}

/// The hero, and what they carry.
fn draw_left_wing(game: &Game, scene: &mut Scene, hud: HudFrame) {
    let (hero, mut area) = (game.hero(), hud.layout.panel());
    scene.wings.widen_left(area.row, area.rows);
    let corner = Area::new(area.column, 0, hud.layout.wings, area.row);
    Pen::on(scene, Area { row: area.bottom(), ..corner }, Rgb888::BLACK);
    let mut pen =
        Pen::on(scene, corner, Rgb888::BLACK).into_part(0, 0, corner.columns - 1, corner.rows);
    pen.enlarged(0, 2, theme::GOLD, &Line::of(format_args!("LV {}", hero.level)));
    // At the foot of its row, since a curved screen lowers the large letters.
    rule(&mut pen.row(0, 2), '▁', hero.progress, theme::GOLD);

    area.rows = hud.layout.pad().map_or(area.bottom(), |[keys, _]| keys.row) - area.row;
    let mut list = List::ruled(Pen::on(scene, area, Rgb888::BLACK), game, hud);
    write_name(&hero, &mut list.next_row());
    if !hud.layout.has_touch() {
        list.next_row().text(0, 0, theme::QUIET, format_args!("the {}", hero.title));
    }
    list.next_row().text(0, 0, bold(theme::GOLD), gold(&hero));
    let gap = i16::from(!hud.layout.has_touch());
    list.next_rows(gap);
    list.heading("GEAR");
    list.gear_within(game, list.rows_left() - gap - LEAST_PACK_ROWS);
    list.next_rows(gap);
    list.quick_list(game);
}

/// The floor, and what is on it.
fn draw_right_wing(game: &Game, aids: &Aids, scene: &mut Scene, hud: HudFrame) {
    let (layout, beside_map) = (hud.layout, hud.layout.gauge());
    let [_, wing] = scene.wings.areas();
    let under_minimap =
        |area: Area, bottom| Area { row: MINIMAP_ROWS, rows: bottom - MINIMAP_ROWS, ..area };
    Pen::on(scene, Area { rows: MINIMAP_ROWS - beside_map.row, ..beside_map }, theme::NIGHT);
    let area = under_minimap(beside_map, beside_map.bottom());
    gauge::draw(game, &mut Pen::on(scene, area, theme::NIGHT));

    let area = under_minimap(wing, layout.pad().map_or(wing.rows, |[_, keys]| keys.row));
    let mut list = List::new(Pen::on(scene, area, Rgb888::BLACK), game, hud);
    let (creatures, gap) = (game.creatures(), i16::from(!layout.has_touch()));
    if !layout.has_touch() {
        let rows = site::place_rows(game, list.columns());
        site::draw_place(game, &mut list.next_rows(rows + gap));
    }
    list.heading("COMPASS");
    let most = if game.depth().is_town() { list.rows_left() / 2 } else { list.rows_left() / 4 };
    aids.draw_compass(&mut list.next_rows(aids.compass_rows().min(most.max(1))));
    list.next_rows(gap);
    let rows = list.rows_left();
    foes::draw(&creatures, &mut list, rows);
    if list.rows_left() >= INSET_ROWS.0 {
        aids.draw_inset(&mut list.next_rows(list.rows_left().min(INSET_ROWS.1)));
    }
    let left = beside_map.column + 1;
    aids.draw_minimap(scene, Area::new(left, 0, wing.right() - left, MINIMAP_ROWS));
}

/// All of it in one panel, with the gear in brief.
fn draw_narrow_panel(game: &Game, aids: &Aids, scene: &mut Scene, hud: HudFrame) {
    let (hero, area) = (game.hero(), hud.layout.panel());
    let mut pen = Pen::on(scene, area, theme::NIGHT);
    let rows = area.rows - MINIMAP_ROWS - 1;
    aids.draw_compass(&mut pen.row(0, area.rows - 1));
    let minimap = pen.part(0, rows, area.columns, MINIMAP_ROWS).area;
    let mut list = List::new(pen.into_part(0, 0, area.columns, rows), game, hud);
    write_name(&hero, &mut list.next_row());
    let mut row = list.next_row();
    row.text(0, 0, bold(theme::BRIGHT), format_args!("LV {}", hero.level));
    row.right(0, bold(theme::GOLD), format_args!("${}", Figure(hero.gold.0)));
    experience_rule(&mut list.next_row(), hero.progress);
    list.gear_within(game, 0);
    let rows = list.rows_left() * 2 / 3;
    foes::draw(&game.creatures(), &mut list, rows);
    list.quick_list(game);
    aids.draw_minimap(scene, minimap);
}

/// A strip over the map and, unless the pad is there, another under it.
fn draw_upright(game: &Game, aids: &Aids, scene: &mut Scene, hud: HudFrame) {
    let (hero, layout, vitals) = (game.hero(), hud.layout, hud.layout.vitals());
    let mut pen = Pen::on(scene, layout.panel(), theme::NIGHT);
    let left = vitals.right() + 1;
    let mut beside = pen.part(left, 0, pen.columns() - left, vitals.rows);
    beside.target(Target::Key(PadKey::Gear));
    write_name(&hero, &mut beside);
    let x = beside.text(0, 1, bold(theme::BRIGHT), format_args!("LV {}", hero.level));
    let depth = Line::of(game.depth());
    if x + 1 + width(&depth) <= beside.columns() {
        beside.right(1, theme::TEXT, depth);
    }
    beside.text(0, 2, bold(theme::GOLD), gold(&hero));
    strip::draw_creatures(game, &mut pen.row(0, vitals.rows));
    if layout.has_touch() {
        return;
    }
    let mut pen = Pen::on(scene, layout.dock(), theme::NIGHT);
    let (columns, rows, left) = (pen.columns(), pen.rows(), DOCK_MINIMAP_COLUMNS + 1);
    aids.draw_compass(&mut pen.part(0, rows - 1, DOCK_MINIMAP_COLUMNS, 1));
    let minimap = pen.part(0, 0, DOCK_MINIMAP_COLUMNS, rows - 1).area;
    let mut list = List::new(pen.into_part(left, 0, columns - left, rows), game, hud);
    list.gear_within(game, 0);
    list.quick_list(game);
    aids.draw_minimap(scene, minimap);
}

/// The numeral is left off where there is no room for it.
fn write_name(hero: &HeroView, pen: &mut Pen) {
    let full = Line::of(FullName(hero.name, hero.numeral));
    let name = if width(&full) <= pen.columns() { &full } else { hero.name.as_str() };
    pen.text(0, 0, bold(theme::BRIGHT), name);
}

fn gold(hero: &HeroView) -> Line {
    Line::of(format_args!("{} gold", Figure(hero.gold.0)))
}
