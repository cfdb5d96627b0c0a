//! Where the player stands among the screens. Comparing two of these tells what to sound and when
//! to read again, so that no menu needs to know of sound.

use core::cmp::Ordering;
use core::mem::discriminant;

use naqbu_records::{Policy, Preferences, Purse, RunId};
use naqbu_sound::Cue;

use crate::machine::Machine;
use crate::menus::{Menu, Menus};
use crate::play::Mode;
use crate::ui::page::Cursor;

#[derive(Clone, Copy, Default)]
pub(super) struct Situation {
    pub run: Option<RunId>,
    pub focus: Focus,
    pub purse: Purse,
    /// In whole seconds, like the time limit's.
    pub countdown: Option<u64>,
    pub seconds_left: Option<u32>,
    pub preferences: Preferences,
    policy: Policy,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Focus {
    screen: &'static str,
    /// Menus that are open, and one for the wheel, Look or Aim.
    layers: usize,
    menu: Option<Menu>,
    cursor: Cursor,
    mode: Option<Mode>,
    letter: usize,
    /// Of the name, or moves of the seal. Every move sounds the same.
    length: usize,
}

impl Machine {
    pub(super) fn steered_menus(&self) -> &Menus {
        if self.service.is_open() { &self.service.menus } else { &self.menus }
    }

    pub(super) fn situation(&self) -> Situation {
        let (play, menus) = (self.screen.play(), self.steered_menus());
        let draft = if self.service.is_open() { &self.service.draft } else { &self.draft };
        let mode = play.map(|play| play.mode).filter(|&mode| mode != Mode::Walking);
        let sealed = self.sealing.as_ref().map_or(0, |sealing| sealing.entry.len())
            + self.service.signet.entry.len();
        Situation {
            run: play.map(|play| play.header.id),
            focus: Focus {
                screen: self.status().screen,
                layers: menus.all().len() + usize::from(mode.is_some()),
                menu: menus.top(),
                cursor: menus.cursor(),
                mode,
                letter: draft.cursor,
                length: draft.letters.len() + sealed,
            },
            purse: self.purse(),
            countdown: self.countdown().map(|left| left.0.div_ceil(1000)),
            seconds_left: self.seconds_left(),
            preferences: self.preferences,
            policy: self.policy,
        }
    }
}

impl Situation {
    /// The sound of having come here from `before`.
    pub(super) fn click_since(&self, before: &Self) -> Option<Cue> {
        let kind = |focus: Focus| (focus.menu.as_ref().map(discriminant), focus.length);
        let (now, then) = (self.focus, before.focus);
        match now.layers.cmp(&then.layers) {
            _ if self.run.is_some() && self.run != before.run => Some(Cue::Begin),
            _ if now.menu == Some(Menu::Ending) && then.menu.is_none() => None,
            Ordering::Greater => Some(Cue::Choose),
            Ordering::Less => Some(Cue::Back),
            _ if (self.preferences, self.policy) != (before.preferences, before.policy) => {
                Some(Cue::Choose)
            }
            _ if now.layers == 0 => None,
            _ if kind(now) != kind(then) => Some(Cue::Choose),
            _ => (now != then).then_some(Cue::Move),
        }
    }
}
