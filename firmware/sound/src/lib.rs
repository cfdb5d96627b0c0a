//! A fixed-point synthesiser, with the game's [`Cue`]s and [`Theme`]s.
//!
//! A host asks the [`Synth`] for one millisecond at a time. It knows no rule and no clock, and the
//! same calls give the same samples on every CPU.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod cues;
mod fixed;
mod heard;
mod instruments;
mod limiter;
mod oscillator;
mod pitch;
mod reverb;
mod sequencer;
mod synth;
mod tension;
#[cfg(test)]
mod tests;
mod themes;
mod voice;

pub use cues::Cue;
pub use heard::{Announcement, Heard, Urgency};
pub use limiter::CEILING;
pub use synth::{Ambience, Synth};
pub use tension::Tension;
pub use themes::Theme;

/// Samples a second, which HDMI and USB devices take without resampling.
pub const SAMPLE_RATE: u32 = 48_000;
/// Samples in a millisecond.
pub const BLOCK: usize = SAMPLE_RATE as usize / 1000;

/// One millisecond of sound, in one channel.
pub type Block = [i16; BLOCK];

/// A millisecond being mixed, with [`fixed::ONE`] as full scale and room above it.
type MixBlock = [i32; BLOCK];
