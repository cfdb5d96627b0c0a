//! Each supported device works with no set-up, and an operator can add another.

use std::fs;

use evdev::{AbsoluteAxisCode as Axis, KeyCode};
use naqbu_host::{Controls, Keyboard};
use naqbu_machine::Input::{self, Press, Release};
use naqbu_machine::{Direction, Key};
use naqbu_records::Switch::{self, A, B, C, Coin, D, Down, E, F, Left, Right, Start, Up};

use super::fixtures::*;
use super::rig::Rig;
use crate::controls::DeviceRules;
use crate::controls::device::Identity;

const PANEL: [Switch; 8] = [A, B, C, D, E, F, Coin, Start];

fn assert_buttons(identity: Identity, codes: &[u16], switches: &[Switch]) {
    assert_eq!(codes.len(), switches.len());
    let (mut rig, plug) = Rig::with_device(identity);
    for (&code, &switch) in codes.iter().zip(switches) {
        assert_eq!(rig.after(&plug, KeyCode(code), 1), [Press(switch)], "button {code}");
        assert_eq!(rig.after(&plug, KeyCode(code), 0), [Release(switch)], "button {code}");
    }
}

fn assert_stick(identity: Identity, [across, along]: [Axis; 2], [low, rest, high]: [i32; 3]) {
    let (mut rig, plug) = Rig::with_device(identity);
    rig.send(&plug, &[(across, rest), (along, rest)]);
    let pushes =
        [(across, low, Left), (across, high, Right), (along, low, Up), (along, high, Down)];
    for (axis, value, switch) in pushes {
        assert_eq!(rig.after(&plug, axis, value), [Press(switch)]);
        assert_eq!(rig.after(&plug, axis, rest), [Release(switch)]);
    }
}

#[test]
fn every_known_device_has_its_buttons() {
    assert_buttons(i_pac(), &[103, 108, 105, 106], &[Up, Down, Left, Right]);
    assert_buttons(i_pac(), &[29, 56, 57, 42, 44, 45, 6, 2], &PANEL);
    assert_buttons(i_pac(), &[7, 3], &[Coin, Start]);
    for encoder in [dragonrise(), xin_mo(), device(UNKNOWN, 288..=299, &[])] {
        assert_buttons(encoder, &[288, 289, 290, 291, 292, 293, 296, 297], &PANEL);
    }
    let all_but_f = [A, B, C, D, E, Coin, Start];
    assert_buttons(xinput(255), &[304, 305, 307, 308, 311, 314, 315], &all_but_f);
    assert_buttons(hid_gamepad(), &[304, 305, 306, 307, 308, 309, 312, 313], &PANEL);
    let positional = device(UNKNOWN, [304, 305].into_iter().chain(307..=316), &[]);
    assert_buttons(positional, &[304, 305, 308, 307, 310, 312, 314, 315], &PANEL);
}

#[test]
fn a_playstation_pad_has_c_on_square_and_d_on_triangle() {
    let (square, triangle) = (KeyCode::BTN_WEST.0, KeyCode::BTN_NORTH.0);
    for pad in [playstation(0x09cc), playstation(0x0ce6)] {
        assert_buttons(pad, &[304, 305, square, triangle, 310, 313, 314, 315], &PANEL);
    }
}

#[test]
fn an_xbox_arcade_stick_has_the_buttons_of_an_xbox_pad() {
    assert_buttons(xinput_stick(), &[304, 305, 307, 308, 310, 313, 314, 315], &PANEL);
    assert_stick(xinput_stick(), [Axis::ABS_HAT0X, Axis::ABS_HAT0Y], [-1, 0, 1]);
}

#[test]
fn every_known_device_has_its_stick() {
    let (stick, hat) = ([Axis::ABS_X, Axis::ABS_Y], [Axis::ABS_HAT0X, Axis::ABS_HAT0Y]);
    assert_stick(xin_mo(), stick, [-1, 0, 1]);
    assert_stick(xinput(255), stick, [-32768, 0, 32767]);
    assert_stick(xinput(255), hat, [-1, 0, 1]);
    for encoder in [dragonrise, hid_gamepad] {
        assert_stick(encoder(), stick, [0, 127, 255]);
        assert_stick(encoder(), hat, [-1, 0, 1]);
    }
}

#[test]
fn an_axis_closes_at_half_travel_and_opens_at_35_percent() {
    let (mut rig, pad) = Rig::with_device(xinput(255));
    let mut push = |percent: i32| rig.after(&pad, Axis::ABS_X, 32768 * percent / 100);
    assert_eq!(push(49), []);
    assert_eq!(push(50), [Press(Right)]);
    assert_eq!([push(37), push(60), push(37)].concat(), []);
    assert_eq!(push(35), [Release(Right)]);
    assert_eq!(push(49), []);
}

