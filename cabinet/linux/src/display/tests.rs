//! The display, against framebuffers as drivers really report them.

use std::io::ErrorKind;

use naqbu_host::{Display as Settings, Engine, Storage};
use naqbu_machine::{Budget, Setup};
use naqbu_records::Millis;
use naqbu_render::{Bitfield, Rotation, Scene};

use super::Display;
use super::fake::{FakeWatcher, Mapping, UNTOUCHED, assert_shows, mode, two_pages};
use super::geometry::VideoMode;

/// The screen so many seconds after power-on.
fn scene(seconds: u64) -> Box<Scene> {
    let mut engine = Engine::start(Setup::default(), Storage::None);
    (0..=seconds * 10).for_each(|tenths| engine.tick(Millis(tenths * 100)));
    Box::new(engine.compose(Budget::default()).clone())
}

fn show(display: &mut Display<Mapping>, scene: &Scene) {
    display.screen().unwrap().expect("a screen").draw(scene);
    display.flip();
}

#[track_caller]
fn assert_can_show(display: &mut Display<Mapping>, scene: &Scene) {
    show(display, scene);
    assert_shows(display, scene);
}

/// A Pi's HDMI, which the watcher has yet to look for.
fn unscanned(mode: VideoMode, page_flip: bool) -> (FakeWatcher, Display<Mapping>) {
    let (watcher, display) = FakeWatcher::new(Settings { device: None, page_flip });
    watcher.cards.add(0, "vc4drmfb", mode);
    (watcher, display)
}

fn machine_with(mode: VideoMode) -> (FakeWatcher, Display<Mapping>) {
    let (mut watcher, display) = unscanned(mode, true);
    watcher.scan();
    (watcher, display)
}

#[test]
fn a_padded_framebuffer_showing_its_second_page_gets_a_straight_picture() {
    let padded =
        VideoMode { virtual_height: 1200, offset: (0, 600), stride: 3328, ..mode(800, 600, 32) };
    let title = scene(10);
    for pan_step in [0, 1] {
        let (_watcher, mut display) = machine_with(VideoMode { pan_step, ..padded });
        assert_can_show(&mut display, &title);
        let mut padding =
            display.mapping().unwrap().memory.chunks(3328).flat_map(|row| &row[3200..]);
        assert!(padding.all(|&byte| byte == UNTOUCHED));
    }
}

#[test]
fn every_size_depth_channel_order_and_offset_shows_the_same_picture() {
    let blue_high = [(0, 8), (8, 8), (16, 8), (24, 8)].map(|(at, bits)| Bitfield::new(at, bits));
    let roomy = VideoMode { stride: 2000, virtual_height: 1000, ..mode(640, 480, 24) };
    let title = scene(10);
    for mode in [
        mode(640, 480, 16),
        mode(641, 483, 24),
        mode(720, 240, 16),
        mode(720, 288, 32),
        mode(320, 240, 16),
        VideoMode { channels: blue_high, ..mode(640, 480, 32) },
        VideoMode { offset: (7, 13), pan_step: 8, ..roomy },
    ] {
        let (_watcher, mut display) = machine_with(mode);
        assert_can_show(&mut display, &title);
    }
}

#[test]
fn with_two_pages_nothing_is_drawn_in_view() {
    let (mut watcher, mut display) = machine_with(two_pages());
    let scenes = [scene(10), scene(33), scene(33), scene(10)];
    show(&mut display, &scenes[0]);
    for pair in scenes.windows(2) {
        display.screen().unwrap().unwrap().draw(&pair[1]);
        assert_shows(&mut display, &pair[0]);
        display.flip();
        watcher.scan();
        assert_shows(&mut display, &pair[1]);
    }
}

#[test]
fn the_last_picture_stays_until_a_turned_scene_has_its_letters() {
    let (mut watcher, mut display) = machine_with(two_pages());
    let (earlier, whole) = (scene(33), scene(10));
    let mut turned = whole.clone();
    turned.framing.rotation = Rotation::Half;
    show(&mut display, &earlier);
    show(&mut display, &whole);
    for _ in 0..2 {
        assert_eq!(allocation_counter::measure(|| show(&mut display, &turned)).count_total, 0);
        assert_shows(&mut display, &whole);
    }
    watcher.scan();
    assert_eq!(allocation_counter::measure(|| show(&mut display, &turned)).count_total, 0);
    assert_shows(&mut display, &turned);
}

#[test]
fn a_refused_flip_falls_back_to_the_page_in_view() {
    let (title, kinglist) = (scene(10), scene(33));
    for flips_first in 0..3 {
        let (watcher, mut display) = machine_with(two_pages());
        (0..flips_first).for_each(|_| show(&mut display, &title));
        watcher.cards.all()[0].refusal = Some(ErrorKind::InvalidInput);
        (0..2).for_each(|_| show(&mut display, &kinglist));
        assert_shows(&mut display, &kinglist);
    }
}

#[test]
fn there_is_no_flipping_when_it_is_off_or_the_second_page_is_not_really_there() {
    let flips = |mode, page_flip| {
        let (mut watcher, mut display) = unscanned(mode, page_flip);
        watcher.scan();
        display.screen().unwrap().unwrap().flips()
    };
    assert!(flips(two_pages(), true));
    assert!(!flips(two_pages(), false));
    assert!(!flips(VideoMode { memory_length: 640 * 4 * 959, ..two_pages() }, true));
    assert!(!flips(VideoMode { offset: (0, 1), ..two_pages() }, true));
}

