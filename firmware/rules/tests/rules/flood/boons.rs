//! Each boon does what its card says.

use super::{EAST, Flooded, NORTH, clearing, dealt};
use crate::support::FloodCommand::{Act, Choose, Fire, Pray};
use crate::support::{Boon, BoonSlot, Class, Game, Gold, MonsterKind::*, PLENTY};

/// A figure that the boon should raise.
fn gain(boon: Boon, game: &mut Game) -> u32 {
    let kill = |game: &mut Game| {
        game.foe(GiantRat, 1, 0, 1);
        game.input(EAST)
    };
    let stand_under_mark = |game: &mut Game| {
        game.foe(Gallu, 1, 0, PLENTY);
        game.input(EAST);
    };
    match boon {
        Boon::An => game.hero().hp.max,
        Boon::Ereskigal => game.hero().reprieves.into(),
        Boon::Gula => {
            game.stage().hp(1);
            kill(game);
            game.hero().hp.now
        }
        Boon::Nidaba => {
            game.stage().hp(1).gold_pile(Gold(10), 1, 0);
            game.input(EAST);
            game.view().points().0 * game.hero().hp.now
        }
        Boon::Melammu => {
            stand_under_mark(game);
            (0..3).for_each(|_| _ = game.input(EAST));
            game.hero().hp.now
        }
        Boon::Nabu => {
            (0..12).for_each(|_| _ = kill(game));
            stand_under_mark(game);
            game.input(EAST);
            game.view().chain().multiplier.into()
        }
        Boon::Girra => {
            game.foe(FloatingEye, 2, 1, PLENTY);
            dealt(&kill(game))
        }
        Boon::Iskur | Boon::Sarur => {
            stand_under_mark(game);
            dealt(&[game.input(NORTH), game.input(Act)].concat())
        }
        Boon::Zababa | Boon::Istar | Boon::Axe => strike_pair(game, &[EAST]),
        Boon::Pabilsag | Boon::Maqlu => strike_pair(game, &[Fire]),
        Boon::Net => strike_pair(game, &[Fire, Fire]),
        Boon::Nergal => strike_pair(game, &[Pray]),
        Boon::Enlil | Boon::Ninazu => {
            game.take_stairs();
            game.stage().offering(Boon::Zababa);
            game.input(Choose(BoonSlot::First));
            game.view().water().ticks_until + u32::from(game.view().draughts())
        }
    }
}

fn strike_pair(game: &mut Game, inputs: &[crate::support::FloodCommand]) -> u32 {
    game.foe(Gallu, 1, 0, PLENTY);
    game.foe(FloatingEye, -1, 1, PLENTY);
    inputs.iter().map(|&input| dealt(&game.input(input))).sum()
}

#[test]
fn each_boon_raises_its_figure() {
    for boon in Boon::all() {
        let mut without = match boon {
            Boon::Enlil | Boon::Ninazu => Game::new_flood(1, Class::Warrior),
            // The first floor's blows are too light to be lessened.
            Boon::Melammu => clearing(Class::Warrior, 5),
            _ => clearing(Class::Warrior, 1),
        };
        let mut with = without.clone();
        with.stage().boon(boon);
        assert!(gain(boon, &mut with) > gain(boon, &mut without), "{boon:?}");
    }
}

#[test]
fn one_explosion_sets_off_the_next() {
    let mut game = clearing(Class::Warrior, 1);
    game.stage().boon(Boon::Girra);
    for (east, south) in [(1, 0), (2, 1), (1, 2), (0, 2)] {
        game.foe(GiantRat, east, south, 1);
    }
    game.input(EAST);
    assert_eq!(game.view().result().kills, 4);
}

#[test]
fn the_words_fit_a_card() {
    for row in Boon::all().map(Boon::row) {
        assert!(row.name.chars().count() <= 12 && row.words.chars().count() <= 28, "{row:?}");
    }
}
