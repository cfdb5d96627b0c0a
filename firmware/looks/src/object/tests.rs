use naqbu_render::colour::hex;
use naqbu_render::{Scene, can_draw};
use naqbu_rules::Tier;

use super::*;

const ABOUT: Area = Area::new(10, 5, 28, 12);

fn every_object() -> impl Iterator<Item = Object> {
    ItemKind::all().map(Object::Known).chain([
        Object::UnknownPotion,
        Object::UnknownScroll,
        Object::Gold,
    ])
}

fn drawn(object: Object, area: Area, age: u64) -> Terminal {
    let mut terminal = Terminal::default();
    draw_object(&mut terminal, area, object, Millis(age), hex(0xe04040));
    terminal
}

fn written(terminal: &Terminal) -> Vec<(i16, i16, char)> {
    let letter = |(column, row)| Some((column, row, terminal.get(column, row)?.glyph));
    terminal.size().area().cells().filter_map(letter).collect()
}

#[test]
fn every_object_has_letters_of_its_own_and_is_seen_to_turn() {
    let mut pictures = Vec::new();
    for object in every_object() {
        let picture = written(&drawn(object, ABOUT, 0));
        assert!(!pictures.contains(&picture), "{object:?}");
        assert_ne!(picture, written(&drawn(object, ABOUT, 800)), "{object:?}");
        assert_eq!(picture, written(&drawn(object, ABOUT, TURN_MILLIS.into())), "{object:?}");
        pictures.push(picture);
    }
}

#[test]
fn from_every_side_an_object_shows_and_stays_in_its_area() {
    for object in every_object() {
        for area in [ABOUT, Area::new(3, 3, 18, 7), Area::new(0, 0, 80, 30)] {
            for age in (0..TURN_MILLIS.into()).step_by(400) {
                let letters = written(&drawn(object, area, age));
                assert!(letters.len() >= 6, "{object:?} at {age}");
                assert!(letters.iter().all(|&(x, y, own)| area.contains(x, y) && can_draw(own)));
            }
        }
    }
}

#[test]
fn an_area_too_small_for_anything_stays_empty() {
    for (columns, rows) in [(0, 0), (1, 5), (9, 0), (-3, -3)] {
        assert_eq!(written(&drawn(ItemKind::Torch.into(), Area::new(5, 5, columns, rows), 0)), []);
    }
}

fn upgrade(tier: Tier, age: Millis) -> Scene {
    let mut scene = Scene::default();
    let (area, kind) = (Area::new(28, 5, 28, 14), ItemKind::PasuAxe);
    UpgradeFrame { area, kind, tier, colour: hex(0xffd040), caption: "Dread Pāšu axe" }
        .draw(&mut scene, age);
    scene
}

#[test]
fn an_upgrades_name_settles_and_then_all_is_still() {
    let caption = |age| {
        (35..49).map(|column| upgrade(Tier::Epic, age).plain_letter(column, 18)).collect::<String>()
    };
    assert_ne!(caption(Millis(100)), "Dread Pāšu axe");
    assert_eq!(caption(Millis(1200)), "Dread Pāšu axe");
    let last = upgrade(Tier::Epic, UpgradeFrame::DURATION);
    assert!(last.map.letters().is_empty() && last == upgrade(Tier::Epic, Millis(u64::MAX)));
}

#[test]
fn an_upgrade_is_lettered_as_fully_as_any_object_of_the_frames_height() {
    let frame = upgrade(Tier::Epic, UpgradeFrame::DURATION);
    let alone = written(&drawn(ItemKind::PasuAxe.into(), Area::new(29, 6, 26, 12), 0));
    assert!(alone.iter().all(|&(column, row, glyph)| frame.plain_letter(column, row) == glyph));
}

#[test]
fn only_rare_and_better_upgrades_throw_sparks() {
    let has_sparks = |tier| !upgrade(tier, Millis(1000)).map.letters().is_empty();
    assert_eq!(Vec::from_iter(Tier::all().map(has_sparks)), [false, false, true, true, true]);
}
