//! The wording of what happens only in the Flood.

use naqbu_render::Rgb888;
use naqbu_rules::{EnkiPhase, FloodEvent};
use naqbu_ui::text::{Capital, Line};
use naqbu_ui::theme::{DANGER, GOLD, GOOD, MAGIC, WARNING};

use super::The;

/// Its words and colour, unless it goes without saying.
pub(super) fn word(event: FloodEvent) -> Option<(Line, Rgb888)> {
    let say = |colour, words: core::fmt::Arguments| Some((Line::of(words), colour));
    match event {
        FloodEvent::ChainGrew { multiplier } => say(GOLD, format_args!("Chain ×{multiplier}!")),
        FloodEvent::ChainBroke { .. } => say(DANGER, format_args!("Your chain breaks.")),
        FloodEvent::Marked(mark) => {
            say(WARNING, format_args!("A {} is coming!", mark.pattern.name()))
        }
        FloodEvent::BlowFell { hit_hero: false, .. } => say(GOOD, format_args!("Dodged!")),
        FloodEvent::DoubleBlow(_) => say(GOLD, format_args!("A double blow!")),
        FloodEvent::SwungAtNothing => say(WARNING, format_args!("No foe is in reach.")),
        FloodEvent::WaterCame => say(WARNING, format_args!("The water is coming!")),
        FloodEvent::WaterHurt { damage } => {
            say(DANGER, format_args!("The water drags at you ({damage})."))
        }
        FloodEvent::GuardianFell { who, .. } => {
            say(GOLD, format_args!("{} guards this floor no more.", Capital(The(who.kind))))
        }
        FloodEvent::EnkiPhase(phase) => say(MAGIC, format_args!("{}.", enki_phase(phase))),
        FloodEvent::BoonTaken(boon) => say(GOLD, format_args!("{} is yours.", boon.row().name)),
        _ => None,
    }
}

pub(crate) fn enki_phase(phase: EnkiPhase) -> &'static str {
    use EnkiPhase::{Breath, Images, Trading};
    match phase {
        Images => "Find the true Enki",
        Trading => "Enki trades places",
        Breath => "Enki calls the storm",
    }
}
