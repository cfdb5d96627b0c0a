//! The bank, the home, the obelisk, the ninth doors and Eridu's welcome.

use crate::support::*;

/// What each order of a service costs and gives, until there are no more.
fn ladder(game: &mut Game, service: Service, measure: impl Fn(&Game) -> u32) -> Vec<(u64, u32)> {
    let mut rungs = vec![(0, measure(game))];
    loop {
        let before = game.hero().gold;
        match game.apply(Command::Order(service)) {
            Ok(()) => rungs.push(((before - game.hero().gold).0, measure(game))),
            Err(refusal) => break assert_eq!(refusal, Refusal::NotOffered),
        }
    }
    rungs
}

/// Waits in town for the grateful townsperson.
fn gift(game: &mut Game) -> Option<ItemView> {
    let mut events = return_from_deeper(game);
    if game.creatures().iter().any(|creature| creature.friendly) {
        events.extend(game.repeat(40, Command::Wait));
        assert_eq!(count_events!(events, Event::Gift { .. }), 1);
    }
    events
        .into_iter()
        .find_map(|event| if let Event::Gift { item, .. } = event { Some(item) } else { None })
}

#[test]
fn improvements_have_their_prices() {
    let mut game = at_door(1, Building::Home, 99_999);
    let shelves = ladder(&mut game, Service::Shelves, |game| game.home_slots().max);
    assert_eq!(shelves, [(0, 6), (250, 10), (900, 14), (2500, 20)]);
    let packs = ladder(&mut game, Service::Pack, |game| game.pack_slots().max);
    assert_eq!(packs, [(0, 22), (500, 26), (1500, 30), (4000, 34)]);
    let obelisks = |game: &Game| {
        game.landmarks().filter(|landmark| landmark.kind == LandmarkKind::Obelisk).count() as u32
    };
    assert_eq!(ladder(&mut game, Service::Obelisk, obelisks), [(0, 0), (3000, 1)]);
    game.stage().move_to_door(Building::Bank);
    let vaults = ladder(&mut game, Service::Vault, |game| game.bank().interest_percent);
    assert_eq!(vaults, [(0, 3), (400, 5), (1500, 8), (4000, 12)]);
    at_door(1, Building::Home, 499)
        .refuses(Command::Order(Service::Pack), Refusal::NeedsGold(Gold(500)));
}

#[test]
fn the_largest_pack_holds_34_stacks_and_every_scroll() {
    let mut game = at_door(1, Building::Home, 99_999);
    game.repeat(3, Command::Order(Service::Pack));
    game.fill_pack();
    kinds_of(Category::Scroll).for_each(|kind| _ = game.give(kind));
    assert_eq!(game.pack().count(), 34 + 9);
}

#[test]
fn the_bank_keeps_gold_and_pays_interest_only_for_a_new_deepest_floor() {
    let mut game = at_door(1, Building::Bank, 1200);
    game.refuses(Command::Deposit(Gold(1201)), Refusal::BadAmount);
    game.play(Command::Deposit(Gold(1200)));
    game.play(Command::Withdraw(Gold(200)));
    game.refuses(Command::Withdraw(Gold(1001)), Refusal::BadAmount);
    assert_eq!((game.hero().gold, game.score().gold), (Gold(200), Gold(1200)));
    assert!(return_from_deeper(&mut game).contains(&Event::Interest(Gold(30))));
    game.stage().floor(Depth::FIRST).floor(Depth::TOWN);
    assert_eq!(game.bank().balance, Gold(1030));
}

#[test]
fn full_shelves_and_a_full_pack_refuse_rather_than_lose() {
    let mut game = at_door(1, Building::Home, 0);
    game.fill_pack();
    game.repeat(6, Command::Store(Slot(0)));
    game.refuses(Command::Store(Slot(0)), Refusal::ShelvesFull);
    let ration = game.give(ItemKind::Ration);
    game.play(Command::Store(ration));
    game.fill_pack();
    game.refuses(Command::Take(ShelfSlot(1)), Refusal::PackFull);
    game.stage().empty_pack();
    game.play(Command::Take(ShelfSlot(1)));
    assert_eq!((game.count_of(ItemKind::Ration), game.home_slots().now), (3, 5));
}

