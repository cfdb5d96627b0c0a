//! The mix: a theme and cues in a room, with speech in front.

use core::mem::replace;

use strum::VariantArray;

use crate::fixed::{LowPass, Noise, ONE, PER_SAMPLE, percent, ramp, times};
use crate::limiter::Limiter;
use crate::reverb::Reverb;
use crate::sequencer::Sequencer;
use crate::voice::{Note, VoicePool};
use crate::{BLOCK, Block, Cue, Tension, Theme};

/// The theme's level, beside the cues'.
const MUSIC: i32 = percent(30);
/// What is left of the theme, and of the cues, under speech.
const UNDER_SPEECH: (i32, i32) = (percent(25), percent(55));

/// What goes on until it is changed. The default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ambience {
    /// The music, which also sets the room that cues are heard in.
    pub theme: Option<Theme>,
    /// How hard the theme presses, in a game against the clock.
    pub tension: Option<Tension>,
    /// From 0 to 100. Half is 12 dB down.
    pub volume: u8,
}

/// A gain that never jumps.
#[derive(Default)]
struct Fader(i32);

impl Fader {
    /// Moves towards `goal`, at a pace that would cover the whole way in `millis`.
    fn glide(&mut self, goal: i32, millis: i32) -> impl Iterator<Item = i32> + use<> {
        let from = self.0;
        self.0 = goal.clamp(from - ONE / millis, from + ONE / millis);
        ramp(from, self.0)
    }
}

/// The synthesiser. It is about 120 KiB, so a host will want to box it.
pub struct Synth {
    ambience: Ambience,
    /// It fades out before the ambience's theme begins.
    playing: Option<Theme>,
    heard: [bool; Theme::VARIANTS.len()],
    sequencer: Sequencer,
    cues: VoicePool<24>,
    /// Milliseconds until each cue may sound again.
    resting: [u16; Cue::VARIANTS.len()],
    random: Noise,
    reverb: Reverb,
    drift: LowPass,
    limiter: Limiter,
    music: Fader,
    effects: Fader,
    echo: Fader,
    volume: Fader,
}

impl Default for Synth {
    fn default() -> Self {
        Self {
            ambience: Ambience::default(),
            playing: None,
            heard: [false; Theme::VARIANTS.len()],
            sequencer: Sequencer::new(),
            cues: VoicePool::new(),
            resting: [0; Cue::VARIANTS.len()],
            random: Noise::default(),
            reverb: Reverb::new(),
            drift: LowPass::new(20),
            limiter: Limiter::new(),
            music: Fader::default(),
            effects: Fader(ONE),
            echo: Fader::default(),
            volume: Fader::default(),
        }
    }
}

impl Synth {
    /// Fades to another theme or volume.
    pub fn set(&mut self, ambience: Ambience) {
        self.ambience = ambience;
    }

    /// Sounds a cue, unless it has only just been sounded.
    pub fn play(&mut self, cue: Cue) {
        let (row, resting) = (cue.row(), &mut self.resting[cue as usize]);
        if *resting > 0 {
            return;
        }
        *resting = row.rest;
        let shift = self.random.below(row.spread + 1) as i8;
        for &note in row.notes {
            let (pitch, slide_to) = (note.pitch.up(shift), note.slide_to.up(shift));
            self.cues.play(Note { pitch, slide_to, ..note });
        }
    }

    /// The next millisecond. While there is `speech`, the theme and the cues are turned down.
    pub fn block(&mut self, speech: Option<&Block>) -> Block {
        self.resting.iter_mut().for_each(|rest| *rest = rest.saturating_sub(1));
        if self.playing != self.ambience.theme && self.music.0 == 0 {
            self.playing = self.ambience.theme;
            let heard = self.playing.map(|theme| replace(&mut self.heard[theme as usize], true));
            self.sequencer.rewind(heard == Some(false));
        }
        let composition = self.playing.map(Theme::composition);
        let (music, effects) = if speech.is_some() { UNDER_SPEECH } else { (ONE, ONE) };
        let music =
            if self.playing == self.ambience.theme && composition.is_some() { music } else { 0 };
        let mut music = self.music.glide(music, if speech.is_some() { 80 } else { 500 });
        let mut effects = self.effects.glide(effects, 80);
        let mut echo =
            self.echo.glide(composition.map_or(0, |composition| percent(composition.echo)), 500);
        let theme = composition.map_or([0; BLOCK], |composition| {
            self.sequencer.block(composition, self.ambience.tension)
        });
        let cues = self.cues.block();
        let mix = core::array::from_fn(|at| {
            let [music, effects, echo] =
                [music.next(), effects.next(), echo.next()].map(Option::unwrap_or_default);
            let dry = times(times(theme[at], MUSIC), music) + times(cues[at], effects);
            let words = speech.map_or(0, |speech| i32::from(speech[at]) * PER_SAMPLE);
            let mix = dry + self.reverb.process(times(dry, echo)) + words;
            mix - self.drift.pass(mix)
        });
        let volume = percent(self.ambience.volume.min(100));
        let gains = self.volume.glide(times(volume, volume), 10);
        let mut block = [0; BLOCK];
        for ((out, sample), gain) in block.iter_mut().zip(self.limiter.pass(mix)).zip(gains) {
            *out = (times(sample, gain) / PER_SAMPLE) as i16;
        }
        block
    }
}
