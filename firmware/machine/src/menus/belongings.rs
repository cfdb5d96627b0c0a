//! The pack, and the pages about items.

use naqbu_looks::{Object, item_colour};
use naqbu_render::Rgb888;
use naqbu_rules::{
    Carried, Category, Command, Game, GearSlot, ItemKind, ItemView, Slot, Tab, Tier,
};
use naqbu_ui::input::Key;
use naqbu_ui::page::{Shape, Tint, UPGRADE};
use naqbu_ui::text::{Capital, Line};
use strum::VariantArray;

use super::letters;
use crate::action::{Action, Menu, Page, Picking, Row, default_use};
use crate::words::messages::Stack;

/// An item's letter, name and main figure; C opens About.
pub(super) fn item_row(item: ItemView) -> Row {
    Row {
        tint: Tint::Tier(item.tier),
        badge: Some((item.glyph(), item_colour(&item))),
        inspect: Some(Action::Open(Menu::About(item))),
        ..Row::new(Stack(item)).value(item.stats())
    }
}

pub(super) fn carried_row(carried: Carried) -> Row {
    Row { tag: if carried.is_upgrade { UPGRADE } else { "" }, ..item_row(carried.item) }
}

/// The loadout's rows, which can only be read about.
pub(super) fn loadout(page: &mut Page, game: &Game) {
    for item in GearSlot::VARIANTS.iter().filter_map(|&slot| game.worn(slot)) {
        let row = Row { tag: "in use", ..item_row(item) };
        page.explained_row(row.does("About", Action::Open(Menu::About(item))), item.description());
    }
}

pub(super) fn about_carried(page: &mut Page, slot: Slot, game: &Game) {
    let Some(carried) = game.carried(slot) else { return };
    about(page, carried.item, game);
    page.extra = default_use(carried).map(|(verb, action)| (verb, "x", action));
    page.extra.into_iter().for_each(|(.., action)| page.shortcut(Key::Char('x'), action));
}

pub(super) fn pack(page: &mut Page, game: &Game) {
    page.head(Shape::Tablet, "Your pack");
    let slots = game.pack_slots();
    page.aside = Line::of(format_args!("{} of {} slots", slots.now, slots.max));
    let tab = page.tabs(Tab::VARIANTS, |tab| match tab {
        Tab::Consumables => "Consumables",
        Tab::Gear => "Gear",
        Tab::Junk => "Junk",
    });
    page.number_tabs();
    if tab == Tab::Gear {
        loadout(page, game);
    }
    for (carried, key) in game.pack().filter(|carried| carried.tab == tab).zip(letters()) {
        let row = carried_row(carried).key(key).opens(Action::Open(Menu::Verbs(carried.slot)));
        page.explained_row(row, carried.item.description());
    }
    if page.rows.is_empty() {
        page.paragraph(match tab {
            Tab::Junk => "No junk. Outgrown gear, spent wands and known poisons collect here.",
            _ => "No potions, scrolls, food or wands.",
        });
    } else if tab == Tab::Junk {
        page.extra = Some(("Drop all junk", "D", Action::Do(Command::DropJunk)));
    }
    page.shortcut(Key::Char('D'), Action::Do(Command::DropJunk));
}

pub(super) fn verbs(page: &mut Page, slot: Slot, game: &Game) {
    let Some(carried) = game.carried(slot) else { return };
    page.head(Shape::Popup, Stack(carried.item));
    let mut verb = |verb, key, action| page.row(Row::new(verb).key(key).does(verb, action));
    if let Some((name, action)) = default_use(carried) {
        verb(name, 'x', action);
    }
    if carried.item.category == Category::Wand {
        verb("Ready", 'w', Action::Do(Command::Use(slot)));
    }
    verb("About", '?', Action::Swap(Menu::About(carried.item)));
    verb("Drop", 'd', Action::Do(Command::Drop(slot)));
}

pub(super) fn pick(page: &mut Page, picking: Picking, game: &Game) {
    let verb: &'static str = picking.into();
    page.head(Shape::Popup, format_args!("{verb} what?"));
    let choices = game.pack().filter_map(|carried| Some((carried, picking.action(carried)?)));
    for ((carried, action), key) in choices.zip(letters()) {
        page.row(carried_row(carried).key(key).does(verb, action));
    }
    if page.rows.is_empty() {
        page.paragraph("You carry nothing of that kind.");
    }
}

pub(super) fn about(page: &mut Page, item: ItemView, game: &Game) {
    page.head(Shape::Tablet, item);
    page.aside = Line::of(item.stats());
    page.paragraph(item.description());
    if item.tier > Tier::Common {
        page.paragraph(format_args!("\n{} for its kind.", Capital(item.tier.row())));
    }
    let worn = GearSlot::of(item.category).and_then(|slot| game.worn(slot));
    if let Some(worn) = worn.filter(|&worn| worn != item) {
        page.paragraph(format_args!("\nIn its place you now have {worn}: {}.", worn.stats()));
    }
    if let Some(where_found) = where_found(item, game) {
        page.paragraph(format_args!("\n{where_found}"));
    }
    page.object = Some(object_of(item));
}

/// The item as a turning object, and its colour.
pub(super) fn object_of(item: ItemView) -> (Object, Rgb888) {
    let unknown = match item.category {
        Category::Scroll => Object::UnknownScroll,
        _ => Object::UnknownPotion,
    };
    (item.kind.map_or(unknown, Object::Known), item_colour(&item))
}

fn where_found(item: ItemView, game: &Game) -> Option<Line> {
    let (kind, worth) = item.kind.zip(item.worth())?;
    let row = kind.row();
    let mut line = match (row.floor.is_town(), row.dungeon_only) {
        (true, _) => Line::of("Found anywhere."),
        (false, false) => Line::of(format_args!("Found from {} down.", row.floor)),
        (false, true) => Line::of(format_args!("Found from {} down, and never sold.", row.floor)),
    };
    line.add(format_args!(" Worth {worth} gold."));
    if let Some(appearance) = game.appearance_of(kind) {
        line.add(format_args!(" You know it as {}.", appearance.name()));
    }
    Some(line)
}

pub(super) fn guide(page: &mut Page, game: &Game) {
    use Category::{Ammunition, Armor, Food, Launcher, Light, Potion, Scroll, Wand, Weapon};
    const SECTIONS: [(&str, &[Category]); 7] = [
        ("Weapons", &[Weapon]),
        ("Armor", &[Armor]),
        ("Ranged", &[Launcher, Ammunition]),
        ("Wands", &[Wand]),
        ("Potions", &[Potion]),
        ("Scrolls", &[Scroll]),
        ("Supplies", &[Light, Food]),
    ];
    page.head(Shape::Tablet, "Item guide");
    let (_, categories) = page.tabs(&SECTIONS, |(name, _)| name);
    page.number_tabs();
    for &kind in ItemKind::ALL.iter().filter(|kind| categories.contains(&kind.row().category())) {
        let item = ItemView { appearance: game.appearance_of(kind), ..ItemView::of(kind) };
        let row =
            Row { inspect: None, ..item_row(item) }.does("About", Action::Open(Menu::About(item)));
        let where_found = where_found(item, game).unwrap_or_default();
        page.explained_row(row, format_args!("{}\n{where_found}", item.description()));
    }
}
