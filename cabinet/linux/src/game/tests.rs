//! The real machine, on pretend devices and a pretend clock.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use naqbu_host::{Display as Settings, Storage};
use naqbu_machine::{HeroStatus, Input, Setup};
use naqbu_records::Switch;

use super::*;
use crate::controls::{InputSender, PointerMotion};
use crate::display::fake::{FakeWatcher, Mapping, assert_shows, mode, two_pages};

const FRAME_MS: u64 = 200;

struct Cabinet {
    game: GameLoop<Mapping>,
    watcher: FakeWatcher,
    sender: InputSender,
    beats: Receiver<StatusSnapshot>,
}

impl Cabinet {
    fn new() -> Self {
        let (watcher, display) = FakeWatcher::new(Settings::default());
        let ((controls, sender), (heartbeat, beats)) =
            (InputReceiver::new(Default::default()), Heartbeat::new());
        let engine = Engine::start(Setup::default(), Storage::None);
        let game = GameLoop::new(engine, display, controls, heartbeat, TallyWriter::default());
        Self { game, watcher, sender, beats }
    }

    fn playing() -> Self {
        let mut cabinet = Self::new();
        for switch in [Switch::Start, Switch::A] {
            cabinet.edge(10, Input::Press(switch));
            cabinet.edge(110, Input::Release(switch));
            cabinet.frames(20);
        }
        assert_eq!(cabinet.game.engine.status().screen, "play");
        cabinet
    }

    /// Queues an edge this long after the last frame.
    fn edge(&self, delay: u64, input: Input) {
        let at = self.game.power_on + Duration::from_millis(self.game.clock.0 + delay);
        self.sender.edges.send(TimedInput { at, input }).unwrap();
    }

    /// Runs slow frames, and counts the heartbeats.
    fn frames(&mut self, count: u64) -> usize {
        let mut frame = || {
            self.watcher.scan();
            self.frame();
            self.beats.try_recv().is_ok()
        };
        (0..count).filter(|_| frame()).count()
    }

    fn frame(&mut self) {
        self.game.advance(self.game.clock + Millis(FRAME_MS), Budget::default()).unwrap();
        self.game.present();
    }

    #[track_caller]
    fn assert_frames_allocate_nothing(&mut self, count: u64) {
        let counted = allocation_counter::measure(|| (0..count).for_each(|_| self.frame()));
        assert_eq!(counted.count_total, 0);
    }

    fn hero(&self) -> HeroStatus {
        self.game.engine.status().hero.unwrap()
    }

    fn assert_picture_is_the_machines(&mut self) {
        assert_shows(&mut self.game.display, self.game.engine.compose(Budget::default()));
    }
}

#[test]
fn two_minutes_with_no_framebuffer_feed_the_watchdog_and_then_fb1_gets_a_picture() {
    let mut cabinet = Cabinet::new();
    for second in 0..120 {
        assert!(cabinet.frames(1000 / FRAME_MS) > 0, "no heartbeat in second {second}");
    }
    let journal: Vec<_> = cabinet.watcher.journal.try_iter().collect();
    assert_eq!(journal, ["display: waiting for a framebuffer"]);

    cabinet.watcher.cards.add(1, "vc4drmfb", mode(640, 480, 16));
    cabinet.frames(1);
    cabinet.assert_picture_is_the_machines();
}

#[test]
fn it_is_ready_only_with_frames_on_a_display_and_a_store_that_can_be_written() {
    let ready = |cabinet: &mut Cabinet| {
        cabinet.frames(3);
        (0..2).for_each(|_| cabinet.frame());
        let fields = cabinet.beats.try_recv().unwrap().report(&[]).fields;
        assert_eq!(fields["frames_shown"].as_u64() > Some(0), fields["display"]);
        ["display", "store_writable", "ready"].map(|name| fields[name] == true)
    };
    let mut cabinet = Cabinet::new();
    let state = tempfile::tempdir().unwrap();
    let store = naqbu_store::Store::open(state.path()).unwrap();
    cabinet.game.engine = Engine::start(Setup::default(), Storage::Immediate(store));
    assert_eq!(ready(&mut cabinet), [false, true, false]);
    cabinet.watcher.cards.add(0, "vc4drmfb", mode(640, 480, 16));
    assert_eq!(ready(&mut cabinet), [true, true, true]);
    cabinet.game.engine = Engine::start(Setup::default(), Storage::None);
    assert_eq!(ready(&mut cabinet), [true, false, false]);
}

