//! The rows along the top.

use heapless::Vec;
use naqbu_records::Millis;
use naqbu_render::colour::mix;
use naqbu_render::{Area, Rgb888, Scene};
use naqbu_rules::{Event, FireChoice, Game, Pos, Sight, Terrain};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::scramble::settling;
use naqbu_ui::text::{Capital, Line, width, wrap};
use naqbu_ui::theme;

use super::HudFrame;
use crate::play::{Mode, Play};
use crate::words::messages::{self, Stack};
use crate::words::{Entry, Note, One, Sighted, shot_warning};
use crate::world::World;

/// Old news leaves the rows after this many turns; the history keeps it.
const STALE_TURNS: u64 = 15;
const PUSHED_OFF: &str = "..";
const DECODE_LETTER: Millis = Millis(22);
/// More than two rows can hold of even the shortest messages.
const MOST_SHOWN: usize = 20;

struct Worded<'a> {
    entry: &'a Entry,
    words: Line,
    colour: Rgb888,
}

/// What is being looked or aimed at, or else the news.
pub(super) fn draw_for(play: &Play, scene: &mut Scene, area: Area, hud: HudFrame) {
    match play.mode {
        Mode::Walking | Mode::Wheel(_) => draw(&play.world, scene, area, hud),
        Mode::Look(cursor) => {
            let words = look_words(&play.world.game, cursor);
            Pen::on(scene, area, theme::NIGHT).prose(0, theme::BRIGHT, &words);
        }
        Mode::Aim(missile, target) => draw_aim(&play.world.game, missile, target, scene, area),
    }
}

/// The latest news, in the order it happened. It dims once the player has done something else.
pub(super) fn draw(world: &World, scene: &mut Scene, area: Area, hud: HudFrame) {
    let mut pen = Pen::on(scene, area, theme::NIGHT);
    let is_recent =
        |entry: &&Entry| entry.turn.0.saturating_add(STALE_TURNS) >= world.game.turn().0;
    let worded = world.log.news().filter(is_recent).filter_map(|entry| {
        let (words, colour) = messages::word(entry)?;
        let colour = if world.log.is_fresh() { colour } else { mix(theme::NIGHT, colour, 180) };
        Some(Worded { entry, words, colour })
    });
    let news: Vec<Worded, MOST_SHOWN> = worded.take(MOST_SHOWN).collect();
    let fits = |count: usize| {
        place(&news[..count], count < news.len(), pen.columns())
            .all(|placed| placed.end <= pen.rows())
    };
    let shown = (0..=news.len()).rev().find(|&count| fits(count)).unwrap_or(0);
    if shown < news.len() {
        pen.text(0, 0, theme::QUIET, PUSHED_OFF);
    }
    for Placed { worded, x, y, end } in place(&news[..shown], shown < news.len(), pen.columns()) {
        let words = decoding(worded, world, hud);
        pen.part(x, y, pen.columns() - x, end - y).prose(0, worded.colour, &words);
    }
}

struct Placed<'a> {
    worded: &'a Worded<'a>,
    x: i16,
    y: i16,
    /// The row after it.
    end: i16,
}

/// Sets messages, given newest first, in the order they happened. None is split between rows,
/// unless it is longer than one. The first stays beside the mark.
fn place<'a>(news: &'a [Worded], marked: bool, columns: i16) -> impl Iterator<Item = Placed<'a>> {
    let start = if marked { width(PUSHED_OFF) + 1 } else { 0 };
    news.iter().rev().enumerate().scan((start, 0), move |(x, y), (index, worded)| {
        let length = width(&worded.words);
        if index > 0 && *x + length > columns {
            (*x, *y) = (0, *y + 1);
        }
        let end = *y + wrap(&worded.words, columns - *x).count() as i16;
        let placed = Placed { worded, x: *x, y: *y, end };
        (*x, *y) = (*x + length + 1, placed.end - 1);
        Some(placed)
    })
}

/// A newly learned name settles out of script, a letter at a time.
fn decoding(worded: &Worded, world: &World, hud: HudFrame) -> Line {
    let item = match worded.entry.note {
        Note::Event(Event::Identified(item)) if !hud.settings.reduced_motion => item,
        _ => return worded.words.clone(),
    };
    let name_start = width(&worded.words) - width(&Line::of(item)) - 1;
    let before = Line::of(format_args!("{:.1$}", &*worded.words, name_start.max(0) as usize));
    let (name, age) = (&worded.words[before.len()..], hud.now - world.moments.identified_at);
    Line::of(format_args!("{before}{}", settling(name, age, DECODE_LETTER)))
}

pub(crate) fn look_words(game: &Game, cursor: Pos) -> Line {
    let square = game.square(cursor);
    let mut seen = Line::default();
    match (game.creature_at(cursor), square.last_seen) {
        _ if cursor == game.pos() => seen.add("You. "),
        (Some(creature), _) => seen.add(format_args!("{}. ", Capital(Sighted(creature)))),
        (None, Some(kind)) => seen.add(format_args!("You last saw {} here. ", One(kind))),
        (None, None) => {}
    }
    match (square.item, square.gold) {
        (Some(item), _) => seen.add(format_args!("{}. ", Stack(item))),
        (None, Some(gold)) => seen.add(format_args!("{gold} gold. ")),
        (None, None) => {}
    }
    match (square.sight, square.terrain) {
        (Sight::Unknown, _) => seen.add("You have not seen this square."),
        (_, Terrain::Shrine(shrine)) => seen.add(format_args!("Shrine of {}.", shrine.row().name)),
        (_, terrain) => seen.add(format_args!("{}.", Capital(terrain.name()))),
    }
    seen
}

fn draw_aim(game: &Game, missile: FireChoice, target: Pos, scene: &mut Scene, area: Area) {
    const AIMING: &str = "Aiming ";
    let (mut pen, name) = (Pen::on(scene, area, theme::NIGHT), Line::of(missile.short_name()));
    let words = match game.creature_at(target) {
        Some(creature) => Line::of(format_args!("{AIMING}{name} at {}.", Sighted(creature))),
        None => Line::of(format_args!("{AIMING}{name} into empty air.")),
    };
    let y = pen.prose(0, theme::BRIGHT, &words).min(area.rows - 1);
    pen.text(width(AIMING), 0, bold(theme::MAGIC), name);
    match game.shot_outlook(missile, target).and_then(shot_warning) {
        Some(warning) => pen.text(0, y, theme::WARNING, warning),
        None => pen.text(0, y, theme::QUIET, "Point to aim another way."),
    };
}
