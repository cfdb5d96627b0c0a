//! The wiring wizard, as the host's signals reach it.

use naqbu_records::ContactStroke::{Negative, Positive, Press, Trigger};
use naqbu_records::{Contact, ContactStroke, DeviceId, Switch};

use naqbu_machine::{Familiarity, Input, Setup, Signal};

use crate::fixtures::{coin_mode, in_arena};
use crate::service::{code, in_service_menu, on_title_with_code};
use crate::storage::Disk;
use crate::tester::Tester;

const PANEL: DeviceId = DeviceId(1);
const NEW: DeviceId = DeviceId(2);
const START: u16 = 8;

fn contact(code: u16, stroke: ContactStroke) -> Contact {
    Contact { device: NEW, code, stroke }
}

impl Tester {
    fn signal(&mut self, signal: Signal, pause: u64) {
        self.send(Input::Signal(signal));
        self.wait(pause);
    }

    fn press_contact(&mut self, contact: Contact, span: u64) {
        self.signal(Signal::Closed(contact), span);
        self.signal(Signal::Opened(contact), 300);
    }

    fn buttons(&mut self, codes: impl IntoIterator<Item = u16>) {
        codes.into_iter().for_each(|code| self.press_contact(contact(code, Press), 100));
    }

    /// Plugs in an unknown encoder, and holds one of its buttons.
    fn start_wizard(&mut self) {
        self.signal(Signal::Plugged(NEW, Familiarity::Unknown), 100);
        assert_eq!(self.page(), "wizard-hold");
        self.press_contact(contact(4, Press), 1100);
        assert_eq!(self.page(), "wizard-up");
    }

    fn taught(&self) -> Vec<(Switch, u16, ContactStroke)> {
        let wiring = self.store.inspect().wiring().unwrap();
        wiring.of(NEW).map(|(switch, contact)| (switch, contact.code, contact.stroke)).collect()
    }
}

fn in_wizard() -> Tester {
    let mut tester = on_title_with_code(Setup::default(), None);
    tester.start_wizard();
    tester
}

#[test]
fn it_asks_in_order_refuses_duplicates_lets_start_skip_and_leads_nowhere_else() {
    let mut tester = in_wizard();
    let steps =
        ["up", "down", "left", "right", "a", "b", "c", "d", "start", "e", "f", "coin", "test"];
    for (code, step) in [0, 1, 2, 3, 4, 5, 6, 7, START, START, 10, 11, START].into_iter().zip(steps)
    {
        if code > 0 {
            tester.buttons([0]);
            tester.assert_shows("That is already Up");
        }
        assert_eq!(tester.page(), format!("wizard-{step}"));
        tester.buttons([code]);
    }
    assert_eq!(tester.page(), "wizard-done");
    let optional =
        [(Switch::Start, START, Press), (Switch::F, 10, Press), (Switch::Coin, 11, Press)];
    assert_eq!(tester.taught()[8..], optional);
    tester.taps("a");
    assert_eq!(tester.page(), "title");
}

#[test]
fn a_slip_onto_a_diagonal_and_a_springs_bounce_do_not_mislead_it() {
    let mut tester = in_wizard();
    let (up, down, left) = (contact(1, Negative), contact(1, Positive), contact(0, Negative));
    tester.signal(Signal::Closed(left), 10);
    tester.signal(Signal::Closed(up), 30);
    tester.signal(Signal::Opened(left), 400);
    tester.signal(Signal::Opened(up), 10);
    tester.press_contact(down, 20);
    assert_eq!(tester.page(), "wizard-down");
    tester.press_contact(down, 200);
    tester.press_contact(left, 200);
    tester.buttons([3, 4, 5, 6, 7, START, START, START, START, START]);
    let stick =
        [(Switch::Up, 1, Negative), (Switch::Down, 1, Positive), (Switch::Left, 0, Negative)];
    assert_eq!(tester.taught()[..3], stick);
}

#[test]
fn a_trigger_is_known_by_where_it_comes_to_rest_even_after_half_a_pull() {
    let mut tester = in_wizard();
    tester.buttons(0..=START);
    let (rest, pulled) = (contact(5, Negative), contact(5, Positive));
    tester.signal(Signal::Closed(rest), 2000);
    for _ in 0..3 {
        tester.signal(Signal::Opened(rest), 20);
        tester.signal(Signal::Closed(pulled), 300);
        tester.signal(Signal::Opened(pulled), 20);
        tester.signal(Signal::Closed(rest), 300);
    }
    tester.assert_shows("That is already E");
    tester.buttons([START; 3]);
    assert_eq!(tester.taught()[9..], [(Switch::E, 5, Trigger)]);
}

