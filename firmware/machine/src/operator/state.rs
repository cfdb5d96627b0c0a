//! All that the service menu remembers, and all that its pages may read.

use naqbu_records::{
    Entrance, Entry, EventPlan, FileName, Joining, Listing, LocalTime, Millis, PageAddress, Policy,
    StoreSummary, Visibility, WifiNetwork, ZoneName,
};
use naqbu_ui::input::KeyLayout;
use naqbu_ui::keyboard::Keyboard;
use naqbu_ui::screen_layout::ScreenLayout;
use naqbu_ui::stack::MenuStack;
use naqbu_ui::text::Text;
use strum::EnumCount;

use super::action::{GuideStep, ServicePage, Trouble};
use super::code_entry::CodeEntry;
use super::computer::Computer;
use super::devices::Devices;
use super::exchange::{Answer, Exchange};
use super::hours::HoursEditor;
use super::usage::SwitchUsage;
use super::wizard::Wizard;
use crate::controls::Controls;
use crate::draft::Draft;
use crate::hud::credits::CreditStatus;
use crate::online::Online;
use crate::shared::Shared;

/// A notice in full.
pub(super) type NoticeText = Text<1024>;

/// What was picked from the last list.
#[derive(Clone, Default)]
pub(super) enum Subject {
    #[default]
    None,
    Entry(Entry, Visibility),
    House(Listing),
    File(FileName),
    Network(WifiNetwork),
    Region(ZoneName),
}

#[derive(Default)]
pub(crate) struct Operator {
    /// Empty while the service menu is closed.
    pub(super) menus: MenuStack<ServicePage>,
    /// What has been held since before this does not open it again.
    pub(super) closed_at: Millis,
    /// When something that the operator had asked for was last under way.
    pub(super) last_work: Millis,
    /// The page has stood for longer than the menu usually stays open.
    pub(super) is_unattended: bool,
    pub(super) entrance: Entrance,
    pub(super) exchange: Exchange,
    pub(super) computer: Computer,
    /// The host's words on each [`Trouble`] that there is.
    pub(super) troubles: [Option<NoticeText>; Trouble::COUNT],
    pub(super) devices: Devices,
    pub(super) usage: SwitchUsage,
    pub(super) wizard: Wizard,
    pub(super) code_entry: CodeEntry,
    pub(super) subject: Subject,
    pub(super) draft: Draft,
    pub(super) keyboard: Keyboard,
    /// The last that was typed, for correcting.
    pub(super) server_address: PageAddress,
    pub(super) hours: HoursEditor,
    /// First boot's guide is over, whether or not the store knows yet.
    pub(super) has_ended_guide: bool,
    /// Where the guide stood when it was left alone for too long.
    pub(super) paused_guide: Option<GuideStep>,
    pub(super) guide_paused_at: Millis,
    /// The seed being spelled.
    pub(super) seed: u64,
    /// The event being set up. It has no name until then.
    pub(super) event: EventPlan,
    /// The date and time being given, once a number of it has been turned.
    pub(super) time: Option<LocalTime>,
    /// In the switch test, the last thing done was to press B.
    pub(super) is_leaving_test: bool,
}

pub(super) struct Context<'a> {
    pub service: &'a Operator,
    /// The store's answer to what the page on top has asked.
    pub reading: &'a Answer,
    pub controls: &'a Controls,
    /// The settings as the config file has them.
    pub configured: Policy,
    pub policy: Policy,
    pub credits: CreditStatus,
    pub summary: &'a StoreSummary,
    pub cabinet_name: &'a str,
    pub online: &'a Online,
    pub keys: KeyLayout,
    pub now: Millis,
    pub layout: ScreenLayout,
}

impl Operator {
    pub(crate) fn is_open(&self) -> bool {
        self.menus.top().is_some()
    }

    pub(crate) fn menus(&self) -> &MenuStack<ServicePage> {
        &self.menus
    }

    pub(crate) fn draft(&self) -> &Draft {
        &self.draft
    }

    /// How many moves of a code or seal have been made, and how many characters typed.
    pub(crate) fn input_length(&self) -> usize {
        self.code_entry.entry.moves() + self.keyboard.text().len()
    }

    /// Where the cursor is, on a page that has one of its own.
    pub(crate) fn cursor_position(&self) -> usize {
        self.keyboard.place() + self.hours.cursor_position()
    }

    /// The name of the page on top, or of the wizard's step, in a status report.
    pub(crate) fn page_name(&self, shared: &Shared) -> Option<&'static str> {
        Some(match self.menus.top()? {
            ServicePage::Wizard => self.wizard.step_name(self.exchange.wiring_is_pending()),
            ServicePage::Outcome => self.exchange.outcome_name(),
            ServicePage::Order => self.computer.outcome_name(),
            ServicePage::Guide(step) => step.into(),
            ServicePage::Typing(field) => field.into(),
            ServicePage::Join => match shared.online.status.network.joining {
                None => "join",
                Some(Joining::Asking) => "join-asking",
                Some(Joining::Waiting { .. }) => "join-code",
                Some(Joining::Done) => "join-done",
                Some(Joining::Failed(_)) => "join-failed",
            },
            page => page.into(),
        })
    }

    /// Whether the buttons have opened the menu with no code, and are asking for one first.
    pub(super) fn is_first_code(&self) -> bool {
        self.menus.top() == Some(ServicePage::NewCode) && self.menus.all().len() == 1
    }

    pub(super) fn is_planning_event(&self) -> bool {
        self.menus.all().iter().any(|open| open.menu == ServicePage::NewEvent)
    }

    pub(super) fn context<'a>(&'a self, shared: &'a Shared) -> Context<'a> {
        Context {
            service: self,
            reading: self.exchange.reading(),
            controls: &shared.controls,
            // A newcomer has never seen the config file, so no change is marked against it.
            configured: if self.is_first_boot() { shared.policy } else { shared.setup.policy },
            policy: shared.policy,
            credits: shared.credit_status(),
            summary: &shared.summary,
            cabinet_name: shared.cabinet_name(),
            online: &shared.online,
            keys: shared.keys,
            now: shared.now,
            layout: shared.layout(),
        }
    }
}
