//! What stands for the side panel on an upright screen.

use naqbu_looks::accent;
use naqbu_render::{Area, Scene};
use naqbu_rules::Game;
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::{PadKey, Target};
use naqbu_ui::text::{Figure, Line, width};
use naqbu_ui::theme;

use super::bars::health_bar;
use super::panel::{creature_row, hunger_colour};
use crate::words::FullName;

const HEALTH_COLUMNS: i16 = 13;

pub(super) fn draw(game: &Game, scene: &mut Scene, area: Area) {
    let (hero, accent) = (game.hero(), accent(game.site()));
    let mut pen = Pen::on(scene, area, theme::PLAQUE);
    pen.target(Target::Key(PadKey::Gear));
    let mut standing = pen.right(0, bold(theme::BRIGHT), game.depth());
    let x = standing.text(0, 0, bold(theme::BRIGHT), FullName(hero.name, hero.numeral));
    standing.text(x + 1, 0, accent, format_args!("L{}", hero.level));

    draw_vitals(game, &mut pen.row(0, 1));
    draw_creatures(game, &mut pen.row(0, 2));
}

/// As many as one row holds.
pub(super) fn draw_creatures(game: &Game, pen: &mut Pen) {
    let (creatures, mut x) = (game.creatures(), 0);
    for (index, creature) in creatures.iter().enumerate() {
        let columns = 2 + width(creature.kind.row().short_name);
        if x + columns + width(" +48") > pen.columns() {
            pen.text(x, 0, theme::QUIET, format_args!("+{}", creatures.len() - index));
            break;
        }
        creature_row(&mut pen.part(x, 0, columns, 1), index, creature);
        x += columns + 1;
    }
}

/// Health and spell points. Gives the column after them.
fn draw_health(game: &Game, pen: &mut Pen) -> i16 {
    let (hero, x) = (game.hero(), HEALTH_COLUMNS + 1);
    health_bar(&mut pen.part(0, 0, HEALTH_COLUMNS, 1), hero.hp);
    match hero.sp.max {
        0 => x,
        _ => pen.text(x, 0, theme::MAGIC, format_args!("●{}", hero.sp.now)) + 1,
    }
}

/// The same with hunger and gold, as far as the row has room.
fn draw_vitals(game: &Game, pen: &mut Pen) {
    let (hero, mut x) = (game.hero(), draw_health(game, pen));
    if x + width(hero.hunger.name()) <= pen.columns() {
        x = pen.text(x, 0, hunger_colour(hero.hunger), hero.hunger.name()) + 1;
    }
    let gold = Line::of(format_args!("{} gold", Figure(hero.gold.0)));
    if x + width(&gold) <= pen.columns() {
        pen.right(0, bold(theme::GOLD), gold);
    }
}