#[test]
fn silence_or_an_unplugging_ends_it_with_nothing_changed_and_a_held_button_calls_it_back() {
    let mut tester = in_wizard();
    tester.buttons(0..=START);
    tester.wait(30_000);
    tester.assert_shows("Nothing has changed");
    tester.wait(6000);
    assert_eq!(tester.page(), "title");

    tester.press_contact(contact(0, Press), 2100);
    tester.buttons(0..3);
    assert_eq!(tester.page(), "wizard-right");
    tester.signal(Signal::Unplugged(NEW), 100);
    assert_eq!(tester.page(), "wizard-abandoned");
    assert!(tester.machine.wiring().is_empty());
    assert!(tester.store.inspect().wiring().unwrap().is_empty());
}

#[test]
fn a_gadget_waits_until_nobody_is_playing_and_the_real_panel_sends_it_away() {
    let mut tester = in_arena();
    tester.signal(Signal::Plugged(PANEL, Familiarity::Known), 0);
    tester.signal(Signal::Plugged(NEW, Familiarity::Unknown), 0);
    tester.press_contact(contact(0, Press), 10_000);
    assert_eq!(tester.page(), "play");
    tester.wait(75_000);
    tester.press_contact(contact(0, Press), 1100);
    assert_eq!(tester.page(), "wizard-up");
    tester.press_contact(Contact { device: PANEL, code: 0, stroke: Press }, 100);
    assert_eq!(tester.page(), "title");
    tester.taps("start");
    tester.press_contact(contact(0, Press), 5000);
    tester.assert_shows("New game");
}

#[test]
fn opened_by_itself_it_teaches_coin_and_test_only_where_that_gives_nothing_away() {
    for (setup, code, has_panel, next) in [
        (Setup::default(), None, true, "wizard-coin"),
        (coin_mode(1, 0), None, false, "wizard-coin"),
        (coin_mode(1, 0), None, true, "wizard-done"),
        (Setup::default(), Some(code()), false, "wizard-done"),
    ] {
        let mut tester = on_title_with_code(setup, code);
        if has_panel {
            tester.signal(Signal::Plugged(PANEL, Familiarity::Known), 0);
        }
        tester.start_wizard();
        tester.buttons(0..=10);
        assert_eq!(tester.page(), next);
    }
}

#[test]
fn a_guess_is_offered_once_and_a_tap_plays_on_with_it() {
    let mut tester = on_title_with_code(Setup::default(), None);
    tester.signal(Signal::Plugged(NEW, Familiarity::Guessed), 300);
    assert_eq!(tester.page(), "wizard-hold");
    tester.taps("start");
    tester.press_contact(contact(0, Press), 9000);
    assert_eq!(tester.page(), "title");
    tester.taps("test");
    tester.assert_shows("has not been taught");
}

#[test]
fn the_operator_teaches_a_known_panel_whose_old_switches_do_nothing_meanwhile() {
    let mut tester = in_service_menu(&["Controls", "Wiring wizard"]);
    tester.signal(Signal::Plugged(NEW, Familiarity::Known), 0);
    tester.press_contact(contact(0, Press), 1100);
    for code in 0..13 {
        tester.taps("b test start");
        tester.buttons([code]);
    }
    assert_eq!(tester.taught().last(), Some(&(Switch::Test, 12, Press)));
    tester.taps("b");
    tester.choose_each(&["Forget", "Yes"]);
    assert_eq!((tester.page(), tester.taught()), ("controls", vec![]));
}

#[test]
fn wiring_that_cannot_be_stored_works_at_once_and_is_stored_later() {
    let mut tester = in_wizard();
    tester.store.disk = Disk::Failing;
    tester.buttons(0..13);
    tester.assert_shows("could not be stored");
    assert_eq!(tester.machine.wiring().of(NEW).count(), 13);
    tester.repair_disk_and_wait(10_100);
    assert_eq!(tester.taught().len(), 13);
}

#[test]
fn a_second_players_encoder_beside_a_taught_one_is_not_asked_about_at_boot() {
    let mut tester = in_wizard();
    tester.buttons(0..13);
    let mut tester = Tester::new(Setup::default(), tester.store);
    tester.signal(Signal::Plugged(PANEL, Familiarity::Unknown), 0);
    tester.signal(Signal::Plugged(NEW, Familiarity::Known), 20_000);
    assert_eq!(tester.page(), "title");
}
