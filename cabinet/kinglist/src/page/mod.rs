//! The public page. It is rendered here and has no script; `maud` escapes all that is put in it.

mod rows;

use maud::{DOCTYPE, Markup, html};
use naqbu_wire::{Board, BoardPage, Measure, Period, Venue, schemas};
use serde::{Deserialize, Serialize};

pub(crate) const STYLE: &str = include_str!("style.css");
pub(crate) const BANNER: &str = include_str!("banner.svg");
pub(crate) const ICON: &str = include_str!("icon.svg");

pub(crate) const ROWS: u8 = 50;

/// Which list is shown. Other parameters are ignored, since shared links pick them up.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(default)]
pub(crate) struct PageQuery {
    /// Deepest if absent.
    #[serde(skip_serializing_if = "is_default")]
    #[param(value_type = schemas::Board)]
    pub(crate) board: Measure,
    /// All time if absent.
    #[serde(skip_serializing_if = "is_default")]
    #[param(value_type = schemas::Period)]
    pub(crate) period: Period,
    /// Leaves out runs that began with an inheritance.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) self_made: bool,
    /// One venue; the world if absent, or empty as the form sends it.
    #[serde(skip_serializing_if = "is_default")]
    #[param(max_length = 40)]
    pub(crate) venue: String,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl PageQuery {
    fn query(&self) -> String {
        serde_urlencoded::to_string(self).unwrap_or_default()
    }

    /// Links are relative, so that a proxy may serve the page below any path.
    fn link(&self, label: &str, change: impl FnOnce(&mut Self)) -> Markup {
        let mut target = self.clone();
        change(&mut target);
        let current = (target == *self).then_some("true");
        html! { a href={ "?" (target.query()) } aria-current=[current] { (label) } }
    }
}

pub(crate) fn board(view: &PageQuery, venues: &[Venue], page: &BoardPage) -> String {
    frame(&html! { (choices(view, venues)) (rows::list(page)) }).into_string()
}

pub(crate) fn error(message: &str) -> String {
    let way_back = html! { a href="?" { "Back to the King List" } };
    frame(&html! { p.blank { "Sorry: " (message) "." br; (way_back) } }).into_string()
}

fn frame(content: &Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="theme-color" content="#040716";
                title { "The King List · Naqbu" }
                link rel="stylesheet" href="style.css";
                link rel="icon" href="icon.svg";
            }
            body {
                header {
                    img src="banner.svg" alt="Naqbu" width="2400" height="300";
                    h1 { "The King List" }
                }
                main { (content) }
                footer { "Each house's best run. Months turn at midnight UTC." br; "After Naqbu by Luke Steuber." }
            }
        }
    }
}

fn choices(view: &PageQuery, venues: &[Venue]) -> Markup {
    let others = PageQuery { venue: String::new(), ..view.clone() }.query();
    let kept: Vec<(String, String)> = serde_urlencoded::from_str(&others).unwrap_or_default();
    html! {
        nav.boards aria-label="Board" {
            @for board in Board::ALL { (view.link(board.name(), |view| view.board = board.measure)) }
        }
        div.filters {
            nav aria-label="Period" {
                (view.link("All time", |view| view.period = Period::All))
                (view.link("This month", |view| view.period = Period::Month))
            }
            nav aria-label="Inheritance" {
                (view.link("Everyone", |view| view.self_made = false))
                (view.link("No heirs", |view| view.self_made = true))
            }
            @if !venues.is_empty() {
                form {
                    @for (name, value) in &kept { input type="hidden" name=(name) value=(value); }
                    select name="venue" aria-label="Venue" {
                        option value="" { "The world" }
                        @for venue in venues.iter().map(Venue::as_str) {
                            option value=(venue) selected[venue == view.venue] { (venue) }
                        }
                    }
                    button { "Go" }
                }
            }
        }
    }
}
