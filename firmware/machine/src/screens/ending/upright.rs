//! The tombstone and the victory on an upright screen, one part under another.

use naqbu_records::Millis;
use naqbu_render::colour::dim;
use naqbu_render::{Area, Scene};
use naqbu_rules::{Fate, Game};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::theme;

use super::voyage::Voyage;
use super::{
    PLINTH, SIGN, STONE, Standing, draw_both_ranks, draw_proclamation, draw_ranks, epitaph,
    kills_and_turns, stele,
};
use crate::screens::backdrop::Sky;
use crate::words::FullName;
use crate::words::advice::hindsight;

const STELE: Area = Area::new(0, 0, 42, 21);

pub(super) fn draw(game: &Game, standing: Standing, scene: &mut Scene, time: Millis) {
    let screen = scene.size().area();
    let middle =
        |area: Area, row| Area { column: (screen.columns - area.columns) / 2, row, ..area };
    let harm = if let Fate::Dead(harm) = game.fate() { Some(harm) } else { None };
    match harm {
        Some(_) => Sky::MOURNING.paint(scene, time, screen),
        None => {
            let voyage = Voyage::in_columns(scene, screen.columns);
            voyage.paint_sunrise(scene, time);
            if standing.posted.is_none() {
                voyage.paint_figures(scene, time);
            }
        }
    }
    let mut pen = Pen::over(scene, Area::new(1, 0, screen.columns - 2, screen.rows));
    let (hero, columns) = (game.hero(), pen.columns());
    let name = format_args!("{} the {}", FullName(hero.name, hero.numeral), hero.title);
    match (harm, standing.posted) {
        (Some(harm), None) => {
            let advice = hindsight(game, harm);
            pen.part(0, 1, columns, 4).centred_prose(0, bold(theme::WARNING), &advice);
            stele::draw(game, harm, scene, middle(STELE, 10));
            draw_ranks(standing, &mut Pen::over(scene, middle(super::RANKS, 5)));
        }
        (None, None) => {
            draw_proclamation(game, &mut pen.part(0, 1, columns, 12));
            draw_ranks(standing, &mut Pen::over(scene, middle(super::RANKS, 12)));
        }
        // The code takes the stele's place.
        (harm, Some(posted)) => {
            let top = if let Some(harm) = harm {
                pen.centre(0, bold(theme::GOLD), name);
                pen.part(0, 1, columns, 3).centred_prose(0, theme::BRIGHT, &epitaph(game, harm));
                let advice = hindsight(game, harm);
                pen.part(0, 4, columns, 3).centred_prose(0, bold(theme::WARNING), &advice);
                7
            } else {
                pen.headline(0, theme::GOLD, "✸ VICTORY ✸");
                pen.centre(2, bold(theme::BRIGHT), name);
                pen.centre(3, theme::GOLD, kills_and_turns(game));
                5
            };
            posted.draw(scene, middle(SIGN, top));
            let plinth = middle(PLINTH, top + SIGN.rows);
            draw_both_ranks(standing, posted, &mut Pen::on(scene, plinth, dim(STONE.1, 170)));
        }
    }
}
