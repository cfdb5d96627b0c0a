//! The tombstone and the victory.

mod carving;
mod stele;
mod upright;
mod voyage;

use core::fmt;

use naqbu_records::{Board, Delivery, Millis, Ranks};
use naqbu_render::colour::dim;
use naqbu_render::{Area, Scene};
use naqbu_rules::{Fate, Game, Harm};
use naqbu_ui::page::Shape;
use naqbu_ui::pen::{Ink, Pen, bold};
use naqbu_ui::screen_layout::is_narrow;
use naqbu_ui::text::{Capital, Counted, Figure, Line, Text};
use naqbu_ui::theme;

use self::stele::STONE;
pub(crate) use self::voyage::Voyage;
use super::backdrop::{SHORE, Sky};
use super::sign::PostedRun;
use crate::words::advice::hindsight;
use crate::words::{Death, FullName};

/// Where the list of what to do next stands.
pub(crate) const LIST: Shape = Shape::Plaque { column: 66, row: 13 };
/// The same, under a QR code.
pub(crate) const LIST_WITH_QR: Shape = Shape::Plaque { column: 61, row: 20 };

const STELE: Area = Area::new(4, 1, 46, SHORE);
const RANKS: Area = Area::new(STELE.right() + 2, 6, 27, 5);
/// The victory's figures keep left of the list.
const VOYAGE_COLUMNS: i16 = 55;
/// In fewer, the proclamation takes more rows.
const ROOMY_COLUMNS: i16 = 72;
/// With a QR code on the right, all else keeps to these columns.
const LEFT: i16 = 42;
const STELE_WITH_QR: Area = Area::new(1, 0, LEFT - 2, 19);
const PLINTH: Area = Area::new(0, STELE_WITH_QR.bottom(), LEFT, 5);
/// The code, and a row of words under it.
const SIGN: Area = Area::new(LEFT, 0, 38, 20);

/// What the King List made of the run.
#[derive(Clone, Copy)]
pub(crate) struct Standing<'a> {
    pub ranked: bool,
    /// `None` if the end could not be stored.
    pub ranks: Option<Ranks>,
    pub posted: Option<PostedRun<'a>>,
}

/// `time` moves the stars and the water.
pub(crate) fn draw(game: &Game, standing: Standing, scene: &mut Scene, time: Millis) {
    if is_narrow(scene) {
        return upright::draw(game, standing, scene, time);
    }
    match game.fate() {
        Fate::Dead(harm) => draw_tombstone(game, harm, standing, scene, time),
        Fate::Won | Fate::Alive => draw_victory(game, standing, scene, time),
    }
    if let Some(posted) = standing.posted {
        posted.draw(scene, SIGN);
    }
}

fn draw_tombstone(game: &Game, harm: Harm, standing: Standing, scene: &mut Scene, time: Millis) {
    let (stele, writing) =
        if standing.posted.is_some() { (STELE_WITH_QR, SIGN) } else { (STELE, RANKS) };
    Sky::MOURNING.paint_around(scene, time, &[writing, stele]);
    stele::draw(game, harm, scene, stele);
    let columns = if let Some(posted) = standing.posted {
        draw_both_ranks(standing, posted, &mut Pen::on(scene, PLINTH, dim(STONE.1, 170)));
        (1, LEFT - 2)
    } else {
        draw_ranks(standing, &mut Pen::over(scene, RANKS));
        (4, scene.size().columns() - 8)
    };
    let mut pen = Pen::over(scene, Area::new(columns.0, SHORE + 3, columns.1, 4));
    pen.centred_prose(0, bold(theme::WARNING), &hindsight(game, harm));
}

fn epitaph(game: &Game, harm: Harm) -> Text<160> {
    Text::<160>::of(format_args!("{},\nin {}, {}", Capital(Death(harm)), game.site(), game.depth()))
}

