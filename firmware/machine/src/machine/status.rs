//! What the machine reports of itself.

use naqbu_records::GameMode;
use naqbu_render::Rectangle;
use naqbu_rules::{Depth, Points, Pos, Turn};

/// What a script or a monitor can ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// `title`, `kinglist`, `demo`, `watch`, `play`, `tombstone`, `victory`, `boon`,
    /// `continue-countdown`, `game-over`, `replay`, `closed` or a menu's name.
    pub screen: &'static str,
    /// While the screen is `service`, its page or the wizard's step. While `game-over` asks for a
    /// name, `name`.
    pub page: Option<&'static str>,
    /// Whole credits, as shown.
    pub credits: u32,
    /// Finished runs that the server has yet to acknowledge.
    pub outbox: u32,
    /// Which game is on screen, if any.
    pub mode: Option<GameMode>,
    /// The Flood's score.
    pub score: Option<Points>,
    /// Present while a hero or the demo is on screen.
    pub hero: Option<HeroStatus>,
    /// The screen's own pixels that show the hero's square, unless a page covers the map.
    pub hero_box: Option<Rectangle>,
}

/// Where the hero on screen stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeroStatus {
    /// The floor.
    pub floor: Depth,
    /// Turns taken.
    pub turn: Turn,
    /// The square.
    pub pos: Pos,
    /// Hit points left.
    pub hp: u32,
}
