//! Choosing a game on the title, and the Flood's boards and events there.

use naqbu_bot::{Skill, play_flood};
use naqbu_machine::{Key, KeyLayout, Setup};
use naqbu_records::{
    EventId, EventPlan, EventState, EventSummary, FloodEnd, FloodGame, FloodRequest, FloodRow,
    GameMode, Modes, Policy, Posting, ReplayState, Reply, Request, RunId, ServiceRequest,
};
use naqbu_rules::{Class, Game, Name};

use crate::fixtures::{SIDEWAYS, SQUARISH, UPRIGHT, arena, coin_mode, die, doomed, title_with};
use crate::hud::SHAPES;
use crate::largest::largest_flood_game;
use crate::storage::TestStore;
use crate::tester::Tester;

const EVENT_SEED: u64 = 77;

pub fn offering(modes: Modes) -> Setup {
    Setup { policy: Policy { modes: Some(modes), ..Policy::default() }, ..Setup::default() }
}

/// The game in play, and the hero's class.
fn started(tester: &Tester) -> Option<(GameMode, Class)> {
    let game = tester.machine.game().filter(|_| tester.screen() == "play")?;
    let mode = if game.flood().is_some() { GameMode::Flood } else { GameMode::Descent };
    Some((mode, game.hero().class))
}

/// Plays a short game under this name, and stores it.
pub fn add_game(store: &mut TestStore, name: &str, seed: u64, event: Option<EventId>) -> Game {
    let (played, replay) = play_flood(seed, Class::Warrior, Skill::Masher);
    let (id, name, result) =
        (RunId(seed.into()), Name::new(name).unwrap(), played.flood().unwrap().result());
    let game = FloodGame { id, name, result, event, ranked: true };
    let end = FloodEnd { game, continues: 0, is_named: true, posting: Posting::Keep, replay };
    assert!(matches!(store.answer(&Request::Flood(FloodRequest::End(end))), Reply::Flood(_)));
    played
}

pub fn start_event(store: &mut TestStore) -> EventId {
    let plan = EventPlan { name: "Friday Cup".try_into().unwrap(), seed: EVENT_SEED, hours: None };
    store.service(ServiceRequest::StartEvent(plan));
    let Reply::Summary(summary) = store.answer(&Request::Summary) else { panic!("no summary") };
    summary.flood.events[0].id
}

#[test]
fn the_promised_presses_start_the_game_that_comes_first() {
    use Class::{Asipu, Warrior};
    use GameMode::{Descent, Flood};
    let coins =
        Setup { policy: Policy { free_play: false, ..Policy::default() }, ..Setup::default() };
    let first = |game, setup| Setup { first_game: Some(game), ..setup };
    for (setup, presses, game) in [
        (Setup::default(), "start a", (Descent, Warrior)),
        (Setup::default(), "start right a a", (Flood, Warrior)),
        (Setup::default(), "start left a right a", (Flood, Asipu)),
        (Setup::default(), "start right a b left a", (Descent, Warrior)),
        (coins, "coin start a a", (Flood, Warrior)),
        (coins, "coin start start start", (Flood, Warrior)),
        (coins, "start a coin a a", (Flood, Warrior)),
        (coins, "coin start right a", (Descent, Warrior)),
        (first(Flood, Setup::default()), "start a a", (Flood, Warrior)),
        (first(Descent, coins), "coin start a", (Descent, Warrior)),
        (offering(Modes::DescentOnly), "start right a", (Descent, Warrior)),
        (offering(Modes::FloodOnly), "start right a a", (Flood, Warrior)),
    ] {
        let mut tester = title_with(setup);
        tester.taps(presses);
        assert_eq!((started(&tester), tester.credits()), (Some(game), 0), "{presses}");
    }
}

#[test]
fn the_cards_stand_in_the_operators_order_and_say_how_long_each_game_takes() {
    for (modes, order) in [
        (Modes::DescentFirst, ["AN HOUR OR MORE", "5 MINUTES"]),
        (Modes::FloodFirst, ["5 MINUTES", "AN HOUR OR MORE"]),
    ] {
        let mut tester = title_with(offering(modes));
        tester.taps("start");
        for (_, monitor) in SHAPES {
            tester.machine.set_monitor(monitor);
            assert!(tester.cell_of(order[0]).0 < tester.cell_of(order[1]).0, "{monitor:?}");
        }
    }
}

#[test]
fn a_finger_or_the_keys_choose_a_card() {
    for monitor in [SIDEWAYS, SQUARISH, UPRIGHT] {
        let mut tester = title_with(Setup::default()).on(monitor);
        tester.touch_each(&["PRESS START", "5 MINUTES", "THE EXORCIST"]);
        assert_eq!(started(&tester), Some((GameMode::Flood, Class::Asipu)));
    }
    let mut tester = title_with(offering(Modes::FloodFirst));
    tester.machine.set_key_layout(KeyLayout::Roguelike);
    [Key::Char('x'), Key::Enter, Key::Char('l'), Key::Enter]
        .into_iter()
        .for_each(|key| tester.key(key));
    tester.wait(100);
    assert_eq!(started(&tester), Some((GameMode::Flood, Class::Asipu)));
}

