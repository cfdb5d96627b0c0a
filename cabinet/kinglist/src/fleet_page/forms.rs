//! What the page's forms send.

use maud::{Markup, html};
use serde::{Deserialize, Serialize};

/// What a form asks for.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    SignIn,
    SignOut,
    HideName,
    ShowName,
    HideRun,
    ShowRun,
    AddEvent,
    RemoveEvent,
    ApproveCabinet,
}

impl Action {
    /// From a form's field `action`.
    pub(crate) fn read(form: &[u8]) -> Option<Self> {
        #[derive(Deserialize)]
        struct Form {
            action: Action,
        }
        serde_urlencoded::from_bytes(form).ok().map(|form: Form| form.action)
    }

    /// The id of the section that holds its form.
    pub(crate) fn section(self) -> &'static str {
        match self {
            Self::SignIn | Self::SignOut => "health",
            Self::HideName | Self::ShowName | Self::HideRun | Self::ShowRun => "names",
            Self::AddEvent | Self::RemoveEvent => "events",
            Self::ApproveCabinet => "join",
        }
    }

    fn when_done(self) -> &'static str {
        match self {
            Self::SignIn | Self::SignOut => "Done.",
            Self::HideName => "The name is hidden.",
            Self::ShowName => "The name is shown again.",
            Self::HideRun => "The run is hidden.",
            Self::ShowRun => "The run is shown again.",
            Self::AddEvent => "The tournament is added.",
            Self::RemoveEvent => "The tournament is removed.",
            Self::ApproveCabinet => "The cabinet is added. Its screen will say so in a moment.",
        }
    }

    /// A button that sends its form with this action.
    pub(super) fn button(self, label: &str) -> Markup {
        let word = serde_json::to_value(self).unwrap_or_default();
        html! { button name="action" value=[word.as_str()] { (label) } }
    }
}

/// A form's fields, in order.
#[derive(Default)]
pub(crate) struct Fields(Vec<(String, String)>);

impl Fields {
    pub(crate) fn read(form: &[u8]) -> Self {
        Self(serde_urlencoded::from_bytes(form).unwrap_or_default())
    }

    pub(crate) fn only(name: &str, value: String) -> Self {
        Self(vec![(name.to_owned(), value)])
    }

    /// Empty if there is none.
    pub(crate) fn get<'a>(&'a self, name: &'a str) -> &'a str {
        self.all(name).next().unwrap_or_default()
    }

    pub(crate) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

/// What came of the last form.
pub(crate) enum Notice {
    Done(Action),
    Refused(Action, String),
}

impl Notice {
    /// Nothing unless it belongs in this section.
    pub(super) fn in_section(&self, section: &str) -> Markup {
        match self {
            Self::Done(action) if action.section() == section => {
                html! { p.notice role="status" { (action.when_done()) } }
            }
            Self::Refused(action, why) if action.section() == section => {
                html! { p.notice.refused role="alert" { "Nothing was changed: " (why) "." } }
            }
            _ => Markup::default(),
        }
    }
}
