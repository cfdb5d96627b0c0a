//! Each edge keeps its own time, however late it is read.

use std::time::Duration;

use evdev::{AbsoluteAxisCode as Axis, KeyCode};
use naqbu_machine::Input::{Press, Release};
use naqbu_records::Switch::{Coin, Left, Right, Up};

use super::fixtures::*;
use super::rig::Rig;

#[test]
fn a_coin_pulse_between_two_reads_keeps_its_length() {
    let (mut rig, encoder) = Rig::with_device(i_pac());
    rig.pass(5);
    rig.send(&encoder, &[(KeyCode::KEY_5, 1)]);
    rig.pass(20);
    rig.send(&encoder, &[(KeyCode::KEY_5, 0)]);
    rig.pass(75);
    assert_eq!(rig.edges(), [(5, Press(Coin)), (25, Release(Coin))]);
}

#[test]
fn a_diagonal_on_two_gpio_keys_arrives_in_order_of_time() {
    let (mut rig, up) = Rig::with_device(device(UNKNOWN, [KeyCode::KEY_UP.0], &[]));
    let left = rig.plug(1, device(UNKNOWN, [KeyCode::KEY_LEFT.0], &[]));
    rig.pass(10);
    rig.send(&left, &[(KeyCode::KEY_LEFT, 1)]);
    rig.pass(3);
    rig.send(&up, &[(KeyCode::KEY_UP, 1)]);
    rig.pass(30);
    assert_eq!(rig.edges(), [(10, Press(Left)), (13, Press(Up))]);
}

#[test]
fn a_stick_thrown_across_releases_before_it_presses() {
    let (mut rig, encoder) = Rig::with_device(xin_mo());
    assert_eq!(rig.after(&encoder, Axis::ABS_X, 1), [Press(Right)]);
    assert_eq!(rig.after(&encoder, Axis::ABS_X, -1), [Release(Right), Press(Left)]);
}

#[test]
fn a_step_of_the_wall_clock_neither_reorders_edges_nor_moves_them_past_a_read() {
    let decades = Duration::from_secs(56 * 365 * 86_400);
    let (mut rig, encoder) = Rig::with_device(i_pac());
    rig.pass(1000);
    assert_eq!(rig.edges(), []);

    rig.send(&encoder, &[(KeyCode::KEY_5, 1)]);
    rig.now.wall += decades;
    rig.pass(20);
    rig.send(&encoder, &[(KeyCode::KEY_5, 0)]);
    assert_eq!(rig.edges(), [(1000, Press(Coin)), (1020, Release(Coin))]);

    rig.send(&encoder, &[(KeyCode::KEY_5, 1)]);
    rig.now.wall -= decades;
    rig.send(&encoder, &[(KeyCode::KEY_5, 0)]);
    rig.pass(20);
    assert_eq!(rig.edges(), [(1040, Press(Coin)), (1040, Release(Coin))]);
}
