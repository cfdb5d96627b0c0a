//! Each setting's name, purpose and values.

use core::iter::once;
use core::num::NonZeroU8;

use naqbu_records::{
    Currency, ExperienceShare, Minutes, Modes, Money, Percent, Policy, Rotate, SettingOverride,
};
use naqbu_render::Inset;
use naqbu_ui::input::Turning;
use naqbu_ui::text::{Counted, Line};
use strum::VariantArray;

use crate::action::Setting;

const MOST_COINS_PER_CREDIT: u8 = 10;
/// In minutes; zero is no limit.
const TIME_LIMITS: [u8; 13] = [0, 1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120];
const OFFERS: [Option<Modes>; 5] = [
    None,
    Some(Modes::DescentFirst),
    Some(Modes::FloodFirst),
    Some(Modes::DescentOnly),
    Some(Modes::FloodOnly),
];
const VOLUMES: [u8; 11] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];

/// Rows that stand together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::operator) enum Group {
    Display,
    /// This and the next two stand together on the Coins page.
    FreePlay,
    CoinsPerCredit,
    TimeLimit,
    Money,
    Books,
    Data,
    Game,
    /// This and the next follow the fixed seed, on the Game page.
    Attract,
    Offer,
}

pub(super) struct Definition {
    pub group: Group,
    pub name: &'static str,
    pub purpose: &'static str,
    pub value: fn(Policy) -> Line,
    /// The next value, or the last. Both ends wrap.
    pub turn: fn(Policy, Turning) -> SettingOverride,
}

