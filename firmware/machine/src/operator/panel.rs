//! A picture of the control panel, for the wizard and the switch test.

use naqbu_records::Switch::{self, A, B, C, Coin, D, Down, E, F, Left, Right, Start, Test, Up};
use naqbu_render::{Area, Rgb888, Scene};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::screen_layout::is_narrow;
use naqbu_ui::text::{Figure, Line};
use naqbu_ui::theme;

use super::action::ServicePage;
use super::state::Context;
use super::wizard::Step;

const PLATE: Area = Area::new(3, 10, 74, 16);
const CAP: (i16, i16) = (9, 4);
#[rustfmt::skip]
const PLACES: [(Switch, i16, i16); 13] = [
    (Up, 11, 2), (Left, 2, 6), (Right, 20, 6), (Down, 11, 10),
    (Start, 33, 1), (Coin, 53, 1), (Test, 63, 1),
    (A, 33, 6), (B, 43, 6), (C, 53, 6), (D, 63, 6),
    (E, 33, 11), (F, 43, 11),
];

/// Upright, the buttons go under the stick.
const NARROW_PLATE: Area = Area::new(2, 13, 41, 24);
#[rustfmt::skip]
const NARROW_PLACES: [(Switch, i16, i16); 13] = [
    (Up, 11, 1), (Left, 2, 5), (Right, 20, 5), (Down, 11, 9),
    (Start, 30, 1), (Coin, 30, 5), (Test, 30, 9),
    (A, 2, 14), (B, 11, 14), (C, 21, 14), (D, 30, 14),
    (E, 2, 18), (F, 11, 18),
];

struct ButtonCap {
    colour: Rgb888,
    is_lit: bool,
    caption: Line,
}

/// Draws it over the lower part of the page, if this is a page that has one.
pub(crate) fn draw_panel(id: ServicePage, scene: &mut Scene, context: &Context) {
    let cap = match id {
        ServicePage::Wizard => taught_cap,
        ServicePage::SwitchTest => tested_cap,
        _ => return,
    };
    let (area, places) =
        if is_narrow(scene) { (NARROW_PLATE, NARROW_PLACES) } else { (PLATE, PLACES) };
    let column = (scene.size().columns() - area.columns) / 2;
    let mut plate = Pen::on(scene, Area { column, ..area }, theme::PLAQUE);
    plate.frame(theme::CLAY);
    let (_, x, y) = places[0];
    let mut ball = plate.part(x, y + CAP.1 + 1, CAP.0, 2);
    ball.centre(0, theme::QUIET, "▄███▄");
    ball.centre(1, theme::QUIET, "▀███▀");
    for (switch, x, y) in places {
        let ButtonCap { colour, is_lit, caption } = cap(switch, context);
        let mut pen = plate.part(x, y, CAP.0, CAP.1);
        if is_lit {
            pen = pen.papered(colour);
        }
        let ink = if is_lit { theme::NIGHT } else { colour };
        pen.frame(ink);
        pen.centre(1, bold(ink), switch.label());
        pen.centre(2, ink, caption);
    }
}

fn taught_cap(switch: Switch, context: &Context) -> ButtonCap {
    let wizard = &context.service.wizard;
    let is_taught = wizard.lesson().iter().any(|(taught, _)| *taught == switch);
    let (colour, is_lit, caption) = match wizard.step {
        Step::Teach(asked) if asked == switch => (theme::GOLD, true, "?"),
        _ if wizard.duplicate == Some(switch) => (theme::DANGER, false, "taken"),
        Step::Teach(_) | Step::Taught if is_taught => (theme::GOOD, false, "✓"),
        _ => (theme::QUIET, false, ""),
    };
    ButtonCap { colour, is_lit, caption: Line::of(caption) }
}

fn tested_cap(switch: Switch, context: &Context) -> ButtonCap {
    let usage = &context.service.usage;
    let is_lit = context.controls.closed_since(switch).is_some();
    let (colour, caption) = match usage.tests(switch).min(99_999) {
        _ if usage.is_stuck(switch, context.controls) => (theme::DANGER, Line::of("stuck")),
        0 => (theme::QUIET, Line::default()),
        count => (theme::GOOD, Line::of(Figure(count.into()))),
    };
    ButtonCap { colour: if is_lit { theme::GOLD } else { colour }, is_lit, caption }
}
