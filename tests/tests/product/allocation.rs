use allocation_counter::measure;
use naqbu_audio::{Output, Speaker, VoiceSettings};
use naqbu_bot::Skill;
use naqbu_host::{Playback, Storage};
use naqbu_machine::{Budget, Input, Key, Narration, Setup};
use naqbu_records::{Millis, Policy, Preferences, Switch};
use naqbu_rules::Depth;
use naqbu_scenes::{NamedScene, Showing, StickPlayer};
use naqbu_tests::{Cabinet, Masher, Monitor, count};

use crate::views;

const FRAMES: u64 = 10_000;
/// Frames of play.
const LEAST_IN_A_VIEW: u64 = 1000;
/// The title, the boards and a whole demo.
const ONE_ROUND: Millis = Millis(91_000);
/// Five minutes, in tenths of a second.
const MOST_TENTHS: u32 = 3000;

struct Unplugged;

impl Output for Unplugged {
    fn open(&mut self) -> Result<String, String> {
        Err("this is a test".into())
    }

    fn play(&mut self, _: &[i16]) -> Result<(), String> {
        unreachable!("it never opens")
    }
}

/// Plays as a cabinet does, drawing and sounding every frame.
struct Session {
    cabinet: Cabinet,
    monitor: Monitor,
    speaker: Speaker,
    counts: Counts,
}

#[derive(Debug, Default)]
struct Counts {
    announcements: u64,
    frames: u64,
    demo_frames: u64,
    close_frames: u64,
    whole_frames: u64,
}

impl Session {
    fn wait(&mut self, span: Millis) {
        self.cabinet.watch(span, |engine, _| {
            engine.wait_for_store();
            let scene = engine.compose(Budget::FULL);
            let is_close = scene.projection.is_magnified();
            self.monitor.show(scene);
            engine.play_sound(&mut self.speaker, Some(&mut |_| self.counts.announcements += 1));
            self.counts.frames += 1;
            self.counts.demo_frames += u64::from(engine.status().screen == "demo");
            let is_play = engine.status().screen == "play";
            self.counts.close_frames += u64::from(is_play && is_close);
            self.counts.whole_frames += u64::from(is_play && !is_close);
        });
    }

    fn hold(&mut self, switches: &[Switch], span: Millis) {
        switches.iter().for_each(|&switch| self.cabinet.input(Input::Press(switch)));
        self.wait(span);
        switches.iter().for_each(|&switch| self.cabinet.input(Input::Release(switch)));
        self.wait(Playback::PAUSE);
    }
}

#[test]
fn the_counter_counts() {
    assert_eq!(measure(|| drop(std::hint::black_box(Box::new(1)))).count_total, 1);
}

#[test]
fn ten_thousand_frames_of_attract_and_play_allocate_nothing() {
    let preferences = Preferences { speech: true, ..Preferences::default() };
    let setup = Setup { floor: Some(Depth(3)), preferences, ..Setup::default() };
    let cabinet = Cabinet::with_disk(setup, tempfile::tempdir().unwrap(), Storage::Background);
    let monitor = Monitor::new(640, 480);
    let speaker = Speaker::through(|| Unplugged, &VoiceSettings::default());
    let mut session = Session { cabinet, monitor, speaker, counts: Counts::default() };
    let before = session.cabinet.stored();

    let allocations = measure(|| {
        session.wait(ONE_ROUND);
        session.hold(&[Switch::Start], Playback::TAP);
        session.hold(&[Switch::A], Playback::TAP);
        for (switches, span) in Masher::new(1) {
            session.hold(switches, span);
            if session.counts.close_frames > LEAST_IN_A_VIEW && session.counts.whole_frames == 0 {
                session.cabinet.input(Input::Key(Key::Char('0')));
            }
            if session.counts.frames >= FRAMES {
                break;
            }
        }
    });
    assert_eq!(allocations.count_total, 0);
    let Counts { announcements, demo_frames, close_frames, whole_frames, .. } = session.counts;
    assert!(demo_frames > 2000 && announcements > 50, "{:?}", session.counts);
    assert!(close_frames.min(whole_frames) > LEAST_IN_A_VIEW, "{:?}", session.counts);
    assert!(session.cabinet.stored() != before, "saves were handed to the store");
}

#[test]
fn a_game_of_the_flood_allocates_nothing() {
    let preferences = Preferences { speech: true, ..Preferences::default() };
    let policy = Policy { free_play: false, ..Policy::default() };
    let setup = Setup { policy, preferences, ..Setup::default() };
    let cabinet = Cabinet::with_disk(setup, tempfile::tempdir().unwrap(), Storage::Background);
    let speaker = Speaker::through(|| Unplugged, &VoiceSettings::default());
    let monitor = Monitor::new(640, 480);
    let mut session = Session { cabinet, monitor, speaker, counts: Counts::default() };
    let mut player = StickPlayer::new(Skill::Masher, 1);
    let wanted = ["play", "boon", "continue-countdown", "game-over"];
    let mut seen = wanted.map(|_| false);

    let allocations = measure(|| {
        session.wait(Millis(3000));
        for switch in [Switch::Coin, Switch::Start, Switch::A, Switch::A] {
            session.hold(&[switch], Playback::TAP);
        }
        // Once past a stair it is left to drown, and then to time out.
        for _ in 0..MOST_TENTHS {
            let screen = session.cabinet.screen();
            seen.iter_mut().zip(wanted).for_each(|(seen, wanted)| *seen |= screen == wanted);
            let Some(game) = session.cabinet.engine.machine().game() else { break };
            let switch = player.next(game).filter(|_| !seen[1]);
            switch.into_iter().for_each(|it| session.cabinet.input(Input::Press(it)));
            session.wait(Millis(50));
            switch.into_iter().for_each(|it| session.cabinet.input(Input::Release(it)));
            session.cabinet.wait(Millis(50));
        }
    });
    assert_eq!((allocations.count_total, seen), (0, [true; 4]));
}

#[test]
fn no_named_scene_allocates() {
    let mut monitor = Monitor::new(640, 480);
    for (case, scene) in NamedScene::all().enumerate() {
        for zoom in views::for_case(case) {
            let (mut showing, rate) = (Showing::new(scene, zoom), count(4, 60));
            let allocations = measure(|| {
                showing.watch(Millis(1500), rate, |showing| {
                    monitor.show(showing.compose());
                    showing.machine.listen(Narration::Always, |_| {});
                });
            });
            assert_eq!(allocations.count_total, 0, "{scene}, {zoom:?}");
        }
    }
}