#[test]
fn a_32_bit_framebuffer_replaced_mid_run_by_a_16_bit_one_keeps_the_run() {
    let mut cabinet = Cabinet::playing();
    cabinet.watcher.cards.add(0, "simple", mode(800, 600, 32));
    cabinet.frames(1);
    cabinet.assert_picture_is_the_machines();
    let hero = cabinet.hero();

    cabinet.watcher.cards.all().clear();
    cabinet.frame();
    cabinet.watcher.cards.add(0, "vc4drmfb", mode(1024, 768, 16));
    cabinet.frames(1);
    assert_eq!(cabinet.game.display.mapping().unwrap().picture().len(), 1024 * 768);
    cabinet.assert_picture_is_the_machines();
    assert_eq!(cabinet.hero(), hero);
}

#[test]
fn edges_within_one_slow_frame_are_played_at_their_own_times() {
    let steps = |gap: u64| {
        let mut cabinet = Cabinet::playing();
        let before = cabinet.hero();
        cabinet.edge(10, Input::Press(Switch::Down));
        cabinet.edge(10 + gap, Input::Press(Switch::Right));
        cabinet.edge(195, Input::Release(Switch::Down));
        cabinet.edge(198, Input::Release(Switch::Right));
        cabinet.frames(3);
        let after = cabinet.hero();
        (after.pos.x - before.pos.x, after.pos.y - before.pos.y)
    };
    assert_eq!(steps(4), (1, 1), "one diagonal step");
    assert_eq!(steps(150), (0, 1), "the second switch came too late to join");
}

#[test]
fn a_held_stick_stops_walking_when_it_is_released_or_a_menu_opens() {
    for interruption in [Input::Release(Switch::Right), Input::Press(Switch::D)] {
        let mut cabinet = Cabinet::playing();
        let start = cabinet.hero();
        cabinet.edge(10, Input::Press(Switch::Right));
        cabinet.frames(1);
        let stopped = cabinet.hero();
        assert_ne!(stopped.pos, start.pos);
        cabinet.edge(10, interruption);
        cabinet.frames(10);
        assert_eq!(cabinet.hero(), stopped);
    }
}

#[test]
fn frames_allocate_nothing_even_as_displays_and_edges_arrive() {
    let mut cabinet = Cabinet::playing();
    for (name, mode) in [("simple", mode(640, 480, 16)), ("vc4drmfb", two_pages())] {
        cabinet.watcher.cards.add(0, name, mode);
        cabinet.watcher.scan();
        cabinet.edge(10, Input::Press(Switch::Left));
        cabinet.edge(90, Input::Release(Switch::Left));
        cabinet.assert_frames_allocate_nothing(5);
        cabinet.watcher.cards.all().clear();
    }
}

#[test]
fn margins_and_the_test_pattern_reach_the_screen_and_no_frame_allocates_for_them() {
    use Switch::{A, Down, Right, Test, Up};
    let mut cabinet = Cabinet::new();
    cabinet.watcher.cards.add(0, "vc4drmfb", two_pages());
    for switch in [Test, Down, A, A, Right, Right, Up] {
        cabinet.edge(10, Input::Press(switch));
        cabinet.edge(110, Input::Release(switch));
        for _ in 0..2 {
            cabinet.watcher.scan();
            cabinet.assert_frames_allocate_nothing(1);
        }
    }
    cabinet.assert_picture_is_the_machines();
    let picture = cabinet.game.display.mapping().unwrap().picture();
    let corner = picture.iter().position(|&pixel| pixel != Default::default()).unwrap();
    assert_eq!((corner % 640, corner / 640), (640 * 2 / 100, 480 / 100));

    cabinet.watcher.cards.all()[0].mode = mode(512, 480, 16);
    cabinet.frames(1);
    cabinet.assert_picture_is_the_machines();
}

