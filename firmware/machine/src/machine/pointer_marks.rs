//! Shows where a finger has landed, and where the mouse is.

use naqbu_records::Millis;
use naqbu_render::{Layer, Letter, Offset, Point, Scale, Scene, UNIT, Weight};
use naqbu_ui::screen_layout::{Monitor, PointingDevice};
use naqbu_ui::theme;

use crate::controls::PRESS_SHOWN;
use crate::input::Pixel;
use crate::setup::Shell;
use crate::shared::Shared;

/// The cabinet's mouse pointer hides after this long at rest.
const POINTER_LIFE: Millis = Millis(5000);
/// Wide enough to show round a fingertip, in 256ths of a cell.
const CUE_WIDTH: u16 = 6 * UNIT as u16;

pub(super) type Cell = (i16, i16);

/// Each has the time at which it last changed.
#[derive(Default)]
pub(super) struct PointerMarks {
    pub landed: Option<(Pixel, Millis)>,
    pub hover: Option<(Pixel, Millis)>,
}

impl PointerMarks {
    pub(super) fn draw(&self, scene: &mut Scene, shared: &Shared) {
        self.draw_cue(scene, shared);
        self.draw_mouse_pointer(scene, shared);
    }

    /// A ring where a finger has just landed, whatever comes of it.
    fn draw_cue(&self, scene: &mut Scene, shared: &Shared) {
        let Some((pixel, _)) = self.landed.filter(|&(_, at)| shared.now < at + PRESS_SHOWN) else {
            return;
        };
        let (column, row) = cell_under(pixel, scene, shared.monitor);
        let ring = Letter::ring(column, row, Scale::round(CUE_WIDTH), theme::GOLD, u8::MAX);
        scene.map.push(Letter { layer: Layer::Overlay, ..ring });
    }

    /// A desktop has a pointer of its own.
    fn draw_mouse_pointer(&self, scene: &mut Scene, shared: &Shared) {
        let Some((pixel, moved_at)) = self.hover else { return };
        let is_ours =
            shared.setup.shell == Shell::Cabinet && shared.monitor.pointer == PointingDevice::Mouse;
        if !is_ours || shared.now >= moved_at + POINTER_LIFE {
            return;
        }
        let (fine, unit) = (locate(pixel, scene, shared.monitor), i32::from(UNIT));
        let (column, row) = cell_under(pixel, scene, shared.monitor);
        let offset = Offset::new(fine.x.rem_euclid(unit), fine.y.rem_euclid(unit) - unit / 3);
        let arrow = Letter::mark(column, row, offset, '↖', theme::BRIGHT);
        let shadow = Letter::glow(column, row, Scale::round(3 * UNIT as u16), theme::NIGHT, 220);
        for letter in [Letter { offset, ..shadow }, Letter { weight: Weight::Bold, ..arrow }] {
            scene.map.push(Letter { layer: Layer::Overlay, ..letter });
        }
    }
}

fn locate(Pixel { x, y }: Pixel, scene: &Scene, monitor: Monitor) -> Point {
    scene.mounting().locate(monitor.size(), scene.framing.drift, Point::new(x.into(), y.into()))
}

pub(super) fn cell_under(pixel: Pixel, scene: &Scene, monitor: Monitor) -> Cell {
    let Point { x, y } = locate(pixel, scene, monitor);
    let cell = |fine: i32| fine.div_euclid(UNIT.into()).clamp(-1000, 1000) as i16;
    (cell(x), cell(y))
}
