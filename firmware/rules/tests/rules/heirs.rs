//! Inheritance.

use crate::support::*;

/// A hero who has used every part of the estate.
fn founder() -> Game {
    let (name, god) = (Name::new("Ea").unwrap(), Some(God::Gula));
    let mut game = Game::new(Start { name, god, ..Start::new(7, Class::Asipu) });
    game.stage().level(20).gold(Gold(9000)).learn(ItemKind::Speed);
    game.stage().clear_monsters().move_to_door(Building::Home);
    for service in [Service::Shelves, Service::Pack, Service::Obelisk] {
        game.play(Command::Order(service));
    }
    game.play(Command::Store(Slot(0)));
    game.stage().move_to_door(Building::MagicShop);
    game.repeat(2, Command::Buy(ShelfSlot(0)));
    game.stage().move_to_door(Building::Bank);
    game.play(Command::Order(Service::Vault));
    game.play(Command::Deposit(Gold(1234)));
    game
}

#[test]
fn the_heir_steps_out_of_the_home_into_the_same_eridu_with_the_estate() {
    let mut old = founder();
    let family: Family = postcard::from_bytes(&encode(&old.bequeath(KEEP_ALL))).unwrap();
    assert_eq!(family.validate(), Ok(()));
    let mut heir = Game::new(family.heir(99));
    let hero = heir.hero();
    assert_eq!(format!("{}{}", hero.name, hero.numeral), "Ea II");
    assert_eq!(hero.class, Class::Asipu);
    assert_eq!(hero.god, Some(God::Gula));
    assert!(heir.score().inherited && !old.score().inherited);
    let home = Some(Terrain::Entrance(Building::Home));
    assert!(hero.pos.neighbours().any(|pos| heir.terrain(pos) == home));
    assert!(Rect::MAP.squares().all(|pos| heir.terrain(pos) == old.terrain(pos)));

    assert_eq!(heir.bank(), BankView { balance: Gold(1234), interest_percent: 5 });
    assert_eq!(heir.home().collect::<Vec<_>>(), old.home().collect::<Vec<_>>());
    assert_eq!(heir.home_slots(), Meter { now: 1, max: 10 });
    assert!(heir.knows(ItemKind::Speed));
    assert_eq!(heir.appearance_of(ItemKind::Speed), old.appearance_of(ItemKind::Speed));
    assert_eq!(heir.stage().experience(), old.stage().experience() / 10);
    assert!(hero.level > 1 && hero.hp.is_full());
    heir.stage().move_to_door(Building::MagicShop);
    assert_eq!(heir.shop().unwrap().patronage, Patronage::Regular);
}

#[test]
fn what_the_dead_carried_is_lost() {
    let heir = Game::new(founder().bequeath(KEEP_ALL).heir(99));
    assert_eq!(heir.hero().gold, tuning::STARTING_GOLD);
    assert_eq!(heir.count_of(ItemKind::MagicMissile), 0);
    assert_eq!(heir.pack_slots().max, 22);
    assert_eq!(heir.obelisk_destination(), None);
}

#[test]
fn the_rules_can_withhold_gold_and_experience() {
    let nothing = InheritanceRules { bank: false, experience_percent: 0 };
    let heir = Game::new(founder().bequeath(nothing).heir(99));
    assert_eq!((heir.bank().balance, heir.hero().level, heir.home().count()), (Gold(0), 1, 1));
}

#[test]
fn numerals_count_on_until_the_name_changes() {
    let second = Game::new(founder().bequeath(KEEP_ALL).heir(1));
    let mut third = Game::new(second.bequeath(KEEP_ALL).heir(2));
    assert_eq!(third.hero().numeral, Numeral(3));
    let stranger = Game::new(Start { name: Name::default(), ..third.bequeath(KEEP_ALL).heir(3) });
    assert_eq!((stranger.hero().numeral, stranger.bank().balance), (Numeral::FIRST, Gold(1234)));
    third.rename(Name::new("Ur").unwrap(), None);
    assert_eq!(third.bequeath(KEEP_ALL).name().as_str(), "Ur");
    assert_eq!(third.score().numeral, Numeral::FIRST);
}
