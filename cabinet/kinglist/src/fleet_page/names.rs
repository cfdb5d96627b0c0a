//! Hiding names and runs.

use maud::{Markup, html};
use naqbu_rules::Doubt;
use naqbu_wire::Entry;

use super::{Action, FleetView};
use crate::page::words::{count, with_commas};
use crate::store::ListedRun;

/// Any others can still be typed.
const LISTED_NAMES: usize = 100;

pub(super) fn section(view: &FleetView) -> Markup {
    let typed = |field, label: &str, hide: Action, show: Action| {
        let content = html! {
            label { (label) input name=(field) value=(view.typed.get(field)) required autocomplete="off" autocapitalize="off"; }
            (hide.button("Hide")) (show.button("Show"))
        };
        view.form("names", &content)
    };
    let names = &view.moderation.hidden_names;
    html! {
        p.faded {
            @if view.operator.venue.is_some() { "This hides only your venue's runs. " }
            @else { "A name is hidden at every venue. " }
            "Nothing is deleted."
        }
        div.typed {
            (typed("name", "A name, with its lookalikes", Action::HideName, Action::ShowName))
            (typed("run", "One run: its card's link or id", Action::HideRun, Action::ShowRun))
        }
        @if !names.is_empty() {
            details {
                summary { (count(names.len() as u64, "hidden name")) }
                p { (names.iter().take(LISTED_NAMES).map(|name| name.as_str()).collect::<Vec<_>>().join(", ")) }
                @if names.len() > LISTED_NAMES { p.faded { "These are the first " (LISTED_NAMES) "." } }
            }
        }
        (runs(view, "The newest runs", &view.moderation.newest, &Action::HideRun.button("Hide")))
        (runs(view, "Hidden runs", &view.moderation.hidden_runs, &Action::ShowRun.button("Show")))
    }
}

fn in_words(doubt: Doubt, entry: &Entry) -> String {
    match doubt {
        Doubt::Swift => format!("a win in {}", count(entry.turns, "turn")),
        Doubt::Deep => "so deep a floor".to_owned(),
        Doubt::Kills => count(entry.kills, "kill"),
        Doubt::Rich => format!("{} gold", with_commas(entry.gold)),
    }
}

fn runs(view: &FleetView, heading: &str, runs: &[ListedRun], button: &Markup) -> Markup {
    html! {
        @if !runs.is_empty() {
            h3 { (heading) }
            ul.items {
                @for ListedRun { entry, card, .. } in runs {
                    li {
                        div {
                            a.hero href={ "." (card.path()) } { (entry.name) }
                            p.faded.whole {
                                @match entry.flood {
                                    Some(flood) => { "Flood, " (count(flood.points, "point")) }
                                    None => { "Descent, floor " (with_commas(entry.depth)) }
                                }
                                @if let Some(venue) = &entry.venue { " " bdi.venue { (venue) } }
                            }
                            @if entry.flood.is_none() {
                                @for doubt in entry.score().doubts() {
                                    p.faded { "Hard to believe: " (in_words(doubt, entry)) }
                                }
                            }
                        }
                        (view.form("names", &html! { input type="hidden" name="run" value=(card); (button) }))
                    }
                }
            }
        }
    }
}
