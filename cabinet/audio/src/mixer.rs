//! The synthesiser and the voice, as one.

use naqbu_sound::{Block, Synth};

use crate::speech::Speech;

pub(super) struct Mixer {
    pub synth: Box<Synth>,
    pub speech: Speech,
}

impl Mixer {
    pub fn new(speech: Speech) -> Self {
        Self { synth: Box::default(), speech }
    }

    /// The next millisecond.
    pub fn block(&mut self) -> Block {
        self.synth.block(self.speech.block().as_ref())
    }
}
