//! What U-Boot says about this boot, on the kernel's command line.

use std::{fmt, fs};

use anyhow::{Result, bail};

use crate::places::Places;

/// One of the card's two systems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    A,
    B,
}

impl Slot {
    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if *self == Self::A { "A" } else { "B" })
    }
}

/// Why the slot was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BootKind {
    /// It comes first, and has worked before.
    Proven,
    /// It is new.
    Trial,
    /// The one that comes first has no tries left.
    Fallback,
}

#[derive(Clone, Copy, Debug)]
pub struct Boot {
    pub slot: Slot,
    pub kind: BootKind,
}

impl Boot {
    pub fn read(places: &Places) -> Result<Self> {
        let line = fs::read_to_string(places.at("/proc/cmdline"))?;
        let option = |name| line.split_whitespace().find_map(|word| word.strip_prefix(name));
        let slot = match option("rauc.slot=") {
            Some("A") => Slot::A,
            Some("B") => Slot::B,
            _ => bail!("this system was not started from Naqbu's card image"),
        };
        let kind = match option("naqbu_boot=") {
            Some("trial") => BootKind::Trial,
            Some("fallback") => BootKind::Fallback,
            _ => BootKind::Proven,
        };
        Ok(Self { slot, kind })
    }
}
