//! A cabinet taking back what it sent.

use serde::{Deserialize, Serialize};

use crate::{HiddenName, Receipts, RunId};

/// Changes to which of a cabinet's own runs are public. It is safe to send twice. Hiding is done
/// before showing, and showing never undoes what the server's operator has hidden.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Hiding {
    /// Runs to withdraw, of either game. Later revisions of them stay withdrawn.
    #[cfg_attr(feature = "openapi", schema(max_items = 100))]
    pub hide_runs: Vec<RunId>,
    /// Withdrawn runs to put back.
    #[cfg_attr(feature = "openapi", schema(max_items = 100))]
    pub show_runs: Vec<RunId>,
    /// Names to hide, with their lookalikes, among this cabinet's past and future runs.
    #[cfg_attr(feature = "openapi", schema(max_items = 100))]
    pub hide_names: Vec<HiddenName>,
    /// Names that it hid, to put back.
    #[cfg_attr(feature = "openapi", schema(max_items = 100))]
    pub show_names: Vec<HiddenName>,
}

impl Hiding {
    /// The length of its longest list, which may be up to [`MAX_BATCH`](crate::MAX_BATCH).
    pub fn longest_list(&self) -> usize {
        let runs = self.hide_runs.len().max(self.show_runs.len());
        runs.max(self.hide_names.len()).max(self.show_names.len())
    }
}

/// The final answer to a `Hiding`, sent once it is on disk. Whatever it does not list was done.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct HidingAck {
    /// Runs that the server does not have, or that another live token posted.
    pub unknown_runs: Vec<RunId>,
    /// Names that were not hidden, because the cabinet already hides 1,000.
    pub refused_names: Vec<HiddenName>,
    /// By these a cabinet notices a restored backup, and repeats what it has hidden.
    pub receipts: Receipts,
}
