//! The six shops and the Black Market.

use ItemKind::*;

use crate::support::*;

fn ware(game: &Game, kind: ItemKind) -> Ware {
    game.shop().unwrap().wares.into_iter().find(|ware| ware.item.kind == Some(kind)).unwrap()
}

fn buy(game: &mut Game, kind: ItemKind) -> Vec<Event> {
    game.play(Command::Buy(ware(game, kind).shelf))
}

/// Every drawn line of a shop over many towns, for a hero of this level.
fn drawn(shop: ShopKind, level: u8) -> Vec<Ware> {
    let shelves = (0..40).flat_map(|seed| {
        let mut game = at_door(seed * 10, shop.row().building, 0);
        game.stage().level(level);
        game.shop().unwrap().wares
    });
    shelves.filter(|ware| ware.left.is_some()).collect()
}

#[test]
fn staples_are_always_stocked_at_their_value() {
    let staples: [(Building, &[(ItemKind, u64)]); 6] = [
        (Building::GeneralStore, &[(Ration, 3), (Torch, 2), (CureLight, 20), (PhaseDoor, 15)]),
        (Building::Armory, &[(SoftLeather, 18)]),
        (Building::Weaponsmith, &[(Dagger, 10), (Sling, 5), (IronShot, 10), (Arrow, 10)]),
        (Building::Temple, &[(CureLight, 20)]),
        (Building::AlchemyShop, &[(CureLight, 20), (PhaseDoor, 15)]),
        (Building::MagicShop, &[(MagicMissile, 200)]),
    ];
    for (building, goods) in staples {
        for &(kind, price) in goods {
            let mut game = at_door(1, building, price);
            let before = game.count_of(kind);
            buy(&mut game, kind);
            let bundle = if kind.row().category() == Category::Ammunition { 10 } else { 1 };
            assert_eq!(game.hero().gold, Gold(0));
            assert_eq!(ware(&game, kind).owned, before + bundle);
            assert_eq!(game.turn(), Turn(0));
            game.refuses(Command::Buy(ware(&game, kind).shelf), Refusal::NeedsGold(Gold(price)));
        }
    }
}

#[test]
fn trade_needs_the_door() {
    let mut game = Game::new(Start::new(1, Class::Warrior));
    let commands = [
        Command::Buy(ShelfSlot(0)),
        Command::Sell(Slot(0)),
        Command::SellJunk,
        Command::Deposit(Gold(1)),
        Command::Store(Slot(0)),
        Command::Order(Service::Pack),
        Command::Enter,
    ];
    commands.into_iter().for_each(|command| game.refuses(command, Refusal::WrongDoor));
}

#[test]
fn buying_names_a_scroll_and_puts_an_upgrade_on() {
    let mut game = at_door(1, Building::GeneralStore, 999);
    assert_eq!(ware(&game, PhaseDoor).item.appearance, None);
    buy(&mut game, PhaseDoor);
    assert!(game.knows(PhaseDoor));
    game.stage().wear(Robe).move_to_door(Building::Armory);
    assert!(ware(&game, SoftLeather).is_upgrade);
    assert_eq!(count_events!(buy(&mut game, SoftLeather), Event::Upgraded(_)), 1);
    assert_eq!(game.hero().armor_class, 3);
    assert_eq!(game.count_of(Robe), 1);
    assert!(!ware(&game, SoftLeather).is_upgrade);
    game.fill_pack();
    game.refuses(Command::Buy(ShelfSlot(0)), Refusal::PackFull);
}

#[test]
fn shops_pay_a_share_and_take_all_junk_at_once() {
    let mut game = at_door(1, Building::Temple, 0);
    let slot = game.give(Piece::armor(ChainMail, 2));
    game.play(Command::Sell(slot));
    assert_eq!(game.hero().gold, Gold((260 + 2 * tuning::WORTH_PER_PLUS.0) / tuning::SELL_DIVISOR));
    game.stage().gold(Gold(0)).learn(Sleep);
    _ = [Piece::stack(Sleep, 3), Dagger.into(), Piece::wand(FrostBolts, 0)]
        .map(|piece| game.give(piece));
    let price = game.junk_price();
    assert_eq!(count_events!(game.play(Command::SellJunk), Event::Sold { .. }), 3);
    assert_eq!(game.hero().gold, price);
    assert_eq!(price, Gold(3 + 10 / tuning::SELL_DIVISOR + 1));
    assert_eq!(game.pack().count(), 2);
}

