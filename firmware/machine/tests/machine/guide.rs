//! First boot's guide: who is offered it, and going through it with the stick alone.

use naqbu_machine::{Familiarity, Input, Setup, Signal};
use naqbu_records::{DeviceId, Money, ServiceRequest};

use crate::fixtures::{UPRIGHT, coin_mode, title_with};
use crate::service::{CODE, code, in_service_menu, on_title_with_code};
use crate::storage::Disk;
use crate::tester::Tester;

fn cabinet() -> Setup {
    Setup { offers_guide: true, ..Setup::default() }
}

fn page_after_reboot_and_start(tester: Tester) -> &'static str {
    let mut tester = Tester::on_title_with(cabinet(), tester.store);
    tester.taps("start");
    tester.page()
}

fn title_list() -> &'static str {
    let mut tester = title_with(Setup::default());
    tester.taps("start");
    tester.assert_shows("New game");
    tester.page()
}

#[test]
fn an_untouched_cabinet_runs_attract_mode_and_the_first_press_brings_the_guide() {
    let mut tester = title_with(cabinet());
    tester.assert_shows("This cabinet is new");
    tester.wait(55_000);
    assert_eq!(tester.page(), "demo");
    tester.taps("start");
    assert_eq!(tester.page(), "guide-welcome");
    tester.wait(60_000);
    assert_eq!(tester.page(), "title");
    assert_eq!(page_after_reboot_and_start(tester), "guide-welcome");
}

#[test]
fn one_press_skips_to_the_games_for_good_even_if_the_store_is_slow_to_take_it() {
    let mut tester = title_with(cabinet());
    tester.taps("start");
    tester.store.disk = Disk::Failing;
    tester.taps("start");
    tester.assert_shows("New game");
    tester.repair_disk_and_wait(11_000);
    tester.taps("a");
    assert_eq!(tester.screen(), "play");
    assert_eq!(page_after_reboot_and_start(tester), title_list());
}

#[test]
fn a_newcomer_sets_everything_with_the_stick() {
    let mut tester = title_with(cabinet());
    tester.taps("start a");
    assert_eq!(tester.page(), "guide-controls");
    tester.taps("a up c b b start");
    assert_eq!(tester.page(), "guide-picture");
    tester.choose("Burn-in");
    tester.taps("start a");
    tester.tap_times(CODE, 2);
    tester.taps("a start a");
    assert_eq!(tester.page(), "cabinet-name");
    tester.spell("Jo's 2");
    tester.taps("start");
    tester.assert_shows("Jo's 2");
    tester.taps("start");
    tester.choose_each(&["Free play", "Currency", "A coin is worth", "Offer 1", "Use this offer"]);
    tester.assert_shows("1 game for $0.05, or 3 games for $0.10");
    tester.taps("start");
    tester.choose("Market Square");
    tester.wait(1500);
    tester.assert_shows("Joined");
    tester.taps("a start");
    assert_eq!(tester.page(), "guide-done");
    tester.taps("start");
    assert_eq!(tester.page(), "title");

    let tester = Tester::on_title_with(cabinet(), tester.store);
    let policy = tester.machine.policy();
    assert_eq!(
        (policy.free_play, policy.burn_in_shift, policy.coin_value),
        (false, true, Some(Money(5)))
    );
    assert_eq!(policy.name.unwrap().as_str(), "Jo's 2");
    assert!(tester.store.inspect().has_code().unwrap());
}

#[test]
fn b_goes_back_a_step_at_a_time_and_a_finger_goes_on() {
    let mut tester = title_with(cabinet()).on(UPRIGHT);
    tester.touch_each(&["PRESS START", "Set it up", "Next", "Next"]);
    for page in ["guide-code", "guide-picture", "guide-controls", "guide-welcome", "title"] {
        assert_eq!(tester.page(), page);
        tester.taps("b");
    }
}

#[test]
fn it_is_not_offered_with_a_code_a_price_or_a_store_that_is_not_new() {
    let mut used = title_with(Setup::default()).store;
    used.service(ServiceRequest::EndGuide);
    let mut opened = title_with(cabinet());
    opened.taps("test test");
    let mut earning = title_with(Setup { offers_guide: true, ..coin_mode(1, 0) });
    earning.taps("coin");
    for mut tester in [
        on_title_with_code(cabinet(), Some(code())),
        title_with(Setup { offers_guide: true, ..coin_mode(1, 0) }),
        Tester::on_title_with(cabinet(), used),
        Tester::on_title_with(cabinet(), opened.store),
        Tester::on_title_with(cabinet(), earning.store),
    ] {
        tester.assert_hides("is new");
        tester.taps("start");
        assert_eq!(tester.page(), title_list());
    }
}

