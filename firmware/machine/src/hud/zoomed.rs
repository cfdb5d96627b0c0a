//! What a zoomed screen keeps in sight wherever its window is: the news, health and the controls.

use naqbu_render::{Area, Scene};
use naqbu_ui::legend::Legend;
use naqbu_ui::pen::Pen;
use naqbu_ui::screen_layout::{ScreenLayout, split_pad};
use naqbu_ui::target::Target;
use naqbu_ui::theme;

use super::notices::{self, MapArea};
use super::{HudFrame, messages, pad, status, strip};
use crate::play::{Mode, Play};

/// The longest message, with some slack for wrapping.
const MESSAGE_LETTERS: u16 = 100;
/// The pad's letters are already large.
const PAD_ROWS: i16 = 3;
const LEGEND_ROWS: i16 = 2;

/// The rows of a window of this size that are left to the map.
pub(crate) fn map_part(layout: ScreenLayout, (columns, rows): (i16, i16)) -> Area {
    let head = MESSAGE_LETTERS.div_ceil(columns.unsigned_abs()).cast_signed();
    Area::new(0, head, columns, rows - head - 1 - pad_rows(layout) - LEGEND_ROWS)
}

/// A sideways window is too shallow for it.
fn pad_rows(layout: ScreenLayout) -> i16 {
    if layout.has_touch() && layout.is_upright() { PAD_ROWS } else { 0 }
}

/// Over a scene that has been cut down to `window`.
pub(crate) fn draw(play: &Play, scene: &mut Scene, window: Area, legend: &Legend, hud: HudFrame) {
    let (world, map) = (&play.world, map_part(hud.layout, (window.columns, window.rows)));
    let band = |row, rows| Area::new(0, row, window.columns, rows);
    scene.regions.add(band(0, map.row), Target::Cover.into());
    messages::draw_for(play, scene, band(0, map.row), hud);

    let mut line = Pen::on(scene, band(map.bottom(), 1), theme::PLAQUE);
    line.target(Target::Cover);
    let is_unsaved = play.saving.is_failing();
    if status::has_effects(&world.game, is_unsaved) {
        let x = strip::draw_health(&world.game, &mut line);
        status::draw_effects(&world.game, is_unsaved, &mut line.row(x, 0));
    } else {
        strip::draw_vitals(&world.game, &mut line);
    }
    let keys = band(map.bottom() + 1, pad_rows(hud.layout));
    if keys.rows > 0 {
        pad::draw(play, scene, split_pad(keys));
    }
    legend.draw(scene, band(keys.bottom(), LEGEND_ROWS), hud.keys);

    let hero_row = world.cell_of(world.game.pos()).1 - window.row;
    let map = MapArea { area: map, hero_row, note_margin: 1 };
    notices::draw_label(world, scene, map, hud);
    if matches!(play.mode, Mode::Walking) {
        notices::draw_advice(play, scene, map, hud);
    }
}
