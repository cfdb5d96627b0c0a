//! What else an operator may put on the boot partition: SSH keys, word lists and certificates.

use std::path::Path;

use anyhow::Result;
use naqbu_text::read_file;

use super::file::NAME;
use crate::disk;
use crate::places::Places;

/// As for the game's word lists.
const LIMIT: u64 = 256 * 1024;
const KEY_KINDS: [&str; 3] = ["ssh-", "ecdsa-", "sk-"];

/// Returns what is wrong with them.
pub fn apply(places: &Places) -> Result<Vec<String>> {
    let (mut keys, mut mistakes) = (String::new(), Vec::new());
    for (name, file) in disk::list_visible(&places.boot_partition()) {
        // Notepad adds this ending without showing it.
        let stem = name.trim_end_matches(".txt");
        let outcome = if stem.ends_with(".pub") || stem == "authorized_keys" {
            public_keys(&file).map(|found| keys += &found)
        } else if let Some(copy) = name_for_game(stem, &file) {
            match without_private_key(&file) {
                Ok(text) => Ok(disk::replace(
                    &places.at("/etc/naqbu").join(copy),
                    text.as_bytes(),
                    disk::PUBLIC,
                )?),
                Err(mistake) => Err(mistake),
            }
        } else if name != NAME && (stem == "naqbu" || is_document(&name)) {
            Err(format!("is not read; move what it holds to {NAME}, and delete it"))
        } else {
            Ok(())
        };
        mistakes.extend(outcome.err().map(|what| format!("{name} {what}")));
    }
    if !keys.is_empty() {
        disk::replace(&places.volatile("authorized_keys"), keys.as_bytes(), disk::PRIVATE)?;
    }
    Ok(mistakes)
}

fn is_document(name: &str) -> bool {
    let endings = [".toml", ".rtf", ".doc", ".docx", ".odt"];
    name.starts_with("naqbu.") && endings.iter().any(|ending| name.ends_with(ending))
}

/// A certificate keeps its own letter case, by which `ca_file` names it.
fn name_for_game(stem: &str, file: &Path) -> Option<String> {
    if matches!(stem, "deny" | "allow") {
        return Some(format!("{stem}.txt"));
    }
    let is_certificate = stem.ends_with(".pem") || stem.ends_with(".crt");
    file.file_name().filter(|_| is_certificate).map(|name| name.to_string_lossy().into_owned())
}

fn without_private_key(file: &Path) -> Result<String, String> {
    let text = read_file(file, LIMIT).map_err(|error| error.to_string())?;
    if text.contains("PRIVATE KEY") {
        return Err("holds a private key, which does not belong here; delete it".into());
    }
    Ok(text)
}

fn public_keys(file: &Path) -> Result<String, String> {
    let text = without_private_key(file)?;
    let is_key = |line: &&str| {
        let mut words = line.split_whitespace();
        !line.starts_with('#') && words.any(|word| KEY_KINDS.iter().any(|it| word.starts_with(it)))
    };
    let keys: String =
        text.lines().map(str::trim).filter(is_key).flat_map(|key| [key, "\n"]).collect();
    if keys.is_empty() { Err("holds no public key in OpenSSH's format".into()) } else { Ok(keys) }
}
