//! Runs `espeak-ng` for each utterance. It writes to a pipe and never opens the sound device, so a
//! device that only one program can have serves both sound and speech.

use std::io::{BufReader, ErrorKind, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use hound::WavReader;
use naqbu_sound::{BLOCK, Block, SAMPLE_RATE};
use naqbu_text::log;

use super::pronounce::respell;
use super::{Utterance, Voice};
use crate::resample::resample;

/// Milliseconds of speech that are made ahead of the device.
const AHEAD: usize = 1000;
/// A program that gives nothing for this long has hung.
const TIMEOUT: Duration = Duration::from_secs(20);
/// Keeps a warning from being said over the tail of what it cuts off.
const LEAD_IN: usize = 20;

/// How speech sounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VoiceSettings {
    /// What is run. It is looked for on the `PATH`.
    pub program: PathBuf,
    /// One of `espeak-ng --voices`; without it, the program's own choice.
    pub name: Option<String>,
    /// How fast it speaks.
    pub words_per_minute: u16,
}

impl Default for VoiceSettings {
    fn default() -> Self {
        Self { program: "espeak-ng".into(), name: None, words_per_minute: 175 }
    }
}

/// What happens when the program is not ready with the next millisecond.
#[derive(Clone, Copy)]
pub(crate) enum WhenLate {
    /// Silence is played.
    PlaySilence,
    /// It is waited for.
    Wait,
}

/// How the last utterance went.
#[derive(Clone, Default)]
pub(crate) struct VoiceState(Arc<AtomicBool>);

impl VoiceState {
    pub(crate) fn is_working(&self) -> bool {
        !self.0.load(Ordering::Relaxed)
    }

    /// A failure is logged once, until the voice has worked again.
    fn note(&self, outcome: Result<(), String>) {
        if let (false, Err(cause)) = (self.0.swap(outcome.is_err(), Ordering::Relaxed), outcome) {
            log(format_args!("speech: silent, because {cause}"));
        }
    }
}

pub(crate) struct Espeak {
    settings: VoiceSettings,
    when_late: WhenLate,
    state: VoiceState,
}

impl Espeak {
    pub(crate) fn new(settings: VoiceSettings, when_late: WhenLate) -> Self {
        Self { settings, when_late, state: VoiceState::default() }
    }

    pub(crate) fn state(&self) -> VoiceState {
        self.state.clone()
    }
}

impl Voice for Espeak {
    fn utter(&self, text: &str) -> Utterance {
        let (mut speaking, state) =
            (Speaking::start(&self.settings, text, self.when_late), self.state());
        let lead_in = std::iter::repeat_n(None, LEAD_IN);
        Box::new(lead_in.chain(std::iter::from_fn(move || match speaking.next() {
            Next::Block(block) => {
                state.note(Ok(()));
                Some(Some(block))
            }
            Next::Unready => Some(None),
            Next::Ended(outcome) => {
                state.note(outcome);
                None
            }
        })))
    }
}

/// Synthesises one word without playing it, and says why that failed.
pub fn try_voice(settings: &VoiceSettings) -> Result<(), String> {
    match Speaking::start(settings, "Naqbu", WhenLate::Wait).next() {
        Next::Ended(Err(cause)) => Err(cause),
        _ => Ok(()),
    }
}

enum Next {
    Block(Block),
    Unready,
    Ended(Result<(), String>),
}

/// The program, from when it has started until it is reaped.
type Process = Arc<Mutex<Option<Child>>>;

/// One run of the program, which a thread of its own starts and reads.
struct Speaking {
    blocks: Receiver<Next>,
    process: Process,
    when_late: WhenLate,
    last_block_at: Instant,
}

impl Speaking {
    fn start(settings: &VoiceSettings, text: &str, when_late: WhenLate) -> Self {
        let (sender, blocks) = sync_channel(AHEAD);
        let process = Process::default();
        let (settings, text, shared) = (settings.clone(), text.to_owned(), process.clone());
        // If the thread does not start, the channel closes, and that is the end of the utterance.
        let _ = thread::Builder::new().name("speech".into()).spawn(move || {
            let outcome = speak(&settings, &text, &shared, &sender);
            if let Some(mut child) = shared.lock().ok().and_then(|mut child| child.take()) {
                child.kill().and_then(|()| child.wait()).ok();
            }
            let program = settings.program.display();
            sender.send(Next::Ended(outcome.map_err(|cause| format!("{program} {cause}")))).ok();
        });
        Self { blocks, process, when_late, last_block_at: Instant::now() }
    }

    fn next(&mut self) -> Next {
        let wait = match self.when_late {
            WhenLate::PlaySilence => Duration::ZERO,
            WhenLate::Wait => TIMEOUT,
        };
        match self.blocks.recv_timeout(wait) {
            Ok(next) => {
                self.last_block_at = Instant::now();
                next
            }
            Err(RecvTimeoutError::Timeout) if self.last_block_at.elapsed() < TIMEOUT => {
                Next::Unready
            }
            Err(_) => Next::Ended(Err("the speech program does not answer".into())),
        }
    }
}

impl Drop for Speaking {
    fn drop(&mut self) {
        if let Ok(mut child) = self.process.lock() {
            child.iter_mut().for_each(|child| _ = child.kill());
        }
    }
}

fn speak(
    settings: &VoiceSettings,
    text: &str,
    process: &Process,
    blocks: &SyncSender<Next>,
) -> Result<(), String> {
    let mut command = Command::new(&settings.program);
    command.args(["--stdin", "--stdout", "-s", &settings.words_per_minute.to_string()]);
    command.args(settings.name.iter().flat_map(|name| ["-v", name]));
    // It looks for a sound server even so, and would leave folders about in doing that.
    command.env("PULSE_SERVER", "unix:/dev/null");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => "is not installed".to_owned(),
        _ => format!("cannot be run: {error}"),
    })?;
    let pipes = child.stdin.take().zip(child.stdout.take());
    process.lock().iter_mut().next().map(|slot| slot.insert(child));
    let Some((mut input, output)) = pipes.filter(|_| Arc::strong_count(process) > 1) else {
        return Ok(());
    };
    // A pipe holds the longest announcement. If the program has gone, the read below says so.
    writeln!(input, "{}", respell(text)).ok();
    drop(input);
    let made_no_sound = |_| match &settings.name {
        Some(name) => format!("made no sound with the voice \"{name}\""),
        None => "made no sound".to_owned(),
    };
    let wav = WavReader::new(BufReader::new(output)).map_err(made_no_sound)?;
    let rate = wav.spec().sample_rate;
    // The header cannot know the length, so the end comes as an error.
    let mut samples =
        resample(wav.into_samples().map_while(Result::ok), rate, SAMPLE_RATE).peekable();
    while samples.peek().is_some() {
        let block: [i16; BLOCK] = std::array::from_fn(|_| samples.next().unwrap_or(0));
        if blocks.send(Next::Block(block)).is_err() {
            break;
        }
    }
    Ok(())
}
