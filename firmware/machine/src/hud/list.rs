//! A panel written from the top down, and the gear and items that every panel lists.

use heapless::Vec;
use naqbu_looks::{accent, item_colour, name_shimmer};
use naqbu_render::Rgb888;
use naqbu_render::colour::dim;
use naqbu_rules::{Game, GearSlot, ItemView, Power, Tab};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::target::{PadKey, Target};
use naqbu_ui::text::{Line, Text, width, wrap};
use naqbu_ui::theme;

use super::HudFrame;

/// Where a name begins, after its letter.
pub(super) const INDENT: i16 = 2;

pub(super) struct List<'a> {
    pen: Pen<'a>,
    y: i16,
    pub accent: Rgb888,
    hud: HudFrame,
}

/// A piece of gear in use.
struct Worn {
    item: ItemView,
    gives: Text<32>,
    key: PadKey,
}

impl<'a> List<'a> {
    pub fn new(pen: Pen<'a>, game: &Game, hud: HudFrame) -> Self {
        Self { pen, y: 0, accent: accent(game.site()), hud }
    }

    /// With a line down its last column.
    pub fn ruled(mut pen: Pen<'a>, game: &Game, hud: HudFrame) -> Self {
        let (columns, rows, ink) = (pen.columns() - 1, pen.rows(), dim(accent(game.site()), 110));
        (0..rows).for_each(|y| pen.put(columns, y, '│', ink));
        Self::new(pen.into_part(0, 0, columns, rows), game, hud)
    }

    pub fn columns(&self) -> i16 {
        self.pen.columns()
    }

    pub fn rows_left(&self) -> i16 {
        self.pen.rows() - self.y
    }

    pub fn next_row(&mut self) -> Pen<'_> {
        self.next_rows(1)
    }

    pub fn next_rows(&mut self, rows: i16) -> Pen<'_> {
        self.y += rows;
        self.pen.part(0, self.y - rows, self.columns(), rows)
    }

    pub fn heading(&mut self, name: &str) {
        let accent = self.accent;
        let mut row = self.next_row();
        row.rule(0, '─', dim(accent, 90));
        row.text(0, 0, accent, format_args!("{name} "));
    }

    pub fn more(&mut self, hidden: usize) {
        if hidden > 0 {
            self.next_row().text(INDENT, 0, theme::QUIET, format_args!("+{hidden} more"));
        }
    }

    /// What each piece gives goes beside its name, or under it where both will not fit.
    pub fn gear(&mut self, game: &Game) {
        for worn in worn(game) {
            let (top, rows) = (self.y, worn.rows(self.columns()));
            self.item(worn.item, self.columns() - INDENT);
            self.y = top + rows;
            self.pen.right(self.y - 1, theme::QUIET, &worn.gives);
            self.target(top, Target::Key(worn.key));
        }
    }

    /// The gear by name if that takes no more than so many `rows`, else only what it gives.
    pub fn gear_within(&mut self, game: &Game, rows: i16) {
        let (pieces, columns) = (worn(game), self.columns());
        if pieces.iter().map(|worn| worn.rows(columns)).sum::<i16>() <= rows {
            return self.gear(game);
        }
        let mut x = columns;
        for Worn { item, gives, key } in pieces {
            let length = (INDENT + width(&gives)).min(columns);
            if x + length > columns {
                (x, self.y) = (0, self.y + 1);
            }
            let mut pen = self.pen.part(x, self.y - 1, length, 1);
            pen.put(0, 0, item.glyph(), bold(item_colour(&item)));
            pen.text(INDENT, 0, theme::TEXT, gives);
            pen.target(Target::Key(key));
            x += length + 2;
        }
    }

    /// What can be used with a tap, in the rows that are left.
    pub fn quick_list(&mut self, game: &Game) {
        let consumables = game.pack().filter(|carried| carried.tab == Tab::Consumables);
        let count = consumables.clone().count();
        if count == 0 {
            return;
        }
        self.heading("PACK");
        let columns = self.columns();
        let amount = |item: ItemView| item.charges.unwrap_or(item.count).min(99);
        let room = |item| columns - INDENT - if amount(item) < 10 { 2 } else { 3 };
        let rows = |item: ItemView| wrap(&Line::of(item.short_name()), room(item)).count() as i16;
        let shown = shown_of(consumables.clone().map(|it| rows(it.item)), self.rows_left());
        for carried in consumables.take(shown) {
            let top = self.y;
            self.item(carried.item, room(carried.item));
            self.pen.right(self.y - 1, theme::QUIET, amount(carried.item));
            self.target(top, Target::Carried(carried.slot));
        }
        let top = self.y;
        self.more(count - shown);
        self.target(top, Target::Key(PadKey::Pack));
    }

    /// Writes its letter, and its short name wrapped to so many `columns`.
    fn item(&mut self, item: ItemView, columns: i16) {
        let (now, style) = (self.hud.now, super::style_of(self.hud.settings));
        self.pen.put(0, self.y, item.glyph(), bold(item_colour(&item)));
        for line in wrap(&Line::of(item.short_name()), columns) {
            self.next_row().letters(INDENT, 0, line, |index| {
                name_shimmer(item.tier, index as usize, now, style).into()
            });
        }
    }

    /// Makes the rows from `top` to the last one written answer to a click.
    fn target(&mut self, top: i16, target: Target) {
        self.pen.part(0, top, self.columns(), self.y - top).target(target);
    }
}

