//! Decides what is announced, and in which order.

use core::fmt::Display;
use core::mem::{replace, take};

use naqbu_records::Millis;
use naqbu_rules::Event;
use naqbu_sound::Cue;

use super::reading::Reading;
use super::situation::Situation;
use super::{Announcement, Heard, Narration, Urgency};
use crate::machine::Machine;
use crate::machine::time_limit::WARNINGS;
use crate::setup::Mode;
use crate::ui::text::{Capital, Counted, Text};
use crate::words::spoken::{Offset, Plain};
use crate::words::{One, messages};
use crate::world::{Earshot, Entry, Note, is_alarming, is_great};

/// The screen is read for this long after anything happens, which gives a list time to load. After
/// that, what changes by itself is not read out over and over.
const ATTENTION: Millis = Millis(1500);
/// The countdown is told again with so many seconds left.
const REMINDERS: [u64; 2] = [10, 5];

#[derive(Default)]
pub(super) struct Narrator {
    /// What the player has been told of the screen.
    told: Reading,
    stirred_at: Millis,
    /// The player's last input, as of the last announcement.
    answered: Millis,
    is_narrating: bool,
}

/// Says a frame's announcements, after a hush if one is owed.
struct Mouth<'a, F> {
    hear: &'a mut F,
    aloud: bool,
    owes_hush: bool,
    has_spoken: bool,
}

impl<F: FnMut(Heard)> Mouth<'_, F> {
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

impl Machine {
    /// `unread` counts the newest messages, which nobody has heard.
    pub(super) fn narrate(
        &mut self,
        narration: Narration,
        before: &Situation,
        earshot: &Earshot,
        unread: usize,
        hear: &mut impl FnMut(Heard),
    ) {
        let (now, narrator) = (self.hearing.situation, &mut self.hearing.narrator);
        let (spoken, was_spoken) = (now.preferences.speech, before.preferences.speech);
        let is_narrating = spoken || narration == Narration::Always;
        let was_narrating = replace(&mut narrator.is_narrating, is_narrating);
        if !is_narrating && !was_narrating {
            return;
        }
        if !was_narrating || (spoken && !was_spoken) {
            (narrator.told, narrator.stirred_at) = (Reading::default(), self.now);
        }
        let has_moved = now.focus != before.focus;
        if has_moved || !earshot.cues.is_empty() {
            narrator.stirred_at = self.now;
        }
        let is_stirred = self.now < narrator.stirred_at.max(self.last_input) + ATTENTION;
        let owes_hush = has_moved || narrator.answered != self.last_input;
        let mouth = &mut Mouth { hear, aloud: spoken, owes_hush, has_spoken: false };

        if spoken != was_spoken && self.is_attended() {
            mouth.aloud = true;
            mouth.say(
                Urgency::Screen,
                if spoken { "Spoken mode is on." } else { "Spoken mode is off." },
            );
            mouth.aloud = spoken;
        }
        if is_narrating {
            self.tell_countdown(before, mouth);
            self.tell_news(Urgency::Warning, earshot, unread, mouth);
            self.tell_news(Urgency::News, earshot, unread, mouth);
            if earshot.cues.iter().any(|cue| matches!(cue, Cue::Coin | Cue::Credit)) {
                mouth.say(Urgency::News, self.credits().line());
            }
            if is_stirred {
                self.tell_screen(mouth);
            }
        }
        if mouth.has_spoken {
            self.hearing.narrator.answered = self.last_input;
        }
    }

    fn tell_countdown(&self, before: &Situation, mouth: &mut Mouth<impl FnMut(Heard)>) {
        let Some(left) = self.hearing.situation.countdown else { return };
        let seconds = Counted(left, "second");
        match before.countdown {
            None => mouth.say(
                Urgency::Warning,
                format_args!("Still there? Touch any button, or your hero is parked in {seconds}."),
            ),
            Some(then) if then != left && REMINDERS.contains(&left) => {
                mouth.say(Urgency::Warning, seconds);
            }
            Some(_) => {}
        }
    }

    /// The messages and the foes sighted that are of this urgency, in the order they came.
    fn tell_news(
        &self,
        urgency: Urgency,
        earshot: &Earshot,
        unread: usize,
        mouth: &mut Mouth<impl FnMut(Heard)>,
    ) {
        let is_followed = self.screen.play().is_some() || self.setup.mode == Mode::Watch;
        let Some(world) = self.screen.world().filter(|_| is_followed) else { return };
        let is_due = |is_warning: bool| is_warning == (urgency == Urgency::Warning);
        // By where they stand, which cannot tell the true Enki from his images.
        let mut foes = earshot.foes.clone();
        foes.sort_unstable_by_key(|foe| (foe.pos.distance(world.game.pos()), foe.pos.x, foe.pos.y));
        for foe in foes.iter().filter(|&&foe| is_due(is_great(foe))) {
            let offset = Offset(world.game.pos(), foe.pos);
            mouth.say(urgency, format_args!("{} in sight, {offset}", Capital(One(foe.kind))));
        }
        for entry in world.log.latest(unread).filter(|entry| is_due(is_warning(entry))) {
            let Some((words, _)) = messages::word(entry) else { continue };
            if entry.note == Note::Event(Event::HealthLow) {
                let health = world.game.hero().hp;
                mouth.say(urgency, format_args!("{words} {} of {}", health.now, health.max));
            } else {
                mouth.say(urgency, words);
            }
        }
    }

    /// All of a new screen, or else the parts that have changed.
    fn tell_screen(&mut self, mouth: &mut Mouth<impl FnMut(Heard)>) {
        let reading = self.reading();
        let told = &mut self.hearing.narrator.told;
        let is_new = reading.heading != told.heading;
        for (part, old) in reading.parts().into_iter().zip(told.parts()) {
            if is_new || part != old {
                mouth.say(Urgency::Screen, part);
            }
        }
        *told = reading;
    }
}

/// A great one's first sighting is a warning already, so its long description can wait.
fn is_warning(entry: &Entry) -> bool {
    match entry.note {
        Note::Event(Event::Sighted { .. }) => false,
        Note::Event(event) => is_alarming(event),
        Note::Said(words) => WARNINGS.iter().any(|&(_, warning)| warning == words),
        _ => false,
    }
}
