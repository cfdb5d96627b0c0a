//! What is to be heard. The host listens once a frame, and listening never changes the run.

mod narration;
mod reading;
mod situation;

use core::fmt;
use core::mem::{replace, take};

use naqbu_records::Millis;
use naqbu_rules::Place;
use naqbu_sound::{Ambience, Cue, Theme};
use strum::VariantArray;

use self::narration::Narrator;
use self::situation::Situation;
use super::attract::FIRST_WAIT;
use super::time_limit::WARNINGS;
use super::{Machine, Screen};
use crate::setup::Mode;
use crate::world::{Earshot, World};

/// One thing to be heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard<'a> {
    /// A sound.
    Cue(Cue),
    /// The player has moved on, so what is still unsaid is stale, unless it is a warning.
    Hush,
    /// Words for a player who cannot see the screen.
    Announcement(Announcement<'a>),
}

/// A sentence or a paragraph, on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Announcement<'a> {
    /// The words, as the screen spells them.
    pub text: &'a str,
    /// How soon they are wanted.
    pub urgency: Urgency,
    /// Whether the player has asked to have them spoken.
    pub aloud: bool,
}

impl Announcement<'_> {
    /// No text has more bytes.
    pub const LONGEST: usize = 3000;
}

/// As a line of a transcript.
impl fmt::Display for Announcement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.urgency == Urgency::Warning { "warning" } else { "say" };
        write!(f, "{kind}: {}", self.text)
    }
}

/// How soon an announcement is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// At once, cutting off anything but another warning.
    Warning,
    /// In its turn. It tells what has just happened, so it is dropped if that turn is long in coming.
    News,
    /// In its turn. It tells what is on the screen.
    Screen,
}

/// When the machine puts things into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Narration {
    /// Only in spoken mode.
    WhenSpoken,
    /// Whatever the player's setting, for a transcript.
    Always,
}

#[derive(Default)]
pub(super) struct Hearing {
    /// As of the last time that the host listened.
    situation: Situation,
    narrator: Narrator,
    pub has_no_voice: bool,
}

impl Machine {
    /// The music and the volume.
    pub fn ambience(&self) -> Ambience {
        let theme = match &self.screen {
            _ if !self.is_audible() => None,
            Screen::Play(play) if play.ending.is_some() => None,
            _ => Some(theme_of(self.game().map_or(Place::Eridu, |game| game.site().era()))),
        };
        Ambience { theme, volume: self.policy.volume.0 }
    }

    /// Gives all that there has been to hear since the last call: cues, then warnings, news and the
    /// screen. Each of these is bounded, so a host need never listen.
    pub fn listen(&mut self, narration: Narration, mut hear: impl FnMut(Heard)) {
        let now = self.situation();
        let before = replace(&mut self.hearing.situation, now);
        let (mut earshot, unread) = self
            .world_mut()
            .map(|world| (take(&mut world.earshot), world.log.take_unread()))
            .unwrap_or_default();
        if !self.is_audible() {
            earshot = Earshot::default();
        }
        if self.is_attended() && (earshot.cues.is_empty() || now.run != before.run) {
            now.click_since(&before).into_iter().for_each(|cue| earshot.sound(cue));
        }
        self.alarm(&before).into_iter().for_each(|cue| earshot.sound(cue));
        self.coin(&before).into_iter().for_each(|cue| earshot.sound(cue));
        earshot.cues.iter().for_each(|&cue| hear(Heard::Cue(cue)));
        self.narrate(narration, &before, &earshot, unread, &mut hear);
    }

    /// Says whether the host can speak, so that Settings can tell why spoken mode is silent.
    pub fn set_has_voice(&mut self, has_voice: bool) {
        self.hearing.has_no_voice = !has_voice;
    }

    /// A coin sounds when it is shown, and so only once it is counted.
    fn coin(&self, before: &Situation) -> Option<Cue> {
        let (now, before) = (self.purse(), before.purse);
        match self.is_announcing_credits() {
            true if now.credits > before.credits => Some(Cue::Credit),
            true if now.coins > before.coins => Some(Cue::Coin),
            _ => None,
        }
    }

    fn alarm(&self, before: &Situation) -> Option<Cue> {
        let now = &self.hearing.situation;
        let is_short_of_time = WARNINGS.iter().any(|&(left, _)| now.seconds_left == Some(left));
        match (before.countdown, now.countdown) {
            (None, Some(_)) => Some(Cue::Danger),
            (Some(then), Some(now)) if then != now => Some(Cue::Move),
            _ => {
                (is_short_of_time && now.seconds_left != before.seconds_left).then_some(Cue::Danger)
            }
        }
    }

    /// Whether somebody is at the stick.
    fn is_attended(&self) -> bool {
        let is_touched = self.last_input > Millis(0) && self.now < self.last_input + FIRST_WAIT;
        is_touched
            || self.screen.play().is_some()
            || self.service.is_open()
            || self.setup.mode == Mode::Watch
    }

    fn is_audible(&self) -> bool {
        self.policy.attract_sound || self.is_attended()
    }

    fn world_mut(&mut self) -> Option<&mut World> {
        match &mut self.screen {
            Screen::Show(show) => Some(&mut show.world),
            Screen::Play(play) => Some(&mut play.world),
            Screen::Title { .. } | Screen::Boards { .. } => None,
        }
    }
}

fn theme_of(place: Place) -> Theme {
    const { assert!(Place::ALL.len() == Theme::VARIANTS.len()) };
    Theme::VARIANTS[place as usize]
}
