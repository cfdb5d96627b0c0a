//! The public page, in a real browser.

use std::path::Path;

use naqbu_wire::{Class, Run};
use serde_json::json;

use crate::browser::Browser;
use crate::fleet::*;

const HOSTILE: &str = r#""><img src=x onerror=alert(1)><script>&"#;
const NAMES: &str =
    "[...document.querySelectorAll('.name')].map(name => name.firstChild.data.trim())";

fn click(browser: &mut Browser, label: &str) {
    browser.follow(&format!("[...document.links].find(a => a.text == {}).click()", json!(label)));
}

#[test]
fn the_page_forbids_scripts_and_outside_files() {
    let reply = Backend::sqlite().serve(&[]).get("/");
    let policy = reply.headers["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("default-src 'none';"));
    assert!(!policy.contains("script") && !policy.contains("unsafe"));
    assert!(reply.body.contains("The clay is still blank"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_works_at_every_width_and_names_stay_text() {
    let fleet = Backend::sqlite().serve(&[]);
    let (depth, kills, turns, gold) = (Run::LAST_FLOOR, u64::MAX, u64::MAX, u64::MAX);
    let widest =
        Run { depth, kills, turns, gold, inherited: true, ..victory(1, "WWWWWWWWWWWW LXXXVIII") };
    fleet.post(&fleet.add_cabinet("wide", &"W".repeat(40)), &widest);
    let heir = Run { gold: 900, inherited: true, ..death(2, "Ea II") };
    fleet.post_all(&fleet.add_cabinet("hostile", HOSTILE), &[death(3, "Anu"), heir]);

    let mut browser = Browser::start();
    for width in [320, 390, 768, 1280] {
        browser.resize(width, 800);
        for board in ["deepest", "richest"] {
            browser.open(&format!("http://{}/?board={board}", fleet.address()));
            assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), width);
            let clipped = "[...document.querySelectorAll('li, nav, a')]
                .filter(box => box.scrollWidth > box.clientWidth).map(box => box.outerHTML)";
            assert_eq!(browser.evaluate(clipped), json!([]), "at {width}");
        }
    }
    assert_eq!(browser.evaluate("document.querySelectorAll('.venue')[1].textContent"), HOSTILE);
    assert_eq!(browser.evaluate("document.scripts.length"), 0);
    assert_eq!(browser.evaluate("document.images.length"), 1);
    assert_eq!(browser.evaluate("document.images[0].naturalWidth > 0"), true);
    let background = browser.evaluate("getComputedStyle(document.body).backgroundColor");
    assert_eq!(background, "rgb(4, 7, 22)");

    let choose = format!("document.forms[0].venue.value = {};", json!(HOSTILE));
    browser.follow(&(choose + "document.querySelector('button').click()"));
    assert_eq!(browser.evaluate(NAMES), json!(["Ea II", "Anu"]));
    click(&mut browser, "This month");
    click(&mut browser, "No heirs");
    assert_eq!(browser.evaluate(NAMES), json!(["Anu"]));
    assert_eq!(browser.evaluate("document.forms[0].venue.value"), HOSTILE);
    click(&mut browser, "Swiftest win");
    assert_eq!(browser.evaluate(NAMES), json!([]));
    let chosen = "[...document.querySelectorAll('[aria-current]')].map(link => link.text)";
    assert_eq!(browser.evaluate(chosen), json!(["Swiftest win", "This month", "No heirs"]));
    assert!(browser.complaints.is_empty(), "{:?}", browser.complaints);
}

/// With `NAQBU_PICTURES=1` it renews the manual's screenshots.
#[test]
#[ignore = "needs Chromium"]
fn the_page_has_its_pictures_taken() {
    let fleet = Backend::sqlite().serve(&[]);
    let venues = ["Eridu Arcade", "The Reed House", "Quay of Ur"];
    let tokens = venues.map(|venue| fleet.add_cabinet(venue, venue));
    let heroes = ["Enheduanna", "Gilgamesh IV", "Adapa", "Shulgi II", "Siduri", "Etana VII"];
    let heroes = [heroes, ["Kubaba", "Lugalbanda", "Ninsun III", "Enkidu", "Puabi", "Sargon II"]];
    for (place, name) in (0_u8..).zip(heroes.concat()) {
        let (depth, luck) =
            ([37, 14, 10, 10, 9, 9, 8, 7, 7, 6, 5, 4][usize::from(place)], place * 7 % 5);
        let effort = u64::from(20 - place) * 97 + u64::from(luck) * 131;
        let run = Run {
            class: if luck % 2 == 0 { Class::Asipu } else { Class::Warrior },
            depth,
            level: 19 - place,
            kills: effort / 7,
            turns: effort * 6 + 11,
            gold: effort * u64::from(luck + 2),
            won: place < 3,
            inherited: name.contains(' '),
            ..death(place.into(), name)
        };
        stored(fleet.post(&tokens[usize::from(luck) % 3], &run));
    }

    let folder = match std::env::var_os("NAQBU_PICTURES") {
        Some(_) => Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/pictures"),
        None => env!("CARGO_TARGET_TMPDIR").into(),
    };
    let mut browser = Browser::start();
    browser.open(&format!("http://{}/", fleet.address()));
    assert_eq!(browser.evaluate(NAMES), json!(heroes.concat()));
    for (file, width) in [("king-list.png", 1100), ("king-list-phone.png", 390)] {
        browser.resize(width, 844);
        std::fs::write(folder.join(file), browser.screenshot()).unwrap();
    }
}