#[test]
fn a_guide_left_open_after_its_code_closes_as_the_menu_does_and_is_not_offered_again() {
    let mut tester = title_with(cabinet());
    tester.taps("start a start start");
    tester.wait(300_000);
    tester.choose("Set a code");
    tester.tap_times(CODE, 2);
    tester.wait(121_000);
    tester.taps("start");
    assert_eq!(tester.page(), title_list());
}

#[test]
fn an_operator_who_went_to_find_the_wifi_password_goes_on_from_there_by_their_code() {
    let mut tester = title_with(cabinet());
    tester.taps("start a start start a");
    tester.tap_times(CODE, 2);
    tester.taps("a start start a start");
    tester.choose("The Crown");
    tester.wait(121_000);
    tester.assert_shows("Set-up is not finished");
    tester.hold_for("b+c+d", 5100);
    tester.wait(300);
    tester.taps(CODE);
    assert_eq!(tester.page(), "guide-wifi");
    tester.taps("start start");
    tester.assert_hides("not finished");
    tester.taps("test");
    tester.taps(CODE);
    assert_eq!(tester.page(), "home");
}

#[test]
fn with_no_code_the_next_press_offers_to_go_on_even_after_the_first_ten_minutes() {
    let mut tester = title_with(cabinet());
    tester.taps("start a start start start start start");
    tester.choose("The Crown");
    tester.wait(601_000);
    assert_eq!(tester.page(), "title");
    tester.taps("start");
    tester.choose("Go on");
    assert_eq!(tester.page(), "guide-wifi");
}

#[test]
fn with_no_code_a_pause_lasts_half_an_hour() {
    for (minutes, page) in [(29, "guide-welcome"), (31, title_list())] {
        let mut tester = title_with(cabinet());
        tester.taps("start a start");
        tester.wait((10 + minutes) * 60_000);
        tester.taps("start");
        assert_eq!(tester.page(), page);
    }
}

#[test]
fn the_offer_lapses_after_ten_minutes_until_the_next_power_on() {
    let mut tester = title_with(cabinet());
    tester.wait(600_000);
    tester.taps("start");
    assert_eq!(tester.page(), title_list());
    assert_eq!(page_after_reboot_and_start(tester), "guide-welcome");
}

#[test]
fn at_first_boot_a_price_needs_a_code() {
    let mut tester = title_with(cabinet());
    tester.taps("start a start start start start");
    tester.assert_shows("you need a code first");
    tester.assert_hides("◄");
    tester.choose("Set a code");
    tester.tap_times(CODE, 2);
    tester.taps("a");
    tester.choose("Free play");
    assert!(!tester.machine.policy().free_play);
}

#[test]
fn from_the_service_menu_a_price_with_no_code_is_warned_of_before_the_end() {
    let mut tester = in_service_menu(&["System", "Set-up guide"]);
    tester.taps("start start start start a start start");
    tester.assert_shows_each(&["a price and no code", "only the Test switch"]);
}

#[test]
fn an_unknown_encoder_goes_to_the_wizard_first() {
    let mut tester = title_with(cabinet());
    tester.send(Input::Signal(Signal::Plugged(DeviceId(1), Familiarity::Unknown)));
    tester.wait(100);
    assert_eq!(tester.page(), "wizard-hold");
    tester.taps("a start");
    assert_eq!(tester.page(), title_list());
    tester.send(Input::Signal(Signal::Plugged(DeviceId(2), Familiarity::Known)));
    tester.wait(100);
    assert_eq!(tester.page(), "guide-welcome");
}

#[test]
fn it_runs_again_from_the_service_menu_and_goes_back_there() {
    let mut tester = in_service_menu(&["System", "Set-up guide"]);
    tester.taps("b");
    assert_eq!(tester.page(), "system");
    tester.taps("a");
    tester.tap_times("start", 7);
    assert_eq!(tester.page(), "system");
}
