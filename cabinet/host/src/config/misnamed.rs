//! Notices a file that was saved under nearly the right name, and so is never read.

use std::fs;
use std::path::Path;

/// What editors add to a name, often without showing it.
const ADDED_ENDINGS: [&str; 5] = [".txt", ".rtf", ".doc", ".docx", ".odt"];

/// A message for each file, such as `Deny.txt` or `deny.txt.txt`, beside one of those in use.
pub(super) fn misnamed_files(in_use: &[&Path]) -> Vec<String> {
    // A link, or a disk that ignores letter case, gives one file two names.
    let read: Vec<_> = in_use.iter().flat_map(fs::canonicalize).collect();
    let is_unread =
        |file: &Path| file.is_file() && fs::canonicalize(file).is_ok_and(|it| !read.contains(&it));
    let mut messages = Vec::new();
    for meant in in_use.iter().flat_map(std::path::absolute) {
        let (Some(folder), Some(name)) = (meant.parent(), meant.file_name()) else { continue };
        let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let strays = files.filter(|file| bare_name(file) == bare_name(&meant) && is_unread(file));
        messages.extend(strays.map(|stray| {
            let (stray, name) = (stray.display(), name.display());
            format!("{stray}: is not read; move what it holds to {name}, or delete it")
        }));
    }
    messages.sort();
    messages.dedup();
    messages
}

fn bare_name(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut bare = name.trim();
    while let Some(rest) = ADDED_ENDINGS.iter().find_map(|ending| bare.strip_suffix(ending)) {
        bare = rest.trim_end();
    }
    bare.to_owned()
}
