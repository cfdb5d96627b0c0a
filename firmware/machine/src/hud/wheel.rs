//! The wheel, over the middle of the map.

use naqbu_render::colour::mix;
use naqbu_render::{Area, Scene};
use naqbu_rules::{Direction, Game};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::screen_layout::ScreenLayout;
use naqbu_ui::target::Target;
use naqbu_ui::theme;
use strum::VariantArray;

use crate::play::spoke;

const SIZE: (i16, i16) = (48, 21);
const CAP: (i16, i16) = (11, 3);
pub(super) const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];

pub(super) fn draw(game: &Game, pointed: Direction, scene: &mut Scene, layout: ScreenLayout) {
    let ((column, row), columns) = (layout.viewport().centre(), SIZE.0.min(layout.grid.columns()));
    let area = Area::new((column - columns / 2).max(0), row - SIZE.1 / 2, columns, SIZE.1);
    let mut pen = Pen::on(scene, area, theme::PLAQUE);
    pen.frame(theme::GOLD);
    pen.target(Target::Cover);
    let hub = (columns / 2, SIZE.1 / 2 - 1);
    pen.put(hub.0, hub.1, '●', theme::GOLD);
    for &direction in Direction::VARIANTS {
        let (east, south) = direction.delta();
        let reach = if direction.is_diagonal() { (12, 4) } else { (16, 6) };
        let (chosen, spoke) = (direction == pointed, spoke(direction));
        let arrow = if chosen { bold(theme::GOLD) } else { theme::FAINT.into() };
        let (x, y) = (east * reach.0, south * reach.1);
        pen.put(hub.0 + x / 3, hub.1 + y / 3, ARROWS[direction as usize], arrow);

        let mut cap = pen.part(hub.0 + x - CAP.0 / 2, hub.1 + y - CAP.1 / 2, CAP.0, CAP.1);
        let greyed = mix(theme::FAINT, theme::QUIET, 140);
        let ink = if spoke.is_available(game) { theme::BRIGHT } else { greyed };
        if chosen {
            cap = cap.papered(theme::FOCUS);
        }
        cap.frame(if chosen { theme::GOLD } else { theme::CLAY });
        cap.target(Target::Spoke(direction));
        cap.centre(1, bold(ink), <&str>::from(spoke));
    }
    pen.centre(SIZE.1 - 3, theme::TEXT, spoke(pointed).purpose());
}
