//! The touchscreen's keys: eight directions round a centre, six actions and a context button.

use naqbu_render::colour::{hex, mix};
use naqbu_render::{Area, Rgb888, Scene};
use naqbu_rules::{ContextAction, Direction};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::{PadKey, Target};
use naqbu_ui::text::{Line, width};
use naqbu_ui::theme;
use strum::VariantArray;

use super::wheel::ARROWS;
use crate::action::Picking;
use crate::play::{ActButton, Mode, Play, Spoke};

const KEY: Rgb888 = hex(0x16224e);
const CONTEXT: Rgb888 = hex(0x7a4a12);

/// `areas` are for the directions and the actions, and may be in the wings.
pub(crate) fn draw(play: &Play, scene: &mut Scene, [directions, actions]: [Area; 2]) {
    let aiming = matches!(play.mode, Mode::Aim(..));
    let centre = if aiming { "✸" } else { "●" };
    draw_directions(scene, directions, centre, Target::Key(PadKey::Centre));

    let mut pen = Pen::on(scene, actions, theme::NIGHT);
    pen.target(Target::Cover);
    let across = if actions.rows > directions.rows { 1 } else { 3 };
    let grid = (across, 1 + 6 / across);
    for (index, (label, pressed, available)) in (0..).zip(six_actions(play)) {
        let place = (index % across, 1 + index / across);
        key(&mut cell(&mut pen, place, grid), label, Target::Key(pressed), KEY, available);
    }
    if let Some(words) = context(play) {
        let mut pen = cell(&mut pen, (0, 0), (1, grid.1));
        let verb = words.split(' ').next().unwrap_or_default();
        let label = if width(&words) + 2 <= pen.columns() { &words } else { verb };
        key(&mut pen, label, Target::Key(PadKey::Context), CONTEXT, true);
    }
}

/// The eight arrows, round a key with this `label` and `target`.
pub(crate) fn draw_directions(scene: &mut Scene, area: Area, label: &str, target: Target) {
    let mut pen = Pen::on(scene, area, theme::NIGHT);
    pen.target(Target::Cover);
    for &direction in Direction::VARIANTS {
        let (east, south) = direction.delta();
        let arrow = Line::of(ARROWS[direction as usize]);
        let mut pen = cell(&mut pen, (east + 1, south + 1), (3, 3));
        key(&mut pen, &arrow, Target::Step(direction), KEY, true);
    }
    key(&mut cell(&mut pen, (1, 1), (3, 3)), label, target, KEY, true);
}

fn six_actions(play: &Play) -> [(&'static str, PadKey, bool); 6] {
    let game = &play.world.game;
    [
        if Spoke::Cast.is_available(game) {
            ("Cast", PadKey::Cast, true)
        } else {
            ("Fire", PadKey::Fire, play.missile().is_some())
        },
        ("Read", PadKey::Read, Picking::Read.has_any(game)),
        ("Quaff", PadKey::Quaff, Picking::Quaff.has_any(game)),
        if Spoke::Pray.is_available(game) {
            ("Pray", PadKey::Pray, true)
        } else {
            ("Rest", PadKey::Rest, true)
        },
        ("Pack", PadKey::Pack, true),
        ("More", PadKey::More, true),
    ]
}

fn context(play: &Play) -> Option<Line> {
    match (play.mode, play.action_here()) {
        (Mode::Aim(..), _) => Some(Line::of("Cancel")),
        (Mode::Look(_), _) => Some(Line::of("Done")),
        (Mode::Wheel(_), _) => None,
        (_, ActButton::Here(ContextAction::Fire { .. } | ContextAction::Wait)) => None,
        (_, act_button) => Some(Line::of(act_button)),
    }
}

/// One place of a grid that divides the pen's area evenly.
pub(crate) fn cell<'a>(
    pen: &'a mut Pen,
    (x, y): (i16, i16),
    (across, down): (i16, i16),
) -> Pen<'a> {
    let (columns, rows) = (pen.columns() / across, pen.rows() / down);
    let margin = (pen.columns() - columns * across) / 2;
    pen.part(margin + x * columns, y * rows, columns, rows)
}

/// The whole cell answers to a finger; half blocks leave a gap round what is drawn.
pub(crate) fn key(pen: &mut Pen, label: &str, target: Target, paper: Rgb888, available: bool) {
    pen.target(target);
    let paper = if available { paper } else { mix(theme::NIGHT, paper, 110) };
    let (columns, rows) = ((pen.columns() - 1).max(width(label)), pen.rows());
    let mut face = pen.part(0, 0, columns, rows);
    if rows >= 3 {
        face.rule(0, '▄', paper);
    }
    if rows >= 2 {
        face.rule(rows - 1, '▀', paper);
    }
    let ink = if available { bold(theme::BRIGHT) } else { theme::QUIET.into() };
    face.part(0, (rows - 1) / 2, columns, (rows - 2).max(1)).papered(paper).centre(0, ink, label);
}