#[test]
fn a_new_mode_or_offset_on_the_same_device_is_followed() {
    let title = scene(10);
    let fixed = VideoMode { pan_step: 0, ..two_pages() };
    let (mut watcher, mut display) = machine_with(fixed);
    for mode in [VideoMode { offset: (0, 480), ..fixed }, mode(720, 576, 16)] {
        show(&mut display, &title);
        watcher.cards.all()[0].mode = mode;
        watcher.scan();
        assert_can_show(&mut display, &title);
    }
}

#[test]
fn the_pis_own_output_is_chosen_whatever_its_number_unless_the_config_names_another() {
    let chosen = |device: Option<&str>| {
        let settings = Settings { device: device.map(String::from), ..Settings::default() };
        let (mut watcher, mut display) = FakeWatcher::new(settings);
        watcher.cards.add(0, "fb_ili9341", mode(320, 240, 16));
        watcher.scan();
        display.mapping();
        watcher.cards.add(1, "vc4drmfb", mode(640, 480, 16));
        watcher.scan();
        display.mapping().map(|mapping| mapping.candidate.node.number)
    };
    assert_eq!(chosen(None), Some(1));
    assert_eq!(chosen(Some("fb_ili9341")), Some(0));
    assert_eq!(chosen(Some("/dev/fb0")), Some(0));
    assert_eq!(chosen(Some("/dev/fb7")), None);
}

#[test]
fn an_unusable_framebuffer_is_explained_once_and_never_drawn_on() {
    let good = mode(640, 480, 32);
    let faults = [
        (mode(640, 480, 8), "8 bits per pixel is not supported"),
        (VideoMode { true_colour: false, ..good }, "not in a true-colour mode"),
        (VideoMode { channels: [Bitfield::NONE; 4], ..good }, "colour channels"),
        (VideoMode { width: 0, ..good }, "no pixels"),
        (VideoMode { stride: 2000, ..good }, "rows are 2000 bytes apart"),
        (VideoMode { offset: (u32::MAX, 0), ..good }, "rows are 2560 bytes apart"),
        (VideoMode { offset: (0, 1), ..good }, "the pixel memory has"),
        (VideoMode { offset: (0, u32::MAX), ..good }, "the pixel memory has 0 bytes"),
        (VideoMode { memory_length: 4096, ..good }, "the pixel memory has 4096 bytes"),
    ];
    for (mode, cause) in faults {
        let (mut watcher, mut display) = machine_with(mode);
        (0..100).for_each(|_| watcher.scan());
        assert!(display.mapping().is_none());
        let lines: Vec<_> = watcher.journal.try_iter().collect();
        assert!(matches!(&lines[..], [line] if line.contains(cause)), "{lines:?}");
    }
}

#[test]
fn a_forbidden_framebuffer_names_the_group_and_is_used_when_allowed() {
    let (mut watcher, mut display) = unscanned(mode(640, 480, 16), true);
    watcher.cards.all()[0].forbidden = true;
    (0..100).for_each(|_| watcher.scan());
    assert!(watcher.journal.try_recv().unwrap().ends_with("must be in the group video"));
    watcher.cards.all()[0].forbidden = false;
    watcher.scan();
    assert!(display.mapping().is_some());
}

#[test]
fn an_output_that_the_kernel_left_off_gets_a_picture_however_many_pages_it_has() {
    let title = scene(10);
    for (mode, page_flip) in [(mode(640, 480, 16), true), (two_pages(), true), (two_pages(), false)]
    {
        let (mut watcher, mut display) = FakeWatcher::new(Settings { device: None, page_flip });
        watcher.scan();
        watcher.cards.add(0, "vc4drmfb", mode);
        watcher.cards.all()[0].is_off = true;
        watcher.scan();
        assert_can_show(&mut display, &title);
    }
}

#[test]
fn an_output_that_a_boot_splash_has_is_taken_when_free_with_both_its_pages() {
    let (mut watcher, mut display) = unscanned(two_pages(), true);
    watcher.cards.all()[0].refusal = Some(ErrorKind::ResourceBusy);
    (0..100).for_each(|_| watcher.scan());
    assert!(display.mapping().is_none());
    assert!(watcher.journal.try_recv().unwrap().ends_with("another program has taken it"));
    watcher.cards.all()[0].refusal = None;
    watcher.scan();
    show(&mut display, &scene(10));
    assert!(display.screen().unwrap().unwrap().flips());
}

#[test]
fn a_framebuffer_that_cannot_pan_at_all_is_used() {
    let (mut watcher, mut display) = FakeWatcher::new(Settings::default());
    watcher.cards.add(0, "simple", VideoMode { pan_step: 0, ..mode(640, 480, 32) });
    watcher.cards.all()[0].refusal = Some(ErrorKind::InvalidInput);
    watcher.scan();
    assert_can_show(&mut display, &scene(10));
}

#[test]
fn a_pi_5s_composite_is_chosen_over_a_panel_and_shows_each_frame_at_once() {
    let scenes = [scene(10), scene(33), scene(10)];
    let progressive = VideoMode { virtual_height: 480, ..mode(720, 240, 32) };
    for composite in [mode(720, 480, 32), progressive] {
        let (mut watcher, mut display) = FakeWatcher::new(Settings::default());
        watcher.cards.add(0, "fb_ili9341", mode(320, 240, 16));
        watcher.cards.add(1, "drm-rp1-vecdrmf", composite);
        watcher.cards.all()[1].shows_a_copy = true;
        watcher.scan();
        assert_eq!(display.mapping().unwrap().candidate.node.number, 1);
        for scene in &scenes {
            assert_can_show(&mut display, scene);
        }
    }
}
