//! Shops' shelves, and the names and figures of enchanted gear.

use naqbu_machine::{Monitor, Seeding, Setup};
use naqbu_rules::stage::{Piece, Stage};
use naqbu_rules::{
    Building, Category, Class, Game, GearSlot, Gold, ItemKind, MonsterKind, ShopKind, Start,
};

use crate::fixtures::{Staging, arena};
use crate::tester::Tester;

#[test]
fn a_new_towns_shops_have_sold_nothing() {
    let mut tester = Tester::fresh(Setup { seeding: Seeding::Shared(7), ..Setup::default() });
    tester.taps("start a");
    let others = (0..6).map(|seed| Game::new(Start::new(seed, Class::Asipu)));
    for mut town in others.chain([tester.game().clone()]) {
        for building in ShopKind::ALL.iter().map(|shop| shop.row().building) {
            town.stage().clear_monsters().move_to_door(building);
            let mut tester = Tester::playing(town.clone());
            tester.taps("a");
            assert_eq!(tester.screen(), "shop");
            tester.assert_hides("Sold out");
        }
    }
}

#[test]
fn only_the_shelf_that_was_bought_bare_says_sold_out() {
    let shop = Building::Armory;
    let stage = Stage::town_with(1, Class::Warrior, shop).clear_monsters().gold(Gold(900));
    let mut tester = stage.move_to_door(shop).play();
    tester.taps("a");
    tester.types("2");
    assert_eq!(tester.text().matches("Sold out").count(), 1);
    assert!(tester.focused_row().unwrap().contains("Sold out"));
}

#[test]
fn a_shop_that_has_been_bought_bare_says_so_on_the_next_visit() {
    let shop = Building::BlackMarket;
    let stage = Stage::town_with(1, Class::Warrior, shop).clear_monsters().gold(Gold(900_000));
    let mut tester = stage.move_to_door(shop).play();
    tester.types("5");
    (0..9).for_each(|_| tester.types("123456"));
    tester.taps("b a");
    tester.assert_shows("Everything is sold.");
}

/// The side panel's words, with its rows run together.
fn panel(tester: &mut Tester) -> String {
    let text = tester.text();
    let rows = text.lines().filter_map(|line| Some(line.split_once('│')?.0));
    rows.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_panel_gives_every_piece_its_epithet_or_its_legend() {
    for &kind in ItemKind::ALL.iter().filter(|kind| !kind.row().legend.is_empty()) {
        let row = kind.row();
        let (fine, legendary, epithet) = match row.category() {
            Category::Armor => (Piece::armor(kind, 1), Piece::armor(kind, 40), "Warded"),
            _ => (Piece::weapon(kind, 1, 0), Piece::weapon(kind, 40, 40), "Keen"),
        };
        for (piece, name) in
            [(fine, format!("{epithet} {}", row.short_name)), (legendary, row.legend.into())]
        {
            let panel = panel(&mut arena(Class::Warrior).wear(piece).play());
            assert!(panel.contains(&name), "{name} is not in {panel}");
        }
    }
}

#[test]
fn a_legendary_bow_is_named_wherever_it_is_offered() {
    let bow = Piece::weapon(ItemKind::LongBow, 20, 9);
    let mut tester = arena(Class::Warrior).item(bow, 0, 0).play();
    tester.assert_shows("A  Take Marduk's bow");

    let mut stage = arena(Class::Warrior).wear(bow);
    stage.give(Piece::stack(ItemKind::Arrow, 12));
    stage.monster(MonsterKind::Shrieker, 4, 0);
    let mut tester = stage.play();
    assert!(panel(&mut tester).contains("Marduk's bow ×3+9 {12"), "{}", tester.text());
    tester.assert_shows("A  Fire Marduk's bow");
    tester.taps("c");
    tester.assert_shows("Aiming Marduk's bow");
}

#[test]
fn the_compass_and_the_upgrade_frame_use_the_legend() {
    let sword = Piece::weapon(ItemKind::SickleSword, 20, 20);
    let mut tester = arena(Class::Warrior).item(sword, 1, 0).play();
    tester.types("m");
    tester.wait(500);
    tester.assert_shows("Gilgameš's");
    tester.taps("b right");
    tester.wait(1200);
    let text = tester.text();
    assert!(text.lines().skip(2).any(|line| line.contains("Gilgameš's sickle-sword")), "{text}");
}

#[test]
fn the_pack_and_about_count_the_enchantment() {
    let stage = arena(Class::Warrior).wear(Piece::weapon(ItemKind::PasuAxe, 5, 4));
    let stage = stage.wear(Piece::armor(ItemKind::ChainMail, 3));
    let mut tester = stage.wear(Piece::weapon(ItemKind::Crossbow, 2, 6)).play();
    tester.taps("d right");
    for (downs, figure, sentence, plain_worth) in [
        (0, "2d8+4", "Strikes for 2d8+4, with +5 to hit.", "Worth 380 gold"),
        (1, "AC 12", "Gives 12 armor.", "Worth 260 gold"),
        (2, "×3+6 Bolts", "It adds +2 to hit and +6 damage.", "Worth 240 gold"),
    ] {
        tester.tap_times("down", downs);
        assert!(tester.focused_row().unwrap().contains(figure), "{}", tester.text());
        tester.taps("c");
        let about =
            tester.text().replace('│', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(about.contains(figure) && about.contains(sentence), "{about}");
        assert!(!about.contains(plain_worth), "{about}");
        tester.taps("b");
    }
}

#[test]
fn a_shop_shows_a_wares_enchantment_even_to_one_who_has_the_plain_piece() {
    let (shop, mut shown) = (Building::Weaponsmith, 0);
    for seed in 0..8 {
        let stage = Stage::town_with(seed, Class::Warrior, shop).level(30).clear_monsters();
        let mut game = stage.move_to_door(shop).finish();
        let wares = game.shop().unwrap().wares;
        let is_arms = |category| GearSlot::of(category).is_some();
        for ware in wares.iter().filter(|ware| is_arms(ware.item.category)) {
            game.stage().give(ware.item.kind.unwrap());
        }
        let mut tester = Tester::playing(game);
        tester.taps("a");
        for ware in wares.iter().filter(|ware| ware.item.bonus.damage > 0) {
            tester.focus(&ware.item.to_string());
            let row = tester.focused_row().unwrap().replace(&ware.item.to_string(), "");
            assert!(row.contains(&format!("+{}", ware.item.bonus.damage)), "{row}");
            assert!(row.contains("have "), "{row}");
            shown += 1;
        }
        tester.machine.set_monitor(Monitor::new(1080, 1920));
        tester.text();
    }
    assert!(shown > 0);
}
