//! The Flood's screen: the floor, with its figures round it. A demo and a replay use it too.

mod areas;
mod buttons;
mod cards;
mod chain;
mod goal;
mod large_text;
mod lessons;
mod meters;
mod plaques;

use naqbu_looks::{Frame, Pointer};
use naqbu_records::Rival;
use naqbu_render::{Area, Scene, Wings};
use naqbu_rules::{BoonSlot, FloodView};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::Target;
use naqbu_ui::text::width;
use naqbu_ui::theme;

use self::areas::HudAreas;
pub(super) use self::buttons::{draw_buttons, legend, plain_legend};
pub(super) use self::goal::next_goal;
pub(super) use self::large_text::LargeText;
pub(super) use self::lessons::lesson;
use crate::hud::HudFrame;
use crate::world::World;

/// The early eras' effects are limited: large letters would not bend with the bars behind them.
const MOST_CURVATURE: u8 = 24;
const MOST_SCANLINES: u8 = 56;

/// What the screen shows besides the game itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct HudExtras {
    /// The next name to beat.
    pub rival: Option<Rival>,
    /// Whether the score is for the boards.
    pub is_ranked: bool,
    /// The boon that has the focus.
    pub selected: Option<BoonSlot>,
    /// In attract mode, a lesson's caption takes the place of the plaques on the map.
    pub is_lesson: bool,
}

/// What every part of the HUD reads.
#[derive(Clone, Copy)]
struct HudContext<'a> {
    world: &'a World,
    flood: FloodView<'a>,
    hud: HudFrame,
    large_text: LargeText,
}

/// How the map of a Flood game is laid out.
pub(crate) fn frame(hud: HudFrame) -> Frame {
    Frame { viewport: HudAreas::of(hud.layout).map, ..hud.frame(Pointer::None) }
}

/// All but the button row.
pub(crate) fn draw(world: &mut World, scene: &mut Scene, hud: HudFrame, extras: HudExtras) {
    let (areas, frame) = (HudAreas::of(hud.layout), frame(hud));
    world.looks.paint(&world.game, &frame, scene);
    let Some(flood) = world.game.flood() else { return };
    let context = HudContext { world, flood, hud, large_text: LargeText::of(hud) };
    scene.regions.add(areas.map, Target::Map.into());
    let screen = scene.size().area();
    let above = Area { rows: areas.map.row, ..screen };
    let below = Area { row: areas.map.bottom(), rows: screen.rows - areas.map.bottom(), ..screen };
    for area in [above, below].into_iter().chain(scene.wings.areas()) {
        Pen::on(scene, area, theme::NIGHT);
    }
    let mut on = |area: Area, draw: &dyn Fn(HudContext, &mut Pen)| {
        draw(context, &mut Pen::on(scene, area, theme::NIGHT))
    };
    on(areas.score, &meters::draw_score);
    on(areas.chain, &chain::draw_chain);
    on(areas.health, &meters::draw_health);
    on(areas.water, &meters::draw_water);
    on(areas.floor, &meters::draw_floor);
    on(areas.boons, &plaques::draw_boons);
    if flood.offers().is_none() && !extras.is_lesson {
        plaques::draw_guardian(context, scene, areas.guardian);
        plaques::draw_prompt(context, scene, areas.prompt);
    }
    if !(extras.is_lesson && areas.map.contains(areas.rival.column, areas.rival.row)) {
        plaques::draw_rival(context, extras, scene, areas.rival);
    }
    world.looks.grade(&world.game, &frame, scene);
    let treatment = &mut scene.treatment;
    treatment.wings = Wings::default();
    treatment.curvature = treatment.curvature.min(MOST_CURVATURE);
    treatment.scanlines = treatment.scanlines.min(MOST_SCANLINES);
    if flood.offers().is_some() {
        cards::draw(context, extras.selected, &mut Pen::covering(scene, areas.map, theme::NIGHT));
    }
}

/// In place of the button row, for a game that nobody at the stick is playing.
pub(crate) fn draw_label(label: &str, invitation: &str, scene: &mut Scene, hud: HudFrame) {
    let area = HudAreas::of(hud.layout).buttons;
    let mut pen = Pen::over(scene, area);
    let columns = width(label) + width(invitation) + 4;
    let mut pen = pen.part(0, 0, columns.min(area.columns), 1).papered(theme::NIGHT);
    let x = pen.chip(0, 0, theme::GOLD, label);
    pen.text(x + 1, 0, bold(theme::BRIGHT), invitation);
}
