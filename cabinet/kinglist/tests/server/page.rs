//! The public pages, as the server sends them. `in_browser.rs` has what needs a browser.

use std::sync::atomic::Ordering;

use naqbu_wire::*;

use crate::fleet::*;
use crate::fleet_calls::{flood, novice};
use crate::floods::another_versions_game;

/// The text that follows each occurrence of `start`, as far as `end`.
fn between<'a>(html: &'a str, start: &str, end: char) -> Vec<&'a str> {
    html.split(start).skip(1).filter_map(|rest| rest.split(end).next()).collect()
}

/// Each row's rank and name.
fn rows(html: &str) -> Vec<String> {
    let row = |li: &str| {
        let [rank, name] =
            ["rank", "name"].map(|class| between(li, &format!("\"{class}\">"), '<')[0]);
        format!("{rank} {name}")
    };
    html.split("<li").skip(1).filter(|li| !li.starts_with("nk ")).map(row).collect()
}

/// The rows of a page and of all that follow it.
fn all_rows(fleet: &Fleet, path: &str) -> Vec<String> {
    let html = fleet.get(path).body;
    let next = html.split_once("\" rel=\"next\"").and_then(|(before, _)| before.rsplit_once("\"."));
    let later = next.map(|(_, path)| all_rows(fleet, &path.replace("&amp;", "&")));
    [rows(&html), later.unwrap_or_default()].concat()
}

/// Player 1 has the most kills. Every third is an Ea.
pub fn crowd(players: u128) -> Vec<Run> {
    let run = |id: u128| {
        let name = if id.is_multiple_of(3) { "Ea".to_owned() } else { format!("Hero{id}") };
        Run { kills: 5000 - id as u64, ..death(id, &name) }
    };
    (1..=players).map(run).collect()
}

/// Posts the novice's game of a seed.
pub fn flood_card(fleet: &Fleet, token: &str, id: u128, name: &str, seed: u64) -> CardId {
    let ack = fleet.flood_ack(token, &flood(id, name, &novice(seed, id as u64)));
    ack.card.unwrap_or_else(|| panic!("{ack:?}"))
}

/// Adds one that runs for two hours from now, and returns its id and its seed.
pub fn add_tournament(fleet: &Fleet, token: &str, name: &str, options: &[&str]) -> (EventId, u64) {
    let end = UnixTime(fleet.now.load(Ordering::Relaxed).cast_signed()).plus(7200).to_string();
    fleet.operate(&[&["event", "add", name, "--from", "now", "--to", &end], options].concat());
    let CabinetEvent { standings, seed } = fleet.status(token).events.remove(0);
    (standings.event.id, seed.unwrap().0)
}

fn paging_and_search_reach_everyone(fleet: Fleet) {
    let (token, runs) = (fleet.add_cabinet("one", "Ur"), crowd(460));
    fleet.post_all(&token, &runs);
    fleet.post(&token, &Run { kills: 1, ..death(999, "EANNA II") });
    let mut all = Vec::from_iter(runs.iter().map(|run| format!("{} {}", run.run.0, run.name)));
    all.push("461 EANNA II".into());
    for list in ["/?board=kills", "/?board=kills&venue=ur&period=month&self_made=true"] {
        assert_eq!(all_rows(&fleet, list), all);
        let found = all.iter().filter(|row| row.to_lowercase().contains(" ea"));
        assert_eq!(all_rows(&fleet, &format!("{list}&name=eA")), Vec::from_iter(found.cloned()));
        assert_eq!(all_rows(&fleet, &format!("{list}&name=+Eanna+II")), ["461 EANNA II"]);
        assert_eq!(fleet.get(&format!("{list}&page=11")).status, 404);
    }
    for nobody in ["Nobody", "%25", "_", "%27--", "%00"] {
        assert!(fleet.get(&format!("/?name={nobody}")).body.contains("No name here"), "{nobody}");
    }
}