impl Worn {
    fn rows(&self, columns: i16) -> i16 {
        let name = Line::of(self.item.short_name());
        let (rows, last) =
            wrap(&name, columns - INDENT).fold((0, 0), |(rows, _), line| (rows + 1, width(line)));
        rows + i16::from(INDENT + last + 1 + width(&self.gives) > columns)
    }
}

fn worn(game: &Game) -> Vec<Worn, 4> {
    let hero = game.hero();
    let piece = |slot| {
        let (item, mut gives) = (game.worn(slot)?, Text::default());
        match (slot, item.kind.map(|kind| kind.row().power)) {
            (GearSlot::Weapon, _) => {
                gives.add(hero.melee.dice);
                if hero.melee.bonus > 0 {
                    gives.add(format_args!("+{}", hero.melee.bonus));
                }
                if hero.melee.blows > 1 {
                    gives.add(format_args!(" ×{}", hero.melee.blows));
                }
            }
            (GearSlot::Armor, _) => gives.add(format_args!("AC {}", hero.armor_class)),
            (GearSlot::Light, _) => gives.add(format_args!("☼{}", hero.light_radius)),
            (GearSlot::Ranged, Some(Power::Launcher { multiplier, .. })) => {
                gives.add(format_args!("×{multiplier}"));
                if game.shot_bonus() > 0 {
                    gives.add(format_args!("+{}", game.shot_bonus()));
                }
                gives.add(format_args!(" {{{}", game.ammunition()));
            }
            (GearSlot::Ranged, _) => gives.add(format_args!("({})", item.charges.unwrap_or(0))),
        }
        let key = if slot == GearSlot::Ranged { PadKey::Ranged } else { PadKey::Gear };
        Some(Worn { item, gives, key })
    };
    let slots = [GearSlot::Weapon, GearSlot::Armor, GearSlot::Light, GearSlot::Ranged];
    slots.into_iter().filter_map(piece).collect()
}

/// How many entries of these `heights` are listed in `rows`, leaving the last row for "+N more" if
/// need be.
pub(super) fn shown_of(heights: impl Iterator<Item = i16>, rows: i16) -> usize {
    let (rows, mut used, mut with_a_row_spare, mut count) = (rows.max(1), 0, 0, 0);
    for height in heights {
        used += height;
        if used > rows {
            return with_a_row_spare;
        }
        count += 1;
        if used < rows {
            with_a_row_spare = count;
        }
    }
    count
}
