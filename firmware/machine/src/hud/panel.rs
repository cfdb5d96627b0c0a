//! The whole view's side panel.

use naqbu_looks::creature_colour;
use naqbu_render::colour::hex;
use naqbu_render::{Rgb888, Scene};
use naqbu_rules::{Creature, Game, HeroView, Hunger};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::Target;
use naqbu_ui::text::{Figure, width};
use naqbu_ui::theme;

use super::HudFrame;
use super::bars::{experience_rule, health_bar};
use super::list::{List, shown_of};
use crate::words::FullName;

/// Where the bars begin, after the longest of their names.
const BAR: i16 = 5;
const SPELL_PIPS: u32 = 12;
const FOOD_CELLS: u32 = 7;
/// The quick list keeps its heading and this many rows, however crowded the view.
const LEAST_PACK_ROWS: i16 = 2;

pub(super) fn hunger_colour(hunger: Hunger) -> Rgb888 {
    match hunger {
        Hunger::Full | Hunger::Fed => theme::TEXT,
        Hunger::Hungry => theme::WARNING,
        Hunger::Weak | Hunger::Starving => theme::DANGER,
    }
}

pub(super) fn draw(game: &Game, scene: &mut Scene, hud: HudFrame) {
    let mut list = List::ruled(Pen::on(scene, hud.layout.panel(), theme::NIGHT), game, hud);
    let hero = game.hero();
    identity(&mut list, &hero);
    bars(&mut list, &hero);
    list.next_row();
    list.gear(game);
    named(&mut list, "GOLD").text(0, 0, bold(theme::GOLD), Figure(hero.gold.0));
    in_view(&mut list, &game.creatures());
    list.quick_list(game);
}

/// A row that begins with its name; gives a pen for the rest.
fn named<'a>(list: &'a mut List, name: &str) -> Pen<'a> {
    let accent = list.accent;
    let mut row = list.next_row();
    row.text(0, 0, accent, name);
    let columns = row.columns() - BAR;
    row.into_part(BAR, 0, columns, 1)
}

fn identity(list: &mut List, hero: &HeroView) {
    list.next_row().text(0, 0, bold(theme::BRIGHT), FullName(hero.name, hero.numeral));
    list.next_row().text(0, 0, theme::GOLD, format_args!("the {}", hero.title));
    list.next_row().text(0, 0, theme::QUIET, format_args!("Human {}", hero.class.row().name));
    named(list, "LEV").text(0, 0, bold(theme::BRIGHT), hero.level);
    experience_rule(&mut list.next_row(), hero.progress);
}

fn bars(list: &mut List, hero: &HeroView) {
    health_bar(&mut named(list, "HP"), hero.hp);
    if hero.sp.max > 0 {
        let mut row = named(list, "SP");
        let pips = hero.sp.max.min(SPELL_PIPS);
        let lit = hero.sp.scaled(pips) as i16;
        for x in 0..pips as i16 {
            let (pip, colour) = if x < lit { ('●', theme::MAGIC) } else { ('○', theme::FAINT) };
            row.put(x, 0, pip, colour);
        }
        row.right(0, theme::MAGIC, hero.sp.now);
    }
    let mut row = named(list, "FOOD");
    let fed = hero.food.scaled(FOOD_CELLS) as i16;
    for x in 0..FOOD_CELLS as i16 {
        let (shade, colour) = if x < fed { ('▓', hex(0xc8923c)) } else { ('░', theme::FAINT) };
        row.put(x, 0, shade, colour);
    }
    row.right(0, hunger_colour(hero.hunger), hero.hunger.name());
}

fn in_view(list: &mut List, creatures: &[Creature]) {
    if creatures.is_empty() {
        return;
    }
    list.heading("IN VIEW");
    let shown = shown_of(creatures.iter().map(|_| 1), list.rows_left() - LEAST_PACK_ROWS - 1);
    for (index, creature) in creatures[..shown].iter().enumerate() {
        creature_row(&mut list.next_row(), index, creature);
    }
    list.more(creatures.len() - shown);
}

/// The creature's name, lit from the left in proportion to its health.
pub(super) fn creature_row(row: &mut Pen, index: usize, creature: &Creature) {
    let about = creature.kind.row();
    row.target(Target::Creature(index as u8));
    row.put(0, 0, about.glyph, bold(creature_colour(creature.kind)));
    let lit = creature.health.scaled(width(about.short_name) as u32) as i16;
    let alive = match (creature.foe, creature.asleep) {
        (true, false) => bold(hex(0xff8a70)),
        _ => theme::TEXT.into(),
    };
    let ink = |index| if index < lit { alive } else { hex(0x5c5048).into() };
    row.letters(2, 0, about.short_name, ink);
}
