//! The last screen: the rank, the name, and one more game.

use naqbu_bot::Skill;
use naqbu_machine::{Key, Seeding, Setup};
use naqbu_rules::Class;

use super::{ARRIVAL, PAGE_PAUSE, SETTLE, in_flood, seeded};
use crate::fixtures::UPRIGHT;
use crate::games::start_event;
use crate::storage::TestStore;
use crate::tester::Tester;

fn names(tester: &Tester) -> Vec<String> {
    let mut games = tester.store.inspect().flood_games().unwrap();
    games.sort_by_key(|(game, _)| game.id.0);
    games.iter().map(|(game, _)| game.name.to_string()).collect()
}

fn on_name_entry() -> Tester {
    let mut tester = in_flood(seeded(1));
    tester.lose_with(6);
    tester
}

#[test]
fn a_name_is_spelled_once_and_one_more_game_is_two_presses_away() {
    let mut tester = on_name_entry();
    let best = tester.flood().points().0;
    tester.assert_prints(&["GAME OVER", "on floor 1", "ALL-TIME No. 1", "YOUR NAME"]);
    assert_eq!((tester.screen(), tester.machine.status().page), ("game-over", Some("name")));
    tester.taps("down right right right right a left left left left a a b d");
    assert_eq!((tester.screen(), tester.machine.status().page), ("game-over", None));
    assert_eq!(names(&tester), ["Ea"]);
    tester.wait(PAGE_PAUSE);
    tester.taps("c");
    tester.wait(ARRIVAL);
    assert_eq!(tester.hero().class, Class::Asipu);
    tester.assert_prints(&["Ea", "TO BEAT"]);
    tester.lose_with(1);
    let gap = naqbu_ui::text::Figure((best - tester.flood().points().0).into());
    tester.assert_prints(&["Keep Ea", "WOULD BE No. 2 OVERALL", &format!(" {gap} off your best")]);
    tester.taps("a");
    tester.wait(PAGE_PAUSE);
    tester.taps("a");
    assert_eq!((tester.screen(), tester.flood().result().kills), ("play", 0));
    assert_eq!(names(&tester), ["Ea", "Ea"]);
}

#[test]
fn a_game_that_scores_nothing_takes_no_place_and_asks_no_name() {
    let mut tester = in_flood(seeded(1));
    tester.lose_with(0);
    tester.assert_prints(&["NO SCORE", "One more"]);
    let games = tester.store.inspect().flood_games().unwrap();
    assert_eq!(Vec::from_iter(games.iter().map(|(game, _)| game.ranked)), [false]);
}

#[test]
fn a_returning_player_picks_a_recent_name_and_sees_how_near_they_came() {
    let mut tester = on_name_entry();
    let first = tester.flood().points().0;
    tester.types("Enkidu");
    tester.key(Key::Enter);
    tester.wait(PAGE_PAUSE);
    tester.taps("b");
    assert_eq!(tester.screen(), "title");
    tester.start_flood();
    tester.lose_with(1);
    let gap = naqbu_ui::text::Figure((first - tester.flood().points().0 + 1).into());
    tester.assert_prints(&["ALL-TIME No. 2", &format!("{gap} to beat Enkidu")]);
    tester.taps("right a");
    assert_eq!(names(&tester), ["Enkidu", "Enkidu"]);
}

#[test]
fn a_rude_name_is_refused_even_when_time_runs_out_on_it() {
    let mut tester = on_name_entry();
    let suggested = names(&tester);
    tester.types("Shit");
    tester.key(Key::Enter);
    tester.assert_prints(&["That name cannot be used"]);
    tester.types("Shit");
    tester.wait_for("title");
    assert_eq!(names(&tester), suggested);
}

#[test]
fn a_name_that_is_left_half_spelled_is_kept() {
    let mut tester = on_name_entry();
    tester.types("Gil");
    tester.wait_for("title");
    assert_eq!(names(&tester), ["Gil"]);
}

#[test]
fn b_backs_out_of_a_name_and_then_to_the_title() {
    let mut tester = on_name_entry();
    let suggested = names(&tester);
    tester.taps("down a b b b");
    tester.wait(PAGE_PAUSE);
    tester.taps("b");
    assert_eq!((tester.screen(), names(&tester)), ("title", suggested));
}

#[test]
fn a_practice_game_asks_for_no_name() {
    let mut tester = in_flood(Setup { seeding: Seeding::Shared(5), ..Setup::default() });
    tester.lose_with(1);
    tester.assert_prints(&["PRACTICE", "ONE MORE?"]);
    assert_eq!(tester.machine.last_replay().unwrap().seed(), 5);
}

#[test]
fn a_finger_spells_a_name_and_asks_for_one_more() {
    let mut tester = on_name_entry().on(UPRIGHT);
    let text = tester.printed();
    let (row, line) = text.lines().enumerate().find(|(_, line)| line.contains("J   K")).unwrap();
    let column = line.chars().position(|letter| letter == 'K').unwrap();
    tester.tap_cell((column as i16, row as i16));
    tester.touch("Done");
    tester.wait(SETTLE);
    tester.touch("One more");
    assert_eq!((tester.screen(), names(&tester)), ("play", vec!["K".to_owned()]));
}

#[test]
fn the_same_score_again_is_level_with_the_best() {
    let mut store = TestStore::default();
    let event = start_event(&mut store);
    let mut tester = Tester::on_title(store);
    tester.machine.stage().start_flood(Class::Warrior, Some(event));
    tester.wait(ARRIVAL);
    tester.lose_with(1);
    tester.taps("a");
    tester.wait(PAGE_PAUSE);
    tester.taps("a");
    tester.wait(ARRIVAL);
    tester.lose_with(1);
    tester.assert_prints(&["Level with your best"]);
}

#[test]
fn start_finishes_a_name() {
    let mut tester = on_name_entry();
    tester.taps("down a a a");
    tester.assert_prints(&["START  Done"]);
    tester.taps("start");
    assert_eq!(names(&tester), ["Aaa"]);
}

#[test]
fn the_name_and_the_result_each_wait_for_a_pause_in_the_presses() {
    for (buttons, period) in [("a", 420), ("b", 900), ("down a b c d start", 300)] {
        let mash = |tester: &mut Tester| {
            buttons.split(' ').for_each(|button| tester.hammer(button, period, 1))
        };
        let mut tester = in_flood(seeded(1));
        assert!(tester.play_until(Skill::Expert, |it| it.flood().result().kills > 0));
        while !tester.is_over() {
            tester.wait(100);
        }
        let suggested = names(&tester);
        (0..12).for_each(|_| mash(&mut tester));
        tester.assert_prints(&["YOUR NAME", "Let go of the buttons"]);
        tester.wait(SETTLE);
        tester.hammer("a", period, 1);
        (0..12).for_each(|_| mash(&mut tester));
        tester.assert_prints(&["ONE MORE?", "Let go of the buttons"]);
        assert_eq!(names(&tester), suggested);
        tester.wait(PAGE_PAUSE);
        tester.taps("a");
        assert_eq!(tester.screen(), "play", "{buttons}");
    }
}
