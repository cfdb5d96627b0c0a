//! Runs other programs.

use std::process::Command;

use anyhow::{Context, Result, ensure};

/// What it printed. A failure carries its complaint.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name} ended with {}: {}", output.status, complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The same, for a program whose arguments are plain words.
pub fn run(line: &str) -> Result<String> {
    let mut words = line.split(' ');
    output(Command::new(words.next().unwrap_or_default()).args(words))
}
