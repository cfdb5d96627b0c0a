//! What a returning player is reminded of.

use naqbu_rules::{Game, Hunger};
use naqbu_ui::text::{Capital, Counted, Figure, Text};

use super::{FullName, One};

pub(crate) fn recap(game: &Game) -> Text<400> {
    let hero = game.hero();
    let mut text = Text::of(format_args!(
        "Welcome back, {} the {}.\nLevel {}, with {} of {} hit points and {} gold,\nin {}, {}.",
        FullName(hero.name, hero.numeral),
        hero.title,
        hero.level,
        hero.hp.now,
        hero.hp.max,
        Figure(hero.gold.0),
        game.site(),
        game.depth(),
    ));
    match game.foes().as_slice() {
        [] => {}
        [foe] => text.join("\n", format_args!("{} is in view.", Capital(One(foe.kind)))),
        foes => text.join("\n", format_args!("{} are in view.", Counted(foes.len() as u64, "foe"))),
    }
    let mut states = Text::<120>::default();
    if hero.hunger >= Hunger::Hungry {
        states.add(hero.hunger.name());
    }
    game.statuses().for_each(|(status, _)| states.join(", ", status.name()));
    if !states.is_empty() {
        text.join("\n", format_args!("{states}."));
    }
    text.join("\n", "Nothing moves until you do.");
    text
}
