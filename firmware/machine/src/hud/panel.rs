//! The side panel.

use core::fmt::Display;

use naqbu_looks::{accent, creature_colour, item_colour, name_shimmer};
use naqbu_render::colour::{dim, hex, mix};
use naqbu_render::{Rgb888, Scene};
use naqbu_rules::{Creature, Game, GearSlot, HeroView, Hunger, ItemView, Meter, Power, Tab};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::{PadKey, Target};
use naqbu_ui::text::{Figure, Line, width, wrap};
use naqbu_ui::theme;

use super::HudFrame;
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

/// Writes the panel from the top down.
struct Panel<'a> {
    pen: Pen<'a>,
    y: i16,
    accent: Rgb888,
    hud: HudFrame,
}

pub(super) fn draw(game: &Game, scene: &mut Scene, hud: HudFrame) {
    let (accent, area) = (accent(game.site()), hud.layout.panel());
    let (mut pen, columns) = (Pen::on(scene, area, theme::NIGHT), area.columns - 1);
    (0..area.rows).for_each(|y| pen.put(columns, y, '│', dim(accent, 110)));
    let mut panel = Panel { pen: pen.into_part(0, 0, columns, area.rows), y: 0, accent, hud };
    let hero = game.hero();
    panel.identity(&hero);
    panel.bars(&hero);
    panel.loadout(game, &hero);
    panel.in_view(&game.creatures());
    panel.quick_list(game);
}

