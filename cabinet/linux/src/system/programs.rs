//! Runs the system's own programs, with no shell and a limit on their time.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, fmt, thread};

/// Longer than the 25 seconds after which a call over D-Bus fails by itself.
pub const USUAL_LIMIT: Duration = Duration::from_secs(40);
const LONGEST_OUTPUT: u64 = 1 << 20;
const EXIT_POLL: Duration = Duration::from_millis(10);
/// How NetworkManager and systemd word a refusal by polkit.
const REFUSALS: [&str; 5] = [
    "not authorized",
    "insufficient privileges",
    "interactive authentication",
    "access denied",
    "permission denied",
];

/// Where programs are looked for.
pub struct Programs {
    pub(super) path: OsString,
}

#[derive(Debug)]
pub struct ProgramError {
    program: &'static str,
    pub cause: Cause,
}

#[derive(Debug)]
pub enum Cause {
    Missing,
    NotStarted(io::Error),
    TimedOut,
    /// With its exit status, and what it wrote to stderr.
    Failed(Option<i32>, String),
}

impl Programs {
    pub fn on_path() -> Self {
        Self { path: env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into()) }
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        let folders = env::split_paths(&self.path).filter(|folder| folder.is_absolute());
        folders.map(|folder| folder.join(program)).find(|file| file.is_file())
    }

    pub(super) fn systemctl(&self, words: &[&str]) -> Result<(), ProgramError> {
        self.run("systemctl", &[&["--no-ask-password"], words].concat()).map(drop)
    }

    pub(super) fn timedatectl(&self, words: &[&str]) -> Result<(), ProgramError> {
        self.run("timedatectl", &[&["--no-ask-password"], words].concat()).map(drop)
    }

    /// Gives what it printed.
    pub fn run(
        &self,
        program: &'static str,
        words: &[impl AsRef<OsStr>],
    ) -> Result<String, ProgramError> {
        self.run_with(program, words, "", USUAL_LIMIT)
    }

    /// The same with a line of input, which is how a secret is passed.
    pub fn run_with(
        &self,
        program: &'static str,
        words: &[impl AsRef<OsStr>],
        input: &str,
        limit: Duration,
    ) -> Result<String, ProgramError> {
        let error = |cause| ProgramError { program, cause };
        let mut command = Command::new(self.find(program).ok_or(error(Cause::Missing))?);
        // Messages are read in English, and in the plain C locale nmcli would garble names.
        command.args(words).env_clear().env("LC_ALL", "C.UTF-8").env("PATH", &self.path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|why| error(Cause::NotStarted(why)))?;
        // It fits the pipe, so this fails only if the program has no use for it.
        child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        thread::scope(|scope| {
            let readers = [scope.spawn(|| text_of(stdout)), scope.spawn(|| text_of(stderr))];
            let status = wait(&mut child, limit);
            let [printed, said] = readers.map(|reader| reader.join().unwrap_or_default());
            match status {
                Some(status) if status.success() => Ok(printed),
                Some(status) => Err(error(Cause::Failed(status.code(), said))),
                None => Err(error(Cause::TimedOut)),
            }
        })
    }
}

fn text_of(pipe: Option<impl Read>) -> String {
    let mut bytes = Vec::new();
    pipe.map(|pipe| pipe.take(LONGEST_OUTPUT).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// None if it had to be killed.
fn wait(child: &mut Child, limit: Duration) -> Option<ExitStatus> {
    let start = Instant::now();
    while start.elapsed() < limit {
        if let Ok(Some(status)) = child.try_wait() {
            return Some(status);
        }
        thread::sleep(EXIT_POLL);
    }
    child.kill().ok();
    child.wait().ok();
    None
}

impl ProgramError {
    pub fn code(&self) -> Option<i32> {
        if let Cause::Failed(code, _) = self.cause { code } else { None }
    }

    /// Whether its message has these lower-case words.
    pub fn says(&self, words: &str) -> bool {
        matches!(&self.cause, Cause::Failed(_, said) if said.to_lowercase().contains(words))
    }
}

/// A sentence for the operator.
impl fmt::Display for ProgramError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let program = self.program;
        match &self.cause {
            Cause::Missing => write!(out, "The program {program} is not installed."),
            Cause::NotStarted(why) => write!(out, "The program {program} cannot be run: {why}."),
            Cause::TimedOut => write!(out, "The program {program} did not finish in time."),
            _ if REFUSALS.iter().any(|words| self.says(words)) => {
                out.write_str("The game is not allowed to do that. Install the package polkitd.")
            }
            Cause::Failed(_, said) => {
                // Warnings come before the error, and hints after it.
                let line = said.lines().find_map(|line| line.strip_prefix("Error: "));
                let line = line.or(said.lines().last()).unwrap_or("it gave no reason");
                write!(out, "The program {program} failed: {}.", line.trim_end_matches('.'))
            }
        }
    }
}

impl From<ProgramError> for String {
    fn from(error: ProgramError) -> Self {
        error.to_string()
    }
}
