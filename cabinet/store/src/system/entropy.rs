//! Random ids and salts.

use std::io;
use std::path::Path;

use crate::error::{Result, StoreError};

pub(crate) fn entropy() -> Result<u128> {
    let mut bytes = [0; size_of::<u128>()];
    let refused = StoreError::io(Path::new("the random number generator"));
    getrandom::fill(&mut bytes).map_err(|error| refused(io::Error::other(error.to_string())))?;
    Ok(u128::from_le_bytes(bytes))
}
