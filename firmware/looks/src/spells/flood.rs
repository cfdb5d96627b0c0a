//! The looks of the Flood's own events. None lights a wide area for long, since the fight goes on.

use naqbu_rules::{Boon, FloodEvent, God, Incantation, Pattern, Pos};

use super::style::SpellLook;
use super::style::StrokeShape::*;
use super::style::Winding::{In, Out};
use super::table::{
    ARCANE, BUBBLES, DOTS, DUST, EMBERS, FIRE, FLIGHT, GOLD, GRIT, HERB, PALE, SPARK, STARS, STEEL,
    STORM, SUN, VENOM, WATER, look, sparks,
};
use crate::canvas::ParticlePath::{Drift, Drop, Fountain, Inward, Outward};

/// It comes twice a floor, in the thick of a fight.
pub(super) const LEVEL: SpellLook = look![sparks(STARS, 12, 3, Drift(0, -700)), GOLD, 200, 800];

/// The āšipu shoots several times a second, so these are brief and never flash.
#[rustfmt::skip]
pub(super) const fn shot(incantation: Incantation) -> SpellLook {
    match incantation {
        Incantation::WordOfMarduk => look![Lightning, STORM, 0, 420; sparks(STARS, 8, 4, Outward), STORM, 60, 380],
        _ => look![Trace(EMBERS), FIRE, 0, 480; sparks(EMBERS, 8, 3, Fountain(300)), FIRE, FLIGHT, 400],
    }
}

/// Each fills about as many squares as it strikes.
#[rustfmt::skip]
pub(super) const fn prayer(god: God) -> SpellLook {
    match god {
        God::Samas => look![Burst(5), SUN, 0, 700; Circle(Out, 18), SUN, 0, 480; sparks(STARS, 24, 10, Outward), SUN, 0, 640],
        _ => look![Burst(3), STEEL, 0, 600; Circle(Out, 14), STEEL, 0, 420; sparks(GRIT, 24, 7, Outward), STEEL, 0, 560],
    }
}

/// The look, its source and its target.
#[rustfmt::skip]
pub(super) fn look_of(event: FloodEvent, hero: Pos) -> Option<(SpellLook, Pos, Pos)> {
    let (look, at): (SpellLook, _) = match event {
        FloodEvent::BlowFell { mark, .. } => return Some((blow(mark.pattern), mark.by.pos, mark.target)),
        FloodEvent::Burst { boon: Boon::Iskur, at, .. } => return Some((look![Lightning, SPARK, 0, 420], at.offset(1, -6), at)),
        FloodEvent::Burst { at, reach: ..2, .. } => (look![Burst(1), FIRE, 0, 450], at),
        FloodEvent::Burst { at, .. } => (look![Burst(2), FIRE, 160, 500], at),
        FloodEvent::SwungAtNothing => return Some((look![Slash, STEEL, 0, 260; Circle(Out, 6), STEEL, 0, 240], hero.offset(-1, 0), hero)),
        FloodEvent::DoubleBlow(who) => (look![sparks(STARS, 16, 6, Outward), HERB, 0, 480], who.pos),
        FloodEvent::ChainGrew { .. } => (look![Circle(Out, 9), GOLD, 60, 380], hero),
        FloodEvent::ChainBroke { .. } => (look![sparks(&['◆', '▪', '∙'], 16, 5, Fountain(300)), PALE, 100, 700], hero),
        FloodEvent::WaterHurt { .. } => (look![sparks(DOTS, 14, 3, Fountain(380)), WATER, 0, 550; Circle(In, 6), WATER, 0, 300], hero),
        FloodEvent::Drowned(who) => (look![sparks(BUBBLES, 6, 1, Drift(0, -400)), WATER, 0, 900], who.pos),
        FloodEvent::GuardianFell { stairs, .. } => (look![Pillar, HERB, 200, 900; sparks(GRIT, 14, 4, Fountain(360)), PALE, 200, 700; Circle(In, 14), HERB, 200, 600], stairs),
        FloodEvent::EnkiPhase(_) => (look![Ring(30), WATER, 0, 800; Shake(80), WATER, 0, 260], hero),
        FloodEvent::BoonTaken(_) => (look![sparks(STARS, 14, 6, Inward), GOLD, 0, 600], hero),
        _ => return None,
    };
    Some((look, at, at))
}

/// What flies while the pattern's squares flare.
#[rustfmt::skip]
const fn blow(pattern: Pattern) -> SpellLook {
    match pattern {
        Pattern::Thrust => look![sparks(EMBERS, 6, 3, Outward), STEEL, 30, 300],
        Pattern::Sweep => look![Slash, STEEL, 0, 260],
        Pattern::Charge => look![sparks(GRIT, 14, 4, Fountain(240)), DUST, 60, 480],
        Pattern::Stamp => look![Circle(Out, 9), DUST, 0, 340, at_source; sparks(GRIT, 16, 5, Fountain(300)), DUST, 0, 520, at_source],
        Pattern::Bolt => look![sparks(STARS, 8, 3, Outward), ARCANE, 60, 380],
        Pattern::Cross => look![Circle(Out, 8), ARCANE, 0, 320, at_source],
        Pattern::Breath => look![sparks(EMBERS, 18, 4, Drift(0, -400)), FIRE, 40, 600],
        Pattern::Lash => look![sparks(DOTS, 12, 4, Drop(240)), VENOM, 60, 480],
        Pattern::Storm => look![Lightning, STORM, 0, 380],
    }
}
