//! What the operator should know, wherever it comes from.

use naqbu_records::{Health, ServiceReply, Switch};
use strum::{EnumCount, VariantArray};

use super::desk::Answer;
use super::usage::Ailment;
use crate::menus::Context;
use crate::ui::text::{Capital, Text, abridged};

/// Something wrong that only the host can know of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Trouble {
    /// The config file has a mistake, and the last good settings hold.
    Config,
    /// The King List server will not have this cabinet's scores.
    Server,
    /// Another program has grabbed a stick, keyboard or touchscreen.
    Controls,
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    Host(Trouble),
    Disk,
    /// One of the store's, by its place in their list.
    Mishap(u8),
    Switches,
    Untaught,
}

impl Notice {
    /// Each that there might be, the most pressing first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let hosts = Trouble::VARIANTS.iter().copied().map(Self::Host);
        let mishaps = (0..4).map(Self::Mishap);
        [Self::Disk].into_iter().chain(mishaps).chain(hosts).chain([Self::Switches, Self::Untaught])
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
            (Self::Mishap(_), _) => "Stored data was damaged",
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
            Self::Mishap(index) => match service.desk.reading() {
                Answer::Service(ServiceReply::DamageNotices(mishaps)) => {
                    mishaps.get(usize::from(index)).map(|words| Text::of(abridged(words, MOST_LETTERS)))
                }
                _ => None,
            },
            Self::Switches => Some(ailments(context)).filter(|account| !account.is_empty()),
            Self::Untaught => service.sockets.has_strangers().then(|| {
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
pub(super) fn ailments(context: &Context) -> Account {
    let mut account = Account::default();
    for ailment in [Ailment::Stuck, Ailment::Silent] {
        let has_it = |&&switch: &&Switch| {
            context.service.usage.ailment(switch, context.controls) == Some(ailment)
        };
        let mut names = Account::default();
        Switch::VARIANTS.iter().filter(has_it).for_each(|switch| names.join(", ", switch.label()));
        if !names.is_empty() {
            account.join(" ", format_args!("{}: {names}.", Capital(ailment.word())));
        }
    }
    account
}
