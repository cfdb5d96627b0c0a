//! The wiring wizard from end to end: kernel events, the real machine and a real store.

use std::path::Path;

use evdev::{AbsoluteAxisCode as Axis, KeyCode};
use naqbu_host::{Engine, Storage};
use naqbu_machine::Input::{self, Press, Release};
use naqbu_machine::Setup;
use naqbu_records::Millis;
use naqbu_records::Switch::{self, A, Coin, Down, E, F, Left, Right, Start, Up};
use naqbu_store::Store;

use super::fixtures::*;
use super::rig::{FakeDevice, Rig};
use crate::controls::device::{Control, Identity};
use crate::controls::{InputReceiver, InputSender};

const FRAME: u64 = 50;

struct Cabinet {
    rig: Rig,
    engine: Engine,
    ends: (InputReceiver, InputSender),
    now: Millis,
    /// The switch edges of the last wait.
    heard: Vec<Input>,
}

impl Cabinet {
    fn boot(state: &Path) -> Self {
        let mut engine =
            Engine::start(Setup::default(), Storage::Immediate(Store::open(state).unwrap()));
        engine.tick(Millis(0));
        let (mut rig, taught) = (Rig::new(), engine.machine().wiring().clone());
        rig.panel.rewire(taught.clone());
        Self { rig, engine, ends: InputReceiver::new(taught), now: Millis(0), heard: Vec::new() }
    }

    fn wait(&mut self, span: u64) {
        self.heard.clear();
        for _ in 0..span / FRAME {
            self.ends.1.wirings.try_iter().for_each(|taught| self.rig.panel.rewire(taught));
            for (_, input) in self.rig.everything() {
                self.heard.extend(matches!(input, Press(_) | Release(_)).then_some(input));
                self.engine.input(self.now, input);
            }
            self.rig.pass(FRAME);
            self.now += Millis(FRAME);
            self.engine.tick(self.now);
            self.ends.0.rewire(self.engine.machine().wiring());
        }
    }

    fn page(&self) -> &'static str {
        let status = self.engine.status();
        status.page.unwrap_or(status.screen)
    }

    /// Moves a control and lets it return, and gives the switch that this closed and opened.
    fn hold(&mut self, plug: &FakeDevice, movement: Move, span: u64) -> Option<Switch> {
        let (control, moved, rest) = movement;
        self.rig.send(plug, &[(control, moved)]);
        self.wait(span);
        let closing = self.heard.clone();
        self.rig.send(plug, &[(control, rest)]);
        self.wait(300);
        match (&closing[..], &self.heard[..]) {
            ([], []) => None,
            (&[Press(closed)], &[Release(opened)]) if closed == opened => Some(closed),
            edges => panic!("{edges:?}"),
        }
    }

    fn tap(&mut self, plug: &FakeDevice, movement: Move) -> Option<Switch> {
        self.hold(plug, movement, 100)
    }

    /// Teaches these in the wizard's order, and skips the rest with the ninth, which is Start.
    fn teach(&mut self, moves: &[(&FakeDevice, Move)]) {
        assert_eq!(self.page(), "wizard-hold");
        self.hold(moves[4].0, moves[4].1, 1200);
        for (plug, movement) in moves.iter().chain([moves[8]; 4].iter()).take(13) {
            self.tap(plug, *movement);
        }
        assert_eq!(self.page(), "wizard-done");
        self.wait(6000);
    }

    fn open_wizard(&mut self) {
        self.wait(4000);
        for switch in [Switch::Test, A, A] {
            self.engine.input(self.now, Press(switch));
            self.wait(100);
            self.engine.input(self.now, Release(switch));
            self.wait(300);
        }
    }
}

/// A control, where it is moved to, and where it rests.
type Move = (Control, i32, i32);

fn button(code: u16) -> Move {
    (KeyCode(code).into(), 1, 0)
}

/// A stick on these axes, and five buttons counted down from `first`.
fn panel(
    plug: &FakeDevice,
    [across, along]: [Axis; 2],
    [low, rest, high]: [i32; 3],
    first: u16,
) -> Vec<(&FakeDevice, Move)> {
    let stick = [(along, low), (along, high), (across, low), (across, high)];
    let stick = stick.map(|(axis, end)| (axis.into(), end, rest));
    let buttons = (0..5).map(|index| button(first - index));
    stick.into_iter().chain(buttons).map(|movement| (plug, movement)).collect()
}

fn assert_works(cabinet: &mut Cabinet, moves: &[(&FakeDevice, Move)]) {
    for ((plug, movement), switch) in moves.iter().zip(Switch::ESSENTIAL) {
        assert_eq!(cabinet.tap(plug, *movement), Some(switch));
    }
}

const SIDEWAYS: [Axis; 2] = [Axis::ABS_X, Axis::ABS_RX];
const BYTE: [i32; 3] = [0, 127, 255];

/// As it comes: the kernel has zero for both axes until its first report.
fn plug_sideways(cabinet: &mut Cabinet, number: u32, identity: Identity) -> FakeDevice {
    let plug = cabinet.rig.plug(number, identity);
    cabinet.rig.send(&plug, &SIDEWAYS.map(|axis| (axis, 127)));
    cabinet.wait(4000);
    plug
}

