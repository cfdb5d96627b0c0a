//! What `doctor` and the manual tell an operator about the display.

use naqbu_host::Display as Settings;

use super::fake::{Cards, mode, two_pages};
use super::geometry::VideoMode;
use crate::finding::Severity::{self, Fail, Ok, Warn};

const MANUAL: &str = include_str!("../../../../docs/package.md");

/// The first finding that is not good, else the first of all, with its fix.
fn worst(cards: &Cards, settings: &Settings) -> (Severity, String) {
    let findings = super::diagnose(cards, settings);
    let found = findings.iter().find(|found| found.verdict != Ok).unwrap_or(&findings[0]);
    (found.verdict, format!("{} {}", found.what, found.fix.as_deref().unwrap_or_default()))
}

fn only(name: &str, mode: VideoMode) -> (Severity, String) {
    let cards = Cards::default();
    cards.add(0, name, mode);
    worst(&cards, &Settings::default())
}

fn doubled(width: u32, height: u32) -> VideoMode {
    VideoMode { virtual_height: 2 * height, ..mode(width, height, 16) }
}

/// Two pages were asked for, and the driver cut them to its limit.
fn pi_3_at_1080p() -> VideoMode {
    VideoMode { virtual_height: 2048, ..mode(1920, 1080, 16) }
}

#[track_caller]
fn expect((verdict, text): (Severity, String), wanted: Severity, words: &[&str]) {
    assert_eq!(verdict, wanted, "{text}");
    assert!(words.iter().all(|word| text.contains(word)), "{text}");
}

#[test]
fn doctor_says_what_is_wrong_with_the_display() {
    let (cards, auto) = (Cards::default(), Settings::default());
    expect(worst(&cards, &auto), Fail, &["there is no framebuffer"]);
    cards.add(1, "vc4drmfb", doubled(640, 480));
    expect(worst(&cards, &auto), Ok, &["/dev/fb1 (vc4drmfb) is 640x480, 16 bits"]);
    let absent = Settings { device: Some("/dev/fb9".into()), page_flip: true };
    expect(worst(&cards, &absent), Fail, &["one of: /dev/fb1 (vc4drmfb)"]);
    cards.all()[0].mode = doubled(3840, 2160);
    expect(worst(&cards, &auto), Warn, &["too many pixels", "video="]);
    cards.all()[0].mode = mode(640, 480, 8);
    expect(worst(&cards, &auto), Fail, &["cannot be used"]);
    cards.all()[0].forbidden = true;
    expect(worst(&cards, &auto), Fail, &["group video"]);
}

#[test]
fn doctor_reports_tearing_with_the_fix_for_its_cause() {
    expect(only("vc4drmfb", mode(1920, 1080, 16)), Warn, &["may tear", "overalloc=200"]);
    expect(only("vc4drmfb", pi_3_at_1080p()), Warn, &["may tear", "2048 rows", "1280x720"]);
    let composite = VideoMode { virtual_height: 738, ..mode(720, 480, 32) };
    expect(only("drm-rp1-vecdrmf", composite), Warn, &["may tear", "at most 369 lines"]);
    expect(only("simple", mode(1280, 720, 32)), Warn, &["may tear", "vc4-kms-v3d"]);

    let cards = Cards::default();
    cards.add(0, "vc4drmfb", two_pages());
    let unflipped = Settings { device: None, page_flip: false };
    expect(worst(&cards, &unflipped), Warn, &["may tear", "page_flip"]);
}

#[test]
fn on_the_card_image_doctor_does_not_advise_raspberry_pi_oss_overlay() {
    let (none, plain) = (Cards::default(), Cards::default());
    plain.add(0, "simple", mode(1280, 720, 32));
    for (cards, is_card) in [(&none, false), (&none, true), (&plain, false), (&plain, true)] {
        let found = super::diagnose(cards, &Settings::default()).pop().unwrap().choose_fix(is_card);
        assert_eq!(found.fix.unwrap().contains("dtoverlay"), !is_card);
    }
}

#[test]
fn doctor_reports_a_mode_too_small_to_read() {
    for (width, height) in [(320, 240), (480, 320), (320, 480), (704, 216), (632, 480)] {
        expect(only("vc4drmfb", doubled(width, height)), Warn, &["too small to read"]);
    }
    for (width, height) in [(640, 480), (480, 640), (720, 240), (704, 432), (1920, 1080)] {
        expect(only("vc4drmfb", doubled(width, height)), Ok, &[]);
    }
}

#[test]
fn every_advised_mode_keeps_hdmi_sound_and_is_within_a_pi_3s_pixel_clock() {
    fn modes(text: &str) -> Vec<&str> {
        text.split('`').filter_map(|code| code.strip_prefix("video=HDMI-A-1:")).collect()
    }
    let advice = [doubled(3840, 2160), pi_3_at_1080p()].map(|mode| only("vc4drmfb", mode).1);
    for text in [MANUAL, &advice[0], &advice[1]] {
        assert!(modes(text).iter().any(|mode| mode.starts_with("1280x720")), "none for a Pi 3");
        for mode in modes(text) {
            assert!(modes(MANUAL).contains(&mode), "the manual lacks {mode}");
            assert!(!mode.ends_with(['D', 'e']), "{mode} is forced on, with no EDID and no sound");
            assert!(mode.contains("MR"), "without reduced blanking, 1080p is over 162 MHz");
        }
    }
}
