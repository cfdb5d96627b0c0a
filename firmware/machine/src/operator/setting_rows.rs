//! The operator's settings, as rows whose value turns.

use core::num::NonZeroU8;

use naqbu_records::{ExperienceShare, Minutes, Percent, Policy, Rotate, SettingOverride};
use naqbu_render::Inset;
use naqbu_ui::input::Turning;
use naqbu_ui::text::{Counted, Line};
use strum::VariantArray;

use super::action::{Page, Row, ServiceAction, SettingRow};
use super::state::Context;
use crate::action::Setting;

const DEAREST_CREDIT: u8 = 10;
/// In minutes; zero is no limit.
const TIME_LIMITS: [u8; 13] = [0, 1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120];
const VOLUMES: [u8; 11] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];

impl SettingRow {
    /// The next value, or the last. Both ends wrap.
    pub(crate) fn turn(self, policy: Policy, turning: Turning) -> SettingOverride {
        let margin = |Percent(now)| Percent(next(0..=Inset::WIDEST, now, turning));
        match self {
            Self::FreePlay => SettingOverride::FreePlay(!policy.free_play),
            Self::CoinsPerCredit => {
                let price = next(1..=DEAREST_CREDIT, policy.coins_per_credit.get(), turning);
                SettingOverride::CoinsPerCredit(NonZeroU8::new(price).unwrap_or(NonZeroU8::MIN))
            }
            Self::TimeLimit => {
                let now = policy.time_limit.map_or(0, |Minutes(minutes)| minutes.get());
                let minutes = next(TIME_LIMITS.into_iter(), now, turning);
                SettingOverride::TimeLimit(NonZeroU8::new(minutes).map(Minutes))
            }
            Self::InheritBank => SettingOverride::InheritBank(!policy.inherit_bank),
            Self::InheritExperience => SettingOverride::InheritExperience(
                turning.among(ExperienceShare::VARIANTS, policy.inherit_experience),
            ),
            Self::AllowGods => SettingOverride::AllowGods(!policy.allow_gods),
            Self::AllowPosting => SettingOverride::AllowPosting(!policy.allow_posting),
            Self::Bottomless => SettingOverride::Bottomless(!policy.bottomless),
            Self::WatchMode => SettingOverride::WatchMode(!policy.watch_mode),
            Self::SideMargin => SettingOverride::SideMargin(margin(policy.side_margin)),
            Self::TopMargin => SettingOverride::TopMargin(margin(policy.top_margin)),
            Self::Rotation => {
                SettingOverride::Rotate(turning.among(Rotate::VARIANTS, policy.rotation))
            }
            Self::BurnInShift => SettingOverride::BurnInShift(!policy.burn_in_shift),
            Self::Volume => SettingOverride::Volume(Percent(next(
                VOLUMES.into_iter(),
                policy.volume.0,
                turning,
            ))),
            Self::AttractSound => SettingOverride::AttractSound(!policy.attract_sound),
        }
    }

    fn value(self, policy: Policy) -> Line {
        let switch = |on| Line::of(if on { "on" } else { "off" });
        let percent = |share| Line::of(format_args!("{share}%"));
        match self {
            Self::FreePlay => switch(policy.free_play),
            Self::CoinsPerCredit => Line::of(policy.coins_per_credit),
            Self::TimeLimit => policy.time_limit.map_or(switch(false), |Minutes(minutes)| {
                Line::of(Counted(minutes.get().into(), "minute"))
            }),
            Self::InheritBank => switch(policy.inherit_bank),
            Self::InheritExperience => match policy.inherit_experience.percent() {
                0 => switch(false),
                share => percent(share),
            },
            Self::AllowGods => switch(policy.allow_gods),
            Self::AllowPosting => switch(policy.allow_posting),
            Self::Bottomless => switch(policy.bottomless),
            Self::WatchMode => switch(policy.watch_mode),
            Self::SideMargin => percent(policy.side_margin.0),
            Self::TopMargin => percent(policy.top_margin.0),
            Self::Rotation => Line::of(format_args!("{}°", policy.rotation.degrees())),
            Self::BurnInShift => switch(policy.burn_in_shift),
            Self::Volume if policy.volume == Percent(0) => switch(false),
            Self::Volume => percent(policy.volume.0),
            Self::AttractSound => switch(policy.attract_sound),
        }
    }

    /// Its name, and what it is for.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::FreePlay => {
                ("Free play", "When off, each life costs a credit. Resuming a parked hero is free.")
            }
            Self::CoinsPerCredit => {
                ("Coins per credit", "Coins towards a credit are kept until it is whole.")
            }
            Self::TimeLimit => (
                "Time limit per credit",
                "In coin mode it warns, then parks the hero unharmed. Another credit plays on.",
            ),
            Self::InheritBank => {
                (Setting::InheritBank.name(), "Whether a house keeps its savings when a hero dies.")
            }
            Self::InheritExperience => (
                Setting::InheritExperience.name(),
                "The share of the last hero's experience that the next begins with.",
            ),
            Self::AllowGods => (
                "Players may worship gods",
                "When off, every new hero is godless and finds no shrines.",
            ),
            Self::AllowPosting => (
                "Players may post scores",
                "When off, no finished run is sent to the King List server.",
            ),
            Self::Bottomless => ("The Deep", "A winner may go on down, below the Abzu."),
            Self::WatchMode => (
                "Watch mode",
                "Left alone, the cabinet plays whole runs by itself in place of the boards and the demo.",
            ),
            Self::SideMargin => (
                "Left and right margins",
                "For a monitor that cuts off the sides. Letters get smaller.",
            ),
            Self::TopMargin => (
                "Top and bottom margins",
                "For a monitor that cuts off the top and bottom. Letters get smaller.",
            ),
            Self::Volume => ("Volume", "For the music, the sounds and spoken mode alike."),
            Self::AttractSound => (
                "Attract sound",
                "When off, the cabinet is silent until someone touches it or puts in a coin.",
            ),
            Self::Rotation => {
                ("Rotation", "Turns the picture clockwise, for a monitor that stands on its side.")
            }
            Self::BurnInShift => (
                "Burn-in shift",
                "Moves the picture by a pixel each minute, to spare a tube or an OLED. It is drawn a little smaller to make room.",
            ),
        }
    }

    pub(super) fn add_to(self, page: &mut Page, context: &Context) {
        let (name, purpose) = self.words();
        let row = Row::new(name).does("Change", ServiceAction::Turn(self, Turning::Forward));
        let values = [context.policy, context.configured].map(|policy| self.value(policy));
        setting_row(page, row, purpose, values);
    }
}

/// Adds a row with the value in force, marked if the config file has another.
pub(super) fn setting_row(
    page: &mut Page,
    row: Row,
    purpose: &str,
    [value, configured]: [Line; 2],
) {
    if value == configured {
        page.explained_row(row.value(value), purpose);
    } else {
        let row = Row { tag: "changed here", ..row.value(value) };
        page.explained_row(row, format_args!("{purpose}\nThe config file says: {configured}."));
    }
}

/// The neighbour of `now` on a rising ladder, which need not hold it.
fn next(ladder: impl DoubleEndedIterator<Item = u8> + Clone, now: u8, turning: Turning) -> u8 {
    let mut whole = ladder.clone();
    match turning {
        Turning::Forward => ladder.clone().find(|&rung| rung > now).or(whole.next()),
        Turning::Backward => ladder.rev().find(|&rung| rung < now).or(whole.next_back()),
    }
    .unwrap_or(now)
}
