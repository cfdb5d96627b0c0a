//! The roguelike layout.

use naqbu_machine::{Direction, Input, Key};
use naqbu_rules::stage::Piece;
use naqbu_rules::{Building, Class, GearSlot, God, Gold, ItemKind, MonsterKind, Numeral, Turn};

use crate::fixtures::{Staging, arena, at_door, in_arena, on_tombstone};
use crate::storage::TestStore;
use crate::tester::Tester;

#[test]
fn letters_and_arrows_walk_and_shift_runs() {
    let mut tester = in_arena();
    let start = tester.pos();
    let steps = [(-1, 0), (0, 1), (0, -1), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    for (letter, (east, south)) in "hjklyubn".chars().zip(steps) {
        let from = tester.pos();
        tester.key(Key::Char(letter));
        assert_eq!(tester.pos(), from.offset(east, south), "{letter}");
    }
    tester.key(Key::Arrow(Direction::North));
    tester.types("L");
    tester.wait(2000);
    assert_eq!(tester.pos(), start.offset(15, -1));
}

#[test]
fn a_held_key_stops_short_of_a_monster() {
    let mut tester = arena(Class::Warrior).with_monster(MonsterKind::Shrieker, 5, 0).play();
    tester.types("l");
    for _ in 0..200 {
        tester.send(Input::KeyRepeat(Key::Char('l')));
        tester.wait(30);
    }
    assert_eq!((tester.turn(), tester.game().foes().len()), (Turn(4), 1));
}

#[test]
fn each_key_opens_its_screen_and_escape_leaves_it() {
    let mut tester = arena(Class::Asipu).play();
    let screens = [
        (";", "look"),
        ("f", "aim"),
        ("v", "ranged"),
        ("c", "cast"),
        ("i", "pack"),
        ("/", "item-guide"),
        ("M", "history"),
        ("?", "help"),
        ("t", "travel"),
        ("WazqrEwxd", "pick"),
    ];
    for (letters, screen) in screens {
        for letter in letters.chars() {
            tester.key(Key::Char(letter));
            assert_eq!(tester.screen(), screen, "{letter}");
            tester.key(Key::Escape);
            assert_eq!(tester.screen(), "play", "{letter}");
        }
    }
    tester.key(Key::Ctrl('p'));
    assert_eq!((tester.screen(), tester.turn()), ("history", Turn(0)));
}

#[test]
fn item_keys_do_what_they_say() {
    let mut stage =
        arena(Class::Warrior).god(God::Nidaba).food(500).hp(3).item(ItemKind::PhaseDoor, 0, 0);
    stage.give(Piece::wand(ItemKind::MagicMissile, 5));
    let mut tester = stage.play();
    tester.types("qa");
    assert_eq!(tester.game().count_of(ItemKind::CureLight), 1);
    tester.types("Ea");
    assert_eq!(tester.game().count_of(ItemKind::Ration), 1);
    tester.types("p");
    assert_eq!(tester.game().count_of(ItemKind::Ration), 3);
    tester.types("zal");
    tester.types("Waff");
    assert_eq!(tester.game().worn(GearSlot::Ranged).unwrap().charges, Some(3));
    tester.types("da");
    assert_eq!(tester.game().count_of(ItemKind::CureLight), 0);
    let start = tester.pos();
    tester.types("g,ra");
    assert_eq!(tester.game().count_of(ItemKind::CureLight), 1);
    assert_ne!(tester.pos(), start);
}

#[test]
fn settings_keys_work_in_play_and_on_the_title() {
    let mut tester = in_arena();
    tester.types("FV");
    tester.key(Key::Ctrl('s'));
    tester.assert_shows("Saved.");
    let kept = tester.store.house().preferences;
    assert!(kept.reduced_motion && !kept.event_labels);
    tester.key(Key::Ctrl('x'));
    tester.key(Key::Enter);
    tester.types("s560");
    tester.key(Key::Escape);
    tester.types("k");
    assert_eq!(tester.screen(), "kinglist");
    tester.types("kc");
    assert_eq!(tester.screen(), "play");
    tester.wait(4000);
    tester.key(Key::Ctrl('s'));
    let kept = tester.store.house().preferences;
    assert!(!kept.post_scores && kept.gods && kept.clean_display);
}

#[test]
fn a_typed_name_keeps_twelve_letters_and_digits() {
    let mut tester = Tester::on_title(TestStore::default());
    tester.types("nEa-nasir 2 of Urukk");
    tester.key(Key::Backspace);
    tester.key(Key::Tab);
    tester.types("1");
    tester.key(Key::Enter);
    assert_eq!((tester.hero().name.as_str(), tester.hero().class), ("Eanasir2ofU", Class::Asipu));
}

#[test]
fn a_shop_buys_by_digit_and_sells_by_letter() {
    let mut tester = at_door(Building::GeneralStore).gold(Gold(50)).play();
    tester.types("51");
    assert_eq!((tester.game().count_of(ItemKind::Ration), tester.hero().gold), (3, Gold(47)));
    tester.types("sa");
    assert_eq!(tester.game().count_of(ItemKind::CureLight), 1);
    tester.types("I");
    tester.wait(200);
    tester.assert_shows("in use");
    tester.key(Key::Enter);
    assert_eq!(tester.screen(), "play");
}

#[test]
fn any_key_on_the_tombstone_brings_the_heir() {
    let mut tester = on_tombstone();
    tester.types("x");
    assert_eq!((tester.screen(), tester.hero().numeral), ("play", Numeral(2)));
}

#[test]
fn a_sold_out_shelf_keeps_its_place() {
    let mut tester = at_door(Building::Armory).gold(Gold(900)).play();
    tester.types("52");
    let gold = tester.hero().gold;
    tester.types("22");
    tester.taps("a");
    tester.assert_shows("Sold out");
    assert_eq!(tester.hero().gold, gold);
}
