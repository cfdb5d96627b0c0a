//! What a build without the `window` feature says when one is asked for.

use anyhow::{Result, bail};
use naqbu_rules::Replay;

use crate::cli::{CommonOptions, WindowOptions};

pub fn run(_: &WindowOptions, _: &CommonOptions) -> Result<()> {
    bail!("this build has no window; name a command, or build with the default features")
}

pub fn show_replay(_: Replay, _: &CommonOptions) -> Result<()> {
    bail!("this build has no window; add --json, or build with the default features")
}
