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
    /// What to do instead on the card image, which has no `apt` and a read-only system.
    pub card_fix: Option<String>,
}

impl Finding {
    pub fn ok(what: impl Display) -> Self {
        Self { verdict: Severity::Ok, what: what.to_string(), fix: None, card_fix: None }
    }

    pub fn warn(what: impl Display, fix: impl Display) -> Self {
        Self { verdict: Severity::Warn, ..Self::fail(what, fix) }
    }

    pub fn fail(what: impl Display, fix: impl Display) -> Self {
        // The alternate form gives an error's causes too.
        let (what, fix) = (format!("{what:#}"), Some(fix.to_string()));
        Self { verdict: Severity::Fail, what, fix, card_fix: None }
    }

    /// Keeps the fix for the card image, or else that for any other system.
    pub fn choose_fix(self, is_card: bool) -> Self {
        Self { fix: self.card_fix.filter(|_| is_card).or(self.fix), card_fix: None, ..self }
    }

    pub fn on_card(self, fix: impl Display) -> Self {
        Self { card_fix: Some(fix.to_string()), ..self }
    }
}
