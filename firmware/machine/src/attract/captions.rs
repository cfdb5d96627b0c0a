//! What is laid over the map in a demo or a lesson.

use naqbu_looks::accent;
use naqbu_records::{Board, Millis};
use naqbu_render::{Area, Scene};
use naqbu_rules::{Game, Place, Trait};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::Line;
use naqbu_ui::theme;

use super::bot_run::BotRun;
use super::card::Card;
use super::control_panel::{self, COLUMNS, ROWS};
use super::lesson::{self, Caption, Lesson};
use crate::hud::HudFrame;

/// When a demo's title is up, counted from its arrival.
const TITLE_CARD: core::ops::Range<Millis> = Millis(600)..Millis(4000);

pub(super) fn draw_demo(run: &BotRun, age: Millis, scene: &mut Scene, hud: HudFrame) {
    let map = hud.layout.viewport();
    if TITLE_CARD.contains(&age) {
        draw_title(&run.world.game, scene, map);
    }
    if run.press.is_some()
        && let Some(panel) = room_at_foot(&run.world.game, scene, map, ROWS)
    {
        control_panel::draw(scene, panel, run.press, hud.now, hud.keys);
    }
}

/// `board` is the empty one that it stands in for.
pub(super) fn draw_lesson(lesson: &Lesson, board: Board, scene: &mut Scene, hud: HudFrame) {
    let map = hud.layout.viewport();
    let headline = &match lesson.caption() {
        Caption::Plain(words) => Line::of(words),
        Caption::Press(button, words) => {
            Line::of(format_args!("PRESS {} {words}", control_panel::name_of(button, hud.keys)))
        }
    };
    let heading =
        &Line::of(format_args!("HOW TO PLAY · {} of {}", lesson.index + 1, lesson::COUNT));
    Card { heading, headline, subtitle: None, colour: theme::GOLD }.draw(scene, map);
    let Some(foot) = room_at_foot(&lesson.world.game, scene, map, ROWS + 1) else { return };
    control_panel::draw(scene, Area { rows: ROWS, ..foot }, lesson.press, hud.now, hud.keys);
    let vacancy = format_args!("King List: {} awaits a name", board.name());
    let last_row = Area { rows: 1, ..foot.shifted(0, ROWS) };
    Pen::on(scene, last_row, theme::FOCUS).centre(0, bold(theme::GOLD), vacancy);
}

/// It keeps above a unique's health bar, and gives way to their name card.
fn room_at_foot(game: &Game, scene: &Scene, map: Area, rows: i16) -> Option<Area> {
    const BAR_ROWS: i16 = 2;
    let foot =
        Area::new(map.column + (map.columns - COLUMNS) / 2, map.bottom() - rows, COLUMNS, rows);
    let has_unique = game.foes().iter().any(|foe| foe.kind.row().has(Trait::Unique));
    let is_clear = |area: &Area| {
        (area.row..area.bottom()).all(|row| scene.terminal.get(area.centre().0, row).is_none())
    };
    [foot, foot.shifted(0, -BAR_ROWS)].into_iter().find(|area| !has_unique || is_clear(area))
}

fn draw_title(game: &Game, scene: &mut Scene, map: Area) {
    let (depth, site) = (game.depth(), game.site());
    let heading = &Line::of(format_args!("FLOOR {} OF 10", depth.0));
    let subtitle = Line::of(format_args!("{depth} · {}", era_name(site.era())));
    let card = Card {
        heading,
        headline: &Line::of(site),
        subtitle: Some(&subtitle),
        colour: accent(site),
    };
    card.draw(scene, map);
}

/// The generation of graphics that a place is drawn in.
fn era_name(place: Place) -> &'static str {
    match place {
        Place::Eridu => "The tube",
        Place::ReedMarsh => "Interlaced",
        Place::Ganzir => "16 colors",
        Place::SevenGates => "Early 3D",
        Place::RoadOfNoReturn => "HD",
        Place::RiverHubur => "Frosted glass",
        Place::PathOfTheSun => "Torchlight",
        Place::GardenOfJewels => "Denoising",
        Place::WatersOfDeath => "Afterimages",
        Place::HouseOfDust => "Recursion",
        Place::Abzu => "Lensing",
    }
}
