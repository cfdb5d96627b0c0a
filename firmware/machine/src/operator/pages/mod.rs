//! Each page of the service menu, as a function that fills a [`Page`].

mod books;
mod clock;
mod code;
mod controls;
mod data;
mod event;
mod guide;
mod home;
mod hours;
mod join;
mod names;
mod network;
mod prices;
mod settings;
mod system;
mod tasks;
mod wifi;

use core::fmt::{self, Display};

use naqbu_records::{Millis, ServiceReply, ServiceRequest};
use naqbu_ui::page::{Cursor, Shape};
use naqbu_ui::text::{Counted, Line, abridged};
use naqbu_ui::theme;

pub(super) use self::event::turn_length;
pub(super) use self::hours::admission_name;
use crate::operator::action::{Notice, Page, Row, ServiceAction, ServicePage};
use crate::operator::exchange::{Answer, Question};
use crate::operator::state::{Context, Subject};

pub(super) fn build(id: ServicePage, cursor: Cursor, context: &Context) -> Page {
    Page::build(cursor, context.layout.grid, |page| fill(page, id, context))
}

fn fill(page: &mut Page, id: ServicePage, context: &Context) {
    match id {
        // These steer and draw themselves; as pages they only cover the screen.
        ServicePage::Code
        | ServicePage::NewCode
        | ServicePage::NewSeal
        | ServicePage::Rename
        | ServicePage::EventName
        | ServicePage::Typing(_) => {}
        ServicePage::Home => home::home(page, context),
        ServicePage::Notice(notice) => home::notice(page, notice, context),
        ServicePage::Lock => home::lock(page, context),
        ServicePage::Controls => controls::controls(page, context),
        ServicePage::Wizard => controls::wizard(page, context),
        ServicePage::SwitchTest => controls::switch_test(page, context),
        ServicePage::Switches => controls::switches(page, context),
        ServicePage::Display => settings::display(page, context),
        ServicePage::Pattern => settings::pattern(page, context),
        ServicePage::Coins => settings::coins(page, context),
        ServicePage::Prices => prices::prices(page, context),
        ServicePage::Offer { slot, tier } => prices::offer(page, slot, tier, context),
        ServicePage::Hours => hours::hours(page, context),
        ServicePage::MarkedHours => hours::marked(page, context),
        ServicePage::CopyDay => hours::copy_day(page, context),
        ServicePage::Game => settings::game(page, context),
        ServicePage::Seed(place) => settings::seed(page, place, context),
        ServicePage::Event => event::event(page, context),
        ServicePage::NewEvent => event::new_event(page, context),
        ServicePage::Books => books::books(page, context),
        ServicePage::Clock(field) => clock::clock(page, field, context),
        ServicePage::Names => names::names(page),
        ServicePage::Entries { mode, skip } => names::entries(page, mode, skip, context),
        ServicePage::Entry => names::entry(page, context),
        ServicePage::Houses { task, skip } => names::houses(page, task, skip, context),
        ServicePage::Network => network::network(page, context),
        ServicePage::Wifi => wifi::wifi(page, context),
        ServicePage::WifiNetwork => wifi::saved_network(page, context),
        ServicePage::Join => join::join(page, context),
        ServicePage::JoinQr => join::qr(page, context),
        ServicePage::Leaving => join::leaving(page, context),
        ServicePage::System => system::system(page, context),
        ServicePage::Time => clock::time(page, context),
        ServicePage::Regions { .. } | ServicePage::Zones { .. } => clock::zones(page, id, context),
        ServicePage::Order => system::order(page, context),
        ServicePage::Guide(step) => guide::guide(page, step, context),
        ServicePage::Data => data::data(page, context),
        ServicePage::Files(kind) => data::files(page, kind, context),
        ServicePage::Import(kind) => data::import(page, kind, context),
        ServicePage::Resets => data::resets(page),
        ServicePage::Confirm(confirmation) => tasks::confirm(page, confirmation, context),
        ServicePage::Outcome => tasks::outcome(page, context),
        ServicePage::Busy => tasks::busy(page),
    }
    if page.shape == Shape::Tablet {
        add_common_rows(page, id, context);
    }
    if page.start.is_none() {
        page.start_chooses();
    }
}

/// With a row for going back and Start for choosing, a dead A or B can still be taught anew.
fn add_common_rows(page: &mut Page, id: ServicePage, context: &Context) {
    if page.is_list()
        && !matches!(id, ServicePage::Home | ServicePage::Import(_) | ServicePage::Guide(_))
    {
        page.row(Row::new("Back").tinted(theme::QUIET).does("Back", ServiceAction::Back));
    }
    if page.aside.is_empty() {
        page.aside = context.credits.line();
    }
    if let Some(trouble) = context.credits.trouble().filter(|_| page.is_list()) {
        let warning = Line::of(format_args!("Changes are not being saved: {trouble}."));
        page.outcome = Some((warning, theme::DANGER));
    }
}

impl ServicePage {
    /// What it needs from the store.
    pub(super) fn question(self, cursor: Cursor, subject: &Subject) -> Option<Question> {
        Some(Question::Service(match (self, subject) {
            (Self::Home | Self::Notice(Notice::Damage(_)), _) => ServiceRequest::DamageNotices,
            (Self::Books, _) => ServiceRequest::Books,
            (Self::Entries { mode, skip }, _) => names::entries_request(mode, cursor, skip)?,
            (Self::Houses { task, skip }, _) => {
                return names::house_query(task, cursor, skip).map(Question::Houses);
            }
            (Self::Files(kind), _) => ServiceRequest::Files(kind),
            (Self::Import(kind), Subject::File(name)) => ServiceRequest::Check(kind, name.clone()),
            _ => return None,
        }))
    }
}

/// A row that opens another page.
fn link(page: &mut Page, label: &str, id: ServicePage, purpose: impl Display) {
    page.explained_row(Row::new(label).does("Open", id.open()), purpose);
}

/// Says why a page is not showing what it asked for.
fn explain_absence(page: &mut Page, answer: &Answer) {
    match answer {
        Answer::Awaited => page.paragraph("Reading. There is no need to wait: you can go back."),
        Answer::Service(ServiceReply::Refused(why)) => page.paragraph(in_full(why)),
        _ => page.paragraph("This cannot be read, because the storage has failed."),
    }
}

/// Says that the computer is the mirror's made-up one, if it is.
fn note_if_simulated(page: &mut Page, context: &Context) {
    if context.service.computer.status.is_simulated {
        let words = Line::of("This is simulated. Your computer is not touched.");
        page.outcome.get_or_insert((words, theme::MAGIC));
    }
}

/// All of the store's words, in letters that can be drawn.
fn in_full(words: &str) -> impl Display {
    abridged(words, words.len())
}

/// A length of time, in the largest unit of which it has two.
struct Span(Millis);

impl Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.0 / 1000;
        let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
        let unit = units.into_iter().find(|(length, _)| seconds >= 2 * length);
        let (length, name) = unit.unwrap_or((1, "second"));
        Counted(seconds / length, name).fmt(f)
    }
}
