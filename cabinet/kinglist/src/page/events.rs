//! Links to events.

use maud::{Markup, html};
use naqbu_wire::{Event, EventState, UnixTime};

use super::frame::Site;
use super::view::View;
use super::words;

/// Running events above the board. The rest are listed below it.
const MOST_FEATURED: usize = 2;

/// Those to show above the board, and those to show below. The one in view is in neither.
pub(super) fn divide<'a>(view: &View, events: &'a [Event]) -> [Vec<&'a Event>; 2] {
    let mut featured = Vec::from_iter(events.iter().filter(|event| Some(event.id) != view.event));
    let running = featured.iter().take_while(|event| event.state == EventState::Running).count();
    // Whoever has searched or turned a page wants their rows first.
    let has_room = view.event.is_none() && view.name.is_empty() && view.page.is_none();
    let rest = featured.split_off(if has_room { running.min(MOST_FEATURED) } else { 0 });
    [featured, rest]
}

pub(super) fn links(site: &Site, view: &View, events: &[&Event], now: UnixTime) -> Markup {
    html! {
        @for event in events {
            @let target = View { event: Some(event.id), venue: view.venue.clone(), ..View::default() };
            a.event.running[event.state == EventState::Running] href=(site.link_to(&target)) {
                bdi { (event.name) }
                span { (words::progress(event, now)) }
            }
        }
    }
}
