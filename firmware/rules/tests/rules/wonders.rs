use std::collections::HashSet;

use naqbu_rules::stage::find_wonder;

use crate::support::*;

fn visit(seed: u64, class: Class, wonder: Wonder) -> Game {
    let game = begun_on(seed, class, find_wonder(seed, wonder, Depth(11)));
    assert_eq!(game.site().wonder, Some(wonder));
    game
}

fn count_of(game: &mut Game, wanted: impl Fn(&MonsterRow) -> bool) -> usize {
    game.stage().census().filter(|(kind, _)| wanted(kind.row())).count()
}

/// The squares that straight steps reach, going round friends and through no stall.
fn reachable(game: &mut Game) -> HashSet<Pos> {
    let stage = game.stage().reveal();
    let friends = stage.census().filter(|(kind, _)| kind.row().has(Trait::Friendly));
    let friends: Vec<_> = friends.map(|(_, pos)| pos).collect();
    let secret = stage.secret_door();
    let (mut reached, mut open) = (HashSet::from([game.pos()]), vec![game.pos()]);
    while let Some(pos) = open.pop() {
        for next in pos.neighbours().take(4).filter(|next| !friends.contains(next)) {
            let terrain = game.terrain(next).unwrap();
            let is_way = terrain.is_walkable() || Some(next) == secret;
            if is_way && reached.insert(next) && !matches!(terrain, Terrain::Entrance(_)) {
                open.push(next);
            }
        }
    }
    reached.extend(friends);
    reached
}

#[test]
fn no_stall_trader_palm_or_borer_cuts_off_a_square() {
    for seed in 0..count(30, 3000) {
        for &wonder in Wonder::ALL {
            let mut game = reloaded(&visit(seed, Class::Warrior, wonder));
            let reached = reachable(&mut game);
            let is_cut_off = |pos: &Pos| is_walkable(&game, *pos) && !reached.contains(pos);
            assert_eq!(Rect::MAP.squares().find(is_cut_off), None, "seed {seed}, {wonder:?}");
        }
    }
}

#[test]
fn every_room_of_a_market_has_a_stall_and_a_trader() {
    for seed in 0..count(40, 3000) {
        let mut game = visit(seed, Class::Warrior, Wonder::Market);
        let doors: Vec<_> = game.lots().iter().map(|lot| lot.door).collect();
        assert!(doors.iter().all(|&door| game.terrain(door).is_some()), "seed {seed}");
        let stage = game.stage();
        for room in stage.rooms() {
            let inside = stage.census().filter(|&(_, pos)| room.contains(pos));
            let traders = inside.filter(|&(kind, _)| kind == MonsterKind::Trader);
            let stalls = doors.iter().filter(|&&door| room.contains(door));
            assert_eq!((stalls.count(), traders.count()), (1, 1), "seed {seed}");
        }
    }
}

#[test]
fn each_stall_has_its_own_goods_and_is_never_restocked() {
    let mut game = visit(1, Class::Warrior, Wonder::Market);
    let shelves = |game: &mut Game, door| {
        game.stage().move_to(door);
        let wares = game.shop().unwrap().wares;
        wares.iter().map(|ware| (ware.shelf, ware.item.kind, ware.left)).collect::<Vec<_>>()
    };
    let armories = game.lots().iter().filter(|lot| lot.building == Building::Armory);
    let armories: Vec<_> = armories.map(|lot| lot.door).collect();
    game.stage().gold(Gold(1_000_000));
    let (other, before) = (shelves(&mut game, armories[1]), shelves(&mut game, armories[0]));
    let armor = *game.shop().unwrap().wares.iter().find(|ware| ware.left.is_some()).unwrap();
    assert!(armor.item.bonus.points() + 1 >= game.depth().rating());
    game.play(Command::Buy(armor.shelf));

    let depth = game.depth();
    game.stage().floor(Depth::TOWN).floor(depth);
    let mut game = reloaded(&game);
    assert!(before.iter().any(|ware| ware.0 == armor.shelf));
    assert!(shelves(&mut game, armories[0]).iter().all(|ware| ware.0 != armor.shelf));
    assert!(shelves(&mut game, armories[1]).starts_with(&other));
}

#[test]
fn nothing_hostile_ever_comes_to_a_market_or_to_dilmun() {
    for wonder in [Wonder::Market, Wonder::Dilmun] {
        let mut game = visit(1, Class::Warrior, wonder);
        game.repeat(2 * tuning::WANDERER_TURNS as usize, Command::Wait);
        assert_eq!(count_of(&mut game, |row| !row.has(Trait::Friendly)), 0);
    }
    let dilmun = find_wonder(1, Wonder::Dilmun, Depth(12));
    let mut game = begun_on(1, Class::Warrior, dilmun.above());
    game.stage().hp(1).status(Status::Poisoned, 9).floor(dilmun);
    assert!(game.is_rested());
}

