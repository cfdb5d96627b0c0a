//! A system's version, such as `0.1.0+20261231.0506`: the release, and when it was built.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail};
use serde::{Deserialize, Serialize};

const LONGEST: usize = 40;

/// Versions are ordered by their numbers, from the left.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Version {
    numbers: Vec<u64>,
    text: String,
}

impl FromStr for Version {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split(['.', '+']).map(str::parse).collect() {
            Ok(numbers) if text.len() <= LONGEST => Ok(Self { numbers, text: text.into() }),
            _ => bail!("its version is not a row of numbers, such as 0.1.0+20261231.0506"),
        }
    }
}

impl TryFrom<String> for Version {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Version> for String {
    fn from(version: Version) -> Self {
        version.text
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_release_counts_before_the_date_and_each_as_a_number() {
        let rising = ["0.9.0+20270101.0959", "0.9.0+20270101.1000", "0.10.0+20261231.0000"];
        assert!(rising.map(|text| text.parse::<Version>().unwrap()).is_sorted_by(|a, b| a < b));
        assert!(["", "1..2", "new"].iter().all(|text| text.parse::<Version>().is_err()));
    }
}
