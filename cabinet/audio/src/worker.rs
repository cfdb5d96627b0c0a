//! The sound thread: it finds a device, and feeds it until either goes away.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use naqbu_sound::{Ambience, Announcement, Block, Cue, Urgency};
use naqbu_text::log;

use crate::mixer::Mixer;
use crate::output::Output;
use crate::speech::Speech;

/// Milliseconds mixed at a time.
const PERIOD: usize = 10;
/// A device that never waits, such as ALSA's `null`, is fed no faster than this.
const SHORTEST_PERIOD: Duration = Duration::from_millis(PERIOD as u64 - 1);
/// How much may be mixed in a burst, to fill a device's buffer.
const BURST: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_secs(2);
const IDLE_POLL: Duration = Duration::from_millis(100);
/// Heard any later, a cue or a sentence would be taken for something else.
const STALE_CUE: Duration = Duration::from_millis(200);
const STALE_WORDS: Duration = Duration::from_secs(5);

#[expect(clippy::large_enum_variant, reason = "a frame may not allocate a box")]
pub(super) enum Message {
    Ambience(Ambience),
    Cue(Cue),
    Hush,
    Say(Urgency, heapless::String<{ Announcement::LONGEST }>),
}

type Inbox = Receiver<(Instant, Message)>;

/// The speaker has been dropped.
struct Finished;

pub(super) fn work(output: impl Output, speech: Speech, inbox: &Inbox) {
    let mut worker = Worker { output, mixer: Mixer::new(speech), inbox, reported: String::new() };
    while worker.open_and_play().is_ok() {}
}

struct Worker<'a, O> {
    output: O,
    mixer: Mixer,
    inbox: &'a Inbox,
    /// The last failure, which is not logged twice running.
    reported: String,
}

impl<O: Output> Worker<'_, O> {
    fn open_and_play(&mut self) -> Result<(), Finished> {
        let failure = match self.output.open() {
            Ok(device) => self.play_until_failure(&device)?,
            Err(cause) => cause,
        };
        if failure != self.reported {
            log(format_args!("sound: silent until a device can be used ({failure})"));
            self.reported = failure;
        }
        let retry_at = Instant::now() + RETRY;
        while Instant::now() < retry_at {
            sleep(IDLE_POLL);
            self.take_messages(false)?;
            self.mixer.speech.stop();
        }
        Ok(())
    }

    /// Plays until the device fails, and says how it did.
    fn play_until_failure(&mut self, device: &str) -> Result<String, Finished> {
        let (opened, mut due) = (Instant::now(), Instant::now());
        // One that opens and fails at once, over and over, must not fill the journal.
        let mut is_announced = false;
        loop {
            self.take_messages(true)?;
            let period: [Block; PERIOD] = std::array::from_fn(|_| self.mixer.block());
            if let Err(cause) = self.output.play(period.as_flattened()) {
                return Ok(format!("{device}: {cause}"));
            }
            let now = Instant::now();
            if !is_announced && now > opened + RETRY {
                log(format_args!("sound: playing through {device}"));
                (is_announced, self.reported) = (true, String::new());
            }
            due = due.max(now) + SHORTEST_PERIOD;
            sleep(due.saturating_duration_since(now + BURST));
        }
    }

    /// It never blocks on the channel, so that a frame never has to wake it.
    fn take_messages(&mut self, is_playing: bool) -> Result<(), Finished> {
        loop {
            let (sent, message) = match self.inbox.try_recv() {
                Ok(received) => received,
                Err(TryRecvError::Empty) => return Ok(()),
                Err(TryRecvError::Disconnected) => return Err(Finished),
            };
            let (Mixer { synth, speech }, age) = (&mut self.mixer, sent.elapsed());
            match message {
                Message::Ambience(ambience) => synth.set(ambience),
                Message::Cue(cue) if is_playing && age < STALE_CUE => synth.play(cue),
                Message::Say(urgency, text) if age < STALE_WORDS => speech.say(urgency, &text),
                Message::Hush => speech.hush(),
                Message::Cue(_) | Message::Say(..) => {}
            }
        }
    }
}
