//! What a newcomer needs to be told at this moment, in a few words.
//!
//! A lesson depends only on the game, so it goes as soon as it has been followed. Each fits an
//! upright screen in large letters.

use naqbu_rules::{Depth, FloodStage, FloodView, Game, WaterPhase, Wetness};
use naqbu_ui::input::{Button, KeyLayout};
use naqbu_ui::text::Line;

/// Marks and open foes are explained down to this floor.
const LAST_TAUGHT: Depth = Depth(3);
/// With no more of their health than this, in percent, the player is told to drink.
const LOW_HEALTH: u32 = 35;
/// Striking and firing are taught until the hero has made so many kills.
const KILLS_TO_LEARN: u32 = 4;

pub(super) const TO_THE_STAIRS: &str = "RUN TO THE STAIRS >";

pub(crate) struct Lesson {
    pub words: Line,
    /// Health depends on it.
    pub is_urgent: bool,
}

pub(crate) fn lesson(game: &Game, flood: FloodView, keys: KeyLayout) -> Option<Lesson> {
    let press = |button: Button, key, deed| {
        let name = if keys == KeyLayout::Roguelike { key } else { button.name(keys) };
        Line::of(format_args!("PRESS {name} {deed}"))
    };
    let (here, foes, kills) = (game.pos(), game.foes(), flood.result().kills);
    let (is_taught, is_first) = (game.depth() <= LAST_TAUGHT, game.depth() == Depth::FIRST);
    let nearest = foes.first().map_or(u16::MAX, |foe| foe.pos.distance(here));
    let is_open = foes.iter().any(|foe| flood.is_open(foe.id) && foe.pos.distance(here) <= 2);
    let is_low = game.hero().hp.percent() <= LOW_HEALTH && flood.draughts() > 0;
    let is_crowded =
        foes.iter().filter(|foe| foe.pos.distance(here) <= flood.prayer().reach).count() > 1;
    let has_shot = || flood.shots().ready && flood.shots().target.is_some() && nearest > 1;
    let is_wet = matches!(flood.water_at(here), Wetness::Wet(_));
    let way_on = || match flood.guardian() {
        Some(guardian) => Line::of(format_args!("KILL THE CROWNED {}", guardian.kind.row().glyph)),
        None => Line::of(TO_THE_STAIRS),
    };
    let (words, is_urgent) = match () {
        _ if flood.stage() != FloodStage::Fighting => return None,
        _ if is_taught && flood.is_marked(here) => (Line::of("STEP OFF THE MARK!"), true),
        _ if is_wet && flood.water().phase != WaterPhase::Full => {
            (Line::of("GET OUT OF THE WATER"), true)
        }
        _ if is_low => (press(Button::D, "q", "TO DRINK!"), true),
        _ if is_wet => (way_on(), true),
        _ if is_taught && is_open => (press(Button::A, "5", "TO HIT ×2!"), false),
        _ if is_taught && kills > 1 && flood.prayer().ready && is_crowded => {
            (press(Button::B, "p", "TO PRAY"), false)
        }
        _ if !is_first => return None,
        _ if flood.stairs_open() => (way_on(), false),
        _ if nearest == 1 && kills < KILLS_TO_LEARN => (press(Button::A, "5", "TO STRIKE"), false),
        _ if kills == 0 => (Line::of("YOU ARE @. GO FIGHT!"), false),
        _ if kills < KILLS_TO_LEARN && has_shot() => (press(Button::C, "f", "TO FIRE"), false),
        _ if flood.chain().multiplier == 2 && nearest <= 2 => {
            (Line::of("QUICK KILLS PAY MORE"), false)
        }
        _ => (way_on(), false),
    };
    Some(Lesson { words, is_urgent })
}
