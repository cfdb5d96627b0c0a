//! What `doctor` has to say about one thing.

use std::fmt::Display;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Ok,
    /// The cabinet works, but someone should look.
    Warn,
    Fail,
}

#[derive(Debug)]
pub struct Finding {
    pub verdict: Severity,
    pub what: String,
    pub fix: Option<String>,
}

impl Finding {
    pub fn ok(what: impl Display) -> Self {
        Self { verdict: Severity::Ok, what: what.to_string(), fix: None }
    }

    pub fn warn(what: impl Display, fix: impl Display) -> Self {
        Self { verdict: Severity::Warn, ..Self::fail(what, fix) }
    }

    pub fn fail(what: impl Display, fix: impl Display) -> Self {
        // The alternate form gives an error's causes too.
        Self { verdict: Severity::Fail, what: format!("{what:#}"), fix: Some(fix.to_string()) }
    }
}
