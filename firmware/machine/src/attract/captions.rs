//! What is laid over the map in a demo or a lesson.

use naqbu_looks::accent;
use naqbu_records::Millis;
use naqbu_render::{Area, Scene};
use naqbu_rules::{FLOOD_FLOOR, Game, Place, Pos, Trait};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::Line;
use naqbu_ui::theme;

use super::bot_run::BotRun;
use super::card::{Card, headline_size};
use super::control_panel::{self, COLUMNS, ROWS};
use super::lesson::{self, Caption, Lesson};
use crate::flood;
use crate::hud::HudFrame;
use crate::menus::AnyBoard;

/// When a demo's title is up, counted from its arrival.
const TITLE_CARD: core::ops::Range<Millis> = Millis(600)..Millis(4000);
/// The Flood's HUD has this many rows at the top and the foot of its map.
const FLOOD_MARGIN: i16 = 2;
/// The title card's rows at their most.
const TITLE_ROWS: i16 = 7;

pub(super) fn draw_demo(run: &BotRun, age: Millis, scene: &mut Scene, hud: HudFrame) {
    let (game, has_title) = (&run.world.game, TITLE_CARD.contains(&age));
    let (title, panel) = match game.flood() {
        None => (hud.layout.viewport(), room_at_foot(game, scene, hud.layout.viewport(), ROWS)),
        Some(flood) => {
            let has_room = !has_title && flood.offers().is_none();
            let panel = centred(band_away_from(game.pos(), ROWS, hud));
            (band_away_from(run.home, TITLE_ROWS, hud), has_room.then_some(panel))
        }
    };
    if has_title {
        draw_title(game, scene, title);
    }
    if let Some(panel) = panel.filter(|_| run.press.is_some()) {
        control_panel::draw(scene, panel, run.press, hud.now, hud.keys);
    }
}

/// `board` is the empty one that it stands in for, which is named only if it is the same game's.
pub(super) fn draw_lesson(lesson: &Lesson, board: AnyBoard, scene: &mut Scene, hud: HudFrame) {
    let game = &lesson.world.game;
    let (map, foot) = if game.flood().is_some() {
        let caption_rows = 1 + headline_size(flood::hud::frame(hud).viewport);
        // It has the prompt's rows too, if it is at the foot.
        let band = band_away_from(lesson.home, caption_rows + ROWS + 1 - FLOOD_MARGIN, hud);
        (band, Some(centred(band.shifted(0, caption_rows))))
    } else {
        (hud.layout.viewport(), room_at_foot(game, scene, hud.layout.viewport(), ROWS + 1))
    };
    let headline = &match lesson.caption() {
        Caption::Plain(words) => Line::of(words),
        Caption::Press(button, words) => {
            Line::of(format_args!("PRESS {} {words}", control_panel::name_of(button, hud.keys)))
        }
    };
    let heading =
        &Line::of(format_args!("HOW TO PLAY · {} of {}", lesson.index + 1, lesson::COUNT));
    Card { heading, headline, subtitle: None, colour: theme::GOLD }.draw(scene, map);
    let Some(foot) = foot else { return };
    control_panel::draw(scene, Area { rows: ROWS, ..foot }, lesson.press, hud.now, hud.keys);
    let banner = match (board, game.flood().is_some()) {
        (AnyBoard::Descent(_), true) => Line::of("The Flood: set the high score"),
        (AnyBoard::Flood(_), false) => Line::of("The Descent: reach Enki"),
        _ => Line::of(format_args!("King List: {} awaits a name", board.name())),
    };
    let last_row = Area { rows: 1, ..foot.shifted(0, ROWS) };
    Pen::on(scene, last_row, theme::FOCUS).centre(0, bold(theme::GOLD), banner);
}

/// The Flood's camera stands still, so a caption goes in the half of the map that `hero` is not in.
fn band_away_from(hero: Pos, rows: i16, hud: HudFrame) -> Area {
    let map = flood::hud::frame(hud).viewport;
    let is_hero_low = hero.y > FLOOD_FLOOR.centre().y;
    let row = if is_hero_low { map.row + FLOOD_MARGIN } else { map.bottom() - FLOOD_MARGIN - rows };
    Area { row, rows, ..map }
}

/// The columns of the control panel, in the middle of these rows.
fn centred(band: Area) -> Area {
    Area { column: band.column + (band.columns - COLUMNS) / 2, columns: COLUMNS, ..band }
}

/// It keeps above a unique's health bar, and gives way to their name card.
fn room_at_foot(game: &Game, scene: &Scene, map: Area, rows: i16) -> Option<Area> {
    const BAR_ROWS: i16 = 2;
    let foot = centred(Area { row: map.bottom() - rows, rows, ..map });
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
