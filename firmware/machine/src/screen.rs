//! The part that has the screen, under any menus.

use naqbu_records::RunId;

use crate::action::Menu;
use crate::attract::Attract;
use crate::flood::{FloodSession, ReplayViewer};
use crate::play::Play;
use crate::player::Player;
use crate::session::Session;
use crate::shared::Shared;
use crate::world::World;

pub(crate) enum Screen {
    Attract(Attract),
    Session(Session),
    Flood(FloodSession),
    Replay(ReplayViewer),
}

impl Screen {
    pub(crate) fn session(&self) -> Option<&Session> {
        if let Self::Session(session) = self { Some(session) } else { None }
    }

    pub(crate) fn session_mut(&mut self) -> Option<&mut Session> {
        if let Self::Session(session) = self { Some(session) } else { None }
    }

    pub(crate) fn flood(&self) -> Option<&FloodSession> {
        if let Self::Flood(flood) = self { Some(flood) } else { None }
    }

    pub(crate) fn flood_mut(&mut self) -> Option<&mut FloodSession> {
        if let Self::Flood(flood) = self { Some(flood) } else { None }
    }

    /// The player's own game, of either kind.
    pub(crate) fn run_id(&self) -> Option<RunId> {
        self.play().map(|play| play.header.id).or(self.flood().map(FloodSession::id))
    }

    /// Whether the player's own game is over.
    pub(crate) fn has_ended(&self) -> bool {
        self.session().is_some_and(Session::has_ended)
            || self.flood().is_some_and(FloodSession::has_ended)
    }

    pub(crate) fn play(&self) -> Option<&Play> {
        self.session().map(Session::play)
    }

    /// The game on screen, whether the player's or the bot's.
    pub(crate) fn world(&self) -> Option<&World> {
        match self {
            Self::Attract(attract) => attract.world(),
            Self::Session(session) => Some(&session.play().world),
            Self::Flood(flood) => Some(flood.world()),
            Self::Replay(viewer) => Some(viewer.world()),
        }
    }

    pub(crate) fn world_mut(&mut self) -> Option<&mut World> {
        match self {
            Self::Attract(attract) => attract.world_mut(),
            Self::Session(session) => Some(session.world_mut()),
            Self::Flood(flood) => Some(flood.world_mut()),
            Self::Replay(viewer) => Some(viewer.world_mut()),
        }
    }

    /// Its name in a status report, or that of the menu over it.
    pub(crate) fn name(&self, player: &Player, shared: &Shared) -> &'static str {
        let menu = player.menus.top().and_then(Menu::name);
        match self {
            Self::Attract(attract) => menu.unwrap_or(attract.name()),
            Self::Session(session) if session.countdown(player, shared).is_some() => "countdown",
            Self::Session(session) => menu.unwrap_or(session.play().name()),
            Self::Flood(flood) => flood.name(),
            Self::Replay(_) => "replay",
        }
    }
}
