//! What the operator should know, wherever it comes from.

use core::iter::once;

use naqbu_records::{CardUpdate, DailyBackup, Health, Problems, ServiceReply, Switch};
use naqbu_ui::text::{Capital, Text, abridged};
use strum::VariantArray;

use super::action::{Notice, Trouble};
use super::exchange::Answer;
use super::state::{Context, NoticeText, Operator};
use super::usage::SwitchFault;
use crate::shared::Shared;

/// Longer than the rest of a notice, and than any sentence from the store.
const MOST_LETTERS: usize = 240;

impl Operator {
    pub(crate) fn set_trouble(&mut self, trouble: Trouble, words: Option<&str>) {
        self.troubles[trouble as usize] = words.map(shortened);
    }

    pub(crate) fn problems(&self, shared: &Shared) -> Problems {
        let with = |fault| {
            let has_it =
                |&switch: &Switch| self.usage.fault(switch, &shared.controls) == Some(fault);
            Switch::VARIANTS.iter().copied().filter(has_it).collect()
        };
        Problems {
            taken_controls: self.has_trouble(Trouble::Controls),
            untaught_controls: self.devices.has_unknown_device(),
            stuck: with(SwitchFault::Stuck),
            silent: with(SwitchFault::Silent),
            disk: shared.health(),
            bad_config: self.has_trouble(Trouble::Config)
                || self.computer.card().is_some_and(|card| card.settings_mistake.is_some()),
            ..Problems::default()
        }
    }

    pub(super) fn has_trouble(&self, trouble: Trouble) -> bool {
        self.troubles[trouble as usize].is_some()
    }
}

impl Notice {
    /// Each that there might be, the most pressing first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let hosts = Trouble::VARIANTS.iter().copied().map(Self::Host);
        let stores = once(Self::Disk).chain((0..4).map(Self::Damage));
        let cards = [Self::CardSettings, Self::RolledBack, Self::UpdateFailed];
        let others = [Self::DailyBackup, Self::Clock, Self::Switches, Self::Untaught];
        stores.chain(hosts).chain(cards).chain(others)
    }

    pub(crate) fn headline(self, health: Health) -> &'static str {
        match (self, health) {
            (Self::Host(Trouble::Config), _) => "The config file has a mistake",
            (Self::Host(Trouble::Server), _) => "Scores are not reaching the server",
            (Self::Host(Trouble::Controls), _) => "Another program has taken a control",
            (Self::Disk, Health::Full) => "The storage is full",
            (Self::Disk, Health::ReadOnly) => "The storage is read-only",
            (Self::Disk, Health::Volatile) => "Saves will be lost at power-off",
            (Self::Disk, Health::Unusable | Health::Sound) => "The storage has failed",
            (Self::Damage(_), _) => "Stored data was damaged",
            (Self::Switches, _) => "A switch is stuck or silent",
            (Self::Untaught, _) => "An encoder has not been taught",
            (Self::CardSettings, _) => "The card's settings have a mistake",
            (Self::RolledBack, _) => "An update was undone",
            (Self::UpdateFailed, _) => "An update was not installed",
            (Self::DailyBackup, _) => "The daily backup failed",
            (Self::Clock, _) => "The opening hours are not in force",
        }
    }

    /// The whole of it, if it applies just now.
    pub(super) fn text(self, context: &Context) -> Option<NoticeText> {
        let (service, card) = (context.service, context.service.computer.card());
        match self {
            Self::CardSettings => card?.settings_mistake.as_deref().map(shortened),
            Self::RolledBack => {
                let [failed, running] = [card?.failed_version.as_ref()?, &card?.version];
                Some(shortened(&NoticeText::of(format_args!(
                    "Version {failed} did not start, so the cabinet went back to {running}."
                ))))
            }
            Self::UpdateFailed => match &card?.update {
                CardUpdate::Failed(why) => Some(shortened(why)),
                _ => None,
            },
            Self::DailyBackup => match &context.summary.daily_backup {
                DailyBackup::Failed(why) => Some(shortened(why)),
                _ => None,
            },
            Self::Clock => (context.summary.time.is_none() && !context.policy.schedule.is_empty())
                .then(|| Text::of("The clock is not set. Join a network, or give the time under System, Date and time.")),
            Self::Host(trouble) => service.troubles[trouble as usize].clone(),
            Self::Disk => disk_advice(context.credits.health).map(Text::of),
            Self::Damage(index) => match context.reading {
                Answer::Service(ServiceReply::DamageNotices(notices)) => {
                    notices.get(usize::from(index)).map(|words| shortened(words))
                }
                _ => None,
            },
            Self::Switches => Some(faults(context)).filter(|text| !text.is_empty()),
            Self::Untaught => service.devices.has_unknown_device().then(|| {
                Text::of("Its wiring is unknown, or only a guess. Teach it under Controls, Wiring wizard.")
            }),
        }
    }
}

fn shortened(words: &str) -> NoticeText {
    Text::of(abridged(words, MOST_LETTERS))
}

fn disk_advice(health: Health) -> Option<&'static str> {
    Some(match health {
        Health::Sound => return None,
        Health::Full => {
            "Nothing can be saved, so no coins are asked for. Free some room on the card. What is already stored is safe."
        }
        Health::ReadOnly => {
            "Nothing can be saved, so no coins are asked for. A worn card often ends this way: back up under Data, and replace it."
        }
        Health::Volatile => {
            "The state is on an overlay that lives in memory. Give it a data partition; naqbu-cabinet doctor says how."
        }
        Health::Unusable => {
            "Nothing can be saved, so no coins are asked for. naqbu-cabinet doctor and the journal say why."
        }
    })
}

/// `Stuck: Up, A. Silent: C.`
pub(super) fn faults(context: &Context) -> NoticeText {
    let usage = &context.service.usage;
    let mut text = NoticeText::default();
    for fault in [SwitchFault::Stuck, SwitchFault::Silent] {
        let has_it = |&&switch: &&Switch| usage.fault(switch, context.controls) == Some(fault);
        let mut names = NoticeText::default();
        Switch::VARIANTS.iter().filter(has_it).for_each(|switch| names.join(", ", switch.label()));
        if !names.is_empty() {
            text.join(" ", format_args!("{}: {names}.", Capital(<&str>::from(fault))));
        }
    }
    text
}
