//! Faults that cabinet owners have met.

use evdev::{AbsoluteAxisCode as Axis, BusType, KeyCode};
use naqbu_machine::Input::{Press, Release};
use naqbu_records::Switch::{A, B, Coin, Left, Right, Start, Up};

use super::fixtures::*;
use super::rig::Rig;
use crate::controls::device::{Event, Identity};
use crate::controls::{DeviceRules, Grabs, diagnose};

#[test]
fn twin_encoders_both_work_whichever_is_numbered_first() {
    for (first, second) in [(0, 1), (1, 0)] {
        let mut rig = Rig::new();
        let socket = |path: &str| Identity { physical_path: path.into(), ..dragonrise() };
        let near = rig.connect(first, socket("usb-1.1/input0"));
        let far = rig.plug(second, socket("usb-1.2/input0"));
        assert_eq!(rig.after(&near, KeyCode(288), 1), [Press(A)]);
        assert_eq!(rig.after(&far, KeyCode(297), 1), [Press(Start)]);
        far.state().unplugged = true;
        assert_eq!(rig.inputs(), [Release(Start)]);
        assert!(rig.journal.try_iter().last().unwrap().ends_with("at usb-1.2/input0"));
    }
}

#[test]
fn a_panel_knows_when_its_last_control_has_gone() {
    let (mut rig, encoder) = Rig::with_device(i_pac());
    assert!(!rig.panel.is_empty());
    encoder.state().unplugged = true;
    rig.inputs();
    assert!(rig.panel.is_empty());
}

#[test]
fn an_unsplit_xin_mo_steps_left_and_nothing_else() {
    let (mut rig, encoder) = Rig::with_device(xin_mo());
    rig.send(&encoder, &[(Axis::ABS_X, -2), (Axis::ABS_Z, 1)]);
    assert_eq!(rig.inputs(), [Press(Left)]);
    rig.send(&encoder, &[(Axis::ABS_X, 0), (Axis::ABS_Z, 0)]);
    assert_eq!(rig.inputs(), [Release(Left)]);
}

#[test]
fn an_encoder_plugged_in_mid_run_is_grabbed_so_alt_left_is_the_games() {
    let mut rig = Rig::new();
    rig.scan();
    let encoder = rig.plug(3, i_pac());
    assert!(encoder.state().grabbed);
    assert_eq!(rig.after(&encoder, KeyCode::KEY_LEFTALT, 1), [Press(B)]);
    assert_eq!(rig.after(&encoder, KeyCode::KEY_LEFT, 1), [Press(Left)]);
    assert_eq!(rig.after(&encoder, KeyCode::KEY_LEFT, 2), [], "the keyboard's own repeat");
    assert_eq!(rig.after(&encoder, KeyCode::KEY_ESC, 1), []);
}

#[test]
fn unplugging_lets_go_and_replugging_under_the_same_name_works() {
    let (mut rig, encoder) = Rig::with_device(xin_mo());
    assert_eq!(rig.after(&encoder, Axis::ABS_X, 1), [Press(Right)]);
    encoder.state().unplugged = true;
    let again = rig.plug(0, xin_mo());
    assert_eq!(rig.inputs(), [Release(Right)]);
    assert_eq!(rig.after(&again, Axis::ABS_Y, -1), [Press(Up)]);
}

#[test]
fn a_release_lost_in_an_overflow_is_recovered() {
    let (mut rig, encoder) = Rig::with_device(i_pac());
    assert_eq!(rig.after(&encoder, KeyCode::KEY_RIGHT, 1), [Press(Right)]);
    rig.send(&encoder, &[(KeyCode::KEY_RIGHT, 0)]);
    encoder.state().events = vec![Event::Dropped];
    assert_eq!(rig.inputs(), [Release(Right)], "with nothing after the overflow");
}