fn draw_victory(game: &Game, standing: Standing, scene: &mut Scene, time: Millis) {
    let (screen, has_qr) = (scene.size().area(), standing.posted.is_some());
    let voyage = Voyage::in_columns(scene, if has_qr { LEFT } else { VOYAGE_COLUMNS });
    voyage.paint_sunrise(scene, time);
    voyage.paint_figures(scene, time);
    let columns = if has_qr { LEFT } else { screen.columns };
    let mut pen = Pen::over(scene, Area { columns, ..screen });
    draw_proclamation(game, &mut pen);
    match standing.posted {
        Some(posted) => {
            let mut plaque = pen.part(0, SHORE + 1, LEFT, 5).papered(theme::PLAQUE);
            draw_both_ranks(standing, posted, &mut plaque);
        }
        None => draw_ranks(standing, &mut pen.part(27, SHORE + 2, 27, 5)),
    }
}

fn draw_proclamation(game: &Game, pen: &mut Pen) {
    let (hero, gold) = (game.hero(), Figure(game.score().gold.0));
    let is_roomy = pen.columns() >= ROOMY_COLUMNS;
    let name = format_args!("{} the {}", FullName(hero.name, hero.numeral), hero.title);
    let margin = if is_roomy { 8 } else { 1 };
    pen.headline(1, theme::GOLD, "✸ VICTORY ✸");
    pen.centre(3, bold(theme::BRIGHT), name);
    let deed = "has seen the deep. Enki yields, laughing, and the «me», his divine powers, sail home to Eridu.";
    let y = 4 + pen.part(margin, 4, pen.columns() - 2 * margin, 3).centred_prose(
        0,
        theme::BRIGHT,
        deed,
    );
    let (level, tally) = (hero.level, kills_and_turns(game));
    if is_roomy {
        pen.centre(y + 1, theme::GOLD, format_args!("Level {level} · {tally} · {gold} gold"));
    } else {
        pen.centre(y, theme::GOLD, format_args!("Level {level} · {gold} gold"));
        pen.centre(y + 1, theme::GOLD, tally);
    }
}

fn kills_and_turns(game: &Game) -> Line {
    let score = game.totals();
    Line::of(format_args!("{} in {}", Counted(score.kills, "kill"), Counted(score.turns.0, "turn")))
}

fn draw_ranks(standing: Standing, pen: &mut Pen) {
    if !standing.ranked {
        pen.centred_prose(0, theme::TEXT, "A practice run, which the King List does not count.");
        return;
    }
    let Some(Ranks(places)) = standing.ranks else {
        let words = "This run could not be recorded. Please tell the operator.";
        pen.centred_prose(0, bold(theme::DANGER), words);
        return;
    };
    let held = Board::ALL.iter().zip(places).filter_map(|(board, place)| Some((board, place?)));
    for (y, (board, place)) in (0..).zip(held) {
        pen.right(y, ink_of(place), Place(place)).text(0, 0, theme::TEXT, board.name());
    }
}

/// A table of the run's places on this cabinet, and its player's in the world.
fn draw_both_ranks(standing: Standing, posted: PostedRun, pen: &mut Pen) {
    const HERE_ENDS: i16 = 26;
    let Some(Ranks(here)) = standing.ranks else { return draw_ranks(standing, pen) };
    let world =
        if let Delivery::Ranked(world) = posted.delivery { world } else { Default::default() };
    let pen = &mut pen.part(1, 0, pen.columns() - 2, pen.rows());
    pen.right(0, bold(theme::MAGIC), "World rank");
    pen.part(0, 0, HERE_ENDS, 1).right(0, theme::QUIET, "This cabinet");
    let placed = Board::ALL.iter().zip(here).zip(world);
    let held = placed.filter(|((_, here), world)| here.is_some() || world.is_some());
    for (y, ((board, here), world)) in (1..).zip(held) {
        pen.text(0, y, theme::TEXT, board.name());
        if let Some(place) = here {
            pen.part(0, 0, HERE_ENDS, y + 1).right(y, ink_of(place), Place(place));
        }
        match world {
            Some(rank) if rank.is_this_run => pen.right(y, ink_of(rank.place), Place(rank.place)),
            Some(rank) => {
                pen.right(y, theme::QUIET, format_args!("best {}", Figure(rank.place.into())))
            }
            None => pen.right(y, theme::QUIET, "· · ·"),
        };
    }
}

fn ink_of(place: u32) -> Ink {
    bold(if place == 1 { theme::GOLD } else { theme::TEXT })
}

struct Place(u32);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "No. {}", Figure(self.0.into()))
    }
}
