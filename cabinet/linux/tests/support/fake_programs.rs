//! Stand-ins for the system's programs, in a folder that a test uses as its `PATH`.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

/// The program is a link, because a file that was just written may be too busy to run.
pub fn install(folder: &Path, program: &str, lines: &str) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(format!("{program}.sh")), lines).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/fake-program");
    if !folder.join(program).exists() {
        symlink(script, folder.join(program)).unwrap();
    }
}
