use naqbu_records::Millis;
use naqbu_records::Switch::{self, A, B, C, D, Down, E, F, Left, Right, Up};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Mostly walking, running and exploring. Start is left out: its menus could end the run.
#[rustfmt::skip]
const CHORDS: [&[Switch]; 20] = [
    &[Up], &[Down], &[Left], &[Right], &[Up, Left], &[Up, Right], &[Down, Left], &[Down, Right],
    &[B, Up], &[B, Down], &[B, Left], &[B, Right], &[A], &[A], &[C], &[D], &[E], &[F], &[F], &[F],
];
const LONGEST_HOLD: u32 = 900;

/// An endless, repeatable player: each item is some switches and how long they are held.
pub struct Masher(Pcg32);

impl Masher {
    /// The player with this seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }
}

impl Iterator for Masher {
    type Item = (&'static [Switch], Millis);

    fn next(&mut self) -> Option<Self::Item> {
        let chord = CHORDS[self.0.next_u32() as usize % CHORDS.len()];
        Some((chord, Millis((1 + self.0.next_u32() % LONGEST_HOLD).into())))
    }
}
