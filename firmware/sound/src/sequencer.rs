//! Plays a theme without end: verse by verse, with rests and random variations.

use crate::fixed::Noise;
use crate::pitch::{OCTAVE, Pitch};
use crate::themes::{BARS, Composition};
use crate::voice::{Note, VoicePool};
use crate::{MixBlock, Tension};

const LEAD: u8 = 100;
const ACCOMPANIMENT: u8 = 56;
/// A grace note's length, in milliseconds.
const GRACE: u16 = 70;

/// Who plays a phrase.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Parts {
    Both,
    Lead,
    Accompaniment,
    Nobody,
}

/// The phrases of a verse, and who plays them. After the first, verses come in any order.
const VERSES: [&[(usize, Parts)]; 5] = {
    use Parts::*;
    [
        &[(0, Both), (1, Both), (0, Both), (2, Both), (2, Nobody)],
        &[(0, Accompaniment), (0, Both), (2, Both), (2, Nobody)],
        &[(0, Lead), (1, Both), (1, Accompaniment), (2, Both), (2, Nobody)],
        &[(1, Accompaniment), (2, Accompaniment), (2, Nobody)],
        &[(1, Lead), (0, Accompaniment), (2, Lead), (2, Nobody), (2, Nobody)],
    ]
};

/// How many of the verses are full enough to start a theme.
const OPENING_VERSES: u8 = 3;

pub(crate) struct Sequencer {
    voices: VoicePool<14>,
    /// Apart from the tune's, so that neither cuts the other off.
    drums: VoicePool<8>,
    random: Noise,
    verse: usize,
    /// Since the verse began.
    beat: usize,
    until_beat: u16,
    /// Whether this is the first verse, which is played as written.
    plain: bool,
}

impl Sequencer {
    pub(crate) fn new() -> Self {
        let random = Noise::default();
        Self {
            voices: VoicePool::new(),
            drums: VoicePool::new(),
            random,
            verse: 0,
            beat: 0,
            until_beat: 0,
            plain: true,
        }
    }

    /// Falls silent, ready for another theme. One that is new begins with its first verse.
    pub(crate) fn rewind(&mut self, is_new: bool) {
        self.voices.silence();
        self.drums.silence();
        self.verse = if is_new { 0 } else { self.random.below(OPENING_VERSES).into() };
        (self.beat, self.until_beat, self.plain) = (0, 0, is_new);
    }

    pub(crate) fn block(
        &mut self,
        composition: &Composition,
        tension: Option<Tension>,
    ) -> MixBlock {
        if self.until_beat == 0 {
            let beat = tension.map_or(composition.beat, Tension::beat);
            self.play_beat(&Composition { beat, ..*composition }, tension);
            self.until_beat = beat;
        }
        self.until_beat -= 1;
        let (tune, drums) = (self.voices.block(), self.drums.block());
        core::array::from_fn(|at| tune[at] + drums[at])
    }

    fn play_beat(&mut self, composition: &Composition, tension: Option<Tension>) {
        let metre = composition.figure.len();
        if self.beat == VERSES[self.verse].len() * BARS * metre {
            let skip = 1 + usize::from(self.random.below(VERSES.len() as u8 - 1));
            (self.verse, self.beat, self.plain) = ((self.verse + skip) % VERSES.len(), 0, false);
        }
        let (bar, beat) = (self.beat / metre, self.beat % metre);
        let (phrase, parts) = VERSES[self.verse][bar / BARS];
        let (tune, roots) = composition.phrases[phrase];
        let parts = if tension.is_some() { Parts::Both } else { parts };
        if let Some((tension, root)) = tension.zip(Pitch::written(roots[bar % BARS])) {
            tension.drums(beat, root).for_each(|note| self.drums.play(note));
        }
        if matches!(parts, Parts::Both | Parts::Lead) {
            let signs = tune.split(' ').nth(bar % BARS).unwrap_or_default();
            self.play_lead(composition, &signs.as_bytes()[beat..], beat == 0);
        }
        if matches!(parts, Parts::Both | Parts::Accompaniment) {
            self.accompany(composition, roots[bar % BARS], beat);
        }
        self.beat += 1;
    }

    fn play_lead(&mut self, composition: &Composition, signs: &[u8], stressed: bool) {
        let Some(pitch) = Pitch::written(signs[0]) else { return };
        let (length, loudness) = (length(composition, signs), self.varied_loudness(LEAD, stressed));
        let instrument = composition.lead;
        let note = Note { instrument, delay: 0, length, pitch, slide_to: pitch, loudness };
        if !self.plain && length > composition.beat && self.random.below(6) == 0 {
            let (pitch, loudness) = (pitch.up(1), loudness / 2);
            self.voices.play(Note { length: GRACE, pitch, slide_to: pitch, loudness, ..note });
            self.voices.play(Note { delay: GRACE, length: length - GRACE, ..note });
        } else {
            self.voices.play(note);
        }
    }

    fn accompany(&mut self, composition: &Composition, root: u8, beat: usize) {
        let signs = &composition.figure.as_bytes()[beat..];
        let interval = match signs[0] {
            b'1' => 0,
            b'5' => 4,
            b'8' => OCTAVE,
            b'X' => OCTAVE + 2,
            _ => return,
        };
        let Some(root) = Pitch::written(root) else { return };
        if !self.plain && beat > 0 && self.random.below(7) == 0 {
            return;
        }
        let octaves = if root >= const { Pitch::named("G4") } { 2 } else { 1 };
        let pitch = root.up(interval - octaves * OCTAVE);
        let (length, loudness) =
            (length(composition, signs), self.varied_loudness(ACCOMPANIMENT, beat == 0));
        let instrument = composition.accompaniment;
        self.voices.play(Note { instrument, delay: 0, length, pitch, slide_to: pitch, loudness });
    }

    fn varied_loudness(&mut self, loudness: u8, stressed: bool) -> u8 {
        loudness - self.random.below(loudness / 8) - if stressed { 0 } else { loudness / 7 }
    }
}

/// The length of the note that `signs` begin with, less a short gap before the next.
fn length(composition: &Composition, signs: &[u8]) -> u16 {
    let held = signs[1..].iter().take_while(|&&sign| sign == b'-').count() as u16;
    (1 + held) * composition.beat - composition.beat / 8
}