#[test]
fn n_and_c_mean_the_descent_where_the_flood_comes_first() {
    let parked = || Tester::playing(arena(Class::Asipu).finish()).store;
    for opener in ["", "start"] {
        for (key, screen) in [("n", "name"), ("c", "play")] {
            let mut tester = Tester::on_title_with(offering(Modes::FloodFirst), parked());
            tester.taps(opener);
            tester.types(key);
            assert_eq!(tester.screen(), screen);
            assert!(tester.machine.game().is_none_or(|game| game.flood().is_none()));
        }
    }
}

#[test]
fn with_the_descent_withdrawn_a_saved_hero_plays_on_and_no_new_one_starts() {
    let mut tester = title_with(offering(Modes::FloodOnly));
    tester.types("nn");
    assert_eq!(tester.screen(), "title");
    ["Make a hero", "DESCENT"].into_iter().for_each(|words| tester.assert_hides(words));

    let mut tester = Tester::playing_with(offering(Modes::FloodOnly), doomed());
    die(&mut tester);
    tester.assert_hides("Heir");
    tester.types("x");
    assert_eq!(tester.screen(), "tombstone");
}

#[test]
fn an_event_is_played_from_its_card_on_its_seed_until_it_ends() {
    let mut store = TestStore::default();
    start_event(&mut store);
    let mut tester = Tester::on_title(store);
    tester.assert_shows("EVENT: Friday Cup · On now");
    tester.taps("start left a");
    tester.store.service(ServiceRequest::EndEvent);
    tester.wait(11_000);
    tester.taps("a");
    assert_eq!(tester.screen(), "title");
    tester.assert_hides("Friday Cup");

    start_event(&mut tester.store);
    tester.wait(11_000);
    tester.taps("a a");
    assert_eq!(tester.game().foes(), Game::new_flood(EVENT_SEED, Class::Warrior).foes());
}

#[test]
fn a_game_is_watched_from_its_row_and_the_board_comes_back() {
    let mut store = TestStore::default();
    let mut games = [("Ea", 1), ("Adapa", 2)]
        .map(|(name, seed)| (name, add_game(&mut store, name, seed, None)));
    games.sort_by_key(|(_, game)| game.flood().unwrap().points());
    let [(second, played), _] = games;
    let mut tester = Tester::on_title(store);
    tester.assert_shows_each(&["ALL-TIME BEST", "TODAY'S BEST", &format!("2 {second}")]);
    tester.taps("start right");
    tester.choose("King List");
    tester.taps("down a");
    let mut last = None;
    while tester.screen() == "replay" {
        last = tester.game().flood().map(|flood| flood.result());
        tester.wait(500);
    }
    assert_eq!(last, played.flood().map(|flood| flood.result()));
    tester.wait(3000);
    tester.assert_shows(&format!("► 2  {second}"));
}

/// Every board is full of the widest rows, from another version of the rules.
fn crowded(_: &Request, reply: Reply) -> Reply {
    let Reply::Summary(mut summary) = reply else { return reply };
    let row = |id| FloodRow { game: largest_flood_game(id), replay: ReplayState::Unverified };
    let top = || (0..10).map(row).collect();
    let names = ["W".repeat(40), "WWWWWWW ".repeat(5), "日本 …\n".to_owned(), "Cup".to_owned()];
    let events =
        (0..).zip(names).zip([u32::MAX, 172_000, 3540, 1]).map(|((id, name), left)| EventSummary {
            id: EventId::Server(id),
            name: name.as_str().try_into().unwrap(),
            seed: id,
            state: EventState::Running { seconds_left: Some(left) },
            top: top(),
        });
    (summary.flood.all_time, summary.flood.today, summary.flood.events) =
        (top(), top(), events.collect());
    Reply::Summary(summary)
}

#[test]
fn the_longest_names_and_scores_fit_and_an_unverified_game_says_why_it_cannot_be_watched() {
    let mut store = Tester::playing(arena(Class::Asipu).finish()).store;
    store.rewrite = crowded;
    let policy = Policy { free_play: false, ..Policy::default() };
    let mut tester = Tester::on_title_with(Setup { policy, ..Setup::default() }, store);
    let mut look_six_times = |first: &str, then: &str| {
        tester.taps(first);
        for _ in 0..6 {
            tester.taps(then);
            tester.wait(4600);
            for (_, monitor) in SHAPES {
                tester.machine.set_monitor(monitor);
                tester.text();
            }
        }
    };
    look_six_times("", "b");
    look_six_times("start", "right");
    look_six_times("up up a left", "right");
    tester.assert_shows_each(&["unverified", "1 minute left"]);
    tester.taps("a");
    tester.assert_shows("version of the rules");
}

#[test]
fn a_time_limit_is_told_on_the_descents_card_and_never_as_the_floods() {
    let limited = |modes| {
        let mut setup = coin_mode(1, 3);
        setup.policy.modes = Some(modes);
        title_with(setup)
    };
    for (_, monitor) in SHAPES {
        let mut tester = limited(Modes::FloodFirst).on(monitor);
        tester.assert_shows("Descent: 3 minutes of play");
        tester.taps("start");
        tester.assert_shows("3 MINUTES A CREDIT");
        ["No clock", "AN HOUR", "of play"].iter().for_each(|words| tester.assert_hides(words));
    }
    limited(Modes::FloodOnly).assert_hides("of play");
    limited(Modes::DescentOnly).assert_shows("· 3 minutes of play");
}