#[test]
fn an_overflow_spoils_only_the_report_that_it_broke() {
    let (mut rig, encoder) = Rig::with_device(i_pac());
    let broken = Event::Moved(KeyCode::KEY_UP.into(), 1);
    encoder.state().events = vec![Event::Dropped, broken, Event::Report(rig.now.wall)];
    rig.send(&encoder, &[(KeyCode::KEY_5, 1)]);
    rig.send(&encoder, &[(KeyCode::KEY_5, 0)]);
    assert_eq!(rig.inputs(), [Press(Coin), Release(Coin)]);
}

#[test]
fn what_is_closed_at_plug_in_counts_only_after_it_has_opened() {
    let mut rig = Rig::new();
    let encoder = rig.connect(0, dragonrise());
    encoder.state().positions.insert(KeyCode(296).into(), 1);
    rig.scan();
    assert_eq!(rig.after(&encoder, KeyCode(288), 1), [Press(A)], "no coin, no up and left");
    rig.send(&encoder, &[(Axis::ABS_X, 127), (Axis::ABS_Y, 127)]);
    assert_eq!(rig.after(&encoder, KeyCode(296), 0), []);
    assert_eq!(rig.after(&encoder, KeyCode(296), 1), [Press(Coin)]);
    assert_eq!(rig.after(&encoder, Axis::ABS_X, 0), [Press(Left)]);
}

#[test]
fn a_switch_held_on_two_devices_opens_with_the_last() {
    let mut rig = Rig::new();
    let (encoder, pad) = (rig.plug(0, i_pac()), rig.plug(1, xinput(255)));
    assert_eq!(rig.after(&encoder, KeyCode::KEY_UP, 1), [Press(Up)]);
    assert_eq!(rig.after(&pad, Axis::ABS_HAT0Y, -1), []);
    assert_eq!(rig.after(&encoder, KeyCode::KEY_UP, 0), []);
    assert_eq!(rig.after(&pad, Axis::ABS_HAT0Y, 0), [Release(Up)]);
}

#[test]
fn a_stuck_contact_does_not_block_another_on_the_same_switch() {
    let mut rig = Rig::new();
    let (encoder, spare) = (rig.plug(0, xin_mo()), rig.plug(1, keyboard()));
    assert_eq!(rig.after(&encoder, Axis::ABS_Y, -1), [Press(Up)]);
    rig.pass(30_000);
    assert_eq!(rig.after(&spare, KeyCode::KEY_UP, 1), [Release(Up), Press(Up)]);
    assert_eq!(rig.after(&spare, KeyCode::KEY_UP, 0), [Release(Up)]);
    assert_eq!(rig.after(&spare, KeyCode::KEY_UP, 1), [Press(Up)]);
    assert_eq!(rig.after(&spare, KeyCode::KEY_UP, 0), [Release(Up)]);
    assert_eq!(rig.after(&encoder, Axis::ABS_Y, 0), []);
    assert_eq!(rig.after(&encoder, Axis::ABS_Y, -1), [Press(Up)]);
}

#[test]
fn overlapping_pulses_from_two_coin_slots_are_two_coins() {
    let (mut rig, encoder) = Rig::with_device(i_pac());
    let (one, other) = (KeyCode::KEY_5, KeyCode::KEY_6);
    for (key, value) in [(one, 1), (other, 1), (one, 0), (other, 0)] {
        rig.send(&encoder, &[(key, value)]);
        rig.pass(20);
    }
    assert_eq!(rig.inputs(), [Press(Coin), Release(Coin), Press(Coin), Release(Coin)]);
}

