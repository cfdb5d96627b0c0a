//! The manual's screenshots. `NAQBU_PICTURES=1` renews them.

use std::path::Path;
use std::sync::atomic::Ordering;

use naqbu_wire::{Class, Run};
use serde_json::json;

use crate::browser::Browser;
use crate::fleet::*;
use crate::in_browser::NAMES;
use crate::page::{add_tournament, flood_card};

const HEROES: [&str; 12] = [
    "Enheduanna",
    "Gilgamesh IV",
    "Adapa",
    "Shulgi II",
    "Ashurbanipal",
    "Etana VII",
    "Kubaba",
    "Lugalbanda",
    "Ninsun III",
    "Enkidu",
    "Puabi",
    "Sargon II",
];

fn descent(place: u8) -> Run {
    let name = HEROES[usize::from(place)];
    let (depth, luck) =
        ([37, 14, 10, 10, 9, 9, 8, 7, 7, 6, 5, 4][usize::from(place)], place * 7 % 5);
    let effort = u64::from(20 - place) * 97 + u64::from(luck) * 131;
    Run {
        class: if luck % 2 == 0 { Class::Asipu } else { Class::Warrior },
        depth,
        level: 19 - place,
        kills: effort / 7,
        turns: effort * 6 + 11,
        gold: effort * u64::from(luck + 2),
        won: place < 3,
        inherited: name.contains(' '),
        ..death(place.into(), name)
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_pages_have_their_pictures_taken() {
    const DAY: u64 = 86_400;
    let fleet = Backend::sqlite().serve(&[]);
    let venues = ["Eridu Arcade", "The Reed House", "Quay of Ur"];
    let tokens = venues.map(|venue| fleet.add_cabinet(venue, venue));
    for place in 0..12 {
        fleet.now.store(NEW_YEAR - DAY * (2 + u64::from(place) * 5 % 23), Ordering::Relaxed);
        stored(fleet.post(&tokens[usize::from(place) * 7 % 5 % 3], &descent(place)));
    }
    fleet.now.store(NEW_YEAR - DAY / 4, Ordering::Relaxed);
    let (_, seed) = add_tournament(&fleet, &tokens[0], "New Year's Cup", &[]);
    fleet.wait(37 * 60);
    let play = |(id, name): (u128, &&str), seed| {
        flood_card(&fleet, &tokens[id as usize % 3], id, name.split(' ').next().unwrap(), seed)
    };
    (100..).zip(&HEROES[2..]).for_each(|hero| _ = play(hero, seed));
    let cards = Vec::from_iter((200..).zip(&HEROES).map(|hero| play(hero, hero.0 as u64)));

    let folder = match std::env::var_os("NAQBU_PICTURES") {
        Some(_) => Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/pictures"),
        None => env!("CARGO_TARGET_TMPDIR").into(),
    };
    let mut browser = Browser::start();
    for (file, path, width, height) in [
        ("king-list-card.png", &*cards[7].path(), 390, 1080),
        ("king-list-tv.png", "/tv?seconds=600", 1920, 1080),
        ("king-list-phone.png", "/?board=richest&venue=Eridu+Arcade", 320, 1080),
        ("king-list.png", "/", 1920, 1080),
    ] {
        browser.resize(width, height);
        browser.open(&format!("http://{}{path}", fleet.address()));
        std::fs::write(folder.join(file), browser.screenshot()).unwrap();
    }
    assert_eq!(browser.evaluate(NAMES), json!(HEROES));
}
