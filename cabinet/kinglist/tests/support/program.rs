//! The real program, in a process of its own.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};

/// The program, with none of the caller's settings and no more stack than Windows gives.
pub fn kinglist() -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", "ulimit -s 1024 && exec \"$@\"", "sh"]);
    command.arg(env!("CARGO_BIN_EXE_naqbu-kinglist"));
    command.env_clear();
    command
}

/// A server that dropping kills with SIGKILL.
pub struct Serving {
    pub process: Child,
    pub address: SocketAddr,
}

impl Serving {
    /// Starts it on a free port, and waits until it listens.
    pub fn start(command: &mut Command) -> Self {
        command.env("NAQBU_KINGLIST_LISTEN", "127.0.0.1:0").stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines().map_while(Result::ok);
        let address = log.find_map(|line| {
            let address = line.split_once(" on http://").map(|(_, address)| address.parse());
            address.is_none().then(|| eprintln!("{line}"));
            address
        });
        std::thread::spawn(move || log.for_each(|line| eprintln!("{line}")));
        Self { process, address: address.expect("the server starts").unwrap() }
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// Does `work` on several threads at once, giving each its index.
pub fn at_once<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let work = &work;
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..threads).map(|index| scope.spawn(move || work(index))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// A client that returns every status, redirects too, and uses no proxy.
pub fn agent() -> ureq::Agent {
    let timeout = Some(std::time::Duration::from_secs(60));
    let config = ureq::Agent::config_builder().proxy(None).timeout_global(timeout);
    config.max_redirects(0).http_status_as_error(false).build().into()
}