#[test]
fn the_machine_learns_of_the_display_and_the_touchscreen_and_a_tap_allocates_nothing() {
    use PointerMotion::{Down, Plugged, Unplugged, Up};
    use naqbu_machine::Finger;
    use naqbu_machine::PointingDevice::{Mouse, Touch};
    let mut cabinet = Cabinet::new();
    cabinet.watcher.cards.add(0, "vc4drmfb", mode(800, 600, 16));
    cabinet.edge(10, Input::Press(Switch::Test));
    for device in [Mouse, Touch] {
        cabinet.sender.motions.send(Plugged(device)).unwrap();
    }
    cabinet.frames(3);
    let monitor = Monitor { width: 800, height: 600, pointer: Touch };
    assert_eq!(cabinet.game.engine.machine().monitor(), monitor);

    let on_a_row = [u16::MAX / 2, 18_240];
    for motion in [Down(Finger(0), on_a_row), Up(Finger(0)), Unplugged(Touch)] {
        cabinet.sender.motions.send(motion).unwrap();
    }
    cabinet.assert_frames_allocate_nothing(1);
    assert!(cabinet.game.engine.status().page.is_some_and(|page| page != "home"));
    assert_eq!(cabinet.game.engine.machine().monitor().pointer, Mouse);
}

#[test]
fn a_stick_that_another_program_has_is_in_the_status_and_the_service_menu_until_it_is_free() {
    let mut cabinet = Cabinet::new();
    cabinet.watcher.cards.add(0, "vc4drmfb", mode(640, 480, 16));
    cabinet.edge(10, Input::Press(Switch::Test));
    cabinet.frames(3);
    let mut after = |devices: &[&str]| {
        let devices = devices.iter().map(|&name| name.to_owned()).collect();
        cabinet.sender.taken.send(Arc::new(GrabbedControls::new(devices))).unwrap();
        cabinet.assert_frames_allocate_nothing(2);
        let mut problems = cabinet.beats.try_recv().unwrap().report(&[]).problems;
        // This cabinet has no store.
        problems.retain(|problem| !problem.starts_with("cannot save"));
        let text = cabinet.game.engine.compose(Budget::default()).plain_text().to_string();
        (problems, text.contains("Another program has taken a control"))
    };
    assert_eq!(after(&["\"Stick\""]), (vec!["another program has taken \"Stick\"".into()], true));
    assert_eq!(after(&[]), (vec![], false));
}

#[test]
fn losing_the_controls_thread_ends_the_game_so_that_it_is_restarted() {
    let Cabinet { mut game, watcher: _watcher, sender, .. } = Cabinet::new();
    drop(sender);
    let error = game.advance(Millis(1), Budget::default()).unwrap_err();
    assert_eq!(error.to_string(), "the controls' thread has stopped");
}

#[test]
fn a_coin_is_in_the_tally_even_if_its_frame_is_never_drawn() {
    let (mut cabinet, state) = (Cabinet::new(), tempfile::tempdir().unwrap());
    let file = state.path().join(naqbu_card::tally::TALLY_FILE);
    std::fs::write(&file, "").unwrap();
    cabinet.game.tally = TallyWriter::start(state.path()).unwrap();
    cabinet.edge(10, Input::Press(Switch::Coin));
    cabinet.edge(60, Input::Release(Switch::Coin));
    cabinet.game.play_until(Millis(FRAME_MS)).unwrap();
    drop(cabinet);
    assert_eq!(std::fs::read(file).unwrap(), b"c");
}
