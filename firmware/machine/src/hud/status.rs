//! The bottom row: hunger and timed effects on the left, the place and its depth on the right.

use heapless::Vec;
use naqbu_looks::accent;
use naqbu_render::{Area, Rgb888, Scene};
use naqbu_rules::{Game, Hunger};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::screen_layout::is_narrow;
use naqbu_ui::text::{Text, width};
use naqbu_ui::theme;

use super::panel::hunger_colour;
use super::unique::{self, Uniques};

const TURNS_A_PIP: u16 = 5;
const MOST_PIPS: u16 = 15;

/// How much is said of each effect. The row uses the first that fits.
#[derive(Clone, Copy)]
enum Detail {
    Pips,
    Names,
    /// So many letters of each name.
    Stubs(usize),
}

/// The bars of these `uniques` stand in for the place's name.
pub(super) fn draw(game: &Game, unsaved: bool, uniques: &Uniques, scene: &mut Scene) {
    let area = bottom_row(scene);
    let (narrow, place) = (is_narrow(scene), game.site());
    let mut row = Pen::on(scene, area, theme::NIGHT);
    // Upright, the strip has the depth, and the place makes way for any effect.
    let mut rest =
        if narrow { row.row(0, 0) } else { row.right(0, bold(theme::BRIGHT), game.depth()) };
    let mut pen = match narrow {
        _ if !uniques.is_empty() => {
            let left = rest.columns() * 2 / 5;
            unique::draw_thin_bars(uniques, &mut rest.row(left, 0));
            rest.part(0, 0, left - 1, 1)
        }
        true if !has_effects(game, unsaved) => rest.right(0, accent(place), place),
        true => rest,
        false => rest.right(0, accent(place), format_args!("{} ·", place)),
    };
    draw_effects(game, unsaved, &mut pen);
}

/// For a moment the credits stand in for the place and its depth.
pub(super) fn draw_with_credits(game: &Game, unsaved: bool, credits: &str, scene: &mut Scene) {
    let area = bottom_row(scene);
    let mut row = Pen::on(scene, area, theme::NIGHT);
    let left = (area.columns - width(credits) - 2).max(1);
    row.chip(left, 0, theme::GOLD, credits);
    draw_effects(game, unsaved, &mut row.part(0, 0, left - 1, 1));
}

fn bottom_row(scene: &Scene) -> Area {
    Area::new(0, scene.size().rows() - 1, scene.size().columns(), 1)
}

fn has_effects(game: &Game, unsaved: bool) -> bool {
    !words(game, unsaved, Detail::Names).is_empty()
}

fn draw_effects(game: &Game, unsaved: bool, pen: &mut Pen) {
    let mut choices = [Detail::Pips, Detail::Names, Detail::Stubs(4), Detail::Stubs(2)].into_iter();
    let fits = |words: &Words| {
        words.iter().map(|(word, _)| width(word) + 1).sum::<i16>() <= pen.columns() + 1
    };
    let fitting = choices.find_map(|detail| Some(words(game, unsaved, detail)).filter(fits));
    let words = fitting.unwrap_or_else(|| {
        let mut first = words(game, unsaved, Detail::Stubs(2));
        while !fits(&first) && first.pop().is_some() {}
        first
    });
    words.iter().fold(0, |x, (word, colour)| pen.text(x, 0, bold(*colour), word) + 1);
}

type Words = Vec<(Text<64>, Rgb888), 12>;

fn words(game: &Game, unsaved: bool, detail: Detail) -> Words {
    let (hero, mut words) = (game.hero(), Words::new());
    let mut add = |name: &str, turns: u16, colour| {
        let pips = usize::from(turns.div_ceil(TURNS_A_PIP).min(MOST_PIPS));
        let word = match detail {
            Detail::Pips => Text::of(format_args!("{name}{:•<pips$}", "")),
            Detail::Names => Text::of(name),
            Detail::Stubs(letters) => Text::of(format_args!("{name:.letters$}")),
        };
        words.push((word, colour)).ok();
    };
    if unsaved {
        add("NOT SAVED", 0, theme::DANGER);
    }
    if hero.hunger >= Hunger::Hungry {
        add(hero.hunger.name(), 0, hunger_colour(hero.hunger));
    }
    for (status, turns) in game.statuses() {
        add(status.name(), turns, if status.is_bad() { theme::DANGER } else { theme::GOOD });
    }
    if let Some(turns) = hero.recall_turns {
        words.push((Text::of(format_args!("Recall {turns}")), theme::MAGIC)).ok();
    }
    words
}
