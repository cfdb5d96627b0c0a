//! What a board's address says. Nothing else decides what the page shows.

use naqbu_wire::{Board, CardId, EventId, Measure, Period, schemas};
use serde::{Deserialize, Serialize};
use utoipa::openapi::{Object, ObjectBuilder, Type};

use crate::store::Ranking;

/// A board that is not an event's.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum BoardTab {
    Flood,
    #[serde(untagged)]
    Descent(Measure),
}

impl Default for BoardTab {
    fn default() -> Self {
        Self::Descent(Measure::default())
    }
}

impl BoardTab {
    /// In the order of their tabs.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [Self::Flood].into_iter().chain(Board::ALL.map(|board| Self::Descent(board.measure)))
    }

    pub(crate) fn ranking(self) -> Ranking {
        match self {
            Self::Flood => Ranking::Flood,
            Self::Descent(measure) => Ranking::Descent(measure),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Flood => "The Flood",
            Self::Descent(measure) => measure.name(),
        }
    }

    fn schema() -> Object {
        let names = Self::all().flat_map(serde_json::to_value);
        let text = ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names));
        text.description(Some("Deepest if absent.")).build()
    }
}

/// Which list is shown. Other parameters are ignored, since shared links pick them up.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(default)]
pub(crate) struct View {
    #[serde(skip_serializing_if = "is_default")]
    #[param(schema_with = BoardTab::schema, required = false)]
    pub(crate) board: BoardTab,
    /// An event's standings, in place of a board.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) event: Option<EventId>,
    /// All time if absent.
    #[serde(skip_serializing_if = "is_default")]
    #[param(value_type = schemas::Period)]
    pub(crate) period: Period,
    /// Leaves out runs that began with an inheritance.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) self_made: bool,
    /// One venue; the world if absent or empty.
    #[serde(skip_serializing_if = "is_default")]
    #[param(max_length = 40)]
    pub(crate) venue: String,
    /// Finds the players whose names begin like this, in any case.
    #[serde(skip_serializing_if = "is_default")]
    #[param(max_length = 40)]
    pub(crate) name: String,
    /// From 1.
    #[serde(skip_serializing_if = "is_default")]
    #[param(minimum = 1)]
    pub(crate) page: Option<u32>,
    /// The last result of a search's previous page.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) after: Option<CardId>,
    /// Searches all of a long filtered list, which is slower than searching its top.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) whole: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl View {
    /// Rows on a page of a board.
    pub(crate) const ROWS: u32 = 50;
    /// Rows on a page of a search, each of which has its rank worked out.
    pub(crate) const RESULTS: u32 = 20;
    pub(crate) const LONGEST_NAME: usize = 40;

    /// The top of a board, with no filter.
    pub(super) fn of(ranking: Ranking) -> Self {
        match ranking {
            Ranking::Descent(measure) => {
                Self { board: BoardTab::Descent(measure), ..Self::default() }
            }
            Ranking::Flood => Self { board: BoardTab::Flood, ..Self::default() },
            Ranking::Event(event) => Self { event: Some(event), ..Self::default() },
        }
    }

    pub(crate) fn ranking(&self) -> Ranking {
        self.event.map_or(self.board.ranking(), Ranking::Event)
    }

    pub(super) fn has_heirs(&self) -> bool {
        matches!(self.ranking(), Ranking::Descent(_))
    }

    /// The same view with another choice, from its first row.
    pub(super) fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut view = Self { page: None, after: None, whole: false, ..self.clone() };
        change(&mut view);
        view
    }

    pub(super) fn at_page(&self, page: u32) -> Self {
        self.with(|view| view.page = (page > 1).then_some(page))
    }

    /// Its address below the root.
    pub(super) fn path(&self) -> String {
        match serde_urlencoded::to_string(self).unwrap_or_default() {
            query if query.is_empty() => query,
            query => format!("?{query}"),
        }
    }

    /// Its parameters, for a form to carry.
    pub(super) fn fields(&self) -> Vec<(String, String)> {
        serde_urlencoded::from_str(self.path().trim_start_matches('?')).unwrap_or_default()
    }
}
