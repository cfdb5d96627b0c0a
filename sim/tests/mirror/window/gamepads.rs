//! An encoder that is plugged into the running window. The mirror gets a `/dev/input` of the
//! test's own, whose nodes are FIFOs that `fake_evdev.c` answers for.

use std::ffi::c_long;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use super::{Desktop, Mirror, SLOW_WALK, position};
use crate::path;

const MOUNT_AND_RUN: &str = r#"
    mount --rbind "$0/dev" /dev && mount --bind "$0/class" /sys/class &&
    LD_PRELOAD="$0/fake_evdev.so" exec "$@""#;

/// An event's type and code.
type Control = (u16, u16);
const A: Control = (1, 288);
const COIN: Control = (1, 296);
const START: Control = (1, 297);
const ACROSS: Control = (3, 0);
const REPORT: Control = (0, 0);

struct Encoder(File);

impl Encoder {
    fn plug(root: &Path, node: &str) -> Self {
        let capabilities = root.join("class/input").join(node).join("device/capabilities");
        fs::create_dir_all(&capabilities).unwrap();
        fs::write(capabilities.join("key"), "fff00000000 0 0 0 0\n").unwrap();
        let fifo = root.join("fifo");
        assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        let file = File::options().read(true).write(true).open(&fifo).unwrap();
        fs::rename(fifo, root.join("dev/input").join(node)).unwrap();
        Self(file)
    }

    fn send(&mut self, control: Control, value: i32) {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap();
        let time = [now.as_secs() as c_long, now.subsec_micros().into()].map(c_long::to_ne_bytes);
        let event = |((kind, code), value): (Control, i32)| {
            [time.as_flattened(), &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()]
                .concat()
        };
        self.0.write_all(&[(control, value), (REPORT, 0)].map(event).concat()).unwrap();
    }

    fn tap(&mut self, button: Control) {
        self.send(button, 1);
        sleep(Duration::from_millis(80));
        self.send(button, 0);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, unshare and mount, which .ci/run installs"]
fn an_encoder_plays_comes_and_goes_and_is_ignored_without_the_focus() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let root = folder.path();
    for empty in ["dev/input", "class"] {
        fs::create_dir_all(root.join(empty)).unwrap();
    }
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mirror/window/fake_evdev.c");
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", source, "-o"]).arg(root.join("fake_evdev.so"));
    assert!(compiler.status().unwrap().success());
    let mut command = Command::new("unshare");
    command.args(["--mount", "--map-root-user", "sh", "-c", MOUNT_AND_RUN, path(root)]);
    // The long delay leaves time to unplug a held stick before its second step.
    command.args([env!("CARGO_BIN_EXE_naqbu-sim"), "--seed", "1"]);
    command.args(desktop.arguments(SLOW_WALK));
    command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").stdout(Stdio::piped());
    let mut mirror = Mirror::start(desktop, command);

    let mut encoder = Encoder::plug(root, "event3");
    for button in [START, A] {
        mirror.settled();
        encoder.tap(button);
    }
    let (x, y) = position(&mirror.until("a run", |status| status["screen"] == "play"));
    mirror.settled();
    encoder.send(ACROSS, 255);
    let stepped = mirror.until_at((x + 1, y));
    fs::remove_file(root.join("dev/input/event3")).unwrap();
    drop(encoder);
    let mut encoder = Encoder::plug(root, "event4");
    mirror.settled();
    assert_eq!(mirror.settled(), stepped, "unplugging lets go of the stick");

    mirror.desktop.xdotool("windowfocus 0");
    mirror.settled();
    encoder.tap(COIN);
    assert_eq!(mirror.settled(), stepped);
    mirror.focus();
    mirror.settled();
    encoder.send(ACROSS, 0);
    mirror.until_at((x, y));
}
