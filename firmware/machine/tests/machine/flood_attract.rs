//! Attract mode and watch mode with the Flood on offer.

use naqbu_machine::{Mode, Monitor, Setup};
use naqbu_records::{BoardPage, GameMode, Modes, Reply, Request, ServiceRequest};
use naqbu_rules::{Depth, Event, Fate, FloodEvent, WaterPhase};

use crate::games::{add_game, offering, start_event};
use crate::hud::SHAPES;
use crate::largest::largest_score;
use crate::storage::TestStore;
use crate::tester::Tester;

const BOARDS: u64 = 30_000;
const BOARD: u64 = 6_000;
/// Short enough to see the events of an input before the next tick's replace them.
const GLANCE: u64 = 2;

/// Fails if the machine asks for anything but a reading.
fn read_only(mut store: TestStore) -> TestStore {
    store.rewrite = |request, reply| {
        let is_poll = matches!(request, Request::System(query) if query.order.is_none());
        assert!(
            is_poll || matches!(request, Request::Summary | Request::Board(_) | Request::Online(_))
        );
        reply
    };
    store
}

fn wait_for(tester: &mut Tester, screen: &str) {
    let has_come = (0..2000).any(|_| {
        tester.wait(100);
        tester.screen() == screen
    });
    assert!(has_come, "no {screen}");
}

/// Which of these words are on screen in the middle of each turn of one round.
fn round<'a>(tester: &mut Tester, words: &[&'a str]) -> Vec<&'a str> {
    wait_for(tester, "kinglist");
    tester.wait(BOARD / 2);
    let mut seen = Vec::new();
    while tester.screen() == "kinglist" {
        let text = tester.text();
        seen.push(*words.iter().find(|&words| text.contains(words)).unwrap_or(&"?"));
        tester.wait(BOARD);
    }
    seen
}

