//! The page of a board or an event.

use maud::{Markup, html};
use naqbu_wire::{Event, EventState, Measure, UnixTime, Venue};

use super::frame::{self, Site, Summary};
use super::view::{BoardTab, View};
use super::words::{self, with_commas};
use super::{events, filters, rows};
use crate::store::{ListLength, ListedRun, Ranking};

/// On a list whose length is not known, this page is its last.
const PAST_THE_END: u32 = 1_000_000;

/// A stretch of a list.
pub(crate) enum Rows {
    Page(Vec<ListedRun>),
    Found { runs: Vec<ListedRun>, has_more: bool },
}

/// The first results of the same search on another board.
pub(crate) struct OtherResults {
    pub(crate) view: View,
    pub(crate) runs: Vec<ListedRun>,
}

impl OtherResults {
    pub(crate) const ROWS: u32 = 5;
    const MOST_EVENTS: usize = 2;
}

pub(crate) struct BoardScreen {
    /// With its venue spelt as the server spells it.
    pub(crate) view: View,
    pub(crate) rows: Rows,
    pub(crate) other_results: Vec<OtherResults>,
    pub(crate) length: ListLength,
    /// None if there are too many to list.
    pub(crate) venues: Option<Vec<Venue>>,
    /// The one in view.
    pub(crate) event: Option<Event>,
    pub(crate) events: Vec<Event>,
    pub(crate) now: UnixTime,
}

