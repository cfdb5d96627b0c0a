//! What makes a replay a copy of earlier games with the same seed and class.
//!
//! Ticks are left out of every hash, so that timing changes nothing. A floor's hash is of what
//! scored there, so that a wasted move or another ending changes little.

use naqbu_rules::{Depth, Event, FloodCommand, FloodEvent, Game, Replay};
use sha2::{Digest, Sha256};

/// Two people may well make fewer kills than this in the same way.
const FEWEST_SCORES_IN_A_COPY: u32 = 8;

/// Hashes of one verified game. They are stored, so what goes into them must not change.
pub(crate) struct Fingerprint {
    pub(crate) seed: u64,
    /// Of all the inputs in order.
    inputs: u64,
    floors: Vec<Floor>,
}

/// A floor on which something scored.
struct Floor {
    /// Of each kill and each pile of gold in order: its square, and the hero's.
    hash: u64,
    scores: u32,
}

impl Fingerprint {
    pub(crate) fn hashes(&self) -> impl Iterator<Item = u64> {
        self.floors.iter().map(|floor| floor.hash).chain([self.inputs])
    }

    /// `is_known` says whether an earlier game with this seed had a hash.
    pub(crate) fn is_copy(&self, is_known: impl Fn(u64) -> bool) -> bool {
        let repeated: Vec<_> = self.floors.iter().filter(|floor| is_known(floor.hash)).collect();
        let all: u32 = self.floors.iter().map(|floor| floor.scores).sum();
        let scores: u32 = repeated.iter().map(|floor| floor.scores).sum();
        let is_most = repeated.len() >= 2 && 2 * scores > all;
        is_known(self.inputs) || (scores >= FEWEST_SCORES_IN_A_COPY && (scores == all || is_most))
    }
}

/// Makes a [`Fingerprint`] while the replay is played.
pub(super) struct FingerprintBuilder<'a> {
    replay: &'a Replay,
    /// The floor on which the next command begins.
    depth: Depth,
    /// Each floor's depth, the squares so far, and how many scores they are of.
    floors: Vec<(Depth, Vec<u8>, u32)>,
}

impl<'a> FingerprintBuilder<'a> {
    pub(super) fn new(replay: &'a Replay) -> Self {
        Self { replay, depth: Depth(1), floors: Vec::new() }
    }

    /// Takes note of what the last command did.
    pub(super) fn watch(&mut self, game: &Game) {
        for event in game.events() {
            let Event::Flood(FloodEvent::Scored { at, .. }) = *event else { continue };
            if self.floors.last().is_none_or(|(depth, ..)| *depth != self.depth) {
                self.floors.push((self.depth, Vec::new(), 0));
            }
            if let Some((_, squares, scores)) = self.floors.last_mut() {
                squares.extend([at, game.pos()].iter().flat_map(|pos| [pos.x as u8, pos.y as u8]));
                *scores += 1;
            }
        }
        self.depth = game.depth();
    }

    pub(super) fn finish(self) -> Fingerprint {
        let (seed, class) = (self.replay.seed(), self.replay.class());
        let hash = |floor: u32, bytes: &[u8]| {
            let of = [&[class as u8][..], &floor.to_be_bytes(), bytes].concat();
            u64::from_be_bytes(Sha256::digest(of).as_chunks().0[0])
        };
        let mut untimed = Replay::new(seed, class);
        let inputs = self.replay.commands().filter(|&command| command != FloodCommand::Tick);
        inputs.for_each(|input| untimed.record(input));
        let floor = |(depth, squares, scores): &(Depth, Vec<u8>, u32)| Floor {
            hash: hash(depth.0, squares),
            scores: *scores,
        };
        let floors = self.floors.iter().map(floor).collect();
        Fingerprint { seed, inputs: hash(0, &untimed.to_bytes()), floors }
    }
}
