//! The page for a venue's screen: one board at a time, in large letters.

use std::fmt::Write;

use maud::{Markup, html};
use naqbu_wire::{Event, Period, UnixTime, schemas};
use qrcodegen_no_heap::{QrCode, QrCodeEcc, Version};
use serde::{Deserialize, Serialize};

use super::board::why_empty;
use super::frame::{self, Site, Summary};
use super::view::View;
use super::{rows, words};
use crate::store::{ListedRun, Ranking};

/// Other parameters are ignored, since signage adds its own.
#[derive(Clone, Default, Deserialize, Serialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(default)]
pub(crate) struct TvQuery {
    /// One venue; the world if absent or empty.
    #[param(max_length = 40)]
    pub(crate) venue: String,
    /// All time if absent.
    #[param(value_type = schemas::Period)]
    pub(crate) period: Period,
    /// How long each board is shown.
    #[param(minimum = 1, maximum = 600, default = 12)]
    pub(crate) seconds: Option<u16>,
    /// The board to begin with, from 0.
    #[param(minimum = 0, maximum = 255)]
    pub(crate) slide: u8,
}

impl TvQuery {
    pub(crate) const MOST_SECONDS: u16 = 600;

    pub(crate) fn seconds(&self) -> u16 {
        self.seconds.unwrap_or(12)
    }
}

pub(crate) struct Slide {
    pub(crate) ranking: Ranking,
    pub(crate) event: Option<Event>,
    pub(crate) runs: Vec<ListedRun>,
}

impl Slide {
    pub(crate) const ROWS: u32 = 8;
}

pub(crate) struct TvScreen {
    /// With its venue spelt as the server spells it.
    pub(crate) query: TvQuery,
    pub(crate) slides: Vec<Slide>,
    pub(crate) now: UnixTime,
}

impl TvScreen {
    pub(crate) fn render(&self, site: &Site) -> String {
        let query = &self.query;
        let shown = usize::from(query.slide) % self.slides.len().max(1);
        let next = TvQuery { slide: shown as u8 + 1, ..query.clone() };
        let next = serde_urlencoded::to_string(next).unwrap_or_default();
        let head = html! {
            link rel="stylesheet" href=(site.asset("tv.css"));
            noscript { meta http-equiv="refresh" content={ (query.seconds()) "; url=?" (next) }; }
        };
        let board = View { venue: query.venue.clone(), period: query.period, ..View::default() };
        let body = html! {
            main #slides data-live data-seconds=(query.seconds()) {
                @for (index, slide) in self.slides.iter().enumerate() {
                    (self.slide(slide, index == shown))
                }
            }
            aside {
                img src=(site.asset("banner.svg")) alt="Naqbu";
                p.list { "The King List" }
                @if let Some(address) = &site.address
                    && let Some(code) = qr_code(&format!("{address}{}", board.path())) {
                    figure data-address=(address) { (code) figcaption { "Scan to find your rank" } }
                }
                p { span.won { "★" } " beat Enki" }
            }
        };
        let title = words::scope(&query.venue, query.period);
        let summary = Summary { title, description: words::WHAT_IT_IS.to_owned() };
        frame::document(site, "tv", &summary, &head, &body)
    }

    fn slide(&self, Slide { ranking, event, runs }: &Slide, is_shown: bool) -> Markup {
        let view = View::of(*ranking);
        let name = event.as_ref().map_or(view.board.name(), |event| &event.name);
        let is_one_venue = event.is_none() && !self.query.venue.is_empty();
        html! {
            section.slide.water[!view.has_heirs()] data-board=(view.path()) hidden[!is_shown] {
                h1.long[name.chars().count() > 22] { bdi { (name) } }
                p.scope {
                    @match event {
                        Some(event) => {
                            strong { (words::progress(event, self.now)) }
                            " · " bdi { (words::held_at(event)) }
                        },
                        None => bdi { (words::scope(&self.query.venue, self.query.period)) },
                    }
                }
                @if runs.is_empty() {
                    p.blank { (why_empty(*ranking, event.as_ref())) }
                } @else {
                    ol {
                        @for run in runs {
                            li {
                                span.rank { (run.entry.rank) }
                                span.who.long[run.entry.name.to_string().len() > rows::LONG] { (rows::name(&run.entry)) }
                                span.about {
                                    @if is_one_venue { (words::date(run.arrival)) }
                                    @else { (rows::place_and_date(run)) }
                                }
                                (rows::figure(&words::ranked_figure(*ranking, &run.entry)))
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Nothing if the text is too long to scan from a distance.
fn qr_code(text: &str) -> Option<Markup> {
    const LARGEST: Version = Version::new(10);
    const QUIET_ZONE: i32 = 4;
    let [mut scratch, mut buffer] = [[0; LARGEST.buffer_len()]; 2];
    let (ecc, least) = (QrCodeEcc::Low, Version::MIN);
    let code =
        QrCode::encode_text(text, &mut scratch, &mut buffer, ecc, least, LARGEST, None, true);
    let code = code.ok()?;
    let mut modules = String::new();
    for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
        if code.get_module(x, y) {
            write!(modules, "M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE).ok()?;
        }
    }
    let side = code.size() + 2 * QUIET_ZONE;
    Some(
        html! { svg viewBox={ "0 0 " (side) " " (side) } role="img" aria-label="QR code" { path d=(modules) {} } },
    )
}
