//! Each page of the service menu, as a function that fills a [`Page`].

mod books;
mod clock;
mod controls;
mod data;
mod home;
mod names;
mod network;
mod settings;
mod tasks;

use core::fmt::Display;

pub(crate) use self::clock::ClockField;
pub(crate) use self::settings::PATTERN_PLAQUE;
use naqbu_records::{ServiceReply, ServiceRequest};

use super::desk::Answer;
use super::{Ask, Leaf, Subject};
use crate::action::Action;
use crate::menus::Context;
use crate::ui::page::{Cursor, Page, Row, Shape};
use crate::ui::text::{Line, abridged};
use crate::ui::theme;

pub(crate) fn build(page: &mut Page, leaf: Leaf, context: &Context) {
    match leaf {
        // These steer and draw themselves; as pages they only cover the screen.
        Leaf::Code | Leaf::NewCode | Leaf::NewSeal | Leaf::Rename => {}
        Leaf::Home => home::home(page, context),
        Leaf::Notice(notice) => home::notice(page, notice, context),
        Leaf::Lock => home::lock(page, context),
        Leaf::Controls => controls::controls(page, context),
        Leaf::Wizard => controls::wizard(page, context),
        Leaf::SwitchTest => controls::switch_test(page, context),
        Leaf::Switches => controls::switches(page, context),
        Leaf::Display => settings::display(page, context),
        Leaf::Pattern => settings::pattern(page, context),
        Leaf::Coins => settings::coins(page, context),
        Leaf::Game => settings::game(page, context),
        Leaf::Seed(place) => settings::seed(page, place, context),
        Leaf::Books => books::books(page, context),
        Leaf::Clock(field) => clock::clock(page, field, context),
        Leaf::Names => names::names(page),
        Leaf::Entries { skip } => names::entries(page, skip, context),
        Leaf::Entry => names::entry(page, context),
        Leaf::Houses { errand, skip } => names::houses(page, errand, skip, context),
        Leaf::Network => network::network(page, context),
        Leaf::Data => data::data(page, context),
        Leaf::Files(kind) => data::files(page, kind, context),
        Leaf::Import(kind) => data::import(page, kind, context),
        Leaf::Resets => data::resets(page),
        Leaf::Confirm(loss) => tasks::confirm(page, loss, context),
        Leaf::Outcome => tasks::outcome(page, context),
        Leaf::Busy => tasks::busy(page),
    }
    if page.shape == Shape::Tablet {
        furnish(page, leaf, context);
    }
    page.start_chooses();
}

/// With a row for going back and Start for choosing, a dead A or B can still be taught anew.
fn furnish(page: &mut Page, leaf: Leaf, context: &Context) {
    if page.is_list() && !matches!(leaf, Leaf::Home | Leaf::Import(_)) {
        page.row(Row::new("Back").tinted(theme::QUIET).does("Back", Action::Back));
    }
    if page.aside.is_empty() {
        page.aside = context.credits.line();
    }
    if let Some(trouble) = context.credits.trouble().filter(|_| page.is_list()) {
        page.outcome = Some((
            Line::of(format_args!("Changes are not being saved: {trouble}.")),
            theme::DANGER,
        ));
    }
}

impl Leaf {
    /// What it needs from the store.
    pub(crate) fn need(self, cursor: Cursor, subject: &Subject) -> Option<Ask> {
        Some(Ask::Service(match (self, subject) {
            (Self::Home, _) => ServiceRequest::DamageNotices,
            (Self::Books, _) => ServiceRequest::Books,
            (Self::Entries { skip }, _) => {
                ServiceRequest::Entries(names::entry_query(cursor, skip)?)
            }
            (Self::Houses { errand, skip }, _) => {
                return names::house_query(errand, cursor, skip).map(Ask::Houses);
            }
            (Self::Files(kind), _) => ServiceRequest::Files(kind),
            (Self::Import(kind), Subject::File(name)) => ServiceRequest::Check(kind, name.clone()),
            _ => return None,
        }))
    }
}

/// A row that opens another page.
fn door(page: &mut Page, label: &str, leaf: Leaf, purpose: impl Display) {
    page.explained_row(Row::new(label).does("Open", leaf.open()), purpose);
}

/// Says why a page is not showing what it asked for.
fn excuse(page: &mut Page, answer: &Answer) {
    match answer {
        Answer::Awaited => page.paragraph("Reading. There is no need to wait: you can go back."),
        Answer::Service(ServiceReply::Refused(why)) => {
            page.paragraph(abridged(why, why.capacity()))
        }
        _ => page.paragraph("This cannot be read, because the storage has failed."),
    }
}