fn a_filtered_list_that_is_cut_still_reaches_everyone(fleet: Fleet) {
    const LIST: &str = "/?board=kills&venue=Ur&period=month&self_made=true";
    let token = fleet.add_cabinet("one", "Ur");
    fleet.post_all(&token, &crowd(1301));
    fleet.post(&token, &Run { kills: 6000, inherited: true, ..death(2000, "Heir") });
    let (first, all) = (fleet.get(LIST).body, all_rows(&fleet, LIST));
    assert!(first.contains("of at least") && first.contains(r#"page=1000000">Last"#));
    assert!(
        all.iter()
            .map(|row| row.split(' ').next().unwrap().replace(',', ""))
            .eq((1..=1301).map(|rank| rank.to_string()))
    );
    assert_eq!(all_rows(&fleet, &format!("{LIST}&page=1000000")), ["1,301 Hero1301"]);
    let search = format!("{LIST}&name=Hero1300");
    assert_eq!(all_rows(&fleet, &search), ["1,300 Hero1300"]);

    // With many runs the whole list is searched only on request, and is then kept for a while.
    fleet.backend.run_sql("UPDATE ledger SET runs = 100000");
    let html = fleet.get(&search).body;
    assert!(html.contains("Most kills · The world · all time") && html.contains("whole=true"));
    assert_eq!(rows(&html), ["1,301 Hero1300"]);
    let eas = all.iter().filter(|row| row.ends_with(" Ea")).cloned();
    assert_eq!(all_rows(&fleet, &format!("{LIST}&name=ea&whole=true")), Vec::from_iter(eas));
    let last = "/?board=kills&venue=Ur&name=Hero130&whole=true";
    let on_each_copy = || [last; 2].map(|path| all_rows(&fleet, path)[1..].join(", "));
    assert_eq!(on_each_copy(), ["1,301 Hero1300, 1,302 Hero1301"; 2]);
    fleet.operate(&["name", "hide", "Hero1300"]);
    assert_eq!(on_each_copy(), ["1,302 Hero1301"; 2]);
    fleet.wait(10);
    assert_eq!(on_each_copy(), ["1,301 Hero1301"; 2]);
}

fn a_search_that_finds_nobody_looks_on_the_other_boards(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    fleet.add_cabinet("two", "Kish");
    let (_, seed) = add_tournament(&fleet, &token, "Cup", &[]);
    flood_card(&fleet, &token, 1, "Etana", seed);
    flood_card(&fleet, &token, 2, "Etana2", 7);
    fleet.post(&token, &death(3, "Siduri"));
    assert_eq!(all_rows(&fleet, "/?venue=Ur&name=etana"), ["1 Etana", "1 Etana2"]);
    assert_eq!(all_rows(&fleet, "/?board=flood&name=etana"), ["1 Etana2"]);
    assert_eq!(all_rows(&fleet, "/?board=flood&name=sid"), ["1 Siduri"]);
    assert!(all_rows(&fleet, "/?board=flood&venue=Kish&name=sid").is_empty());
}

fn a_card_shows_its_rank_and_neighbours_and_no_private_id(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    fleet.post_all(&token, &crowd(120));
    let (run, house, cabinet) =
        (RunId(0xfeed << 100), HouseId(0xbeef << 100), CabinetId(0xcab << 99));
    let own = Run { run, house, cabinet, kills: 4929, ..death(0, "Siduri") };
    let card = fleet.post_for_card(&token, &own);
    assert_eq!(fleet.post_for_card(&token, &own), card);

    let html = fleet.get(&card.path()).body;
    assert_eq!(rows(&html), ["70 Hero70", "71 Hero71", "72 Siduri", "73 Ea", "74 Hero73"]);
    assert_eq!(between(&html, r#""og:title" content=""#, '"'), ["Siduri: 72nd of 121, Most kills"]);
    assert!(between(&html, r#""og:description" content=""#, '"')[0].contains("Ur, 31 Dec 2026"));
    assert!(
        html.contains("72nd at") && html.contains(&format!("../?board=kills&amp;page=2#{card}"))
    );
    assert_eq!(rows(&fleet.get(&format!("{}?board=richest", card.path())).body)[2], "121 Siduri");
    for public in [html, fleet.get("/?name=Siduri").body, fleet.get("/tv").body] {
        assert!(!["feed00", "beef00", &cabinet.to_string()].iter().any(|id| public.contains(id)));
    }
    assert_eq!(fleet.get(&format!("/r/{run}")).status, 404);
    assert_eq!(fleet.get(&format!("{}/replay", card.path())).status, 404);

    let lesser = fleet.post_for_card(&token, &Run { run: RunId(500), kills: 9, ..own });
    assert!(fleet.get(&lesser.path()).body.contains("A better run by the same player"));
    fleet.operate(&["run", "hide", &card.to_string()]);
    let hidden = fleet.get(&card.path());
    assert!(hidden.status == 404 && !hidden.body.contains("Siduri"));
}

fn a_flood_card_gives_its_replay(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    let card = flood_card(&fleet, &token, 2, "Etana", 7);
    assert_eq!(all_rows(&fleet, "/?board=flood&venue=Ur&name=et"), ["1 Etana"]);
    assert_eq!(all_rows(&fleet, "/?board=flood&name=et"), ["1 Etana"]);
    assert!(all_rows(&fleet, "/").is_empty());
    let html = fleet.get(&card.path()).body;
    assert!(html.contains("Etana: 1st of 1, The Flood") && html.contains("Download the replay"));

    let url = format!("http://{}{}/replay", fleet.address(), card.path());
    let download = || crate::program::agent().get(&url).call().unwrap();
    assert_eq!(download().into_body().read_to_vec().unwrap(), novice(7, 2).to_bytes().to_vec());
    fleet.operate(&["name", "hide", "Etana"]);
    assert_eq!(download().status(), 404);

    let foreign = fleet.flood_ack(&token, &another_versions_game()).card.unwrap();
    let html = fleet.get(&foreign.path()).body;
    assert!(html.contains("Unverified") && rows(&html).is_empty());
}

fn an_event_shows_its_time_left_and_then_its_final_standings(fleet: Fleet) {
    let token = fleet.add_cabinet("one", "Ur");
    fleet.add_cabinet("two", "Kish");
    let (event, seed) = add_tournament(&fleet, &token, "Cup <1>", &["--venue", "Ur"]);
    let card = flood_card(&fleet, &token, 1, "Etana", seed);
    let (standings, replay) = (format!("/?event={event}"), format!("{}/replay", card.path()));
    for path in ["/", "/tv", "/tv?venue=Ur", &standings, &card.path()] {
        let html = fleet.get(path).body;
        assert!(html.contains("Cup &lt;1&gt;") && html.contains("Ends in 2 h 0 min"), "{path}");
    }
    assert!(!fleet.get("/tv?venue=Kish").body.contains("Cup"));
    assert_eq!(all_rows(&fleet, &format!("{standings}&name=ETANA")), ["1 Etana"]);
    assert!(fleet.get(&replay).body.contains("kept back"));

    fleet.wait(3 * 3600);
    for path in ["/tv?venue=Ur", &standings] {
        let html = fleet.get(path).body;
        assert!(html.contains("Final standings") && rows(&html) == ["1 Etana"], "{path}");
    }
    assert!(fleet.get(&card.path()).body.contains("Download the replay"));

    fleet.operate(&["event", "remove", "Cup <1>"]);
    let html = fleet.get(&card.path()).body;
    assert!(html.contains("has been removed") && !html.contains("1st") && rows(&html).is_empty());
}

#[test]
fn errors_are_pages_outside_the_api() {
    let fleet = Backend::sqlite().serve(&["--read-rate=1"]);
    let is_page = |reply: Reply, status, words: &str| {
        assert_eq!(reply.status, status, "{words}");
        assert!(
            reply.body.starts_with("<!DOCTYPE html>") && reply.body.contains(words),
            "{reply:?}"
        );
    };
    is_page(fleet.get("/no/such/page"), 404, r#"href="../../">Back to the King List"#);
    is_page(fleet.get("/?venue=Akkad"), 404, "no such venue");
    is_page(fleet.get("/?event=1000000"), 404, "no such event");
    is_page(fleet.get("/?page=4294967295"), 404, "no such page");
    is_page(fleet.get("/?board=tallest"), 400, "names no board");
    is_page(fleet.get("/r/0123456789abcdef"), 404, "no run");
    is_page(fleet.get("/tv?seconds=0"), 400, "1 to 600");
    is_page(ask(fleet.address(), "POST", "/", None, ""), 405, "method");
    fleet.get("/v1/nothing").is_refusal(404, "openapi");
    let limited = std::iter::repeat_with(|| fleet.get("/")).find(|reply| reply.status != 200);
    is_page(limited.unwrap(), 429, "One moment");
}

#[test]
fn pages_load_only_their_own_files_and_only_the_tv_may_be_framed() {
    let fleet = Backend::sqlite().serve(&[]);
    for (path, may_be_framed) in [("/", false), ("/nothing", false), ("/tv", true)] {
        let reply = fleet.get(path);
        let policy = reply.headers["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none';") && !policy.contains("unsafe"));
        assert!(
            policy.split("; ").all(|rule| rule.ends_with(" 'self'") || rule.ends_with(" 'none'"))
        );
        assert_eq!(policy.contains("frame-ancestors"), !may_be_framed);
    }
    assert!(fleet.get("/").body.contains("The clay is still blank"));
}

#[test]
fn a_slash_after_a_typed_address_is_forgiven() {
    let fleet = Backend::sqlite().serve(&[]);
    for (typed, meant) in [("/tv/?venue=Ur", "../tv?venue=Ur"), ("/fleet/", "../fleet")] {
        let request = format!("GET {typed} HTTP/1.0\r\n\r\n");
        let reply = read_to_close(send_raw(fleet.address(), &request));
        assert!(reply.contains(&format!("location: {meant}\r\n")), "{reply}");
    }
}

#[test]
fn a_preview_has_the_address_that_the_proxy_gives() {
    let fleet = Backend::sqlite().serve(&[]);
    let image = |headers: &str| {
        let request = format!("GET / HTTP/1.0\r\nHost: example.org\r\n{headers}\r\n");
        let html = read_to_close(send_raw(fleet.address(), &request));
        between(&html, r#""og:image" content=""#, '"').concat()
    };
    assert_eq!(image(""), "http://example.org/preview.png");
    let proxied = "X-Forwarded-For: 192.0.2.1\r\n";
    assert_eq!(image(proxied), "");
    let below = format!("{proxied}X-Forwarded-Proto: https\r\nX-Forwarded-Prefix: /list/\r\n");
    assert_eq!(image(&below), "https://example.org/list/preview.png");
}

on_both_databases!(
    paging_and_search_reach_everyone,
    a_filtered_list_that_is_cut_still_reaches_everyone,
    a_search_that_finds_nobody_looks_on_the_other_boards,
    a_card_shows_its_rank_and_neighbours_and_no_private_id,
    a_flood_card_gives_its_replay,
    an_event_shows_its_time_left_and_then_its_final_standings,
);
