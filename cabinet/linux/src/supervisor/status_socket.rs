//! Where `status` and `doctor` ask the running game how it is. It is an abstract socket, so it
//! writes nothing, works on a read-only disk, and ends with the process. The game reads nothing
//! from it.

use std::fs;
use std::io::{self, Read, Write};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
use std::path::Path;
use std::thread;
use std::time::Duration;

use super::StatusReport;

/// A game that has been silent for this long is not responding.
pub const TIMEOUT: Duration = Duration::from_secs(5);
const LONGEST_REPORT: u64 = 64 * 1024;

/// A folder has one device and inode by whatever path it is reached.
fn address(state_dir: &Path) -> io::Result<SocketAddr> {
    let folder = fs::metadata(state_dir)?;
    SocketAddr::from_abstract_name(format!("naqbu/{}/{}", folder.dev(), folder.ino()))
}

pub fn open(state_dir: &Path, latest: impl Fn() -> Vec<u8> + Send + 'static) -> io::Result<()> {
    let listener = UnixListener::bind_addr(&address(state_dir)?)?;
    let serve = move || {
        for mut caller in listener.incoming().map_while(Result::ok) {
            // A report fits the socket's buffer, so this fails only if the caller has left.
            caller.write_all(&latest()).ok();
        }
    };
    thread::Builder::new().name("status".into()).spawn(serve).map(drop)
}

/// None if no game that keeps its state here is finishing frames.
pub fn ask(state_dir: &Path) -> Option<StatusReport> {
    let game = UnixStream::connect_addr(&address(state_dir).ok()?).ok()?;
    game.set_read_timeout(Some(TIMEOUT)).ok()?;
    serde_json::from_reader(io::BufReader::new(game.take(LONGEST_REPORT))).ok()
}
