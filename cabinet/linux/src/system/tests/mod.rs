//! The computer, with fake programs on a path of its own.

#[path = "../../../tests/support/fake_programs.rs"]
mod fake_programs;
mod orders;
mod wifi;
mod zone;

use std::fs;
use std::path::PathBuf;

use naqbu_store::CabinetClock;
use tempfile::TempDir;

use super::Computer;
use super::programs::Programs;

struct Rig(TempDir);

impl Rig {
    fn new() -> Self {
        let rig = Self(tempfile::tempdir().unwrap());
        rig.put("proc/sys/kernel/random/boot_id", "first");
        rig
    }

    fn with(program: &str, lines: &str) -> Self {
        let rig = Self::new();
        rig.fake(program, lines);
        rig
    }

    fn fake(&self, program: &str, lines: &str) {
        fake_programs::install(self.0.path(), program, lines);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn computer(&self) -> Computer {
        let root = self.0.path();
        let (programs, clock) = (Programs { path: root.into() }, CabinetClock::below(root, root));
        Computer { programs, clock, card_status: self.path("status.json") }
    }

    /// The calls since the last look, but for those that only read.
    fn changes(&self) -> Vec<String> {
        let calls = fs::read(self.path("calls")).unwrap_or_default();
        self.put("calls", "");
        let is_change = |call: &&str| !call.contains("--get-values") && !call.contains("--terse");
        let short = |call: &str| call.replace("00000000-0000-4000-8000-00000000", "");
        String::from_utf8_lossy(&calls).lines().filter(is_change).map(short).collect()
    }
}