#[test]
fn a_hoard_sleeps_on_its_gold_and_a_library_has_its_scrolls() {
    let lying = |game: &mut Game, wanted: fn(LandmarkKind) -> bool| {
        game.stage().reveal();
        game.landmarks().filter(|landmark| wanted(landmark.kind)).count()
    };
    let mut hoard = visit(1, Class::Warrior, Wonder::Hoard);
    assert_eq!(lying(&mut hoard, |kind| matches!(kind, LandmarkKind::Gold(_))), 16);
    let census: Vec<_> =
        hoard.stage().census().filter(|(kind, _)| *kind != MonsterKind::Borer).collect();
    for (_, pos) in census {
        hoard.stage().move_to(pos);
        assert!(hoard.creature_at(pos).unwrap().asleep);
    }
    let mut library = visit(1, Class::Warrior, Wonder::Library);
    let is_scroll =
        |kind| matches!(kind, LandmarkKind::Item(item) if item.category == Category::Scroll);
    assert!(lying(&mut library, is_scroll) >= 12);
}

#[test]
fn the_vaults_double_has_the_heros_health_and_crumbles_to_copies_of_their_goods() {
    for (class, kind) in
        [(Class::Warrior, MonsterKind::ClayWarrior), (Class::Asipu, MonsterKind::ClayAsipu)]
    {
        let mut game = visit(2, class, Wonder::Vault);
        assert_eq!(count_of(&mut game, |row| row.has(Trait::Double)), 1);
        let (_, pos) = game.stage().census().find(|(other, _)| *other == kind).unwrap();
        game.stage().move_to(pos);
        let double = game.creature_at(pos).unwrap();
        assert_eq!(double.health.max, game.hero().hp.max);

        game.stage().monster_health(double.id, 1, 1).hold(double.id, u16::MAX).max_hp(60_000);
        while game.creature(double.id).is_some() {
            game.play(Command::Step(game.pos().towards(pos).unwrap()));
        }
        let (weapon, pile) =
            (game.worn(GearSlot::Weapon).unwrap(), game.pile(pos).collect::<Vec<_>>());
        let is_better = |item: &ItemView| {
            item.kind == weapon.kind
                && item.bonus.damage == weapon.bonus.damage + tuning::DOUBLE_PLUSES
        };
        assert!(pile.len() == 8 && pile.iter().any(is_better), "{pile:?}");
        assert!(pile.iter().all(|item| item.count <= tuning::DOUBLE_COPIES));
        assert!(pile.iter().all(|item| game.count_of(item.kind.unwrap()) > 0));
    }
}

#[test]
fn a_borer_warns_at_the_first_touch_and_goes_many_floors_down_at_the_second() {
    for from in [11, 50, 1_000_000, Depth::LAST.0 - 1] {
        let mut game = Stage::arena(from.into(), Class::Warrior, Depth(from)).finish();
        game.stage().monster(MonsterKind::Borer, 1, 0);
        assert!(!game.foes_in_view());
        let events = game.play(EAST);
        let stirring = events.iter().find(|event| matches!(event, Event::BorerStirred(_)));
        assert!(stirring.unwrap().disturbance().is_some());
        assert_eq!(game.depth(), Depth(from));
        let events = game.play(EAST);
        let rides =
            count_events!(events, Event::Arrived { how: Arrival::Borer, first_visit: true, .. });
        assert_eq!(rides, 1);
        let limits = [from + from / 4, 2 * from]
            .map(|floor| floor.saturating_add(tuning::BORER_FLOORS).min(Depth::LAST.0));
        assert!((limits[0]..=limits[1]).contains(&reloaded(&game).depth().0));
        game.stage().floor(Depth(from));
        assert_eq!(count_of(&mut game, |row| row.has(Trait::Bores)), 0);
    }
}

#[test]
fn borers_are_rare_and_only_where_there_is_a_deep_to_go_down() {
    let floors = count(300, 5000);
    let borers = |depth, floors| {
        let has_one = |&seed: &u64| {
            count_of(&mut begun_on(seed, Class::Warrior, depth), |row| row.has(Trait::Bores)) > 0
        };
        (0..floors).filter(has_one).count()
    };
    let found = borers(Depth(30), floors);
    assert!(found > 0);
    assert_rate(found, floors as usize, tuning::BORER_PERCENT);
    assert_eq!(borers(Depth::BOTTOM, floors / 4) + borers(Depth::LAST, floors / 4), 0);
}
