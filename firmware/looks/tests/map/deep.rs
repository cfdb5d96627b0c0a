//! The Deep grows stranger with depth.

use naqbu_render::{Form, Layer};
use naqbu_rules::{Class, Depth, Game, Start};

use crate::{Viewing, on_layer, walls};

const SEEDS: u64 = 6;

/// Over a few games, rare floors among them: the rifts in the dark, and how far the walls have strayed.
fn strangeness(floor: u32) -> [u32; 2] {
    let (mut rifts, mut strayed) = (0, 0);
    for seed in 0..SEEDS {
        let start = Start { floor: Some(Depth(floor)), ..Start::new(seed, Class::Warrior) };
        let scene = Viewing::new(floor, Game::new(start)).paint_after(2000);
        let outlines = on_layer(&scene, Layer::Behind).filter(|letter| letter.form == Form::Ring);
        // Other rings are round.
        rifts += outlines.filter(|ring| ring.scale.y < ring.scale.x / 3).count() as u32;
        let shifts: Vec<_> =
            walls(&scene).map(|wall| u32::from(wall.offset.x.unsigned_abs())).collect();
        strayed += shifts.iter().sum::<u32>() / shifts.len().max(1) as u32;
    }
    [rifts, strayed]
}

fn assert_grows(counts: &[u32]) {
    assert!(counts.windows(2).all(|pair| pair[1] > pair[0] + pair[0] / 8), "{counts:?}");
}

#[test]
fn more_rifts_open_the_deeper_the_floor() {
    assert_grows(&[11, 50, 1_000_000, Depth::LAST.0].map(|floor| strangeness(floor)[0]));
}

#[test]
fn in_one_era_the_walls_stray_further_the_deeper_the_floor() {
    assert_grows(&[14, 54, 1_000_004, Depth::LAST.0 - 2].map(|floor| strangeness(floor)[1]));
}
