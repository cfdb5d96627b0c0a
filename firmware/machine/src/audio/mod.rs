//! What is to be heard. The host listens once a frame, and listening never changes the run.

mod narration;
mod situation;
mod sources;
mod water;

use core::mem::replace;

use naqbu_sound::{Cue, Heard};

pub use self::narration::Narration;
use self::narration::{Narrator, News};
use self::situation::Situation;
pub(crate) use self::sources::Sources;
use crate::world::SoundQueue;

#[derive(Default)]
pub(crate) struct Listener {
    /// As of the last time that the host listened.
    situation: Situation,
    narrator: Narrator,
}

impl Listener {
    /// `sounds` are the game's own, and `unread` counts the messages that nobody has heard.
    pub(crate) fn listen(
        &mut self,
        sources: Sources,
        narration: Narration,
        sounds: SoundQueue,
        unread: usize,
        mut hear: impl FnMut(Heard),
    ) {
        let now = Situation::of(sources);
        let before = replace(&mut self.situation, now);
        let mut sounds = if sources.is_audible() { sounds } else { SoundQueue::default() };
        let is_clicked = sources.is_attended() && (sounds.cues.is_empty() || now.run != before.run);
        let click = now.click_since(&before).filter(|_| is_clicked);
        let is_coin_shown = sources.shared.credits.is_announced(sources.shared.now);
        let coin = now.coin_since(&before).filter(|_| is_coin_shown);
        let cues: [Option<Cue>; 3] = [click, now.alarm_since(&before), coin];
        cues.into_iter().flatten().for_each(|cue| sounds.sound(cue));
        sounds.cues.iter().for_each(|&cue| hear(Heard::Cue(cue)));
        let news = News { sources, before: &before, now: &now, sounds: &sounds, unread };
        self.narrator.narrate(narration, &news, &mut hear);
    }
}
