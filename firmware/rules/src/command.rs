//! What a player can ask for, and why the answer may be no.

use crate::{Direction, FloodCommand, Gold, Incantation, Pos};

/// A place in the pack, good until the pack next changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub u8);

/// A place on a shop's or the home's shelves, good until they next change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ShelfSlot(pub u8);

/// One thing the hero does. Those from `Enter` to `Order` work at a door in town and take no turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "fields are described with their variant")]
pub enum Command {
    /// Walk, attack, talk, open a door, enter a building or touch the obelisk.
    Step(Direction),
    /// Pass a turn, searching with care.
    Wait,
    /// Pass one turn recovering faster. Repeat it until [`crate::Game::is_rested`].
    Rest,
    /// Take the stairs underfoot down.
    Descend,
    /// Take the stairs underfoot up.
    Ascend,
    /// After the victory, and only then: play on, and open the stair under the Abzu.
    GoOn,
    /// Take everything underfoot that there is room for.
    PickUp,
    /// Put down a whole stack.
    Drop(Slot),
    /// Put down everything in the Junk tab.
    DropJunk,
    /// Drink, read or eat one; or put gear of any kind in its slot.
    Use(Slot),
    /// Shoot the launcher, or aim the wand, that is in the ranged slot.
    Fire(Pos),
    /// Use a carried wand without readying it.
    Zap { slot: Slot, target: Pos },
    /// Speak an incantation. Only the aimed ones need a target.
    Cast { incantation: Incantation, target: Option<Pos> },
    /// Pray to the personal god.
    Pray,
    /// Pay the shrine underfoot for its boon.
    Offer,
    /// Go back in at the door underfoot.
    Enter,
    /// Buy one, or one bundle of ammunition.
    Buy(ShelfSlot),
    /// Sell one, or one bundle of ammunition.
    Sell(Slot),
    /// Sell everything in the Junk tab.
    SellJunk,
    /// Put gold in the bank.
    Deposit(Gold),
    /// Take gold out of the bank.
    Withdraw(Gold),
    /// Leave a whole stack at home.
    Store(Slot),
    /// Take a whole stack from home.
    Take(ShelfSlot),
    /// Pay for an improvement or a service.
    Order(Service),
    /// All that a game of the Flood accepts.
    Flood(FloodCommand),
}

/// What gold buys besides goods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Service {
    /// More shelves at home.
    Shelves,
    /// A bigger pack, at home.
    Pack,
    /// The obelisk beside the home.
    Obelisk,
    /// A better vault at the bank.
    Vault,
    /// +1 to hit and damage, at the Guild.
    EnchantWeapon,
    /// +1 armor class, at the Guild.
    EnchantArmor,
    /// The Sage identifies the whole pack.
    Identify,
}

/// Why a command was not carried out. It cost no turn and changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("This run is over.")]
    RunOver,
    #[error("The way is blocked.")]
    Blocked,
    #[error("No stairs lead down from here.")]
    NoStairsDown,
    #[error("No stairs lead up from here.")]
    NoStairsUp,
    #[error("Nothing lies here.")]
    NothingHere,
    #[error("There is no such item.")]
    NoSuchItem,
    #[error("Your pack is full.")]
    PackFull,
    #[error("There is no room on the floor.")]
    FloorFull,
    #[error("The shelves are full.")]
    ShelvesFull,
    #[error("You carry no junk.")]
    NoJunk,
    #[error("That needs a launcher: ready one and fire.")]
    NeedsLauncher,
    #[error("That is not a wand.")]
    NotAWand,
    #[error("You have no launcher or wand ready.")]
    NothingReady,
    #[error("You have nothing left to shoot.")]
    NoAmmunition,
    #[error("The wand is spent.")]
    NoCharges,
    #[error("Choose a square to aim at.")]
    NoTarget,
    #[error("You do not know that incantation.")]
    UnknownIncantation,
    #[error("That takes {0} spell points.")]
    NeedsSpellPoints(u32),
    #[error("You are too confused to find the words.")]
    Confused,
    #[error("You have no personal god.")]
    NoGod,
    #[error("Your god will listen again in {0} turns.")]
    PrayedTooSoon(u16),
    #[error("No shrine waits here.")]
    NoShrine,
    #[error("That costs {0} gold.")]
    NeedsGold(Gold),
    #[error("There is not that much gold to move.")]
    BadAmount,
    #[error("That is not done here.")]
    WrongDoor,
    #[error("There is no more of that to be had.")]
    NotOffered,
    #[error("A recall is already on its way.")]
    AlreadyRecalling,
    #[error("The obelisk is cold: you have not yet come up from below.")]
    NowhereToReturn,
    #[error("That belongs to the other game.")]
    OtherGame,
    #[error("Not so fast.")]
    TooFast,
    #[error("That cannot be done now.")]
    NotNow,
    #[error("Kill and dodge to earn a prayer.")]
    NotCharged,
    #[error("No foe is in reach.")]
    NoFoeNear,
    #[error("You have no draughts.")]
    NoDraughts,
    #[error("You are not hurt.")]
    Unhurt,
}
