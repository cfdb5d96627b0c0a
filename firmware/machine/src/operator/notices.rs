//! What the operator should know, wherever it comes from.

use naqbu_records::{Health, ServiceReply, Switch};
use naqbu_ui::text::{Capital, Text, abridged};
use strum::{EnumCount, VariantArray};

use super::action::{Notice, Trouble};
use super::exchange::Answer;
use super::state::Context;
use super::usage::SwitchFault;

/// Longer than the rest of a notice, and than any sentence from the store.
const MOST_LETTERS: usize = 240;

/// A notice in full.
pub(crate) type Account = Text<1024>;

/// The host's words on each [`Trouble`] that there is.
#[derive(Default)]
pub(crate) struct Troubles([Option<Account>; Trouble::COUNT]);

impl Troubles {
    pub(crate) fn set(&mut self, trouble: Trouble, words: Option<&str>) {
        self.0[trouble as usize] = words.map(|words| Text::of(abridged(words, MOST_LETTERS)));
    }

    pub(crate) fn has(&self, trouble: Trouble) -> bool {
        self.0[trouble as usize].is_some()
    }
}

impl Notice {
    /// Each that there might be, the most pressing first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let hosts = Trouble::VARIANTS.iter().copied().map(Self::Host);
        let damage_notices = (0..4).map(Self::Damage);
        [Self::Disk]
            .into_iter()
            .chain(damage_notices)
            .chain(hosts)
            .chain([Self::Switches, Self::Untaught])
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
        }
    }

    /// The whole of it, if it applies just now.
    pub(super) fn account(self, context: &Context) -> Option<Account> {
        let service = context.service;
        match self {
            Self::Host(trouble) => service.troubles.0[trouble as usize].clone(),
            Self::Disk => disk_advice(context.credits.health).map(Text::of),
            Self::Damage(index) => match service.exchange.reading() {
                Answer::Service(ServiceReply::DamageNotices(damage_notices)) => {
                    damage_notices.get(usize::from(index)).map(|words| Text::of(abridged(words, MOST_LETTERS)))
                }
                _ => None,
            },
            Self::Switches => Some(faults(context)).filter(|account| !account.is_empty()),
            Self::Untaught => service.devices.has_unknown_device().then(|| {
                Text::of("Its wiring is unknown, or only a guess. Teach it under Controls, Wiring wizard.")
            }),
        }
    }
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
pub(super) fn faults(context: &Context) -> Account {
    let mut account = Account::default();
    for fault in [SwitchFault::Stuck, SwitchFault::Silent] {
        let has_it = |&&switch: &&Switch| {
            context.service.usage.fault(switch, context.controls) == Some(fault)
        };
        let mut names = Account::default();
        Switch::VARIANTS.iter().filter(has_it).for_each(|switch| names.join(", ", switch.label()));
        if !names.is_empty() {
            account.join(" ", format_args!("{}: {names}.", Capital(fault.word())));
        }
    }
    account
}
