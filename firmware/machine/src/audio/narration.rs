//! Decides what is announced, and in which order.

use core::fmt::Display;
use core::mem::{replace, take};

use naqbu_records::Millis;
use naqbu_rules::Event;
use naqbu_sound::{Announcement, Cue, Heard, Urgency};
use naqbu_ui::text::{Capital, Counted, Text};

use super::situation::Situation;
use super::sources::Sources;
use crate::screen_words::ScreenWords;
use crate::session::WARNINGS;
use crate::words::spoken::{Offset, Plain};
use crate::words::{Entry, Note, One, messages};
use crate::world::{SoundQueue, is_alarming, is_unique};

/// The screen is read for this long after anything happens, which gives a list time to load. After
/// that, what changes by itself is not read out over and over.
const ATTENTION: Millis = Millis(1500);
/// The countdown is told again with so many seconds left.
const REMINDERS: [u64; 2] = [10, 5];

/// When the machine puts things into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Narration {
    /// Only in spoken mode.
    WhenSpoken,
    /// Whatever the player's setting, for a transcript.
    Always,
}

#[derive(Default)]
pub(super) struct Narrator {
    /// What the player has been told of the screen.
    told: ScreenWords,
    changed_at: Millis,
    /// The player's last input, as of the last announcement.
    answered: Millis,
    is_narrating: bool,
}

/// Says a frame's announcements, after a hush if one is owed.
struct Speaker<'a, F> {
    hear: &'a mut F,
    aloud: bool,
    owes_hush: bool,
    has_spoken: bool,
}

impl<F: FnMut(Heard)> Speaker<'_, F> {
    fn say(&mut self, urgency: Urgency, words: impl Display) {
        let words = Text::<{ Announcement::LONGEST }>::of(words);
        let text = Text::<{ Announcement::LONGEST }>::of(Plain(&words));
        if text.is_empty() {
            return;
        }
        if take(&mut self.owes_hush) {
            (self.hear)(Heard::Hush);
        }
        (self.hear)(Heard::Announcement(Announcement { text: &text, urgency, aloud: self.aloud }));
        self.has_spoken = true;
    }
}

/// What has happened since the host last listened.
pub(super) struct News<'a> {
    pub sources: Sources<'a>,
    pub before: &'a Situation,
    pub now: &'a Situation,
    pub sounds: &'a SoundQueue,
    /// How many of the newest messages nobody has heard.
    pub unread: usize,
}

impl Narrator {
    pub(super) fn narrate(
        &mut self,
        narration: Narration,
        news: &News,
        hear: &mut impl FnMut(Heard),
    ) {
        let News { sources, before, now, sounds, .. } = *news;
        let shared = sources.shared;
        let (spoken, was_spoken) = (now.preferences.speech, before.preferences.speech);
        let is_narrating = spoken || narration == Narration::Always;
        let was_narrating = replace(&mut self.is_narrating, is_narrating);
        if !is_narrating && !was_narrating {
            return;
        }
        if !was_narrating || (spoken && !was_spoken) {
            (self.told, self.changed_at) = (ScreenWords::default(), shared.now);
        }
        let has_moved = now.focus != before.focus;
        if has_moved || !sounds.cues.is_empty() {
            self.changed_at = shared.now;
        }
        let is_attentive = shared.now < self.changed_at.max(shared.last_input) + ATTENTION;
        let owes_hush = has_moved || self.answered != shared.last_input;
        let speaker = &mut Speaker { hear, aloud: spoken, owes_hush, has_spoken: false };

        if spoken != was_spoken && sources.is_attended() {
            speaker.aloud = true;
            let state = if spoken { "on" } else { "off" };
            speaker.say(Urgency::Screen, format_args!("Spoken mode is {state}."));
            speaker.aloud = spoken;
        }
        if is_narrating {
            news.tell_countdown(speaker);
            news.tell_game(Urgency::Warning, speaker);
            news.tell_game(Urgency::News, speaker);
            if sounds.cues.iter().any(|cue| matches!(cue, Cue::Coin | Cue::Credit)) {
                speaker.say(Urgency::News, shared.credit_status().line());
            }
            if is_attentive {
                self.tell_screen(sources.screen_words(), speaker);
            }
        }
        if speaker.has_spoken {
            self.answered = shared.last_input;
        }
    }

    /// All of a new screen, or else the parts that have changed.
    fn tell_screen(&mut self, words: ScreenWords, speaker: &mut Speaker<impl FnMut(Heard)>) {
        let is_new = words.heading != self.told.heading;
        for (part, old) in words.parts().into_iter().zip(self.told.parts()) {
            if is_new || part != old {
                speaker.say(Urgency::Screen, part);
            }
        }
        self.told = words;
    }
}

impl News<'_> {
    fn tell_countdown(&self, speaker: &mut Speaker<impl FnMut(Heard)>) {
        let Some(left) = self.now.countdown else { return };
        let seconds = Counted(left, "second");
        match self.before.countdown {
            None => speaker.say(
                Urgency::Warning,
                format_args!("Still there? Touch any button, or your hero is parked in {seconds}."),
            ),
            Some(then) if then != left && REMINDERS.contains(&left) => {
                speaker.say(Urgency::Warning, seconds);
            }
            Some(_) => {}
        }
    }

    /// The messages and the foes sighted that are of this urgency, in the order they came.
    fn tell_game(&self, urgency: Urgency, speaker: &mut Speaker<impl FnMut(Heard)>) {
        let is_followed = self.sources.is_game_followed();
        let Some(world) = self.sources.screen.world().filter(|_| is_followed) else { return };
        let is_due = |is_warning: bool| is_warning == (urgency == Urgency::Warning);
        // By where they stand, which cannot tell the true Enki from his images.
        let mut foes = self.sounds.foes.clone();
        foes.sort_unstable_by_key(|foe| (foe.pos.distance(world.game.pos()), foe.pos.x, foe.pos.y));
        for foe in foes.iter().filter(|&&foe| is_due(is_unique(foe))) {
            let offset = Offset(world.game.pos(), foe.pos);
            speaker.say(urgency, format_args!("{} in sight, {offset}", Capital(One(foe.kind))));
        }
        for entry in world.log.latest(self.unread).filter(|entry| is_due(is_warning(entry))) {
            let Some((words, _)) = messages::word(entry) else { continue };
            if entry.note == Note::Event(Event::HealthLow) {
                let health = world.game.hero().hp;
                speaker.say(urgency, format_args!("{words} {} of {}", health.now, health.max));
            } else {
                speaker.say(urgency, words);
            }
        }
    }
}

/// A unique monster's first sighting is a warning already, so its long description can wait.
fn is_warning(entry: &Entry) -> bool {
    match entry.note {
        Note::Event(Event::Sighted { .. }) => false,
        Note::Event(event) => is_alarming(event),
        Note::Said(words) => WARNINGS.iter().any(|&(_, warning)| warning == words),
        _ => false,
    }
}
