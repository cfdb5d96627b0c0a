//! The links and forms that choose a view.

use maud::{Markup, html};
use naqbu_wire::{Period, Venue};

use super::frame::Site;
use super::view::{BoardTab, View};

fn choice(site: &Site, view: &View, label: &str, change: impl FnOnce(&mut View)) -> Markup {
    let target = view.with(change);
    let current = (target == view.with(|_| ())).then_some("true");
    html! { a href=(site.link_to(&target)) aria-current=[current] { (label) } }
}

/// Carries the rest of the view through a form.
fn kept(rest: &View) -> Markup {
    html! { @for (name, value) in rest.fields() { input type="hidden" name=(name) value=(value); } }
}

pub(super) fn all(site: &Site, view: &View, venues: Option<&[Venue]>) -> Markup {
    html! {
        nav.tabs aria-label="Board" {
            @for board in BoardTab::all() {
                (choice(site, view, board.name(), |view| (view.board, view.event) = (board, None)))
            }
        }
        div.filters {
            @if view.event.is_none() {
                nav aria-label="Period" {
                    (choice(site, view, "All time", |view| view.period = Period::All))
                    (choice(site, view, "This month", |view| view.period = Period::Month))
                }
                @if view.has_heirs() {
                    nav aria-label="Inheritance" {
                        (choice(site, view, "Everyone", |view| view.self_made = false))
                        (choice(site, view, "No heirs", |view| view.self_made = true))
                    }
                }
                (venues.map_or_else(|| venue_field(view), |venues| venue_menu(view, venues)))
            }
            form role="search" autocomplete="off" {
                (kept(&view.with(|view| view.name.clear())))
                input type="search" name="name" value=(view.name) maxlength=(View::LONGEST_NAME)
                    placeholder="Name" aria-label="Name" autocapitalize="off" spellcheck="false";
                button { "Find" }
            }
        }
    }
}

fn venue_field(view: &View) -> Markup {
    html! {
        form #venues autocomplete="off" {
            (kept(&view.with(|view| view.venue.clear())))
            input type="search" name="venue" value=(view.venue) placeholder="Venue"
                aria-label="Venue" spellcheck="false";
            button { "Go" }
        }
    }
}

fn venue_menu(view: &View, venues: &[Venue]) -> Markup {
    let mut names = Vec::from_iter(venues.iter().map(Venue::as_str));
    // The address may name a venue that has nothing to show.
    if !view.venue.is_empty() && !names.contains(&view.venue.as_str()) {
        names.push(&view.venue);
    }
    html! {
        form #venues data-live autocomplete="off" hidden[names.is_empty()] {
            (kept(&view.with(|view| view.venue.clear())))
            select name="venue" aria-label="Venue" {
                option value="" { "The world" }
                @for name in names { option value=(name) selected[name == view.venue] { (name) } }
            }
            noscript { button { "Go" } }
        }
    }
}
