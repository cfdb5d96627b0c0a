//! Games of the Flood, from the stick to the world's board.

use naqbu_bot::{FloodPlayer, Skill};
use naqbu_host::{Playback, Storage};
use naqbu_machine::Budget;
use naqbu_records::Switch::{A, B, D, Down, Left, Right, Start, Test, Up};
use naqbu_records::{EventPlan, Millis, ServiceRequest};
use naqbu_render::PixelFormat;
use naqbu_rules::{FloodCommand, Points};
use naqbu_sync::SyncReport;
use naqbu_wire::{ReplayBytes, routes};
use serde_json::{Value, json};

use super::endings::scan_from_row;
use super::proxy::{Fault, FaultProxy};
use super::site::{PlaybackExt, Site, flood_game, halves, online};

/// The title's cards, by their places.
pub const THE_FLOOD: usize = 1;
pub const FIRST_EVENT: usize = 2;

pub fn show_card(cabinet: &mut Playback, card: usize) {
    cabinet.wait(Millis(5000));
    cabinet.tap(&[Start]);
    cabinet.wait(Millis(500));
    cabinet.taps(&vec![Right; card]);
}

/// Takes the card that is shown, fights for some moves, and is left to drown. Gives the score.
pub fn play(cabinet: &mut Playback, moves: u64) -> u32 {
    cabinet.taps(&[A, A]);
    fight(cabinet, moves)
}

fn fight(cabinet: &mut Playback, moves: u64) -> u32 {
    cabinet.wait(Millis(1000));
    assert_eq!(cabinet.engine.status().screen, "play", "{}", cabinet.text());
    let mut player = FloodPlayer::new(Skill::Expert, moves);
    for _ in 0..moves {
        let game = cabinet.engine.machine().game().unwrap();
        if cabinet.engine.status().screen == "game-over" {
            break;
        }
        match (0..10).find_map(|_| player.next(game)) {
            Some(FloodCommand::Step(way)) => {
                let (x, y) = way.delta();
                let pushes = [(x < 0, Left), (x > 0, Right), (y < 0, Up), (y > 0, Down)];
                cabinet.tap(&Vec::from_iter(pushes.iter().filter(|it| it.0).map(|it| it.1)));
            }
            _ => cabinet.tap(&[A]),
        }
    }
    for _ in 0..200 {
        cabinet.wait(Millis(1000));
        if cabinet.engine.status().screen == "game-over" {
            cabinet.wait(Millis(2000));
            return cabinet.engine.status().score.unwrap().0;
        }
    }
    panic!("{}", cabinet.text());
}

/// Gives the game one letter of the alphabet's first row as its name.
pub fn name(cabinet: &mut Playback, letter: char) {
    cabinet.tap(&[Down]);
    cabinet.taps(&vec![Right; letter as usize - 'A' as usize]);
    cabinet.taps(&[A, D]);
    cabinet.wait(Millis(1000));
}

fn at_the_name_entry(site: &Site) -> Playback {
    let mut cabinet = site.boot(Storage::Immediate);
    show_card(&mut cabinet, THE_FLOOD);
    play(&mut cabinet, 12);
    cabinet
}

#[test]
fn a_game_goes_once_it_is_named_and_learns_its_rank_and_its_card() {
    let (proxy, site) = online();
    let other = Site::new(&proxy, "two");
    other.store_floods([flood_game(1, "Far")]);
    assert_eq!(other.sync().sent, 1);
    let mut cabinet = at_the_name_entry(&site);
    assert_eq!((proxy.posts(routes::FLOODS).len(), cabinet.engine.status().outbox), (1, 1));

    name(&mut cabinet, 'C');
    let names = proxy.names("flood");
    let rank = names.iter().position(|name| name == "C").unwrap() + 1;
    assert!(cabinet.engine.text().contains(&format!("WORLD No. {rank}")), "{}", cabinet.text());
    assert_eq!((proxy.posts(routes::FLOODS).len(), cabinet.engine.status().outbox), (2, 0));
    for size in [(640, 480), (720, 240), (1920, 1080)] {
        let scene = cabinet.engine.compose(Budget::FULL);
        let link = scan_from_row(scene, 7, size, PixelFormat::RGB565).unwrap();
        assert!(proxy.get(link.strip_prefix(&proxy.url()).unwrap()).contains("<title>C"), "{link}");
    }

    cabinet.tap(&[B]);
    show_card(&mut cabinet, THE_FLOOD);
    cabinet.choose("King List");
    cabinet.wait(Millis(3000));
    let [here, world] = halves(&cabinet.text());
    assert!(here.contains("► 1  C ") && !here.contains("Far"), "{here}");
    assert!(
        world.contains("THE WORLD") && world.contains("Far") && world.contains(" C "),
        "{world}"
    );
}

