//! The wiring wizard, as the host's signals reach it.

use naqbu_records::ContactStroke::{Negative, Positive, Press, Trigger};
use naqbu_records::{Contact, ContactStroke, DeviceId, Switch};

use naqbu_machine::{Input, Setup, Signal, Standing};
use naqbu_rules::Class;

use crate::rig::{Rig, arena};
use crate::service::{at, cabinet, code, coin_mode};
use crate::store::Condition;

const PANEL: DeviceId = DeviceId(1);
const NEW: DeviceId = DeviceId(2);
const START: u16 = 8;

fn contact(code: u16, stroke: ContactStroke) -> Contact {
    Contact { device: NEW, code, stroke }
}

impl Rig {
    fn signal(&mut self, signal: Signal, pause: u64) {
        self.send(Input::Signal(signal));
        self.wait(pause);
    }

    fn work(&mut self, contact: Contact, span: u64) {
        self.signal(Signal::Closed(contact), span);
        self.signal(Signal::Opened(contact), 300);
    }

    fn buttons(&mut self, codes: impl IntoIterator<Item = u16>) {
        codes.into_iter().for_each(|code| self.work(contact(code, Press), 100));
    }

    /// Plugs in an unknown encoder, and holds one of its buttons.
    fn begin_lesson(&mut self) {
        self.signal(Signal::Plugged(NEW, Standing::Unknown), 100);
        assert_eq!(self.page(), "wizard-hold");
        self.work(contact(4, Press), 1100);
        assert_eq!(self.page(), "wizard-up");
    }

    fn taught(&self) -> Vec<(Switch, u16, ContactStroke)> {
        let wires = self.store.office.wiring.of(NEW);
        wires.map(|(switch, contact)| (switch, contact.code, contact.stroke)).collect()
    }
}

fn learning() -> Rig {
    let mut rig = cabinet(Setup::default(), None);
    rig.begin_lesson();
    rig
}

#[test]
fn it_asks_in_order_refuses_duplicates_lets_start_skip_and_leads_nowhere_else() {
    let mut rig = learning();
    let steps =
        ["up", "down", "left", "right", "a", "b", "c", "d", "start", "e", "f", "coin", "test"];
    for (code, step) in [0, 1, 2, 3, 4, 5, 6, 7, START, START, 10, 11, START].into_iter().zip(steps)
    {
        if code > 0 {
            rig.buttons([0]);
            rig.assert_shows("That is already Up");
        }
        assert_eq!(rig.page(), format!("wizard-{step}"));
        rig.buttons([code]);
    }
    assert_eq!(rig.page(), "wizard-done");
    let optional =
        [(Switch::Start, START, Press), (Switch::F, 10, Press), (Switch::Coin, 11, Press)];
    assert_eq!(rig.taught()[8..], optional);
    rig.taps("a");
    assert_eq!(rig.page(), "title");
}

#[test]
fn a_slip_onto_a_diagonal_and_a_springs_bounce_do_not_mislead_it() {
    let mut rig = learning();
    let (up, down, left) = (contact(1, Negative), contact(1, Positive), contact(0, Negative));
    rig.signal(Signal::Closed(left), 10);
    rig.signal(Signal::Closed(up), 30);
    rig.signal(Signal::Opened(left), 400);
    rig.signal(Signal::Opened(up), 10);
    rig.work(down, 20);
    assert_eq!(rig.page(), "wizard-down");
    rig.work(down, 200);
    rig.work(left, 200);
    rig.buttons([3, 4, 5, 6, 7, START, START, START, START, START]);
    let stick =
        [(Switch::Up, 1, Negative), (Switch::Down, 1, Positive), (Switch::Left, 0, Negative)];
    assert_eq!(rig.taught()[..3], stick);
}

#[test]
fn a_trigger_is_known_by_where_it_comes_to_rest_even_after_half_a_pull() {
    let mut rig = learning();
    rig.buttons(0..=START);
    let (rest, pulled) = (contact(5, Negative), contact(5, Positive));
    rig.signal(Signal::Closed(rest), 2000);
    for _ in 0..3 {
        rig.signal(Signal::Opened(rest), 20);
        rig.signal(Signal::Closed(pulled), 300);
        rig.signal(Signal::Opened(pulled), 20);
        rig.signal(Signal::Closed(rest), 300);
    }
    rig.assert_shows("That is already E");
    rig.buttons([START; 3]);
    assert_eq!(rig.taught()[9..], [(Switch::E, 5, Trigger)]);
}

