use naqbu_host::{Playback, Storage};
use naqbu_records::Millis;
use naqbu_rules::Depth;

use super::proxy::{Fault, FaultProxy};
use super::site::{FIRST_BOARD, PlaybackExt, Site, halves, scored_run};

const LIVE: &str = "THE WORLD  ";
const CACHED: &str = "THE WORLD, as last seen online";

/// "Near" has died on the cabinet that this gives, and "Far" has won on another.
fn two_cabinets() -> (FaultProxy, Site) {
    let proxy = FaultProxy::up();
    let (here, there) = (Site::new(&proxy, "here"), Site::new(&proxy, "there"));
    here.store_runs([scored_run(1, "Near")]);
    let far = scored_run(2, "Far");
    there.store_runs([far.with(|it| (it.won, it.depth, it.level) = (true, Depth::BOTTOM, 20))]);
    assert_eq!(there.sync().sent, 1);
    (proxy, here)
}

pub fn first_board(site: &Site) -> [String; 2] {
    let mut cabinet = site.boot(Storage::Immediate);
    cabinet.wait(FIRST_BOARD);
    let screen = halves(&cabinet.text());
    cabinet.engine.shut_down();
    screen
}

/// Waits for the first board of attract mode's next round.
fn next_round(cabinet: &mut Playback) -> [String; 2] {
    for wanted in ["demo", "kinglist"] {
        while cabinet.engine.status().screen != wanted {
            cabinet.wait(Millis(500));
        }
    }
    cabinet.wait(Millis(3000));
    halves(&cabinet.text())
}

#[test]
fn attract_mode_shows_both_sides_of_four_boards_and_then_todays_flood() {
    let (_proxy, site) = two_cabinets();
    let mut cabinet = site.boot(Storage::Immediate);
    cabinet.wait(Millis(29_900));
    assert_eq!(cabinet.engine.status().screen, "title");
    for (own, feat) in [
        ("150 ft", "beat Enki"),
        ("", "902 turns"),
        ("21 kills", "22 kills"),
        ("301 gold", "302 gold"),
    ] {
        cabinet.wait(Millis(6000));
        let [here, world] = halves(&cabinet.text());
        assert!(here.contains(own) && here.contains("Near") != own.is_empty(), "{here}");
        assert!(!here.contains("Far"), "{here}");
        assert!([LIVE, " 1  Far ", feat].iter().all(|words| world.contains(words)), "{world}");
    }
    cabinet.wait(Millis(6000));
    assert!(cabinet.text().contains("Today's Flood · "), "{}", cabinet.text());
    cabinet.wait(Millis(200));
    assert_eq!(cabinet.engine.status().screen, "demo");
}

#[test]
fn offline_the_boards_come_from_the_cache_and_say_so() {
    let (proxy, site) = two_cabinets();
    assert!(first_board(&site)[1].contains(LIVE));
    for fault in [Fault::LoginPage, Fault::Answers(r#"{"boards":[],"hidden_names":[]}"#)] {
        proxy.set(fault);
        let [_, world] = first_board(&site);
        assert!(world.contains(CACHED) && world.contains("Far"), "{world}");
    }
}

#[test]
fn what_the_server_hides_leaves_a_running_cabinet_and_can_come_back() {
    let (proxy, site) = two_cabinets();
    let mut cabinet = site.boot(Storage::Immediate);
    proxy.operate(&["name", "hide", "NEAR"]);
    proxy.operate(&["cabinet", "hide", "there"]);
    cabinet.wait_for_next_call();
    let screen = next_round(&mut cabinet).concat();
    assert!(!screen.contains("Near") && !screen.contains("Far"), "{screen}");

    proxy.operate(&["name", "show", "near"]);
    cabinet.wait_for_next_call();
    assert!(next_round(&mut cabinet).iter().all(|half| half.contains("Near")));
}

#[test]
fn downloaded_names_are_validated_and_filtered_like_typed_ones() {
    let (proxy, site) = two_cabinets();
    assert!(first_board(&site)[1].contains("Far"));

    proxy.set(Fault::Rewrites(|body| body.replace("Far", r"\u001b[2J")));
    let [_, world] = first_board(&site);
    assert!(world.contains(CACHED) && world.contains("Far"), "{world}");

    assert!(!site.config().words.allows("Sh1t"));
    let rude = |body: String| body.replace("Far", "Sh1t");
    let absurd = |body: String| body.replace(r#""depth":10,"level":20"#, r#""depth":10,"level":0"#);
    for change in [rude, absurd] {
        proxy.set(Fault::Rewrites(change));
        let [_, world] = first_board(&site);
        assert!(world.contains(LIVE) && world.contains(" 2  Near"), "{world}");
        assert!(!world.contains("beat Enki"), "{world}");
    }
}

#[test]
fn an_idle_cabinet_writes_nothing_whether_its_calls_succeed_or_fail() {
    let (proxy, site) = two_cabinets();
    let mut cabinet = site.boot(Storage::Immediate);
    cabinet.wait(FIRST_BOARD);
    let (before, calls) = (site.disk(), proxy.log().requests.len());
    for fault in [Fault::None, Fault::Status(500), Fault::None, Fault::None] {
        proxy.set(fault);
        cabinet.wait_for_next_call();
    }
    assert!(proxy.log().requests.len() >= calls + 4);
    assert_eq!(site.disk(), before);
}
