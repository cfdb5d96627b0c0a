//! A real PostgreSQL in a temporary folder, reached through a Unix socket there.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use tempfile::TempDir;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub struct Postgres {
    folder: TempDir,
    settings: Vec<String>,
    process: Option<Child>,
    databases: AtomicU32,
}

/// Debian keeps the server's programs off the PATH.
fn program(name: &str) -> PathBuf {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let versions = Path::new("/usr/lib/postgresql").read_dir().into_iter().flatten().flatten();
    let mut folders = std::env::split_paths(&path).chain(versions.map(|at| at.path().join("bin")));
    let initdb = folders.find_map(|folder| folder.join("initdb").canonicalize().ok());
    initdb.expect("PostgreSQL is installed; see .ci/install").with_file_name(name)
}

impl Postgres {
    /// One server for all the tests that are running at once.
    pub fn shared() -> Arc<Self> {
        static RUNNING: Mutex<Weak<Postgres>> = Mutex::new(Weak::new());
        let mut running = RUNNING.lock().unwrap();
        let postgres = running.upgrade().unwrap_or_else(|| {
            let mut postgres = Self::create(&["fsync=off"]);
            postgres.start();
            Arc::new(postgres)
        });
        *running = Arc::downgrade(&postgres);
        postgres
    }

    /// A new cluster, not yet started.
    pub fn create(settings: &[&str]) -> Self {
        let postgres = Self {
            folder: TempDir::new().unwrap(),
            settings: settings.iter().map(|setting| format!("--{setting}")).collect(),
            process: None,
            databases: AtomicU32::new(0),
        };
        if geteuid().is_root() {
            std::os::unix::fs::chown(postgres.folder(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let options = ["--no-sync", "--auth=trust", "--encoding=UTF8", "--locale=C", "-Upostgres"];
        let made = postgres.command(program("initdb")).args(options).output().unwrap();
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        postgres
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// A command run as the cluster's owner, in its folder.
    pub fn command(&self, program: PathBuf) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(self.folder()).env("PGDATA", self.folder().join("data"));
        command.env("PGHOST", self.folder()).env("PGUSER", "postgres");
        let port = self.settings.iter().find_map(|setting| setting.strip_prefix("--port="));
        command.env("PGPORT", port.unwrap_or("5432"));
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    pub fn start(&mut self) {
        let log = self.folder().join("log");
        let mut command = self.command(program("postgres"));
        command.arg("--listen_addresses=").arg("-k").arg(self.folder()).args(&self.settings);
        self.process = Some(command.stderr(std::fs::File::create(&log).unwrap()).spawn().unwrap());
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.command(program("pg_isready")).output().unwrap().status.success() {
            assert!(Instant::now() < deadline, "{}", std::fs::read_to_string(&log).unwrap());
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Stops it as a crash would, with no checkpoint.
    pub fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            kill_process(Pid::from_child(&process), Signal::QUIT).unwrap();
            process.wait().unwrap();
        }
    }

    /// The URL of a new, empty database.
    pub fn new_database(&self) -> String {
        let name = format!("kinglist{}", self.databases.fetch_add(1, Ordering::Relaxed));
        assert!(self.command(program("createdb")).arg(&name).status().unwrap().success());
        format!("postgres://postgres@localhost/{name}?host={}", self.folder().display())
    }

    /// Backs a database up, and returns the file.
    pub fn dump(&self, url: &str) -> PathBuf {
        let file =
            self.folder().join(format!("dump{}", self.databases.fetch_add(1, Ordering::Relaxed)));
        assert!(
            self.command(program("pg_dump"))
                .arg("-f")
                .arg(&file)
                .arg(url)
                .status()
                .unwrap()
                .success()
        );
        file
    }

    /// The URL of a new database, filled from a dump.
    pub fn restore(&self, dump: &Path) -> String {
        let url = self.new_database();
        let mut psql = self.command(program("psql"));
        psql.args(["--quiet", "--set=ON_ERROR_STOP=1", &url]).stdout(Stdio::null());
        assert!(psql.stdin(std::fs::File::open(dump).unwrap()).status().unwrap().success());
        url
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}