#[test]
fn devices_that_are_not_controls_are_left_alone() {
    let position = [(&[Axis::ABS_X, Axis::ABS_Y][..], 0..=4095)];
    let pad_buttons = [KeyCode::BTN_TOUCH.0, KeyCode::BTN_TOOL_FINGER.0];
    let others = [
        ("power button", device(UNKNOWN, [KeyCode::KEY_POWER.0], &[])),
        ("touchpad", device(UNKNOWN, pad_buttons, &position)),
        ("motion sensor", device(UNKNOWN, [], &position)),
        ("television remote", Identity { bus: BusType::BUS_CEC, ..keyboard() }),
    ];
    for (name, identity) in others {
        assert!(!Rig::new().plug(0, identity).state().grabbed, "grabbed the {name}");
    }
}

#[test]
fn a_forbidden_device_is_reported_once_and_used_when_allowed() {
    let mut rig = Rig::new();
    let encoder = rig.connect(4, i_pac());
    encoder.state().forbidden = true;
    rig.scan();
    assert_eq!(rig.journal.try_iter().count(), 0, "udev may be about to set its group");
    (0..100).for_each(|_| rig.scan());
    assert_eq!(
        rig.journal.try_iter().collect::<Vec<_>>(),
        ["cannot use /dev/input/event4: permission denied; this user must be in the group input"]
    );
    encoder.state().forbidden = false;
    rig.scan();
    assert_eq!(rig.after(&encoder, KeyCode::KEY_1, 1), [Press(Start)]);
}

#[test]
fn a_device_that_another_program_grabbed_is_named_and_then_taken_when_free() {
    let mut rig = Rig::new();
    let encoder = rig.connect(0, i_pac());
    encoder.state().grabbed = true;
    (0..100).for_each(|_| rig.scan());
    assert!(rig.journal.try_recv().unwrap().ends_with("another program has taken it"));
    assert_eq!(rig.panel.taken(), [i_pac().to_string()]);
    encoder.state().grabbed = false;
    rig.scan();
    assert!(rig.panel.taken().is_empty());
    assert_eq!(rig.after(&encoder, KeyCode::KEY_1, 1), [Press(Start)]);
}

#[test]
fn doctor_says_what_is_wrong_with_the_controls_and_keeps_none() {
    use crate::finding::Severity::{Fail, Ok, Warn};
    let (mut rig, rules) = (Rig::new(), DeviceRules::load(&Default::default()).unwrap());
    let verdicts = |rig: &Rig| -> Vec<_> {
        diagnose(&rig.devices, &rules, Grabs::Probed).iter().map(|found| found.verdict).collect()
    };
    let board = |id, buttons| device(id, buttons, &[]);
    rig.connect(0, board((0, 1), 116..=116));
    assert_eq!(verdicts(&rig), [Fail], "a power button is no control");
    let keyboard = rig.connect(1, board((0, 2), 1..=111));
    rig.connect(2, board((0x1234, 0x5678), 288..=299));
    rig.connect(3, board((0, 3), 1..=111)).state().forbidden = true;
    assert_eq!(verdicts(&rig), [Ok, Warn, Fail]);
    assert!(!keyboard.state().grabbed);
}

#[test]
fn doctor_names_a_control_that_another_program_has_but_not_one_that_the_game_has() {
    let (mut rig, rules) = (Rig::new(), DeviceRules::load(&Default::default()).unwrap());
    let faults = |rig: &Rig, grabs| -> Vec<_> {
        let findings = diagnose(&rig.devices, &rules, grabs).into_iter();
        findings.filter_map(|found| Some((found.what, found.fix?))).collect()
    };
    rig.connect(0, i_pac());
    rig.connect(1, device(UNKNOWN, [KeyCode::KEY_POWER.0], &[])).state().grabbed = true;
    rig.connect(2, dragonrise()).state().grabbed = true;
    let wanted = [(
        format!("another program has taken {}", dragonrise()),
        "Stop that program. `fuser -v /dev/input/event2` lists it.".to_owned(),
    )];
    assert_eq!(faults(&rig, Grabs::Probed), wanted);
    rig.scan();
    let reported = rig.panel.taken();
    assert_eq!(faults(&rig, Grabs::Reported(&reported)), wanted);
}
