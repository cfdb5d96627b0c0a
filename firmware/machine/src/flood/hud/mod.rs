//! The Flood's screen: the floor, with its figures round it. A demo and a replay use it too.

mod buttons;
mod cards;
mod chain;
mod goal;
mod lessons;
mod lettering;
mod meters;
mod places;
mod plaques;

use naqbu_looks::{Frame, Pointer};
use naqbu_records::Rival;
use naqbu_render::{Area, Scene, Wings};
use naqbu_rules::{BoonSlot, FloodView};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::Target;
use naqbu_ui::text::width;
use naqbu_ui::theme;

pub(super) use self::buttons::{draw_buttons, legend, plain_legend};
pub(super) use self::goal::next_goal;
pub(super) use self::lessons::lesson;
pub(super) use self::lettering::Lettering;
use self::places::Places;
use crate::hud::HudFrame;
use crate::world::World;

/// The oldest screens are tamed, since large letters would not bend with the bars behind them.
const MOST_CURVATURE: u8 = 24;
const MOST_SCANLINES: u8 = 56;

/// What the screen shows besides the game itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contest {
    /// The next name to beat.
    pub rival: Option<Rival>,
    /// Whether the score is for the boards.
    pub is_ranked: bool,
    /// The boon that has the focus.
    pub selected: Option<BoonSlot>,
    /// A lesson in attract mode has a caption of its own, where the prompt and the guardian's bar would be.
    pub hides_prompt: bool,
}

/// What every part of the HUD reads.
#[derive(Clone, Copy)]
struct Reading<'a> {
    world: &'a World,
    flood: FloodView<'a>,
    hud: HudFrame,
    lettering: Lettering,
}

/// How the map of a Flood game is laid out.
pub(crate) fn frame(hud: HudFrame) -> Frame {
    Frame { viewport: Places::of(hud.layout).map, ..hud.frame(Pointer::None) }
}

/// All but the button row.
pub(crate) fn draw(world: &mut World, scene: &mut Scene, hud: HudFrame, contest: Contest) {
    let (places, frame) = (Places::of(hud.layout), frame(hud));
    world.looks.paint(&world.game, &frame, scene);
    let Some(flood) = world.game.flood() else { return };
    let reading = Reading { world, flood, hud, lettering: Lettering::of(hud) };
    scene.regions.add(places.map, Target::Map.into());
    let screen = scene.size().area();
    let above = Area { rows: places.map.row, ..screen };
    let below =
        Area { row: places.map.bottom(), rows: screen.rows - places.map.bottom(), ..screen };
    for area in [above, below].into_iter().chain(scene.wings.areas()) {
        Pen::on(scene, area, theme::NIGHT);
    }
    let mut on = |area: Area, draw: &dyn Fn(Reading, &mut Pen)| {
        draw(reading, &mut Pen::on(scene, area, theme::NIGHT))
    };
    on(places.score, &meters::draw_score);
    on(places.chain, &chain::draw_chain);
    on(places.health, &meters::draw_health);
    on(places.water, &meters::draw_water);
    on(places.floor, &meters::draw_floor);
    on(places.boons, &plaques::draw_boons);
    if flood.offers().is_none() && !contest.hides_prompt {
        plaques::draw_guardian(reading, scene, places.guardian);
        plaques::draw_prompt(reading, scene, places.prompt);
    }
    plaques::draw_rival(reading, contest, scene, places.rival);
    world.looks.grade(&world.game, &frame, scene);
    let treatment = &mut scene.treatment;
    treatment.wings = Wings::default();
    treatment.curvature = treatment.curvature.min(MOST_CURVATURE);
    treatment.scanlines = treatment.scanlines.min(MOST_SCANLINES);
    if flood.offers().is_some() {
        cards::draw(reading, contest.selected, &mut Pen::covering(scene, places.map, theme::NIGHT));
    }
}

/// In place of the button row, for a game that nobody at the stick is playing.
pub(crate) fn draw_label(label: &str, invitation: &str, scene: &mut Scene, hud: HudFrame) {
    let area = Places::of(hud.layout).buttons;
    let mut pen = Pen::over(scene, area);
    let columns = width(label) + width(invitation) + 4;
    let mut pen = pen.part(0, 0, columns.min(area.columns), 1).papered(theme::NIGHT);
    let x = pen.chip(0, 0, theme::GOLD, label);
    pen.text(x + 1, 0, bold(theme::BRIGHT), invitation);
}
