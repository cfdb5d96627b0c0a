//! The operator's page. It has no script, and `maud` escapes all that is put in it. Its links are
//! relative, so that a proxy may serve it below any path.

mod events;
mod forms;
mod health;
mod join;
mod names;
mod takings;

use maud::{DOCTYPE, Markup, html};
use naqbu_wire::{Event, FleetStatus, Venue};

use crate::page::words::{count, moment};
use crate::store::{Moderation, Operator};
pub(crate) use forms::{Action, Fields, Notice};

pub(crate) const STYLE: &str = include_str!("style.css");

/// All that the page shows.
pub(crate) struct FleetView<'a> {
    pub(crate) operator: &'a Operator,
    /// What each form sends back, to show that it came from this page.
    pub(crate) proof: String,
    pub(crate) fleet: FleetStatus,
    /// Those to choose from; none for a key that opens only one.
    pub(crate) venues: Vec<Venue>,
    pub(crate) events: Vec<Event>,
    pub(crate) moderation: Moderation,
    pub(crate) notice: Option<Notice>,
    /// A form that was refused, so that nothing need be typed again.
    pub(crate) typed: &'a Fields,
}

impl FleetView<'_> {
    /// The query that shows a venue over the same weeks.
    fn query_for(&self, venue: Option<&Venue>) -> String {
        let query = (("venue", venue), ("weeks", self.fleet.weeks.len()));
        serde_urlencoded::to_string(query).unwrap_or_default()
    }

    fn query(&self) -> String {
        self.query_for(self.fleet.venue.as_ref())
    }

    /// A form that comes back to a section of this view.
    fn form(&self, section: &str, content: &Markup) -> Markup {
        html! {
            form method="post" action={ "fleet?" (self.query()) "#" (section) } {
                input type="hidden" name="proof" value=(self.proof);
                (content)
            }
        }
    }

    fn section(&self, id: &str, heading: &str, content: &Markup) -> Markup {
        html! {
            section id=(id) {
                h2 { (heading) }
                @if let Some(notice) = &self.notice { (notice.in_section(id)) }
                (content)
            }
        }
    }
}

pub(crate) fn page(view: &FleetView) -> String {
    let place = view.fleet.venue.as_ref().map_or("All venues", Venue::as_str);
    let sections = [
        ("health", "Health"),
        ("takings", "Takings"),
        ("names", "Names"),
        ("events", "Events"),
        ("join", "Add"),
    ];
    let content = html! {
        header {
            h1 { "The fleet" small { bdi { (place) } } }
            (view.form("health", &html! { bdi { (view.operator.name) } (Action::SignOut.button("Sign out")) }))
        }
        div.bar {
            nav aria-label="Sections" { @for (id, name) in sections { a href={ "#" (id) } { (name) } } }
            (choices(view))
        }
        main {
            (view.section("health", "Health", &health::section(view)))
            (view.section("takings", "Takings", &takings::section(view)))
            (view.section("cabinets", "Cabinets", &takings::by_cabinet(view)))
            (view.section("names", "Names and runs", &names::section(view)))
            (view.section("events", "Events", &events::section(view)))
            (view.section("join", "Add a cabinet", &join::section(view)))
        }
        footer {
            "As of " (moment(view.fleet.now)) ". "
            a href={ "fleet?" (view.query()) } { "Refresh" } " · " a href="./" { "The King List" }
        }
    };
    frame(&format!("{place} · The fleet"), &content)
}

fn choices(view: &FleetView) -> Markup {
    let shown = view.fleet.weeks.len();
    let mut spans = std::collections::BTreeSet::from([4, 12, 26, 54]);
    spans.insert(shown);
    html! {
        // After Back, a browser would otherwise put back a choice that this address does not show.
        form action="fleet" autocomplete="off" {
            @if !view.venues.is_empty() {
                select name="venue" aria-label="Venue" {
                    option value="" { "All venues" }
                    @for venue in &view.venues {
                        option value=(venue) selected[Some(venue) == view.fleet.venue.as_ref()] { (venue) }
                    }
                }
            }
            select name="weeks" aria-label="Weeks of takings" {
                @for weeks in spans { option value=(weeks) selected[weeks == shown] { (count(weeks as u64, "week")) } }
            }
            button { "Show" }
        }
    }
}

pub(crate) fn sign_in(refusal: Option<&str>) -> String {
    let content = html! {
        main.alone {
            h1 { "The fleet" }
            p { "This page is for the people who run the cabinets. It needs an operator's key." }
            @if let Some(why) = refusal { p.notice.refused role="alert" { "Sorry: " (why) "." } }
            // It goes to this same address, which may hold a cabinet's code.
            form.fields method="post" {
                // A password manager files the key under this name.
                input name="user" value="operator" autocomplete="username" hidden;
                label { "Key" input type="password" name="key" autocomplete="current-password" required autofocus; }
                (Action::SignIn.button("Sign in"))
            }
            p.faded { "The server's owner makes one with " code { "operator add" } "." }
        }
    };
    frame("Sign in · The fleet", &content)
}

pub(crate) fn error(message: &str) -> String {
    let content = html! {
        main.alone {
            h1 { "The fleet" }
            p.notice.refused role="alert" { "Sorry: " (message) "." }
            a href="fleet" { "Back to the fleet" }
        }
    };
    frame("The fleet", &content)
}

fn frame(title: &str, content: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="robots" content="noindex";
                meta name="theme-color" content="#040716";
                title { (title) " · Naqbu" }
                link rel="stylesheet" href="fleet.css";
                link rel="icon" href="icon.svg";
            }
            body { (content) }
        }
    };
    page.into_string()
}