#[test]
fn patronage_takes_5_10_and_15_percent_off_and_adds_a_line_each() {
    let mut game = at_door(1, Building::MagicShop, 99_999);
    let lines = game.shop().unwrap().wares.len();
    let mut ranks = Vec::new();
    while game.shop().unwrap().spent < Gold(2500) {
        if count_events!(buy(&mut game, MagicMissile), Event::PatronageRose { .. }) > 0 {
            let shop = game.shop().unwrap();
            ranks.push((shop.spent.0, ware(&game, MagicMissile).price.0, shop.wares.len() - lines));
        }
    }
    assert_eq!(ranks, [(400, 190, 1), (970, 180, 2), (2590, 170, 3)]);
    let earned =
        [249, 250, 899, 900, 2499, 2500].map(|spent| Patronage::earned_by(Gold(spent)) as u8);
    assert_eq!(earned, [0, 1, 1, 2, 2, 3]);
    game.stage().move_to_door(Building::Temple);
    assert_eq!(game.shop().unwrap().patronage, Patronage::Stranger);
}

#[test]
fn stock_starts_plain_and_deepens_with_level_but_is_never_legendary_or_dungeon_only() {
    for &shop in ShopKind::ALL {
        let (early, late) = (drawn(shop, 1), drawn(shop, 30));
        for ware in early.iter().chain(&late) {
            let kind = ware.item.kind.unwrap();
            assert!(shop.row().drawn.contains(&kind));
            assert!(!kind.row().dungeon_only);
            assert_ne!(ware.item.tier, Tier::Legendary);
        }
        if shop != ShopKind::BlackMarket {
            assert!(early.iter().all(|ware| ware.item.kind.unwrap().row().floor <= Depth::FIRST
                && ware.item.tier == Tier::Common));
            assert!(late.iter().any(|ware| ware.item.kind.unwrap().row().floor > Depth::FIRST));
        }
    }
    assert!(drawn(ShopKind::Armory, 30).iter().any(|ware| ware.item.tier >= Tier::Rare));
}

#[test]
fn the_black_market_sells_rare_goods_at_two_and_a_half_times_the_price() {
    for ware in drawn(ShopKind::BlackMarket, 12) {
        let (row, Bonus { hit, damage, armor }) = (ware.item.kind.unwrap().row(), ware.item.bonus);
        let worth = row.value.0 + u64::from(hit + damage + armor) * tuning::WORTH_PER_PLUS.0;
        assert_eq!(ware.price, Gold((worth * 5).div_ceil(2)));
        assert!(row.legend.is_empty() || ware.item.tier >= Tier::Rare);
    }
}

#[test]
fn drawn_lines_sell_out_and_return_only_after_a_new_deepest_floor() {
    let mut game = at_door(1, Building::Armory, 9999);
    let staples = |game: &Game| game.shop().unwrap().wares.len() == 1;
    assert_eq!(count_events!(return_from_deeper(&mut game), Event::Restocked), 1);
    game.stage().move_to_door(Building::Armory);
    while let Some(shelf) = game.shop().unwrap().wares.get(1).map(|ware| ware.shelf) {
        game.play(Command::Buy(shelf));
    }
    assert_eq!(game.apply(Command::Buy(ShelfSlot(1))), Err(Refusal::NotOffered));
    game.stage().floor(Depth::FIRST).floor(Depth::TOWN).move_to_door(Building::Armory);
    assert!(staples(&game));
    return_from_deeper(&mut game);
    game.stage().move_to_door(Building::Armory);
    assert!(!staples(&game));
}

#[test]
fn nothing_bought_sells_for_as_much_as_it_cost() {
    for seed in 0..count(6, 200) {
        for &shop in ShopKind::ALL {
            let mut game = at_door(seed, shop.row().building, 9_999_999);
            game.stage().level(1 + (seed * 5 % 30) as u8).wear(NuruStone);
            game.stage().wear(Piece::weapon(MittuMace, 99, 99)).wear(Piece::armor(LapisMail, 99));
            for round in 0..200 {
                let wares = game.shop().unwrap().wares;
                let Some(ware) = wares.get(round % wares.len().max(1)) else { break };
                game.stage().empty_pack().wear(Piece::weapon(Crossbow, 99, 99));
                game.play(Command::Buy(ware.shelf));
                assert!(game.sell_price(Slot(0)).unwrap() < ware.price, "{ware:?}");
            }
        }
    }
}