/// In the order in which they are shown.
pub(super) const SETTINGS: &[Definition] = &[
    Definition {
        group: Group::Display,
        name: "Left and right margins",
        purpose: "For a monitor that cuts off the sides. Letters get smaller.",
        value: |policy| percent(policy.side_margin.0),
        turn: |policy, way| SettingOverride::SideMargin(next_margin(policy.side_margin, way)),
    },
    Definition {
        group: Group::Display,
        name: "Top and bottom margins",
        purpose: "For a monitor that cuts off the top and bottom. Letters get smaller.",
        value: |policy| percent(policy.top_margin.0),
        turn: |policy, way| SettingOverride::TopMargin(next_margin(policy.top_margin, way)),
    },
    Definition {
        group: Group::Display,
        name: "Rotation",
        purpose: "Turns the picture clockwise, for a monitor that stands on its side.",
        value: |policy| Line::of(format_args!("{}°", policy.rotation.degrees())),
        turn: |policy, way| SettingOverride::Rotate(way.among(Rotate::VARIANTS, policy.rotation)),
    },
    Definition {
        group: Group::Display,
        name: "Burn-in shift",
        purpose: "Moves the picture by a pixel each minute, to spare a tube or an OLED. It is drawn a little smaller to make room.",
        value: |policy| on_or_off(policy.burn_in_shift),
        turn: |policy, _| SettingOverride::BurnInShift(!policy.burn_in_shift),
    },
    Definition {
        group: Group::Display,
        name: "Volume",
        purpose: "For the music, the sounds and spoken mode alike.",
        value: |policy| percent_or_off(policy.volume.0),
        turn: |policy, way| SettingOverride::Volume(Percent(next(VOLUMES, policy.volume.0, way))),
    },
    Definition {
        group: Group::Display,
        name: "Attract sound",
        purpose: "When off, the cabinet is silent until someone touches it or puts in a coin.",
        value: |policy| on_or_off(policy.attract_sound),
        turn: |policy, _| SettingOverride::AttractSound(!policy.attract_sound),
    },
    Definition {
        group: Group::FreePlay,
        name: "Free play",
        purpose: "When off, each life costs a credit. Resuming a parked hero is free.",
        value: |policy| on_or_off(policy.free_play),
        turn: |policy, _| SettingOverride::FreePlay(!policy.free_play),
    },
    Definition {
        group: Group::CoinsPerCredit,
        name: "Coins per credit",
        purpose: "Coins towards a credit are kept until it is whole.",
        value: |policy| Line::of(policy.coins_per_credit),
        turn: |policy, way| {
            let price = next(1..=MOST_COINS_PER_CREDIT, policy.coins_per_credit.get(), way);
            SettingOverride::CoinsPerCredit(NonZeroU8::new(price).unwrap_or(NonZeroU8::MIN))
        },
    },
    Definition {
        group: Group::TimeLimit,
        name: "Time limit per credit",
        purpose: "In coin mode it warns, then parks the hero unharmed. Another credit plays on.",
        value: |policy| match policy.time_limit {
            Some(Minutes(minutes)) => Line::of(Counted(minutes.get().into(), "minute")),
            None => on_or_off(false),
        },
        turn: |policy, way| {
            let now = policy.time_limit.map_or(0, |Minutes(minutes)| minutes.get());
            SettingOverride::TimeLimit(NonZeroU8::new(next(TIME_LIMITS, now, way)).map(Minutes))
        },
    },
    Definition {
        group: Group::Money,
        name: "Currency",
        purpose: "How prices and takings are written. The config file takes any other.",
        value: |policy| {
            Line::of(Some(policy.currency.code()).filter(|it| !it.is_empty()).unwrap_or("none"))
        },
        turn: |policy, way| {
            SettingOverride::Currency(way.among(&Currency::COMMON, policy.currency))
        },
    },
    Definition {
        group: Group::Money,
        name: "A coin is worth",
        purpose: "What one pulse of the coin switch stands for. Once it is set, prices and takings are in money.",
        value: |policy| match policy.coin_value {
            Some(money) => Line::of(money.as_price(policy.currency)),
            None => Line::of("not set"),
        },
        turn: |policy, way| {
            let values = once(None).chain(Money::COINS.map(Some));
            SettingOverride::CoinValue(next(values, policy.coin_value, way))
        },
    },
    Definition {
        group: Group::Books,
        name: "The day ends at",
        purpose: "The books and today's scores begin a new day at this hour.",
        value: |policy| Line::of(policy.day_ends),
        turn: |policy, way| {
            SettingOverride::DayEnds(next(0..24, policy.day_ends.get(), way).into())
        },
    },
    Definition {
        group: Group::Data,
        name: "Daily backups kept",
        purpose: "A USB stick that is left in gets a backup each day, and keeps so many.",
        value: |policy| match policy.daily_backups {
            0 => on_or_off(false),
            kept => Line::of(kept),
        },
        turn: |policy, way| {
            let kept = next(0..=Policy::MOST_DAILY_BACKUPS, policy.daily_backups, way);
            SettingOverride::DailyBackups(kept)
        },
    },
    Definition {
        group: Group::Game,
        name: Setting::InheritBank.name(),
        purpose: "Whether a house keeps its savings when a hero dies.",
        value: |policy| on_or_off(policy.inherit_bank),
        turn: |policy, _| SettingOverride::InheritBank(!policy.inherit_bank),
    },
    Definition {
        group: Group::Game,
        name: Setting::InheritExperience.name(),
        purpose: "The share of the last hero's experience that the next begins with.",
        value: |policy| percent_or_off(policy.inherit_experience.percent()),
        turn: |policy, way| {
            let share = way.among(ExperienceShare::VARIANTS, policy.inherit_experience);
            SettingOverride::InheritExperience(share)
        },
    },
    Definition {
        group: Group::Game,
        name: "Players may worship gods",
        purpose: "When off, every new hero is godless and finds no shrines.",
        value: |policy| on_or_off(policy.allow_gods),
        turn: |policy, _| SettingOverride::AllowGods(!policy.allow_gods),
    },
    Definition {
        group: Group::Game,
        name: "Players may post scores",
        purpose: "When off, no finished run is sent to the King List server.",
        value: |policy| on_or_off(policy.allow_posting),
        turn: |policy, _| SettingOverride::AllowPosting(!policy.allow_posting),
    },
    Definition {
        group: Group::Game,
        name: "The Deep",
        purpose: "A winner may go on down, below the Abzu.",
        value: |policy| on_or_off(policy.bottomless),
        turn: |policy, _| SettingOverride::Bottomless(!policy.bottomless),
    },
    Definition {
        group: Group::Attract,
        name: "Watch mode",
        purpose: "Left alone, the cabinet plays whole runs by itself in place of the boards and the demo.",
        value: |policy| on_or_off(policy.watch_mode),
        turn: |policy, _| SettingOverride::WatchMode(!policy.watch_mode),
    },
    Definition {
        group: Group::Offer,
        name: "Games on offer",
        purpose: "The first is preselected. Automatic puts the Descent first in free play, and the Flood in coin mode.",
        value: |policy| match policy.modes.map(Modes::games) {
            Some([first, second]) => Line::of(format_args!("{}, {}", first.name(), second.name())),
            Some([only]) => Line::of(format_args!("{} only", only.name())),
            _ => Line::of("automatic"),
        },
        turn: |policy, way| SettingOverride::Modes(way.among(&OFFERS, policy.modes)),
    },
];

fn on_or_off(is_on: bool) -> Line {
    Line::of(if is_on { "on" } else { "off" })
}

fn percent(share: u8) -> Line {
    Line::of(format_args!("{share}%"))
}

fn percent_or_off(share: u8) -> Line {
    if share == 0 { on_or_off(false) } else { percent(share) }
}

fn next_margin(Percent(now): Percent, turning: Turning) -> Percent {
    Percent(next(0..=Inset::WIDEST, now, turning))
}

/// The neighbour of `now` among rising values, which need not include it.
fn next<T: Copy + Ord>(values: impl IntoIterator<Item = T> + Clone, now: T, turning: Turning) -> T {
    let all = || values.clone().into_iter();
    match turning {
        Turning::Forward => all().find(|&value| value > now).or(all().next()),
        Turning::Backward => all().filter(|&value| value < now).last().or(all().last()),
    }
    .unwrap_or(now)
}
