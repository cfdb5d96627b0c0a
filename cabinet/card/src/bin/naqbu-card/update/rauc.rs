//! RAUC checks and writes updates. From an address it reads only the parts that it needs.

use std::io::{self, BufRead, BufReader};
use std::process::Command;

use anyhow::{Context, Error, Result, anyhow};
use serde::Deserialize;

use super::source::{Installer, Source};
use crate::program;

/// A server that stalls must not leave the menu waiting for ever.
const VERIFY_SECONDS: &str = "120";
const INSTALL_SECONDS: &str = "7200";

pub struct Rauc;

#[derive(Deserialize)]
struct Manifest {
    version: String,
}

fn rauc(seconds: &str, arguments: &[&str], source: &Source) -> Command {
    let mut command = Command::new("timeout");
    command.args([seconds, "rauc"]).args(arguments).arg(source.argument());
    command
}

/// RAUC's own words go to the journal, and the operator gets a sentence.
fn refusal(source: &Source, complaint: &str, otherwise: &str) -> Error {
    let what = if complaint.contains("signature verification failed") {
        "is not signed with this cabinet's key"
    } else if complaint.contains("Compatible mismatch") {
        "is for another kind of card"
    } else {
        otherwise
    };
    let words = complaint.split_whitespace();
    let words = words.map(|word| if word.contains("://") { "(address)" } else { word });
    anyhow!(words.collect::<Vec<_>>().join(" ")).context(format!("{source} {what}."))
}

impl Installer for Rauc {
    fn verify(&self, source: &Source) -> Result<String> {
        let otherwise = match source {
            Source::File(_) => "is not a whole update. Copy it again",
            Source::Address(_) => "could not be read. Check the address and the network",
        };
        let json =
            program::output(&mut rauc(VERIFY_SECONDS, &["info", "--output-format=json"], source))
                .map_err(|error| refusal(source, &error.to_string(), otherwise))?;
        let manifest = serde_json::from_str::<Manifest>(&json);
        Ok(manifest.with_context(|| format!("{source} has no version."))?.version)
    }

    fn give_up_other_slot(&self) -> Result<()> {
        program::run("rauc status mark-bad other")
            .map(drop)
            .context("The card could not be written.")
    }

    fn install(&self, source: &Source, progress: &mut dyn FnMut(u8)) -> Result<()> {
        let (reader, writer) = io::pipe()?;
        let mut child = rauc(INSTALL_SECONDS, &["install"], source)
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let mut complaint = String::new();
        for line in BufReader::new(reader).lines().map_while(Result::ok) {
            match line.split_once('%').and_then(|(number, _)| number.trim().parse().ok()) {
                Some(percent) => progress(percent),
                None => complaint += &format!("{line}\n"),
            }
        }
        if child.wait()?.success() {
            return Ok(());
        }
        Err(refusal(source, &complaint, "could not be read to its end, so it is not installed"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_never_quotes_the_address() {
        let address = "https://me:hunter2@example.org/naqbu.raucb?key=hunter2";
        let complaint = format!("Failed to stream bundle {address}: not found");
        let error = refusal(&Source::Address(address.into()), &complaint, "is missing");
        assert_eq!(
            format!("{error:#}"),
            "The file at update_url is missing.: Failed to stream bundle (address) not found"
        );
    }
}