#[test]
fn the_obelisk_stands_by_the_home_and_leads_to_the_square_last_left() {
    let mut game = at_door(1, Building::Home, 3000);
    game.play(Command::Order(Service::Obelisk));
    let obelisk = game.first_square(Terrain::Obelisk);
    let home = game.lots().iter().find(|lot| lot.building == Building::Home).unwrap();
    assert!(home.area.grown(1).contains(obelisk));
    game.stage().move_to(obelisk.offset(1, 0));
    game.refuses(WEST, Refusal::NowhereToReturn);

    game.stage().floor(Depth(6)).floor(Depth(4)).clear_monsters().move_to_largest_room();
    let left_from = game.pos();
    game.consume(ItemKind::WordOfRecall);
    game.wait_while(|game| !game.depth().is_town());
    game.stage().clear_monsters().move_to(obelisk.offset(1, 0));
    let arrival = Event::Arrived { depth: Depth(4), how: Arrival::Obelisk, first_visit: false };
    assert_eq!(game.play(WEST)[0], arrival);
    assert_eq!(game.pos(), left_from);
}

#[test]
fn the_guild_sells_pluses_at_a_rising_price() {
    let mut game = at_door(1, Building::Guild, 4 * tuning::GUILD_PRICE_PER_PLUS.0);
    for service in [Service::EnchantArmor, Service::EnchantArmor, Service::EnchantWeapon] {
        game.play(Command::Order(service));
    }
    assert_eq!((game.hero().gold, game.hero().armor_class), (Gold(0), 3 + 2));
    assert_eq!(game.worn(GearSlot::Weapon).unwrap().bonus, Bonus { hit: 1, damage: 1, armor: 0 });
}

#[test]
fn the_sage_names_what_is_carried() {
    let mut game = at_door(1, Building::Sage, tuning::SAGE_PRICE.0);
    game.refuses(Command::Order(Service::Identify), Refusal::NotOffered);
    _ = [ItemKind::Speed, ItemKind::Blessing].map(|kind| game.give(kind));
    let events = game.play(Command::Order(Service::Identify));
    assert_eq!(count_events!(events, Event::Identified(_)), 2);
    assert!(game.hero().gold == Gold(0) && game.pack().all(|carried| carried.item.kind.is_some()));
}

#[test]
fn four_returns_in_ten_bring_better_gear_or_two_named_potions() {
    let mut gifts = Vec::new();
    for seed in 0..250 {
        let mut game = warrior(seed).max_hp(999).finish();
        if let Some(item) = gift(&mut game) {
            let is_worn =
                GearSlot::of(item.category).is_some_and(|slot| game.worn(slot) == Some(item));
            let are_potions = item.category == Category::Potion && item.count == 2;
            assert!(is_worn || (are_potions && game.count_of(item.kind.unwrap()) == 2));
            gifts.push(is_worn);
        }
    }
    assert_rate(gifts.len(), 250, 40);
    assert!(gifts.contains(&true) && gifts.contains(&false));
}

#[test]
fn a_friend_is_talked_to_and_never_attacked() {
    let mut game = asipu(1, 25).finish();
    let id = game.dummy(MonsterKind::GratefulTownsperson, 1, 0);
    for incantation in [Incantation::Maqlu, Incantation::Banishing] {
        assert_eq!(hits(&game.play(game.aimed(incantation, 1))), []);
    }
    assert_eq!(count_events!(game.play(EAST), Event::Gift { .. } | Event::Greeted(_)), 2);
    assert_eq!(count_events!(game.play(WEST), Event::Gift { .. } | Event::Greeted(_)), 1);
    assert!(game.creature(id).unwrap().health.is_full() && !game.foes_in_view());
}

#[test]
fn eridu_grows_with_the_hero() {
    let stages =
        [1, 7, 8, 13, 14, 19, 20].map(|level| warrior(1).level(level).finish().town_stage() as u8);
    assert_eq!(stages, [0, 0, 1, 1, 2, 2, 3]);
}

#[test]
fn townsfolk_are_introduced_when_near_and_are_foes_only_when_alongside() {
    let mut game = Game::new(Start::new(1, Class::Warrior));
    assert!(!game.creatures().is_empty() && !game.foes_in_view());
    assert_eq!(count_events!(game.events(), Event::Sighted { first: true, .. }), 0);
    game.stage().clear_monsters();
    game.dummy(MonsterKind::Dog, tuning::TOWN_NOTICE_REACH as i16 + 1, 0);
    assert_eq!(count_events!(game.play(EAST), Event::Sighted { first: true, .. }), 1);
    (1..tuning::TOWN_NOTICE_REACH).for_each(|_| _ = game.play(EAST));
    assert!(game.foes_in_view());
}
