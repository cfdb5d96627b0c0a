//! Where the player stands among the screens. Comparing two of these tells what to sound and when
//! to read again, so that no menu needs to know of sound.

use core::cmp::Ordering;
use core::mem::discriminant;

use naqbu_records::{Policy, Preferences, Purse, RunId};
use naqbu_sound::Cue;
use naqbu_ui::page::Cursor;

use super::sources::Sources;
use super::water;
use crate::action::Menu;
use crate::operator::ServicePage;
use crate::play::Mode;
use crate::session::WARNINGS;

#[derive(Clone, Copy, Default)]
pub(super) struct Situation {
    pub run: Option<RunId>,
    pub focus: Focus,
    pub purse: Purse,
    /// In whole seconds, like the time limit's.
    pub countdown: Option<u64>,
    pub seconds_left: Option<u32>,
    /// The last seconds before the Flood's water comes.
    water_in: Option<u32>,
    pub preferences: Preferences,
    policy: Policy,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Focus {
    screen: &'static str,
    /// Menus that are open, and one for the wheel, Look or Aim.
    layers: usize,
    /// The player's top menu, unless the service menu is over it.
    menu: Option<Menu>,
    service_page: Option<ServicePage>,
    cursor: Cursor,
    mode: Option<Mode>,
    letter: usize,
    /// Of the name, or moves of the seal. Every move sounds the same.
    length: usize,
}

impl Situation {
    pub(super) fn of(Sources { screen, operator, player, shared }: Sources) -> Self {
        let (play, service) = (screen.play(), operator.menus());
        let (name, menus, cursor, draft) = match operator.is_open() {
            true => ("service", service.all().len(), service.cursor(), operator.draft()),
            false => {
                let menus = &player.menus;
                (screen.name(player, shared), menus.all().len(), menus.cursor(), &player.draft)
            }
        };
        let mode = play.map(|play| play.mode).filter(|&mode| mode != Mode::Walking);
        let countdown = screen.session().and_then(|session| session.countdown(player, shared));
        Self {
            run: screen.run_id(),
            focus: Focus {
                screen: name,
                layers: menus + usize::from(mode.is_some()),
                menu: player.menus.top().filter(|_| !operator.is_open()),
                service_page: service.top(),
                cursor,
                mode,
                letter: draft.cursor + operator.cursor_position(),
                length: draft.letters.len() + player.seal_moves() + operator.input_length(),
            },
            purse: shared.credit_status().purse,
            countdown: countdown.map(|left| left.0.div_ceil(1000)),
            seconds_left: play.and_then(|play| play.seconds_left(shared.policy)),
            water_in: screen.world().and_then(|world| water::countdown(&world.game)),
            preferences: player.preferences,
            policy: shared.policy,
        }
    }

    /// A coin sounds when it is shown, and so only once it is counted.
    pub(super) fn coin_since(&self, before: &Self) -> Option<Cue> {
        let credit = (self.purse.credits > before.purse.credits).then_some(Cue::Credit);
        credit.or((self.purse.coins > before.purse.coins).then_some(Cue::Coin))
    }

    pub(super) fn alarm_since(&self, before: &Self) -> Option<Cue> {
        let is_warned = self.seconds_left != before.seconds_left
            && WARNINGS.iter().any(|&(left, _)| self.seconds_left == Some(left));
        match (before.countdown, self.countdown) {
            (None, Some(_)) => Some(Cue::Danger),
            (Some(then), Some(now)) if then != now => Some(Cue::Move),
            _ if is_warned => Some(Cue::Danger),
            _ => self.water_in.filter(|_| self.water_in != before.water_in).map(|_| Cue::WaterNear),
        }
    }

    /// The sound of having come here from `before`.
    pub(super) fn click_since(&self, before: &Self) -> Option<Cue> {
        let kind = |focus: Focus| {
            (focus.menu.as_ref().map(discriminant), focus.service_page.is_some(), focus.length)
        };
        let (now, then) = (self.focus, before.focus);
        let had_no_menu = then.menu.is_none() && then.service_page.is_none();
        let is_setting_changed =
            self.preferences != before.preferences || self.policy != before.policy;
        match now.layers.cmp(&then.layers) {
            _ if self.run.is_some() && self.run != before.run => Some(Cue::Begin),
            _ if now.menu == Some(Menu::Ending) && had_no_menu => None,
            Ordering::Greater => Some(Cue::Choose),
            Ordering::Less => Some(Cue::Back),
            _ if is_setting_changed => Some(Cue::Choose),
            _ if now.layers == 0 => None,
            _ if kind(now) != kind(then) => Some(Cue::Choose),
            _ => (now != then).then_some(Cue::Move),
        }
    }
}