#[test]
fn a_trigger_rests_at_zero_whatever_its_range() {
    for maximum in [255, 1023] {
        let (mut rig, pad) = Rig::with_device(xinput(maximum));
        assert_eq!(rig.after(&pad, Axis::ABS_RZ, maximum * 4 / 10), []);
        assert_eq!(rig.after(&pad, Axis::ABS_RZ, maximum * 6 / 10), [Press(F)]);
        assert_eq!(rig.after(&pad, Axis::ABS_RZ, 0), [Release(F)]);
    }
}

#[test]
fn a_second_stick_is_not_mistaken_for_triggers() {
    let (mut rig, pad) = Rig::with_device(hid_gamepad());
    assert_eq!(rig.after(&pad, Axis::ABS_Z, 255), []);
}

#[test]
fn an_axis_with_no_travel_does_nothing() {
    let (mut rig, broken) = Rig::with_device(device(UNKNOWN, [288], &[(&[Axis::ABS_X], 0..=0)]));
    assert_eq!(rig.after(&broken, Axis::ABS_X, i32::MIN), []);
}

#[test]
fn the_roguelike_layout_types_on_keyboards_and_leaves_encoders_alone() {
    let settings = Controls { keyboard: Keyboard::Roguelike, ..Controls::default() };
    let mut rig = Rig::with(DeviceRules::load(&settings).unwrap());
    let (keys, encoder) = (rig.plug(0, keyboard()), rig.plug(1, i_pac()));
    assert_eq!(rig.after(&encoder, KeyCode::KEY_Z, 1), [Press(E)]);
    assert_eq!(rig.after(&keys, KeyCode::KEY_H, 1), [Input::Key(Key::Char('h'))]);
    assert_eq!(rig.after(&keys, KeyCode::KEY_H, 2), [Input::KeyRepeat(Key::Char('h'))]);
    assert_eq!(rig.after(&keys, KeyCode::KEY_H, 0), []);
    let chords = [
        (KeyCode::KEY_RIGHTSHIFT, KeyCode::KEY_DOT, Key::Char('>')),
        (KeyCode::KEY_LEFTSHIFT, KeyCode::KEY_SLASH, Key::Char('?')),
        (KeyCode::KEY_LEFTSHIFT, KeyCode::KEY_KP9, Key::ShiftArrow(Direction::NorthEast)),
        (KeyCode::KEY_LEFTCTRL, KeyCode::KEY_S, Key::Ctrl('s')),
    ];
    for (modifier, code, key) in chords {
        rig.send(&keys, &[(modifier, 1), (code, 1), (code, 0), (modifier, 0)]);
        assert_eq!(rig.inputs(), [Input::Key(key)]);
    }
    assert_eq!(rig.after(&keys, KeyCode::KEY_LEFT, 1), [Input::Key(Key::Arrow(Direction::West))]);
}

fn load(profile: &str) -> anyhow::Result<DeviceRules> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.toml"), profile).unwrap();
    fs::write(folder.path().join("._mine.toml"), [0, 5, 22, 7]).unwrap();
    fs::write(folder.path().join("notes.txt"), "not a profile").unwrap();
    DeviceRules::load(&Controls { profiles: Some(folder.path().into()), ..Controls::default() })
}

#[test]
fn an_operators_profile_maps_an_encoder_whose_vertical_axis_is_abs_rx() {
    let profile = r#"
        name = "mine"
        match.ids = ["0079:0006"]
        switches = { up = ["ABS_RX-"], down = ["ABS_RX+"] }
    "#;
    let mut rig = Rig::with(load(profile).unwrap());
    let encoder = rig.plug(0, dragonrise());
    assert_eq!(rig.after(&encoder, Axis::ABS_RX, 127), []);
    assert_eq!(rig.after(&encoder, Axis::ABS_RX, 0), [Press(Up)]);
}

#[test]
fn a_profile_is_read_under_the_name_that_windows_gave_it() {
    for name in ["Pad.TOML", "pad.toml.txt"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "switches.jump = []").unwrap();
        let controls = Controls { profiles: Some(folder.path().into()), ..Controls::default() };
        assert!(DeviceRules::load(&controls).is_err_and(|why| why.to_string().contains(name)));
    }
}

#[test]
fn a_mistake_in_a_profile_names_the_file_line_and_cause() {
    let mistakes = [
        ("switches.jump = []", "\"jump\" is not a switch"),
        ("switches.a = ['BTN_NOPE']", "\"BTN_NOPE\" is not a button's number or an evdev name"),
        ("switches.up = ['ABS_Y']", "write ABS_Y-, ABS_Y+ or ABS_Y trigger"),
        ("switches.up = ['KEY_UP+']", "KEY_UP is a button, not an axis"),
        ("match.ids = ['0079']", "\"0079\" is not an id such as \"0079:0006\""),
    ];
    for (line, cause) in mistakes {
        let error = load(&format!("name = 'mine'\n{line}\n")).unwrap_err().to_string();
        assert!(error.ends_with(&format!("mine.toml:2: {cause}")), "{error}");
    }
}
