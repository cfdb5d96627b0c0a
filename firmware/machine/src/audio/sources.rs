//! All of the machine that sound and speech may read.

use naqbu_records::Millis;
use naqbu_rules::{Fate, Place};
use naqbu_sound::{Ambience, Theme};
use strum::VariantArray;

use super::water;
use crate::attract::FIRST_WAIT;
use crate::operator::Operator;
use crate::player::Player;
use crate::screen::Screen;
use crate::screen_words::ScreenWords;
use crate::setup::Mode;
use crate::shared::Shared;

#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    pub screen: &'a Screen,
    pub operator: &'a Operator,
    pub player: &'a Player,
    pub shared: &'a Shared,
}

impl Sources<'_> {
    pub(crate) fn ambience(self) -> Ambience {
        let has_ended = self.screen.has_ended();
        // A lesson is too short for a theme of its own.
        let is_lesson = matches!(self.screen, Screen::Attract(attract) if attract.is_on_boards());
        let world = self.screen.world().filter(|_| !is_lesson);
        let place = world.map_or(Place::Eridu, |world| world.game.site().era());
        let flood = world.map(|world| &world.game).filter(|game| game.flood().is_some());
        let has_ended = has_ended || flood.is_some_and(|game| game.fate() != Fate::Alive);
        let theme = (self.is_audible() && !has_ended && !self.is_closed()).then(|| theme_of(place));
        Ambience {
            theme,
            tension: flood.and_then(water::tension),
            volume: self.shared.policy.volume.0,
        }
    }

    /// Whether somebody is at the stick.
    pub(super) fn is_attended(self) -> bool {
        let Shared { now, last_input, .. } = *self.shared;
        let is_touched = last_input > Millis(0) && now < last_input + FIRST_WAIT;
        is_touched || self.is_game_followed() || self.operator.is_open()
    }

    /// Whether a game on screen is one that somebody wants to hear of, as a demo is not.
    pub(super) fn is_game_followed(self) -> bool {
        !matches!(self.screen, Screen::Attract(_)) || self.shared.setup.mode == Mode::Watch
    }

    pub(super) fn is_audible(self) -> bool {
        self.shared.policy.attract_sound || self.is_attended()
    }

    fn is_closed(self) -> bool {
        matches!(self.screen, Screen::Attract(attract) if attract.is_closed())
    }

    pub(super) fn screen_words(self) -> ScreenWords {
        let Self { screen, operator, player, shared } = self;
        let mut words = ScreenWords::default();
        match (player.menus.top(), screen) {
            _ if !self.is_audible() => {}
            _ if operator.is_open() => operator.describe(&mut words, shared),
            (Some(menu), _) => player.describe(menu, &mut words, screen.play(), shared),
            (None, Screen::Session(session)) => session.describe(&mut words, player, shared),
            (None, Screen::Flood(flood)) => flood.describe(&mut words, shared),
            (None, Screen::Replay(_)) => words.heading.add("A replay. Any button stops it"),
            (None, Screen::Attract(attract)) => attract.describe(&mut words, shared),
        }
        words
    }
}

fn theme_of(place: Place) -> Theme {
    const { assert!(Place::ALL.len() == Theme::VARIANTS.len()) };
    Theme::VARIANTS[place as usize]
}
