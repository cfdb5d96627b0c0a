//! What one part of the machine asks the machine to do, because it concerns another part.

use naqbu_records::{Entrance, EventId, HintsGiven, House, HouseId, Seal};
use naqbu_rules::{Class, Name, Replay};

#[must_use]
#[expect(clippy::large_enum_variant, reason = "the firmware has no heap")]
pub(crate) enum Effect {
    /// Start the player's drafted hero, who has been found affordable.
    Start(NewHero),
    /// Take a credit, which has been found affordable, and start a game of the Flood.
    StartFlood(NewFlood),
    /// Show a replay until it ends or a button is pressed, and then the menus that were open.
    Watch(Replay),
    /// Forget the player and show the title.
    ToTitle,
    /// The same, and say that this hero's time ran out.
    TimeUp(HouseId, Name),
    OpenService(Entrance),
    /// Show the wiring wizard, although nobody has opened the service menu.
    OfferWizard(WizardStart),
    /// Show first boot's guide, likewise.
    OfferGuide,
    /// Show the title's list of games.
    ChooseGame,
    /// Write this house to a file, or with none ask which.
    ExportHouse(Option<HouseId>),
    LoadHouse,
}

pub(crate) struct NewFlood {
    pub class: Class,
    pub event: Option<EventId>,
}

/// What a new run takes over from before it.
#[derive(Default)]
pub(crate) struct NewHero {
    /// With none, a house is founded.
    pub house: Option<House>,
    pub is_guest: bool,
    pub hints_given: HintsGiven,
    /// The house's seal, if the store has yet to take it.
    pub new_seal: Option<Seal>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WizardStart {
    AskToHoldAButton,
    /// A button has been held already.
    FirstSwitch,
}
