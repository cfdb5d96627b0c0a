//! The file in which a version on trial keeps its books for the version before it.
//!
//! Every version reads it, so these types name no live one and must never change. A later version
//! may only add fields at the end of [`TrialBooks`], which earlier ones pass over.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use naqbu_text::log;
use serde::{Deserialize, Serialize};

use crate::record::checksum;
use crate::system::state_dir::{Draft, create_for_owner, rename};

/// Coins, service credits, free starts, paid starts and seconds played; the Flood's free starts,
/// paid starts, continues, returned credits and seconds; and how many coins had a worth. Then that
/// worth, in hundredths.
pub(crate) type Counts = ([u32; 11], u64);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TrialBooks {
    /// Oldest first. The first begins after the migration, and after the credits that the older
    /// version left open were returned. What a restore or a repair did lies between two.
    pub periods: Vec<Period>,
    /// The id of the last restore, as of the last period.
    pub restore: Option<u128>,
}

/// What was taken, spent and collected in it is the difference between the two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Period {
    pub first: Books,
    pub latest: Books,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Books {
    pub cabinet: u128,
    /// Credits, coins toward the next, and coins toward a tier.
    pub purse: [u32; 3],
    /// Credits that are owed if the game of the Flood in play never ends.
    pub open_credits: u32,
    pub lifetime: Counts,
    pub since_reset: Counts,
    pub undated: Counts,
    /// By business day, counted from 29 December 2025.
    pub days: BTreeMap<u16, Counts>,
    /// Oldest first.
    pub collections: Vec<Collected>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Collected {
    pub id: u128,
    /// The year, and then the month, day, hour and minute.
    pub at: Option<(u16, [u8; 4])>,
    pub counts: Counts,
    /// Its code, or empty.
    pub currency: String,
}

impl TrialBooks {
    /// None if it is missing or damaged.
    pub fn read(file: &Path) -> Option<Self> {
        let bytes = fs::read(file);
        if bytes.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return None;
        }
        let books = bytes.ok().and_then(|bytes| Self::decode(&bytes));
        if books.is_none() {
            log(format_args!("{} cannot be read, and is passed over", file.display()));
        }
        books
    }

    /// Whole or not at all: the payload's CRC-32C, and the payload.
    pub fn write(&self, file: &Path) -> io::Result<()> {
        let payload = postcard::to_extend(self, Vec::new()).map_err(io::Error::other)?;
        let draft = Draft::of(file)?;
        let mut out = create_for_owner(&draft.0)?;
        out.write_all(&checksum(&[], &payload).to_le_bytes())?;
        out.write_all(&payload)?;
        out.sync_all()?;
        rename(&draft.0, file)
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (crc, payload) = bytes.split_first_chunk()?;
        let is_whole = u32::from_le_bytes(*crc) == checksum(&[], payload);
        is_whole.then(|| postcard::from_bytes(payload).ok()).flatten()
    }
}
