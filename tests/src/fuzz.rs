//! Seeded damage that knows something of what it damages.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// No reader may hold more than this at once, whatever its input claims.
pub const MOST_ALLOCATED: u64 = 8 << 20;

#[rustfmt::skip]
const TOKENS: [&str; 30] = [
    "", "0", "-1", "1", "255", "256", "65536", "4294967296", "18446744073709551615",
    "99999999999999999999999", "1e400", "nan", "true", "\"\"", "'", "\"\"\"", "[", "[[", "{a=", "]",
    "=", "+", "#", ".", "\\u0000", "\0", "ḫ", "İ", "\u{feff}\u{202e}", "\r",
];
const EDGES: [u64; 9] =
    [0, 1, 0x7f, 0xff, 0x7fff, 0xffff, i32::MAX as u64, u32::MAX as u64, u64::MAX];
/// A floor is mostly terrain, and what is more easily broken lies within this of either end.
const DENSE_ENDS: usize = 400;

/// One repeatable stream of mutations.
pub struct Mutator(Pcg32);

impl Mutator {
    /// The stream with this seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// A number from zero up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound.max(1)
    }

    /// Swaps words and lines for awkward ones, and sometimes changes the encoding or raw bytes.
    pub fn text(&mut self, intact: &str) -> Vec<u8> {
        let mut lines: Vec<String> = intact.lines().map(str::to_owned).collect();
        for _ in 0..=self.below(3) {
            let (at, other) = (self.below(lines.len()), self.below(lines.len()));
            let token = TOKENS[self.below(TOKENS.len())];
            let mut words: Vec<_> = lines[at].split(' ').map(str::to_owned).collect();
            let word = words.len() - 1 - self.below(words.len()) * self.below(2);
            match self.below(8) {
                0 => words = vec![lines[other].clone()],
                1 => words[word] += token,
                2 => words[word] = token.repeat(self.below(3000)),
                3 => words[word] = words[word].to_uppercase(),
                4 => words[word] = lines[other].rsplit(' ').next().unwrap_or_default().into(),
                _ => words[word] = token.into(),
            }
            lines[at] = words.join(" ");
        }
        let text = lines.join(["\n", "\r\n"][self.below(2)]);
        let mut bytes = match self.below(5) {
            0 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.into_bytes(),
        };
        if self.below(5) == 0 {
            self.bytes(&mut bytes);
        }
        bytes
    }

    /// Flips, zeroes, repeats or cuts something.
    pub fn bytes(&mut self, bytes: &mut Vec<u8>) {
        let at = self.below(bytes.len());
        let span = at..bytes.len().min(at + 1 + self.below(64));
        match self.below(6) {
            0 => bytes.truncate(at),
            1 => bytes[span].fill([0, 0xff][self.below(2)]),
            2 => _ = bytes.splice(at..at, bytes[span].to_vec()),
            _ => bytes[span].iter_mut().take(1).for_each(|byte| *byte ^= 1 << self.below(8)),
        }
    }

    /// Changes one number in a `postcard` payload, mostly so that the rest still decodes.
    pub fn value(&mut self, payload: &mut Vec<u8>) {
        let at = match (self.below(payload.len().min(DENSE_ENDS)), self.below(5)) {
            (_, 0) => return self.bytes(payload),
            (near, 1 | 2) => near,
            (near, _) => payload.len().saturating_sub(near + 1),
        };
        let Some(&first) = payload.get(at) else { return };
        match self.below(4) {
            0 => payload[at] = first.wrapping_add([1, 0xff][self.below(2)]),
            1 => payload[at] = [0, 0x7f, 0xff, self.below(64) as u8][self.below(4)],
            _ => *payload = with_number(payload, at, EDGES[self.below(EDGES.len())]),
        }
    }
}

/// A `postcard` payload with whatever number begins at `at` made each of the largest of its type.
pub fn extremes(payload: &[u8], at: usize) -> Vec<Vec<u8>> {
    let byte = [&payload[..at], &[u8::MAX], &payload[at + 1..]].concat();
    let wider = [u16::MAX.into(), u32::MAX.into(), u64::MAX].map(|n| with_number(payload, at, n));
    [byte].into_iter().chain(wider).collect()
}

fn with_number(payload: &[u8], at: usize, number: u64) -> Vec<u8> {
    let length = payload[at..].iter().position(|byte| byte & 0x80 == 0).unwrap_or(0) + 1;
    [&payload[..at], &varint(number), &payload[at + length..]].concat()
}

fn varint(number: u64) -> Vec<u8> {
    match number {
        ..0x80 => vec![number as u8],
        _ => [vec![number as u8 | 0x80], varint(number >> 7)].concat(),
    }
}