#[test]
fn silence_or_an_unplugging_ends_it_with_nothing_changed_and_a_held_button_calls_it_back() {
    let mut rig = learning();
    rig.buttons(0..=START);
    rig.wait(30_000);
    rig.assert_shows("Nothing has changed");
    rig.wait(6000);
    assert_eq!(rig.page(), "title");

    rig.work(contact(0, Press), 2100);
    rig.buttons(0..3);
    assert_eq!(rig.page(), "wizard-right");
    rig.signal(Signal::Unplugged(NEW), 100);
    assert_eq!(rig.page(), "wizard-abandoned");
    assert!(rig.machine.wiring().is_empty() && rig.store.office.tasks.is_empty());
}

#[test]
fn a_gadget_waits_until_nobody_is_playing_and_the_real_panel_sends_it_away() {
    let mut rig = Rig::playing(arena(Class::Warrior).finish());
    rig.signal(Signal::Plugged(PANEL, Standing::Known), 0);
    rig.signal(Signal::Plugged(NEW, Standing::Unknown), 0);
    rig.work(contact(0, Press), 10_000);
    assert_eq!(rig.page(), "play");
    rig.wait(75_000);
    rig.work(contact(0, Press), 1100);
    assert_eq!(rig.page(), "wizard-up");
    rig.work(Contact { device: PANEL, code: 0, stroke: Press }, 100);
    assert_eq!(rig.page(), "title");
    rig.taps("start");
    rig.work(contact(0, Press), 5000);
    rig.assert_shows("New game");
}

#[test]
fn opened_by_itself_it_teaches_coin_and_test_only_where_that_gives_nothing_away() {
    for (setup, code, has_panel, next) in [
        (Setup::default(), None, true, "wizard-coin"),
        (coin_mode(), None, false, "wizard-coin"),
        (coin_mode(), None, true, "wizard-done"),
        (Setup::default(), Some(code()), false, "wizard-done"),
    ] {
        let mut rig = cabinet(setup, code);
        if has_panel {
            rig.signal(Signal::Plugged(PANEL, Standing::Known), 0);
        }
        rig.begin_lesson();
        rig.buttons(0..=10);
        assert_eq!(rig.page(), next);
    }
}

#[test]
fn a_guess_is_offered_once_and_a_tap_plays_on_with_it() {
    let mut rig = cabinet(Setup::default(), None);
    rig.signal(Signal::Plugged(NEW, Standing::Guessed), 300);
    assert_eq!(rig.page(), "wizard-hold");
    rig.taps("start");
    rig.work(contact(0, Press), 9000);
    assert_eq!(rig.page(), "title");
    rig.taps("test");
    rig.assert_shows("has not been taught");
}

#[test]
fn the_operator_teaches_a_known_panel_whose_old_switches_do_nothing_meanwhile() {
    let mut rig = at(&["Controls", "Wiring wizard"]);
    rig.signal(Signal::Plugged(NEW, Standing::Known), 0);
    rig.work(contact(0, Press), 1100);
    for code in 0..13 {
        rig.taps("b test start");
        rig.buttons([code]);
    }
    assert_eq!(rig.taught().last(), Some(&(Switch::Test, 12, Press)));
    rig.taps("b");
    ["Forget", "Yes"].iter().for_each(|row| rig.choose(row));
    assert_eq!((rig.page(), rig.taught()), ("controls", vec![]));
}

#[test]
fn wiring_that_cannot_be_stored_works_at_once_and_is_stored_later() {
    let mut rig = learning();
    rig.store.condition = Condition::Failing;
    rig.buttons(0..13);
    rig.assert_shows("could not be stored");
    assert_eq!(rig.machine.wiring().of(NEW).count(), 13);
    rig.store.condition = Condition::Sound;
    rig.wait(10_100);
    assert_eq!(rig.taught().len(), 13);
}

#[test]
fn a_second_players_encoder_beside_a_taught_one_is_not_asked_about_at_boot() {
    let mut rig = learning();
    rig.buttons(0..13);
    let mut rig = Rig::new(Setup::default(), rig.store);
    rig.signal(Signal::Plugged(PANEL, Standing::Unknown), 0);
    rig.signal(Signal::Plugged(NEW, Standing::Known), 20_000);
    assert_eq!(rig.page(), "title");
}