#[test]
fn each_lesson_does_what_its_captions_say() {
    use FloodEvent::{BlowFell, ChainBroke, ChainGrew, DoubleBlow, GuardianFell};
    type Shown = (&'static str, fn(&Event) -> bool);
    let lessons: [[Shown; 2]; 4] = [
        [
            ("PUSH A FOE TO HIT IT", |it| matches!(it, Event::Killed(_))),
            ("FOR A CHAIN", |it| matches!(it, Event::Flood(ChainGrew { .. }))),
        ],
        [
            ("STEP OFF THE MARKS", |it| {
                matches!(it, Event::Flood(BlowFell { hit_hero: false, .. }))
            }),
            ("HIT DOUBLE", |it| matches!(it, Event::Flood(DoubleBlow(_)))),
        ],
        [
            ("C TO FIRE", |it| matches!(it, Event::Cast { .. })),
            ("D WHEN HURT", |it| matches!(it, Event::Healed(_))),
        ],
        [
            ("KILL THE GUARDIAN", |it| matches!(it, Event::Flood(GuardianFell { .. }))),
            ("ESCAPE THE WATER", |it| matches!(it, Event::Stepped { .. })),
        ],
    ];
    let mut tester = Tester::new(offering(Modes::FloodFirst), read_only(TestStore::default()));
    tester.wait(BOARDS);
    for parts in lessons {
        let (mut done, mut water) = ([false; 2], WaterPhase::Calm);
        tester.wait(400);
        for _ in 0..(BOARD - 500) / GLANCE {
            for (part, (caption, deed)) in parts.into_iter().enumerate() {
                done[part] = done[part]
                    || tester.game().events().iter().any(deed)
                        && tester.seen_text().contains(caption);
            }
            assert_eq!((tester.screen(), tester.game().fate()), ("kinglist", Fate::Alive));
            let is_broken = |it: &Event| matches!(it, Event::Flood(ChainBroke { .. }));
            assert!(!tester.game().events().iter().any(is_broken), "{}", parts[0].0);
            water = tester.game().flood().unwrap().water().phase;
            tester.wait(GLANCE);
        }
        tester.wait(100);
        assert_eq!(done, [true; 2], "{}", parts[0].0);
        assert_eq!(water == WaterPhase::Rising, parts[1].0.contains("WATER"));
    }
}

#[test]
fn the_demo_plays_the_flood_depth_by_depth_names_the_buttons_and_stores_nothing() {
    let mut tester = Tester::new(offering(Modes::FloodFirst), read_only(TestStore::default()));
    for (floor, (_, monitor)) in (1..=Depth::BOTTOM.0).zip(SHAPES.into_iter().cycle()) {
        tester.machine.set_monitor(monitor);
        wait_for(&mut tester, "demo");
        tester.wait(1500);
        tester.assert_shows_each(&[&format!("FLOOR {floor} OF 10"), "DEMO", "PRESS START"]);
        assert_eq!(tester.depth(), Depth(floor));
        let (mut best, mut has_named, mut has_water) = (0, false, false);
        while tester.screen() == "demo" {
            let text = tester.seen_text();
            has_named |= ["STRIKE", "FIRE", "PRAY"].iter().any(|verb| text.contains(verb));
            let flood = tester.game().flood().unwrap();
            best = best.max(flood.points().0);
            has_water |= flood.water().phase == WaterPhase::Rising;
            tester.wait(500);
        }
        assert!(best > 0 && has_named && has_water, "floor {floor}");
    }
}

#[test]
fn watch_mode_plays_whole_games_one_after_another_and_stores_nothing() {
    let setup = Setup { mode: Mode::Watch, ..offering(Modes::FloodFirst) };
    let mut tester =
        Tester::new(setup, read_only(TestStore::default())).on(Monitor::new(1920, 1080));
    for _ in 0..2 {
        assert_eq!((tester.screen(), tester.depth()), ("watch", Depth::FIRST));
        while tester.game().fate() == Fate::Alive {
            tester.wait(2000);
        }
        assert!(tester.game().flood().unwrap().result().depth > Depth::FIRST);
        tester.assert_shows("WATCHING");
        while tester.game().fate() != Fate::Alive {
            tester.wait(100);
        }
    }
}

#[test]
fn the_floods_boards_and_an_events_standings_have_their_turns() {
    let words = [
        "HOW TO PLAY",
        "Best of all time",
        "Today's best",
        "Cup · On now",
        "Cup · Final standings",
    ];
    let [lesson, all_time, today, running, ended] = words;
    let mut store = TestStore::default();
    add_game(&mut store, "Ea", 1, None);
    let mut tester = Tester::on_title(store);
    assert_eq!(round(&mut tester, &words), [all_time, lesson, today, lesson]);

    let event = start_event(&mut tester.store);
    let mut tester = Tester::on_title(tester.store);
    assert_eq!(round(&mut tester, &words), [all_time, lesson, today, lesson, running]);

    let mut tester = Tester::on_title_with(offering(Modes::FloodFirst), tester.store);
    assert_eq!(round(&mut tester, &words), [running, all_time, today, lesson, lesson]);

    add_game(&mut tester.store, "Adapa", 77, Some(event));
    tester.store.service(ServiceRequest::EndEvent);
    let mut tester = Tester::on_title_with(offering(Modes::FloodOnly), tester.store);
    assert_eq!(round(&mut tester, &words), [ended, all_time, today]);

    let mut tester = Tester::on_title_with(offering(Modes::DescentOnly), tester.store);
    assert_eq!(round(&mut tester, &words), [lesson; 4]);
}

#[test]
fn the_games_take_turns_at_the_demo_ten_floors_each() {
    use GameMode::{Descent, Flood};
    for (modes, games) in [
        (Modes::DescentFirst, [Descent, Flood, Descent]),
        (Modes::FloodFirst, [Flood, Descent, Flood]),
        (Modes::FloodOnly, [Flood; 3]),
    ] {
        let mut tester = Tester::fresh(offering(modes));
        for round in 0..21 {
            wait_for(&mut tester, "demo");
            let expected = (Some(games[round as usize / 10]), Depth(round % 10 + 1));
            assert_eq!((tester.machine.status().mode, tester.depth()), expected);
            wait_for(&mut tester, "title");
        }
    }
}

#[test]
fn four_full_boards_of_the_descent_are_followed_by_one_of_the_floods() {
    let words = ["Best of all time", "Today's best", "THE KING LIST"];
    let [all_time, today, descent] = words;
    let mut store = TestStore::default();
    add_game(&mut store, "Ea", 1, None);
    store.rewrite = |_, reply| match reply {
        Reply::Board(page) => Reply::Board(BoardPage { rows: [largest_score(1)].into(), ..page }),
        reply => reply,
    };
    let mut tester = Tester::on_title(store);
    assert_eq!(round(&mut tester, &words), [descent, descent, descent, descent, all_time]);
    assert_eq!(round(&mut tester, &words), [descent, descent, descent, descent, today]);
}

#[test]
fn a_lesson_names_no_board_of_the_other_game_and_half_hides_no_rival() {
    let mut store = TestStore::default();
    add_game(&mut store, "Adapa", 1, None);
    let mut tester = Tester::on_title_with(offering(Modes::FloodFirst), store);
    wait_for(&mut tester, "kinglist");
    tester.wait(2 * BOARD + BOARD / 2);
    tester.assert_shows_each(&["HOW TO PLAY", "The Flood: set the high score"]);
    ["awaits a name", "Adapa"].iter().for_each(|words| tester.assert_hides(words));
}