#[test]
fn an_unknown_encoder_with_its_vertical_axis_on_abs_rx_is_taught_for_good() {
    let state = tempfile::tempdir().unwrap();
    let identity = device(UNKNOWN, 288..=299, &[(&SIDEWAYS, 0..=255)]);
    let mut cabinet = Cabinet::boot(state.path());
    let encoder = plug_sideways(&mut cabinet, 0, identity.clone());
    let mut moves = panel(&encoder, SIDEWAYS, BYTE, 299);
    cabinet.teach(&moves);
    assert_works(&mut cabinet, &moves);
    assert_eq!(cabinet.tap(&encoder, button(288)), None, "the guess has been dropped");

    encoder.state().unplugged = true;
    let replugged = plug_sideways(&mut cabinet, 5, identity.clone());
    moves = panel(&replugged, SIDEWAYS, BYTE, 299);
    assert_works(&mut cabinet, &moves);

    drop(cabinet);
    let mut cabinet = Cabinet::boot(state.path());
    let rebooted = plug_sideways(&mut cabinet, 2, identity);
    assert_eq!(cabinet.page(), "title");
    assert_works(&mut cabinet, &panel(&rebooted, SIDEWAYS, BYTE, 299));
}

#[test]
fn twin_encoders_keep_their_taught_roles_when_their_numbers_swap() {
    let state = tempfile::tempdir().unwrap();
    for (boot, numbers) in [[0, 1], [1, 0]].into_iter().enumerate() {
        let mut cabinet = Cabinet::boot(state.path());
        let [near, far] = [0, 1].map(|socket| {
            let physical_path = format!("usb-1.{socket}/input0");
            cabinet.rig.connect(numbers[socket], Identity { physical_path, ..dragonrise() })
        });
        cabinet.rig.scan();
        cabinet.rig.send(&near, &SIDEWAYS.map(|axis| (axis, 127)));
        let mut moves = panel(&near, SIDEWAYS, BYTE, 292);
        if boot == 0 {
            moves.extend([moves[8], moves[8], (&far, button(292))]);
            cabinet.open_wizard();
            cabinet.teach(&moves);
        }
        cabinet.wait(100);
        assert_eq!(cabinet.tap(&far, button(292)), Some(Coin));
        assert_works(&mut cabinet, &moves);
    }
}

#[test]
fn two_players_of_one_board_in_one_socket_are_told_apart() {
    let state = tempfile::tempdir().unwrap();
    let mut cabinet = Cabinet::boot(state.path());
    let [one, two] = [0, 1].map(|number| cabinet.rig.plug(number, xin_mo()));
    cabinet.open_wizard();
    cabinet.teach(&panel(&two, [Axis::ABS_X, Axis::ABS_Y], [-2, 0, 1], 292));
    assert_eq!([&one, &two].map(|player| cabinet.tap(player, button(288))), [Some(A), Some(Start)]);
}

#[test]
fn a_hat_and_triggers_are_taught_and_a_trigger_at_rest_closes_nothing() {
    let state = tempfile::tempdir().unwrap();
    let mut cabinet = Cabinet::boot(state.path());
    let pad = cabinet.rig.plug(0, xinput(1023));
    let mut moves = panel(&pad, [Axis::ABS_HAT0Y, Axis::ABS_HAT0X], [-1, 0, 1], 318);
    moves.extend([Axis::ABS_RZ, Axis::ABS_Z].map(|axis| (&pad, (axis.into(), 1023, 0))));
    cabinet.open_wizard();
    cabinet.teach(&moves);
    for ((_, movement), switch) in moves.iter().zip([Up, Down, Left, Right]) {
        assert_eq!(cabinet.tap(&pad, *movement), Some(switch));
    }
    let mut pull = |trigger: Axis, distance| cabinet.tap(&pad, (trigger.into(), distance, 0));
    assert_eq!(pull(Axis::ABS_RZ, 600), Some(E));
    assert_eq!(pull(Axis::ABS_Z, 600), Some(F));
    assert_eq!(pull(Axis::ABS_Z, 400), None);
}

#[test]
fn only_what_could_be_an_encoder_and_is_not_known_calls_up_the_wizard() {
    let media_keys = [KeyCode::KEY_UP.0, KeyCode::KEY_ENTER.0].into_iter().chain(113..=200);
    let devices = [
        ("bare board", device(UNKNOWN, 256..=265, &[]), "wizard-hold"),
        ("letters only", device(UNKNOWN, 16..=38, &[]), "wizard-hold"),
        ("generic pad", hid_gamepad(), "wizard-hold"),
        ("DragonRise", dragonrise(), "title"),
        ("keyboard", keyboard(), "title"),
        ("media keys", device(UNKNOWN, media_keys, &[]), "title"),
        ("one GPIO key", device(UNKNOWN, [KeyCode::KEY_5.0], &[]), "title"),
        ("power button", device(UNKNOWN, [KeyCode::KEY_POWER.0], &[]), "title"),
        ("gaming mouse", device(UNKNOWN, 256..=287, &[]), "title"),
    ];
    let state = tempfile::tempdir().unwrap();
    for (name, identity, page) in devices {
        let mut cabinet = Cabinet::boot(state.path());
        cabinet.rig.plug(0, identity);
        cabinet.wait(4000);
        assert_eq!(cabinet.page(), page, "{name}");
    }
}

#[test]
fn a_button_that_is_down_from_power_on_is_reported_and_teaches_nothing() {
    let state = tempfile::tempdir().unwrap();
    let mut cabinet = Cabinet::boot(state.path());
    let encoder = cabinet.rig.connect(0, dragonrise());
    encoder.state().positions.insert(KeyCode(290).into(), 1);
    cabinet.rig.scan();
    cabinet.open_wizard();
    cabinet.wait(31_000);
    assert_eq!(cabinet.page(), "controls");
    cabinet.tap(&encoder, button(289));
    let text = cabinet.engine.compose(Default::default()).plain_text().to_string();
    assert!(text.contains("A switch is stuck"), "{text}");
}

/// Stored wiring is found by this number.
#[test]
fn a_sockets_id_never_changes() {
    assert_eq!(dragonrise().socket().0, 17_670_838_976_011_074_941);
}