impl BoardScreen {
    pub(crate) fn render(&self, site: &Site) -> String {
        let (view, (name, scope)) = (&self.view, self.heading());
        let [featured, rest] = events::divide(view, &self.events);
        let content = html! {
            div #heading data-live {
                h1 { bdi { (name) } " " small { bdi { (scope) } } }
                @if let Some(event) = &self.event {
                    p.progress { (words::progress(event, self.now)) }
                    p.note { (words::moment(event.starts)) " to " (words::moment(event.ends)) }
                }
                div.events { (events::links(site, view, &featured, self.now)) }
            }
            (filters::all(site, view, self.venues.as_deref()))
            div #list data-live {
                @match &self.rows {
                    Rows::Page(runs) => (self.page(site, runs)),
                    Rows::Found { runs, has_more } => (self.results(site, runs, *has_more)),
                }
            }
            section #events data-live {
                @if !rest.is_empty() {
                    h2 { "More events" }
                    div.events { (events::links(site, view, &rest, self.now)) }
                }
            }
        };
        let description = format!("{} These are its best players.", words::WHAT_IT_IS);
        let summary = Summary { title: format!("{name} · {scope}"), description };
        frame::page(site, "board", &summary, &content)
    }

    /// Where else to look for a player whom a search has not found.
    pub(crate) fn other_searches(&self) -> Vec<View> {
        if !matches!(&self.rows, Rows::Found { runs, .. } if runs.is_empty()) {
            return Vec::new();
        }
        let (view, mut others) = (&self.view, Vec::new());
        let running = self.events.iter().filter(|event| event.state == EventState::Running);
        let event = |event: &Event| view.with(|view| view.event = Some(event.id));
        others.extend(running.take(OtherResults::MOST_EVENTS).map(event));
        let board = |board| view.with(|view| (view.board, view.event) = (board, None));
        others.extend([BoardTab::Flood, BoardTab::default()].map(board));
        others.retain(|other| other.ranking() != view.ranking());
        others.extend((!self.length.is_whole).then(|| self.everyone()));
        others
    }

    /// The same ranking and search, with no filter.
    fn everyone(&self) -> View {
        View { name: self.view.name.clone(), ..View::of(self.view.ranking()) }
    }

    fn found_elsewhere(&self, site: &Site, OtherResults { view, runs }: &OtherResults) -> Markup {
        let name = match self.events.iter().find(|event| Some(event.id) == view.event) {
            Some(event) => event.name.clone(),
            None => format!("{} · {}", view.board.name(), words::scope(&view.venue, view.period)),
        };
        html! {
            h2.lead { "Found in " a href=(site.link_to(view)) { bdi { (name) } } }
            (rows::list(site, view.ranking(), runs, None))
        }
    }

    fn heading(&self) -> (&str, String) {
        let view = &self.view;
        let (name, mut scope) = match &self.event {
            Some(event) => (event.name.as_str(), words::held_at(event)),
            None => (view.board.name(), words::scope(&view.venue, view.period)),
        };
        if view.self_made && view.has_heirs() {
            scope += " · no heirs";
        }
        match (&self.rows, view.page) {
            (Rows::Found { .. }, _) => scope += &format!(" · “{}”", view.name),
            (_, Some(page @ 2..)) => scope += &format!(" · page {}", with_commas(page)),
            _ => {}
        }
        (name, scope)
    }

    fn page(&self, site: &Site, runs: &[ListedRun]) -> Markup {
        let (Some(first), Some(last)) = (runs.first(), runs.last()) else {
            return html! { p.blank { (why_empty(self.view.ranking(), self.event.as_ref())) } };
        };
        let players = self.length.players.max(last.entry.rank);
        let page = self.view.page.unwrap_or(1);
        let pages = if self.length.is_whole { players.div_ceil(View::ROWS) } else { PAST_THE_END };
        let link = |label: &str, rel: Option<&str>, to: u32| {
            let href = (to != page).then(|| site.link_to(&self.view.at_page(to)));
            html! { a href=[href] rel=[rel.filter(|_| to != page)] { (label) } }
        };
        html! {
            (rows::list(site, self.view.ranking(), runs, None))
            p.note {
                (with_commas(first.entry.rank)) " to " (with_commas(last.entry.rank)) " of "
                @if !self.length.is_whole { "at least " } (words::count(players, "player"))
                ". " span.won { "★" } " beat Enki."
            }
            @if pages > 1 {
                nav.pager aria-label="Pages" {
                    (link("First", None, 1))
                    (link("Previous", Some("prev"), (page - 1).max(1)))
                    (link("Next", Some("next"), (page + 1).min(pages)))
                    (link("Last", None, pages))
                }
            }
        }
    }

    fn results(&self, site: &Site, runs: &[ListedRun], has_more: bool) -> Markup {
        let view = &self.view;
        let link = |after, whole| site.link_to(&View { after, whole, page: None, ..view.clone() });
        html! {
            @if runs.is_empty() {
                p.blank.brief[!self.other_results.is_empty()] { "No name here begins with “" bdi { (view.name) } "”." }
            } @else {
                (rows::list(site, view.ranking(), runs, None))
            }
            nav.pager aria-label="Pages" {
                a href=(site.link_to(&view.with(|view| view.name.clear()))) { "Whole board" }
                @if view.after.is_some() { a href=(link(None, view.whole)) { "First" } }
                @if let Some(last) = runs.last().filter(|_| has_more) {
                    a href=(link(Some(last.card), view.whole)) rel="next" { "Next" }
                }
            }
            @if !self.length.is_whole {
                p.note {
                    "Only this list's best " (with_commas(self.length.players)) " were searched. "
                    a href=(link(None, true)) rel="nofollow" { "Search all of it" } "."
                }
            }
            @for other in &self.other_results { (self.found_elsewhere(site, other)) }
        }
    }
}

pub(super) fn why_empty(ranking: Ranking, event: Option<&Event>) -> &'static str {
    match (ranking, event.map(|event| event.state)) {
        (Ranking::Descent(Measure::Swiftest), _) => "Nobody on this list has beaten Enki yet.",
        (_, Some(EventState::Coming)) => "One dungeon, the same for all. The best game wins.",
        (_, Some(EventState::Closing | EventState::Final)) => "No game was sent in for it.",
        _ => "The clay is still blank. Yours could be the first name.",
    }
}
