//! How a cabinet notices that the server has lost what it acknowledged, as when a backup is
//! restored, and learns what to send again.
//!
//! The server keeps one random [`Receipt`] for each token, and replaces it in every transaction that
//! acknowledges runs or hidings, or changes takings. So a database that has gone back has an earlier one.
//!
//! 1. The cabinet keeps the last receipt that it was given.
//! 2. It compares that with [`Receipts::before`] in the answer to each post, hiding and report, and with
//!    [`CabinetStatus::receipt`](crate::CabinetStatus::receipt).
//! 3. If they differ, it notes that a check is due, no later than it keeps the new receipt. It then
//!    asks [`MISSING`](crate::routes::MISSING) about every run that was ever acknowledged, queues
//!    those that come back, repeats its hidings, and reports all its days' takings again.
//!
//! A lost answer also makes them differ. The check then finds nothing, and does no harm.

use serde::{Deserialize, Serialize};

use crate::{Revision, RunId};

/// Runs in the largest [`RunList`].
pub const MAX_LISTED_RUNS: usize = 1000;

/// Stands for all that the server has taken from one token. It is 0 until the first post, and
/// below 2^53.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Receipt(pub u64);

/// A token's receipt on either side of one request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Receipts {
    /// If this is not the last that you were given, ask `/v1/missing` what to send again.
    pub before: Receipt,
    /// The one to keep.
    pub after: Receipt,
}

/// One revision of a run of either game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RunLabel {
    /// Its id.
    pub run: RunId,
    /// The revision.
    pub revision: Revision,
}

/// Runs to ask about, or those of them that the server lacks at that revision or a higher one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RunList {
    /// In the order asked.
    #[cfg_attr(feature = "openapi", schema(max_items = 1000))]
    pub runs: Vec<RunLabel>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_list_fits_a_request() {
        let label = RunLabel { run: RunId(u128::MAX), revision: Revision(u32::MAX) };
        let json = serde_json::to_vec(&RunList { runs: vec![label; MAX_LISTED_RUNS] }).unwrap();
        assert!(json.len() <= crate::MAX_REQUEST_BYTES);
    }
}
