//! How each floor's demo begins: a hero in a lit room, and waves of foes on their way to it.

use naqbu_rules::Class::{Asipu, Warrior};
use naqbu_rules::ItemKind::{
    CureCritical, CureSerious, FrostBolts, LightningBolts, MagicMissile, StinkingCloud,
};
use naqbu_rules::MonsterKind::*;
use naqbu_rules::stage::Piece;
use naqbu_rules::{Class, Depth, Game, Gold, ItemKind, MonsterKind, Name, Start};

/// Who plays on one floor.
struct DemoSetup {
    class: Class,
    level: u8,
    /// Low enough for the last waves to be a danger.
    health: u16,
    wands: [ItemKind; 2],
    potion: ItemKind,
    /// The common foe, the strong one, and the one that the demo builds to.
    foes: [MonsterKind; 3],
}

const fn setup(
    (class, level, health): (Class, u8, u16),
    wands: [ItemKind; 2],
    potion: ItemKind,
    foes: [MonsterKind; 3],
) -> DemoSetup {
    DemoSetup { class, level, health, wands, potion, foes }
}

const WEAK_WANDS: [ItemKind; 2] = [MagicMissile, StinkingCloud];
const FAIR_WANDS: [ItemKind; 2] = [StinkingCloud, LightningBolts];
const STRONG_WANDS: [ItemKind; 2] = [LightningBolts, FrostBolts];

const SETUPS: [DemoSetup; Depth::BOTTOM.0 as usize] = [
    setup((Asipu, 5, 36), [MagicMissile; 2], CureSerious, [Gallu, Gallu, Kusarikku]),
    setup((Asipu, 9, 45), WEAK_WANDS, CureSerious, [GalluWhelp, BlackGallu, Urmahlullu]),
    setup((Asipu, 12, 60), WEAK_WANDS, CureSerious, [Gallu, BlackGallu, Humbaba]),
    setup((Warrior, 9, 80), FAIR_WANDS, CureSerious, [Gallu, ShadowCultist, Lamashtu]),
    setup((Asipu, 17, 150), FAIR_WANDS, CureCritical, [PlagueHound, Lahmu, ClayGiant]),
    setup((Asipu, 19, 190), STRONG_WANDS, CureCritical, [PlagueHound, BasaltGiant, Pazuzu]),
    setup((Warrior, 15, 190), STRONG_WANDS, CureCritical, [GalluWarden, FireVortex, Etemmu]),
    setup((Asipu, 23, 150), STRONG_WANDS, CureCritical, [GalluWarden, Etemmu, Basmu]),
    setup((Asipu, 27, 300), STRONG_WANDS, CureCritical, [GalluWarden, Gidim, Nergal]),
    setup((Asipu, 22, 240), WEAK_WANDS, CureCritical, [BlackGallu, Lahmu, Enki]),
];

/// The turn on which each wave comes, and how many of each of the setup's foes it has.
const WAVES: [(u16, [usize; 3]); 7] = [
    (10, [3, 0, 0]),
    (20, [3, 1, 0]),
    (32, [3, 2, 0]),
    (44, [3, 2, 0]),
    (54, [2, 2, 1]),
    (68, [3, 3, 0]),
    (82, [3, 3, 0]),
];
/// East and south of the hero: the foes that are there from the start, and gold to go for.
const FIRST_FOES: [(i16, i16); 2] = [(4, -1), (-4, 1)];
const GOLD: [(i16, i16); 8] =
    [(2, 0), (-2, 0), (3, 1), (-3, -1), (1, -2), (-1, 2), (4, -1), (-4, 1)];
const CHARGES: u8 = 30;
const POTIONS: u8 = 20;

pub(super) fn arrange(seed: u64, name: Name, floor: Depth) -> Game {
    let setup = &SETUPS[floor.min(Depth::BOTTOM).above().0 as usize];
    let mut game = Game::new(Start { name, floor: Some(floor), ..Start::new(seed, setup.class) });
    let mut stage = game.stage().clear_monsters().move_to_open_room().empty_pack();
    stage = stage.level(setup.level).max_hp(setup.health).learn(setup.potion);
    stage = stage.wear(Piece::wand(setup.wands[0], CHARGES));
    stage.give(Piece::wand(setup.wands[1], CHARGES));
    stage.give(Piece::stack(setup.potion, POTIONS));
    for (east, south) in GOLD {
        stage = stage.gold_pile(Gold(u64::from(floor.0) * 25), east, south);
    }
    for (east, south) in FIRST_FOES {
        stage.monster(setup.foes[0], east, south);
    }
    stage.send(WAVES.into_iter().flat_map(|(turn, counts)| {
        let kinds = setup.foes.into_iter().zip(counts);
        kinds.flat_map(move |(kind, count)| core::iter::repeat_n((kind, turn), count))
    }));
    game
}