impl Panel<'_> {
    fn next(&mut self) -> Pen<'_> {
        self.y += 1;
        self.pen.row(0, self.y - 1)
    }

    /// A row that begins with its name; gives a pen for the rest.
    fn named(&mut self, name: &str) -> Pen<'_> {
        let accent = self.accent;
        let mut row = self.next();
        row.text(0, 0, accent, name);
        let columns = row.columns() - BAR;
        row.into_part(BAR, 0, columns, 1)
    }

    fn heading(&mut self, name: &str) {
        let accent = self.accent;
        let mut row = self.next();
        row.rule(0, '─', dim(accent, 90));
        row.text(0, 0, accent, format_args!("{name} "));
    }

    /// Makes the rows from `top` to the last one written answer to a click.
    fn target(&mut self, top: i16, target: Target) {
        self.pen.part(0, top, self.pen.columns(), self.y - top).target(target);
    }

    fn rows_left(&self) -> i16 {
        self.pen.rows() - self.y
    }

    fn identity(&mut self, hero: &HeroView) {
        self.next().text(0, 0, bold(theme::BRIGHT), FullName(hero.name, hero.numeral));
        self.next().text(0, 0, theme::GOLD, format_args!("the {}", hero.title));
        self.next().text(0, 0, theme::QUIET, format_args!("Human {}", hero.class.row().name));
        self.named("LEV").text(0, 0, bold(theme::BRIGHT), hero.level);
        let mut rule = self.next();
        let earned = hero.progress.scaled(rule.columns() as u32) as i16;
        (0..rule.columns())
            .for_each(|x| rule.put(x, 0, '▔', if x < earned { theme::GOLD } else { theme::FAINT }));
    }

    fn bars(&mut self, hero: &HeroView) {
        health_bar(&mut self.named("HP"), hero.hp);
        if hero.sp.max > 0 {
            let mut row = self.named("SP");
            let pips = hero.sp.max.min(SPELL_PIPS);
            let lit = hero.sp.scaled(pips) as i16;
            for x in 0..pips as i16 {
                let (pip, colour) =
                    if x < lit { ('●', theme::MAGIC) } else { ('○', theme::FAINT) };
                row.put(x, 0, pip, colour);
            }
            row.right(0, theme::MAGIC, hero.sp.now);
        }
        let mut row = self.named("FOOD");
        let fed = hero.food.scaled(FOOD_CELLS) as i16;
        for x in 0..FOOD_CELLS as i16 {
            let (shade, colour) =
                if x < fed { ('▓', hex(0xc8923c)) } else { ('░', theme::FAINT) };
            row.put(x, 0, shade, colour);
        }
        row.right(0, hunger_colour(hero.hunger), hero.hunger.name());
    }

    fn loadout(&mut self, game: &Game, hero: &HeroView) {
        self.y += 1;
        let top = self.y;
        let melee = hero.melee;
        let mut round = Line::of(melee.dice);
        if melee.bonus > 0 {
            round.add(format_args!("+{}", melee.bonus));
        }
        if melee.blows > 1 {
            round.add(format_args!(" ×{}", melee.blows));
        }
        self.gear(game.worn(GearSlot::Weapon), round);
        self.gear(game.worn(GearSlot::Armor), format_args!("AC {}", hero.armor_class));
        self.gear(game.worn(GearSlot::Light), format_args!("☼{}", hero.light_radius));
        self.target(top, Target::Key(PadKey::Gear));
        let (top, ranged) = (self.y, game.worn(GearSlot::Ranged));
        match ranged.map(|item| (item.kind.map(|kind| kind.row().power), item.charges)) {
            Some((Some(Power::Launcher { multiplier, .. }), _)) => {
                let mut shot = Line::of(format_args!("×{multiplier}"));
                if game.shot_bonus() > 0 {
                    shot.add(format_args!("+{}", game.shot_bonus()));
                }
                self.gear(ranged, format_args!("{shot} {{{}", game.ammunition()));
            }
            Some((_, charges)) => self.gear(ranged, format_args!("({})", charges.unwrap_or(0))),
            None => {}
        }
        self.target(top, Target::Key(PadKey::Ranged));
        self.named("GOLD").text(0, 0, bold(theme::GOLD), Figure(hero.gold.0));
    }

    /// What it gives goes beside its name, or under it where both will not fit.
    fn gear(&mut self, item: Option<ItemView>, gives: impl Display) {
        let Some(item) = item else { return };
        let gives = Line::of(gives);
        if self.item(item) + 1 + width(&gives) > self.pen.columns() {
            self.y += 1;
        }
        self.pen.right(self.y - 1, theme::QUIET, gives);
    }

    /// Writes its letter and short name on a new row, or two, and gives the column after them.
    fn item(&mut self, item: ItemView) -> i16 {
        let (now, style) = (self.hud.now, super::style_of(self.hud.settings));
        self.pen.put(0, self.y, item.glyph(), bold(item_colour(&item)));
        let (name, mut end) = (Line::of(item.short_name()), 0);
        for line in wrap(&name, self.pen.columns() - 2) {
            end = self.next().letters(2, 0, line, |index| {
                name_shimmer(item.tier, index as usize, now, style).into()
            });
        }
        end
    }

    fn in_view(&mut self, creatures: &[Creature]) {
        if creatures.is_empty() {
            return;
        }
        self.heading("IN VIEW");
        let shown = shown_of(creatures.len(), self.rows_left() - LEAST_PACK_ROWS - 1);
        for (index, creature) in creatures[..shown].iter().enumerate() {
            creature_row(&mut self.next(), index, creature);
        }
        self.more(creatures.len() - shown);
    }

    fn quick_list(&mut self, game: &Game) {
        let consumables = game.pack().filter(|carried| carried.tab == Tab::Consumables);
        let count = consumables.clone().count();
        if count == 0 {
            return;
        }
        self.heading("PACK");
        let shown = shown_of(count, self.rows_left());
        for carried in consumables.take(shown) {
            self.item(carried.item);
            let amount = carried.item.charges.unwrap_or(carried.item.count);
            self.pen.right(self.y - 1, theme::QUIET, amount.min(99));
            self.target(self.y - 1, Target::Carried(carried.slot));
        }
        let top = self.y;
        self.more(count - shown);
        self.target(top, Target::Key(PadKey::Pack));
    }

    fn more(&mut self, hidden: usize) {
        if hidden > 0 {
            self.next().text(2, 0, theme::QUIET, format_args!("+{hidden} more"));
        }
    }
}

/// How many of `count` are listed in `rows`, leaving the last row for "+N more" if need be.
fn shown_of(count: usize, rows: i16) -> usize {
    let rows = rows.max(1) as usize;
    if count <= rows { count } else { rows - 1 }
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

pub(super) fn health_bar(pen: &mut Pen, health: Meter) {
    let colour = match health.percent() {
        51.. => hex(0x1f8a3c),
        26.. => hex(0xa8700e),
        _ => hex(0xc42a20),
    };
    let (columns, figures) =
        (pen.columns(), Line::of(format_args!("{}/{}", health.now, health.max)));
    let (filled, start) = (health.scaled(columns as u32) as i16, (columns - width(&figures)) / 2);
    for x in 0..columns {
        let paper = if x < filled { colour } else { mix(theme::NIGHT, colour, 50) };
        let figure = usize::try_from(x - start).ok().and_then(|index| figures.chars().nth(index));
        pen.part(x, 0, 1, 1).papered(paper).put(0, 0, figure.unwrap_or(' '), bold(theme::BRIGHT));
    }
}
