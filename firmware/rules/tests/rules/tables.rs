//! The content tables against the original game's figures.

use std::collections::HashSet;

use crate::support::*;

fn assert_rows(fixture: &str, rows: impl Iterator<Item = String>) {
    let expected: Vec<&str> = fixture.lines().filter(|line| !line.starts_with('#')).collect();
    let rows: Vec<String> = rows.collect();
    assert_eq!(rows.len(), expected.len());
    rows.iter().zip(expected).for_each(|(row, expected)| assert_eq!(row.trim_end(), expected));
}

fn describe_blow(blow: &Blow) -> String {
    let effect = match blow.effect {
        None => "",
        Some(BlowEffect::Poison) => " (poison)",
        Some(BlowEffect::Paralyze) => " (para)",
        Some(BlowEffect::Confuse) => " (confuse)",
        Some(BlowEffect::Steal) => " (steal)",
        Some(BlowEffect::Drain) => " (drain)",
        Some(BlowEffect::Element(Element::Fire)) => " (fire)",
        Some(BlowEffect::Element(Element::Cold)) => " (cold)",
    };
    let dice = if blow.dice == Dice::NONE { String::new() } else { format!(" {}", blow.dice) };
    format!("{}{dice}{effect}", blow.verb.row())
}

fn abilities(row: &MonsterRow) -> String {
    use Trait::*;
    let speed =
        (row.speed != Speed::Normal).then(|| format!("x{}", f64::from(row.speed.energy()) / 2.0));
    let erratic = (row.erratic_percent > 0).then(|| format!("erratic{}", row.erratic_percent));
    let listed = [Unique, Pack, Rooted, Friendly, Blinks, BendsLight, ShedsSkin, LastFoe, Image];
    let traits =
        listed.into_iter().filter(|&listed| row.has(listed)).map(|listed| format!("{listed:?}"));
    let casts = (row.casts_one_in > 0).then(|| format!("1/{}", row.casts_one_in));
    let spells = row.spells.iter().map(|spell| format!("{spell:?}"));
    let words = speed.into_iter().chain(erratic).chain(traits).chain(casts).chain(spells);
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_45_monsters_have_their_figures() {
    assert_eq!(MonsterKind::GUIDE.len(), 45);
    let rows = MonsterKind::GUIDE.iter().map(|kind| kind.row()).map(|row| {
        let blows: Vec<String> = row.blows.iter().map(describe_blow).collect();
        let blows = if blows.is_empty() { "none".to_owned() } else { blows.join("; ") };
        let MonsterRow { glyph, floor: Depth(floor), hp, armor, experience, .. } = row;
        format!("{glyph} | {floor} | {hp} | {armor} | {experience} | {blows} | {}", abilities(row))
    });
    assert_rows(include_str!("monsters.txt"), rows);
}

#[test]
fn the_58_items_have_their_figures() {
    assert_eq!(ItemKind::COUNT, 58);
    let rows = ItemKind::ALL.iter().map(|&kind| {
        let row = kind.row();
        let only = if row.dungeon_only { " only" } else { "" };
        let charges = if let Power::Wand { charges, .. } = row.power {
            format!(" {}-{}", charges.0, charges.1)
        } else {
            String::new()
        };
        let stats = ItemView::of(kind).stats();
        format!("{} | {} | {}{only} | {stats}{charges}", row.name, row.value, row.floor.0)
    });
    assert_rows(include_str!("items.txt"), rows);
}

#[test]
fn incantations_have_their_levels_and_costs() {
    let (levels, costs): (Vec<u8>, Vec<u32>) =
        Incantation::all().map(|rite| (rite.row().level, rite.row().cost)).unzip();
    assert_eq!(levels, [1, 3, 5, 7, 9, 12, 15, 17, 19, 21, 23, 25]);
    assert_eq!(costs, [2, 2, 5, 4, 8, 10, 15, 12, 14, 16, 22, 26]);
    assert_eq!((God::COUNT, Shrine::COUNT, Place::COUNT), (8, 12, 11));
}

#[test]
fn names_fit_their_places_and_every_row_has_its_own_words() {
    let length = |text: &str| text.chars().count();
    for row in MonsterKind::ALL.iter().map(|kind| kind.row()) {
        assert!(length(row.short_name) <= 19 && length(row.sighting) <= 78, "{}", row.name);
    }
    let items = ItemKind::ALL.iter().map(|kind| kind.row().short_name);
    let disguises =
        PotionColor::all().map(PotionColor::row).chain(ScrollTitle::all().map(ScrollTitle::row));
    items.chain(disguises.copied()).for_each(|name| assert!(length(name) <= 16, "{name}"));
    assert!(Incantation::ALL.iter().all(|rite| length(rite.row().short_name) <= 12));

    let sightings = MonsterKind::ALL.iter().map(|kind| kind.row().sighting);
    let lines: HashSet<&str> =
        sightings.chain(ItemKind::ALL.iter().map(|kind| kind.row().description)).collect();
    assert!(lines.len() == MonsterKind::COUNT + 58 && !lines.contains(""));
}

#[test]
fn a_name_is_up_to_twelve_letters_or_digits() {
    assert_eq!(Name::new("Enheduanna12").unwrap().as_str(), "Enheduanna12");
    assert_eq!(Name::new("Enheduanna123"), Err(BadName::TooLong));
    assert_eq!(Name::new(""), Err(BadName::Empty));
    assert_eq!(Name::new("Ea nasir"), Err(BadName::Character(' ')));
    assert!(postcard::from_bytes::<Name>(&encode(&"a\nb")).is_err());
    let numerals = [1, 2, 4, 14, 88, 100].map(|number| Numeral(number).to_string());
    assert_eq!(numerals, ["", " II", " IV", " XIV", " LXXXVIII", " 100"]);
}

#[test]
fn a_game_is_small_enough_to_copy() {
    assert!(size_of::<Game>() < 150_000);
}