#[test]
fn a_game_that_is_cut_off_at_its_name_still_goes() {
    let (proxy, site) = online();
    drop(at_the_name_entry(&site));
    assert_eq!(site.sync().sent, 1);
    let mut cabinet = at_the_name_entry(&site);
    cabinet.tap(&[Test]);
    cabinet.wait(Millis(1000));
    proxy.assert_holds_once(2);
}

#[test]
fn a_player_can_decline_before_a_game_or_withdraw_it_after() {
    let (proxy, site) = online();
    let mut cabinet = at_the_name_entry(&site);
    name(&mut cabinet, 'B');
    assert_eq!(proxy.names("flood"), ["B"]);
    cabinet.tap(&[D]);
    cabinet.wait(Millis(1000));
    assert!(proxy.names("flood").is_empty() && !cabinet.text().contains("Scan"));
    cabinet.tap(&[A]);
    fight(&mut cabinet, 6);
    name(&mut cabinet, 'C');
    cabinet.engine.shut_down();

    let mut cabinet = site.boot(Storage::Immediate);
    show_card(&mut cabinet, THE_FLOOD);
    cabinet.taps(&[A, D]);
    assert!(cabinet.text().contains("Post score: off"), "{}", cabinet.text());
    cabinet.tap(&[A]);
    fight(&mut cabinet, 6);
    name(&mut cabinet, 'D');
    assert_eq!((proxy.posts(routes::FLOODS).len(), cabinet.engine.status().outbox), (1, 0));
}

#[test]
fn a_game_of_the_cabinets_own_event_stays_there() {
    let (proxy, site) = online();
    let plan = EventPlan { name: "Ours".try_into().unwrap(), seed: 3, hours: None };
    site.service(ServiceRequest::StartEvent(plan));
    let mut cabinet = site.boot(Storage::Immediate);
    show_card(&mut cabinet, FIRST_EVENT);
    assert!(["Ours", "3 of 4"].iter().all(|words| cabinet.text().contains(words)));
    play(&mut cabinet, 6);
    name(&mut cabinet, 'A');
    assert_eq!((proxy.posts(routes::FLOODS).len(), cabinet.engine.status().outbox), (0, 0));
}

#[test]
fn a_game_is_sent_as_these_fields_and_no_others() {
    let (proxy, site) = online();
    let end = flood_game(7, "Ea");
    site.store_floods([end.clone()]);
    assert_eq!(site.sync().sent, 1);
    let body: Value = serde_json::from_str(&proxy.posts(routes::FLOODS)[0]).unwrap();
    let result = end.game.result;
    let expected = json!({"runs": [{
        "run": format!("{:032x}", 7), "revision": 1, "cabinet": body["runs"][0]["cabinet"],
        "name": "Ea", "replay": ReplayBytes(end.replay.to_bytes().to_vec()), "began_seconds_ago": null,
        "result": {"points": result.points.0, "class": "warrior", "depth": result.depth.0,
            "kills": result.kills, "ticks": result.ticks, "won": false},
    }]});
    assert_eq!(body, expected);
}

#[test]
fn a_backlog_arrives_once_though_a_reply_is_lost_and_a_forged_score_blocks_nothing() {
    let proxy = FaultProxy::up();
    let (site, mut forged) = (Site::new(&proxy, "one"), flood_game(99, "Cheat"));
    forged.game.result.points = Points(1_000_000);
    site.store_floods([forged].into_iter().chain((1..=12).map(|id| flood_game(id, "Ea"))));
    proxy.set(Fault::DropsPostReplies);
    assert_eq!(site.sync().outbox, 13);
    proxy.set(Fault::None);
    assert_eq!(site.sync(), SyncReport { sent: 12, refused: 1, ..SyncReport::default() });
    proxy.assert_holds_once(12);
}
