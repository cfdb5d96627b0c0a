//! What the operator decides. The config file gives a [`Policy`], and stored [`SettingOverride`]s win over it.

use core::num::NonZeroU8;

use naqbu_rules::InheritanceRules;
use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use crate::{
    ChosenName, Currency, GameMode, Hour, Money, Opening, Prices, Schedule, Tiers, WeekTime,
};

/// Declares each setting once, as a field of [`Policy`] and a variant of [`SettingOverride`].
macro_rules! policy {
    ($($(#[$doc:meta])* $field:ident, $variant:ident: $type:ty = $default:expr;)*) => {
        /// The operator's settings.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Policy {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Default for Policy {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        /// One setting as changed at the cabinet. As a string it is its field's name in [`Policy`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumCount, IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        pub enum SettingOverride {
            $($(#[$doc])* $variant($type),)*
        }

        impl Policy {
            /// The policy with these changes.
            #[must_use]
            pub fn with(mut self, overrides: &[SettingOverride]) -> Self {
                for setting in overrides {
                    match *setting {
                        $(SettingOverride::$variant(value) => self.$field = value,)*
                    }
                }
                self
            }
        }
    };
}

// Overrides are stored by position, so a new setting goes last.
policy! {
    /// Whether a life costs nothing.
    free_play, FreePlay: bool = true;
    /// The price of a credit.
    coins_per_credit, CoinsPerCredit: NonZeroU8 = NonZeroU8::MIN;
    /// How long one credit plays, in coin mode.
    time_limit, TimeLimit: Option<Minutes> = None;
    /// Whether the bank balance passes to the heir.
    inherit_bank, InheritBank: bool = true;
    /// How much experience passes to the heir.
    inherit_experience, InheritExperience: ExperienceShare = ExperienceShare::Twentieth;
    /// Whether a house may turn on gods and shrines.
    allow_gods, AllowGods: bool = true;
    /// Whether a house may post its scores.
    allow_posting, AllowPosting: bool = true;
    /// Every new run has this seed, ignores inheritance and is unranked.
    fixed_seed, FixedSeed: Option<u64> = None;
    /// Whether the bot plays whole runs in place of attract mode.
    watch_mode, WatchMode: bool = false;
    /// Kept dark at the left and at the right, against overscan.
    side_margin, SideMargin: Percent = Percent(0);
    /// Kept dark at the top and at the bottom.
    top_margin, TopMargin: Percent = Percent(0);
    /// Whether the picture moves a little now and then, to spare the screen.
    burn_in_shift, BurnInShift: bool = false;
    /// Whether a stair opens under the Abzu once Enki has fallen.
    bottomless, Bottomless: bool = true;
    /// How the picture is turned on the screen.
    rotation, Rotate: Rotate = Rotate::Not;
    /// How loud sound and speech are.
    volume, Volume: Percent = Percent(70);
    /// Whether the title and the demo are heard while nobody is there.
    attract_sound, AttractSound: bool = true;
    /// The games on offer, unless that is left to [`Policy::modes`].
    modes, Modes: Option<Modes> = None;
    /// What one coin is worth.
    coin_value, CoinValue: Option<Money> = None;
    /// What money is written in.
    currency, Currency: Currency = Currency::default();
    /// Better prices for more coins.
    tiers, Tiers: Tiers = Tiers::default();
    /// When the books, and the Flood's board for today, begin a new day.
    day_ends, DayEnds: Hour = Hour::default();
    /// The week's paid, free and closed hours.
    schedule, Schedule: Schedule = Schedule::default();
    /// What the cabinet is called, in place of the config's name.
    name, Name: Option<ChosenName> = None;
    /// How many daily backups a USB stick keeps. With 0, none is made.
    daily_backups, DailyBackups: u8 = 7;
}

impl Policy {
    /// The most that [`Self::daily_backups`] may be, which leaves room in the list of files.
    pub const MOST_DAILY_BACKUPS: u8 = 14;

    /// What coins buy.
    pub fn prices(self) -> Prices {
        let Self { coins_per_credit, tiers, coin_value, .. } = self;
        Prices { coins_per_credit, tiers, coin_value }
    }

    /// Whether play is paid, free or closed at that time, and until when. With no time the
    /// schedule is passed over.
    pub fn opening(self, now: Option<WeekTime>) -> Opening {
        self.schedule.opening(now, self.free_play)
    }

    /// The games on offer, the preselected one first. There is always one.
    pub fn modes(self) -> &'static [GameMode] {
        let usual = if self.free_play { Modes::DescentFirst } else { Modes::FloodFirst };
        self.modes.unwrap_or(usual).games()
    }

    /// How long a credit plays, if there is a limit and play is paid for.
    pub fn seconds_a_credit(self) -> Option<u32> {
        self.time_limit.filter(|_| !self.free_play).map(|Minutes(span)| u32::from(span.get()) * 60)
    }

    /// What an heir receives.
    pub fn inheritance(self) -> InheritanceRules {
        let experience_percent = self.inherit_experience.percent();
        InheritanceRules { bank: self.inherit_bank, experience_percent }
    }
}

/// Which games are on offer, and in what order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[expect(missing_docs, reason = "`games` spells them out")]
pub enum Modes {
    DescentFirst,
    FloodFirst,
    DescentOnly,
    FloodOnly,
}

impl Modes {
    /// The games, the preselected one first.
    pub fn games(self) -> &'static [GameMode] {
        match self {
            Self::DescentFirst => &[GameMode::Descent, GameMode::Flood],
            Self::FloodFirst => &[GameMode::Flood, GameMode::Descent],
            Self::DescentOnly => &[GameMode::Descent],
            Self::FloodOnly => &[GameMode::Flood],
        }
    }
}

/// A span of one minute or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Minutes(pub NonZeroU8);

/// A share of the screen's width or height, or of the full volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Percent(pub u8);

/// How much of a hero's experience the heir starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum ExperienceShare {
    /// None of it.
    Off,
    /// 5%.
    Twentieth,
    /// 10%.
    Tenth,
}

impl ExperienceShare {
    /// The share as a number.
    pub fn percent(self) -> u8 {
        match self {
            Self::Off => 0,
            Self::Twentieth => 5,
            Self::Tenth => 10,
        }
    }
}

/// A clockwise turn of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[expect(missing_docs, reason = "degrees")]
pub enum Rotate {
    Not,
    By90,
    By180,
    By270,
}

impl Rotate {
    /// The angle.
    pub const fn degrees(self) -> u16 {
        self as u16 * 90
    }
}
