//! Setting up tournaments.

use std::sync::LazyLock;

use maud::{Markup, html};
use naqbu_wire::{Event, EventKind, EventState};

use super::{Action, FleetView};
use crate::page::words::{moment, progress};

/// The system's time zones that are named after a place.
static ZONES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let regions =
        ["Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific"];
    let is_place =
        |name: &String| name.split_once('/').is_some_and(|(region, _)| regions.contains(&region));
    let mut zones: Vec<_> =
        jiff::tz::db().available().map(|name| name.to_string()).filter(is_place).collect();
    zones.sort();
    zones
});

pub(super) fn section(view: &FleetView) -> Markup {
    html! {
        ul.items { @for event in &view.events { (item(view, event)) } }
        h3 { "Add a tournament" }
        div.fields { (view.form("events", &new_tournament(view))) }
    }
}

fn item(view: &FleetView, event: &Event) -> Markup {
    let is_own =
        view.operator.venue.as_ref().is_none_or(|own| event.venues == std::slice::from_ref(own));
    let removal = html! {
        input type="hidden" name="event" value=(event.name);
        (Action::RemoveEvent.button("Remove it and its standings"))
    };
    html! {
        li {
            div {
                a href={ "./?event=" (event.id) } { bdi.event { (event.name) } } " "
                span.state.well[event.state == EventState::Running] { (progress(event, view.fleet.now)) }
                p.faded.whole { span { (moment(event.starts)) } " " span { "to " (moment(event.ends)) } }
                @if event.kind == EventKind::Tournament {
                    p.faded {
                        @if event.venues.is_empty() { "All venues" }
                        @for (index, venue) in event.venues.iter().enumerate() {
                            @if index > 0 { ", " }
                            bdi.venue { (venue) }
                        }
                    }
                    @if is_own { details { summary { "Remove" } (view.form("events", &removal)) } }
                }
            }
        }
    }
}

fn new_tournament(view: &FleetView) -> Markup {
    let typed = view.typed;
    let is_ticked = |venue| {
        typed.all("venue").any(|ticked| ticked == venue)
            || view.fleet.venue.as_ref().is_some_and(|shown| shown.as_str() == venue)
    };
    html! {
        label.wide { "Name" input name="event" value=(typed.get("event")) maxlength="40" required autocomplete="off"; }
        label { "From" input type="datetime-local" name="from" value=(typed.get("from")) required; }
        label { "To" input type="datetime-local" name="to" value=(typed.get("to")) required; }
        label.wide {
            "Time zone"
            select name="zone" {
                option value="" { "UTC" }
                @for zone in ZONES.iter() { option selected[zone == typed.get("zone")] { (zone) } }
            }
        }
        @if !view.venues.is_empty() {
            fieldset.wide {
                legend { "Venues (all, if none is ticked)" }
                @for venue in &view.venues {
                    label { input type="checkbox" name="venue" value=(venue) checked[is_ticked(venue.as_str())]; bdi { (venue) } }
                }
            }
        }
        (Action::AddEvent.button("Add the tournament"))
    }
}
