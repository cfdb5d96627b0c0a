//! What the four buttons do, on the button row and as touch keys.

use naqbu_render::Scene;
use naqbu_render::colour::dim;
use naqbu_rules::{FloodView, Shooter};
use naqbu_ui::input::Button::{self, A, B, C, D};
use naqbu_ui::legend::Legend;
use naqbu_ui::pen::Pen;
use naqbu_ui::target::Target;
use naqbu_ui::text::Line;
use naqbu_ui::theme;

use super::areas::HudAreas;
use crate::hud::{HudFrame, pad};
use crate::world::World;

/// Each button, with its roguelike key.
const KEYS: [(Button, &str, &str); 4] =
    [(A, "5", "Strike"), (B, "p", "Pray"), (C, "f", "Fire"), (D, "q", "Drink")];

/// For speech, so it has nothing in it that changes.
pub(crate) fn plain_legend() -> Legend {
    KEYS.iter().fold(Legend::default(), |all, &(button, key, verb)| all.with(button, key, verb))
}

pub(crate) fn legend(flood: FloodView) -> Legend {
    let labelled = KEYS.iter().zip(labels(flood));
    let legend = labelled.fold(Legend::default(), |all, (&(button, key, _), (label, _))| {
        all.with(button, key, label)
    });
    if flood.prayer().ready { legend.urging(B, "p", "PRAY!") } else { legend }
}

/// What each of [`KEYS`] says, and whether it is ready.
fn labels(flood: FloodView) -> [(Line, bool); 4] {
    let (prayer, shots, draughts) = (flood.prayer(), flood.shots(), flood.draughts());
    let fire = if let Shooter::Incantation(_) = shots.with { "Cast" } else { "Fire" };
    let pray = Line::of(format_args!("Pray {}%", prayer.charge.percent()));
    [
        (Line::of("Strike"), true),
        (if prayer.ready { Line::of("PRAY!") } else { pray }, prayer.ready),
        (Line::of(format_args!("{fire} ×{}", shots.left.now)), shots.ready),
        (Line::of(format_args!("Drink ×{draughts}")), draughts > 0),
    ]
}

pub(crate) fn draw_buttons(
    world: &World,
    legend: &Legend,
    pressed: Option<Button>,
    scene: &mut Scene,
    hud: HudFrame,
) {
    let areas = HudAreas::of(hud.layout);
    if areas.buttons.rows > 0 {
        legend.draw(scene, areas.buttons, hud.keys);
    }
    let (Some([directions, actions]), Some(flood)) = (areas.pad, world.game.flood()) else {
        return;
    };
    pad::draw_directions(scene, directions, "●", Target::Button(A));
    let mut pen = Pen::on(scene, actions, theme::NIGHT);
    let across = if actions.rows > directions.rows { 1 } else { 2 };
    for (index, (&(button, ..), (label, is_ready))) in (0..).zip(KEYS.iter().zip(labels(flood))) {
        let mut key = pad::cell(&mut pen, (index % across, index / across), (across, 4 / across));
        let paper = dim(button.colour(), if pressed == Some(button) { 200 } else { 110 });
        pad::key(&mut key, &label, Target::Button(button), paper, is_ready);
    }
}
