//! What a new hero is told first: the goal, and what an heir has been left.

use naqbu_rules::{Category, Game, Gold, ItemKind};
use naqbu_ui::text::{Counted, Figure, Line, Text};

use super::FullName;

pub(crate) type Opening = Text<290>;

const GOAL: &str = "Go down ten floors, defeat Enki,\nand take the «me», his divine powers.";

/// `game` has only just begun.
pub(crate) fn opening(game: &Game) -> Opening {
    let mut text = Text::default();
    if game.score().inherited {
        let hero = game.hero();
        let name = FullName(hero.name, hero.numeral);
        text.add(format_args!("{name} inherits {}.\n\n", inheritance(game)));
    }
    text.add(GOAL);
    text
}

/// Read from the heir, so that it names only what really passed.
fn inheritance(game: &Game) -> Line {
    let (hero, bank, stored) = (game.hero(), game.bank().balance, game.home_slots().now);
    let mut list = Line::of("the family home");
    if stored > 0 {
        list.add(format_args!(", {} on its shelves", Counted(stored.into(), "thing")));
    }
    if bank > Gold(0) {
        list.add(format_args!(", {} gold in the bank", Figure(bank.0)));
    }
    match (hero.level, hero.progress.now) {
        (1, 0) => {}
        (1, experience) => list.add(format_args!(", {experience} experience")),
        (level, _) => list.add(format_args!(", experience for level {level}")),
    }
    let mut known = Text::<40>::default();
    for (category, noun) in [(Category::Potion, "potion"), (Category::Scroll, "scroll")] {
        // Every family begins by knowing Cure Light Wounds.
        let kinds = ItemKind::all()
            .filter(|&kind| kind != ItemKind::CureLight && kind.row().category() == category);
        if let count @ 1.. = kinds.filter(|&kind| game.appearance_of(kind).is_some()).count() {
            known.join(" and ", Counted(count as u64, noun));
        }
    }
    if !known.is_empty() {
        list.add(format_args!(", the names of {known}"));
    }
    match list.rsplit_once(", ") {
        Some((most, last)) => Line::of(format_args!("{most} and {last}")),
        None => list.clone(),
    }
}
