//! A unique's name card, and its health bar. Both know an image of Enki only as Enki.

use heapless::Vec;
use naqbu_looks::creature_colour;
use naqbu_records::Millis;
use naqbu_render::colour::{hex, mix};
use naqbu_render::{Rgb888, Scene};
use naqbu_rules::{Creature, Game, MonsterKind, Trait};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::text::{Capital, Line, width};
use naqbu_ui::theme;

use super::HudFrame;
use super::bars::{FOE_HEALTH, fill, labelled_bar, track};
use super::map_area::{MapArea, Side};
use crate::world::World;

const CARD_LIFE: Millis = Millis(3000);
/// The name is spelled out at this pace, which also spreads the cost of its large letters.
const CARD_LETTER: Millis = Millis(45);
const PAPER: Rgb888 = hex(0x1c0608);
/// No floor has more uniques.
const MOST_BARS: usize = 2;
const WIDEST_BARS: i16 = 56;

pub(super) type Uniques = Vec<Creature, MOST_BARS>;

/// Side by side, along the foot or the top of the map. They last, so they may cover nothing that
/// matters. Gives back the uniques that found no such place.
pub(super) fn draw_bars(game: &Game, scene: &mut Scene, map: &mut MapArea) -> Uniques {
    let mut uniques = Uniques::new();
    for foe in game.foes().into_iter().filter(|foe| foe.kind.row().has(Trait::Unique)) {
        if uniques.iter().all(|listed| listed.kind != foe.kind) {
            uniques.push(foe).ok();
        }
    }
    if uniques.is_empty() {
        return uniques;
    }
    uniques.sort_unstable_by_key(|unique| unique.kind as u8);
    let size = (WIDEST_BARS.min(map.columns() - 4), 2);
    let Some(area) = map.claim_bare_edge(size, game) else { return uniques };
    let (mut pen, each) = (Pen::on(scene, area, PAPER), (area.columns + 1) / uniques.len() as i16);
    for (place, unique) in (0..).zip(&uniques) {
        let (mut pen, row) = (pen.part(place * each, 0, each - 1, 2), unique.kind.row());
        let names = [row.name, row.short_name];
        if let Some(name) = names.into_iter().find(|name| width(name) <= pen.columns()) {
            pen.centre(0, bold(theme::BRIGHT), Capital(name));
        }
        let empty = track(FOE_HEALTH);
        fill(&mut pen.row(0, 1).papered(empty), unique.health, FOE_HEALTH, empty);
    }
    Uniques::new()
}

/// The same in one row, with each name inside its bar.
pub(super) fn draw_thin_bars(uniques: &Uniques, pen: &mut Pen) {
    let each = pen.columns() / uniques.len().max(1) as i16;
    for (place, unique) in (0..).zip(uniques) {
        let name = Capital(unique.kind.row().short_name);
        labelled_bar(&mut pen.part(place * each, 0, each - 1, 1), unique.health, FOE_HEALTH, name);
    }
}

/// Says whether there is one.
pub(super) fn draw_card(
    world: &World,
    scene: &mut Scene,
    map: &mut MapArea,
    hud: HudFrame,
) -> bool {
    let Some((kind, since)) = world.moments.introduction else { return false };
    let age = hud.now - since;
    // Its large letters would show through a menu.
    if age >= CARD_LIFE || hud.hides_advice {
        return false;
    }
    let (name, epithet) = titles(kind);
    let placed = [3, 2].into_iter().find_map(|times| {
        let columns = (times * width(&name)).max(width(&epithet)) + 8;
        let rows = times + 2 + i16::from(!epithet.is_empty());
        let size = (columns.min(map.columns()), rows);
        Some((map.claim_strip(size, map.side_for(Side::Top), 1)?, times))
    });
    let Some((area, times)) = placed else { return false };
    let (mut pen, colour) = (Pen::on(scene, area, PAPER), creature_colour(kind));
    for y in [0, area.rows - 1] {
        pen.rule(y, '━', colour);
        pen.centre(
            y,
            bold(colour),
            format_args!(" {} ", if y == 0 { kind.row().glyph } else { '◆' }),
        );
    }
    let letters = width(&name) as usize;
    let spelled =
        if hud.settings.reduced_motion { letters } else { 1 + (age.0 / CARD_LETTER.0) as usize };
    let so_far = Line::of(format_args!("{name:letters$.spelled$}"));
    pen.enlarged(1, times, mix(colour, theme::BRIGHT, 170), &so_far);
    if !epithet.is_empty() {
        pen.centre(1 + times, bold(theme::GOLD), epithet);
    }
    true
}

/// Its name in capitals, and what follows the comma.
fn titles(kind: MonsterKind) -> (Line, Line) {
    let full = kind.row().name;
    let (name, epithet) = full.split_once(", ").unwrap_or((full, ""));
    let mut capitals = Line::default();
    name.chars().for_each(|letter| capitals.add(letter.to_uppercase()));
    (capitals, Line::of(epithet))
}
