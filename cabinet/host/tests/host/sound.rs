//! The sound thread, with devices that stall, fail and come late.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::sleep;
use std::time::Duration;

use naqbu_audio::{Output, Speaker, VoiceSettings};
use naqbu_host::{Engine, Playback, Storage};
use naqbu_machine::{Input, Setup};
use naqbu_records::{Millis, Policy, Preferences, Switch};

/// It only ends a test that has already failed.
const TIMEOUT: Duration = Duration::from_secs(120);
/// The theme stays under this at the default volume, and a credit's chime goes over it.
const LOUD: i16 = 5000;

/// It stalls until the test takes each period from it.
struct SteppedOutput {
    refusals: u8,
    periods: SyncSender<Vec<i16>>,
}

impl Output for SteppedOutput {
    fn open(&mut self) -> Result<String, String> {
        self.refusals = self.refusals.saturating_sub(1);
        if self.refusals == 0 { Ok("a test's device".into()) } else { Err("not yet".into()) }
    }

    fn play(&mut self, samples: &[i16]) -> Result<(), String> {
        self.periods.send(samples.to_vec()).map_err(|_| "unplugged".into())
    }
}

struct Bench {
    playback: Playback,
    speaker: Speaker,
    periods: Receiver<Vec<i16>>,
}

impl Bench {
    fn new(setup: Setup, opens_on_try: u8, voice: &VoiceSettings) -> Self {
        let (sender, periods) = sync_channel(0);
        let device = SteppedOutput { refusals: opens_on_try, periods: sender };
        let playback = Playback::new(Engine::start(setup, Storage::None));
        Self { playback, speaker: Speaker::through(|| device, voice), periods }
    }

    fn wait(&mut self, span: u64) {
        self.playback.watch(Millis(span), |engine, _| engine.play_sound(&mut self.speaker, None));
    }

    fn tap(&mut self, switch: Switch) {
        for input in [Input::Press(switch), Input::Release(switch)] {
            self.playback.input(input);
            self.wait(200);
        }
    }

    /// The peak of so many more periods, of ten milliseconds each.
    fn peak(&self, periods: usize) -> i16 {
        let samples = (0..periods).flat_map(|_| self.periods.recv_timeout(TIMEOUT).unwrap());
        samples.map(i16::abs).max().unwrap()
    }
}

#[test]
fn a_stalled_device_stalls_no_frame_and_plays_on_afterwards() {
    let mut bench = Bench::new(Setup::default(), 1, &VoiceSettings::default());
    bench.wait(5000);
    assert!((100..LOUD).contains(&bench.peak(50)), "the theme plays");

    // Nothing takes a period, so the sound thread is held while far more cues come than can wait.
    (0..500).for_each(|_| bench.tap(Switch::Coin));
    assert_eq!(bench.playback.engine.status().credits, 500);

    // Whatever was still fresh dies away.
    bench.peak(100);
    assert!(bench.peak(20) < LOUD);
    let is_heard = |_| {
        bench.tap(Switch::Coin);
        bench.peak(30) > LOUD
    };
    assert!((0..20).any(is_heard), "a fresh cue is played");
}

#[test]
fn cues_that_waited_out_a_stall_are_dropped() {
    let policy = Policy { attract_sound: false, ..Policy::default() };
    let mut bench = Bench::new(Setup { policy, ..Setup::default() }, 1, &VoiceSettings::default());
    bench.wait(5000);
    assert_eq!(bench.peak(5), 0);
    // By now the thread is held with its next period.
    sleep(Duration::from_millis(500));
    bench.tap(Switch::Coin);
    sleep(Duration::from_millis(300));
    assert!((1..LOUD).contains(&bench.peak(60)), "the theme starts, without the coin's chime");
}

#[test]
fn a_device_that_comes_late_is_taken_up() {
    let mut bench = Bench::new(Setup::default(), 2, &VoiceSettings::default());
    bench.wait(100);
    assert!(bench.peak(50) > 100);
}

fn speaking() -> Setup {
    let preferences = Preferences { speech: true, ..Preferences::default() };
    Setup { preferences, ..Setup::default() }
}

#[test]
fn a_missing_voice_is_shown_in_settings_and_the_music_goes_on() {
    let voice = VoiceSettings { program: "/no/espeak-ng".into(), ..VoiceSettings::default() };
    let mut bench = Bench::new(speaking(), 1, &voice);
    bench.wait(5000);
    [Switch::Start, Switch::Up, Switch::A].into_iter().for_each(|switch| bench.tap(switch));
    let is_told = |_| {
        bench.tap(Switch::Down);
        assert!(bench.peak(10) > 0);
        let scene = bench.playback.engine.compose(naqbu_machine::Budget::FULL);
        scene.plain_text().to_string().contains("espeak-ng cannot speak")
    };
    assert!((0..200).any(is_told));
}

#[test]
#[ignore = "needs espeak-ng"]
fn speech_comes_out_of_the_same_device() {
    let mut bench = Bench::new(speaking(), 1, &VoiceSettings::default());
    bench.wait(100);
    assert!((0..2000).any(|_| bench.peak(1) > LOUD));
}
