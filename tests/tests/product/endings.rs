use naqbu_records::Switch::{self, A, Down, Right, Start};
use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Depth, MonsterKind};
use naqbu_tests::{Cabinet, doomed_guest};

/// From the tombstone's list: opens the letter grid, spells "Bk" and accepts it.
const ENTER_NAME: [Switch; 6] = [A, Right, A, Down, A, Start];
/// On the title's list when no hero is parked.
const KING_LIST_ROW: usize = 2;
const ESTATES_ROW: usize = 4;

/// From the title, takes up the doomed guest and fights until the tombstone.
pub fn die(cabinet: &mut Cabinet) {
    fight(cabinet);
    assert_eq!(cabinet.screen(), "tombstone");
}

fn fight(cabinet: &mut Cabinet) {
    cabinet.continue_game();
    for _ in 0..20 {
        if cabinet.screen() == "play" {
            cabinet.tap(&[Right]);
            cabinet.settle();
        }
    }
}

/// The lines of the King List on screen that hold this text.
fn entries(cabinet: &mut Cabinet, text: &str) -> Vec<String> {
    cabinet.settle();
    assert_eq!(cabinet.screen(), "kinglist");
    cabinet.text().lines().filter(|line| line.contains(text)).map(str::to_owned).collect()
}

#[test]
fn a_guest_dies_enters_a_name_by_stick_and_stays_in_the_king_list() {
    let mut cabinet = Cabinet::with_parked(doomed_guest());
    die(&mut cabinet);
    assert!(cabinet.text().contains("basalt giant"));
    cabinet.taps(&ENTER_NAME);
    assert_eq!(entries(&mut cabinet, " Bk ").len(), 1);

    let mut cabinet = cabinet.restart();
    cabinet.choose_on_title(KING_LIST_ROW);
    let rows = entries(&mut cabinet, "250 ft");
    assert!(matches!(&rows[..], [only] if only.contains(" Bk ")), "{rows:?}");
}

#[test]
fn pulling_the_plug_on_the_tombstone_does_not_bring_the_hero_back() {
    let mut cabinet = Cabinet::with_parked(doomed_guest());
    assert!(cabinet.after_power_cut().offers_continue());
    die(&mut cabinet);
    assert!(!cabinet.after_power_cut().offers_continue());

    let mut survivor = cabinet.after_power_cut();
    survivor.choose_on_title(KING_LIST_ROW);
    assert_eq!(entries(&mut survivor, "Adapa").len(), 1);
}

#[test]
fn after_a_restart_the_estate_goes_to_its_heir_and_not_to_a_new_game() {
    let mut cabinet = Cabinet::with_parked(doomed_guest());
    die(&mut cabinet);
    let mut stranger = cabinet.after_power_cut();
    stranger.new_game();
    assert!(!stranger.game().score().inherited);

    let mut cabinet = cabinet.restart();
    cabinet.choose_on_title(ESTATES_ROW);
    cabinet.taps(&[A, A]);
    assert!(cabinet.game().score().inherited);
}

#[test]
fn killing_enki_is_a_victory_and_the_swiftest_win() {
    let mut game = Stage::arena(1, Class::Warrior, Depth::BOTTOM).level(25).finish();
    let enki = game.stage().monster(MonsterKind::Enki, 1, 0).unwrap();
    game.stage().monster_health(enki, 1, 300).hold(enki, 100);
    let mut cabinet = Cabinet::with_parked(game);
    fight(&mut cabinet);
    assert_eq!(cabinet.screen(), "victory");
    cabinet.taps(&ENTER_NAME);
    cabinet.tap(&[Right]);
    assert_eq!(entries(&mut cabinet, " Bk ").len(), 1);

    // The winner has not chosen, so the way down outlasts a power cut.
    let mut cabinet = cabinet.after_power_cut();
    cabinet.choose_on_title(1);
    cabinet.settle();
    assert_eq!(cabinet.screen(), "victory");
    cabinet.tap(&[A]);
    cabinet.settle();
    cabinet.taps(&[Switch::Up, A]);
    assert_eq!(cabinet.game().depth(), Depth(11));

    let mut cabinet = cabinet.after_power_cut();
    cabinet.choose_on_title(KING_LIST_ROW + 1);
    let rows = entries(&mut cabinet, " Bk ");
    assert!(matches!(&rows[..], [only] if only.contains("★550 ft")), "{rows:?}");
}
