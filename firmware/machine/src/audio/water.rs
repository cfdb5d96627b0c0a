//! How the Flood's water is heard before it is seen.

use naqbu_rules::{EnkiPhase, FloodStage, Game, TICK_MS, WaterPhase, Wetness};
use naqbu_sound::Tension;

/// So many of the last seconds before it comes each have a cue.
const COUNTED: u32 = 5;

/// The seconds until the water comes, once they are being counted.
pub(super) fn countdown(game: &Game) -> Option<u32> {
    let flood = game.flood().filter(|flood| flood.stage() == FloodStage::Fighting)?;
    let seconds = (flood.water().ticks_until * TICK_MS).div_ceil(1000);
    (1..=COUNTED).contains(&seconds).then_some(seconds)
}

/// How hard the music presses. The Descent's never does.
pub(super) fn tension(game: &Game) -> Option<Tension> {
    let flood = game.flood()?;
    let water = match flood.water() {
        _ if flood.stage() != FloodStage::Fighting => return Some(Tension::new(0)),
        _ if flood.water_at(game.pos()) > Wetness::Next => 100,
        water if water.phase != WaterPhase::Calm => 50 + water.full.percent() / 2,
        _ if countdown(game).is_some() => 25,
        _ => 0,
    };
    let enki = match flood.enki_phase() {
        None => 0,
        Some(EnkiPhase::Images) => 25,
        Some(EnkiPhase::Trading) => 50,
        Some(EnkiPhase::Breath) => 75,
    };
    Some(Tension::new(water.max(enki)))
}

#[cfg(test)]
mod tests {
    use naqbu_rules::{Class, Start};

    use super::*;

    #[test]
    fn the_music_tightens_and_the_last_seconds_are_counted_as_the_water_comes() {
        assert_eq!(tension(&Game::new(Start::new(1, Class::Warrior))), None);
        let mut game = Game::new_flood(1, Class::Warrior);
        let stairs = game.flood().and_then(|flood| flood.stairs()).unwrap();
        game.stage().clear_monsters().move_to(stairs);
        let (mut tensions, mut counted) = (Vec::new(), Vec::new());
        while game.flood().unwrap().water().phase != WaterPhase::Full {
            game.stage().water(1);
            tensions.extend(tension(&game));
            counted.extend(countdown(&game));
        }
        tensions.dedup();
        counted.dedup();
        assert!(tensions.is_sorted() && tensions.len() > 20, "{tensions:?}");
        assert_eq!([tensions[0], tensions[tensions.len() - 1]], [0, 100].map(Tension::new));
        assert_eq!(counted, [5, 4, 3, 2, 1]);
    }
}
