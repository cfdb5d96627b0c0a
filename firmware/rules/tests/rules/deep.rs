use std::collections::BTreeSet;

use crate::support::*;

const DEPTHS: [Depth; 4] = [Depth(11), Depth(50), Depth(1_000_000), Depth::LAST];

/// A warrior who has come down every stair and just killed Enki.
fn winner(seed: u64) -> Game {
    let mut game = Game::new(Start { god: Some(God::Gula), ..Start::new(seed, Class::Warrior) });
    (1..=10).for_each(|floor| _ = game.stage().floor(Depth(floor)));
    let mut stage = game.stage().clear_monsters().level(25).move_to_largest_room().hp(9);
    let enki = stage.monster(MonsterKind::Enki, 1, 0).unwrap();
    stage.monster_health(enki, 1, 300).hold(enki, u16::MAX);
    while game.fate() == Fate::Alive {
        game.play(Command::Step(game.pos().towards(game.foes()[0].pos).unwrap()));
    }
    game
}

fn descend(game: &mut Game) -> Vec<Event> {
    game.stage().clear_monsters().move_to_stairs_down();
    game.play(Command::Descend)
}

/// The items, piles of gold and unspent shrines on the floor.
fn gains(game: &mut Game) -> usize {
    game.stage().reveal();
    let is_gain = |kind| {
        matches!(kind, LandmarkKind::Item(_) | LandmarkKind::Gold(_) | LandmarkKind::Shrine(_))
    };
    game.landmarks().filter(|landmark| is_gain(landmark.kind)).count()
}

#[test]
fn the_stair_opens_only_after_the_victory_and_only_once() {
    begun_on(1, Class::Warrior, Depth::BOTTOM).refuses(Command::GoOn, Refusal::NoStairsDown);
    let mut game = reloaded(&winner(1));
    game.stage().reveal();
    assert_eq!((game.fate(), game.stairs_down()), (Fate::Won, None));
    game.refuses(Command::Wait, Refusal::RunOver);

    let (turn, events) = (game.turn(), game.play(Command::GoOn));
    let stairs = game.stairs_down().unwrap();
    assert!(events.contains(&Event::StairOpened(stairs)) && stairs.distance(game.pos()) == 1);
    assert!(game.hero().hp.is_full() && game.turn() == turn);
    game.refuses(Command::GoOn, Refusal::NoStairsDown);

    let mut game = reloaded(&game);
    let events = descend(&mut game);
    assert!(events.contains(&Event::Beheld(game.site())));
    assert!(events.contains(&Event::Mastered(Grade(1))));
    assert_eq!(game.depth(), Depth(11));
}

#[test]
fn going_on_changes_only_the_depth_and_level_of_the_score() {
    let mut game = winner(2);
    let won = game.score();
    game.play(Command::GoOn);
    descend(&mut game);
    game.stage().gold(Gold(77_777)).turn_and_kills(Turn(99_999), 999).level(30).hp(1);
    game.stage().monster(MonsterKind::Gidim, 1, 0);
    game.wait_while(|game| game.fate() == Fate::Alive);
    assert_eq!(reloaded(&game).score(), Score { depth: Depth(11), level: 30, ..won });
    assert_eq!(game.totals().kills, 999);
    game.refuses(Command::GoOn, Refusal::RunOver);
}

#[test]
fn grades_rise_a_floor_at_a_time_to_fifty_and_then_to_a_hundred_on_the_last() {
    let grade = |floor| Depth(floor).grade().0;
    let samples = [0, 10, 11, 50, 100, 1_000_000, Depth::LAST.0];
    assert_eq!(samples.map(grade), [0, 0, 1, 40, 42, 73, 100]);
    let floors = std::iter::successors(Some(0u32), |floor| floor.checked_add(1 + floor / 64));
    assert!(floors.chain([u32::MAX]).map(grade).is_sorted());
    assert_eq!(Depth::LAST.to_string(), "107,374,182,300 ft");
    assert_eq!([Depth(19), Depth(20)].map(|depth| depth.to_string()), ["950 ft", "1,000 ft"]);
}

#[test]
fn danger_loot_and_rare_floors_all_grow_with_depth() {
    let surveys = DEPTHS.map(|depth| {
        let (mut points, mut gold, mut rare) = (0, 0, 0);
        for seed in 0..count(60, 2000) {
            let mut game = begun_on(seed, Class::Warrior, Depth(depth.0.min(Depth::LAST.0 - 1)));
            rare += u64::from(game.site().wonder.is_some());
            game.stage().reveal();
            for landmark in game.landmarks() {
                match landmark.kind {
                    LandmarkKind::Item(item) => points += u64::from(item.bonus.points()),
                    LandmarkKind::Gold(pile) => gold += pile.0,
                    _ => {}
                }
            }
        }
        let mut game = Stage::arena(1, Class::Warrior, depth).finish();
        let asakku = game.stage().monster(MonsterKind::Asakku, 3, 0).unwrap();
        let (health, might) =
            (game.creature(asakku).unwrap().health.max, game.might(MonsterKind::Asakku));
        [points, gold, health.into(), might.damage_percent.into(), rare]
    });
    for pair in surveys.windows(2) {
        assert!((0..4).all(|measure| pair[0][measure] < pair[1][measure]), "{surveys:?}");
    }
    assert!(2 * surveys[0][4] < surveys[3][4], "{surveys:?}");
}

#[test]
fn blows_spells_and_healing_are_as_the_grade_says() {
    let mut game = Stage::arena(1, Class::Asipu, Depth(50)).level(30).max_hp(5000).finish();
    let (me, might) = (game.hero().me, game.might(MonsterKind::Lahmu));
    assert_eq!(game.hero().hp.max, 5000 + 50 * me.times(tuning::ME_HEALTH_PERCENT));
    game.stage().hp(1);
    let healed = Event::Healed(100 + me.times(tuning::ME_HEALTH_PERCENT));
    assert!(game.consume(ItemKind::CureCritical).contains(&healed));

    let dummy = game.dummy(MonsterKind::Lahmu, 1, 0);
    let bolt = game.aimed(Incantation::WordOfMarduk, 1);
    let (least, most) = extremes(game.damages(60, bolt));
    assert!(me.magic(6) <= least && 48 < most && most <= me.magic(48), "{least} to {most}");

    game.stage().hold(dummy, 0);
    let events = game.repeat(40, Command::Wait);
    let blows = events.iter().filter_map(|event| match event {
        Event::Struck { by, damage, .. } if by.id == dummy => Some(*damage),
        _ => None,
    });
    let (least, most) = extremes(blows);
    assert!(might.damage(2) <= least && 16 < most && most <= might.damage(16), "{least} to {most}");
}

#[test]
fn only_the_nearest_floors_are_kept_and_the_rest_grow_back_with_nothing_to_gain() {
    for seed in 0..count(2, 100) {
        let mut game = winner(seed);
        game.play(Command::GoOn);
        let mut stairs = Vec::new();
        while game.depth() < Depth(30) {
            let events = descend(&mut game);
            assert_eq!(count_events!(events, Event::Arrived { first_visit: true, .. }), 1);
            assert!(gains(&mut game) > 0 && game.floor_records().count() <= 11);
            stairs.push((game.stairs_up(), game.stairs_down()));
        }
        while game.depth() > Depth::FIRST {
            let events = ascend(&mut game);
            game = reloaded(&game);
            let is_kept = game.depth() > Depth(20);
            assert_eq!(events.contains(&Event::Regrown), !is_kept, "{}", game.depth());
            assert_eq!(gains(&mut game) > 0, is_kept, "{}", game.depth());
            assert_eq!(game.terrain(game.pos()), Some(Terrain::StairsDown));
            let is_common = |(kind, _): (MonsterKind, _)| {
                !kind.row().has(Trait::Unique) && MonsterKind::GUIDE.contains(&kind)
            };
            assert!(is_kept || game.stage().census().all(is_common));
            if let Some(floor) = game.depth().0.checked_sub(11) {
                assert_eq!((game.stairs_up(), game.stairs_down()), stairs[floor as usize]);
            }
        }
        while game.depth() < Depth(30) {
            descend(&mut game);
            assert_eq!(gains(&mut game), 0, "{}", game.depth());
        }
        descend(&mut game);
        assert!(gains(&mut game) > 0);
    }
}

#[test]
fn a_kill_teaches_nothing_on_a_regrown_floor_or_past_the_last_level() {
    let gain = |game: &mut Game| {
        let mut stage = game.stage().clear_monsters().move_to_largest_room();
        let (before, rat) =
            (stage.experience(), stage.monster(MonsterKind::GiantRat, 1, 0).unwrap());
        stage.monster_health(rat, 1, 1).hold(rat, u16::MAX);
        while let Some(rat) = game.creature(rat) {
            game.play(Command::Step(game.pos().towards(rat.pos).unwrap()));
        }
        game.stage().experience() - before
    };
    let mut game = begun_on(1, Class::Warrior, Depth(12));
    assert!(gain(&mut game) > 1);
    ascend(&mut game);
    assert_eq!(gain(&mut game), 0);
    assert_eq!(gain(&mut begun_on(1, Class::Warrior, Depth(50))), 0);
}

#[test]
fn a_return_from_the_deep_restocks_the_shops_but_earns_no_interest() {
    let mut game = at_door(1, Building::Bank, 1000);
    game.play(Command::Deposit(Gold(1000)));
    game.stage().floor(Depth(11));
    assert!(return_from_deeper(&mut game).contains(&Event::Restocked));
    assert_eq!(game.bank().balance, Gold(1000));
}

#[test]
fn the_last_floor_has_no_way_on_and_recall_and_the_obelisk_lead_back_to_it() {
    let mut game = at_door(1, Building::Home, 3000);
    game.play(Command::Order(Service::Obelisk));
    game.stage().floor(Depth::LAST.above());
    descend(&mut game);
    game.stage().reveal().move_to_largest_room();
    assert_eq!((game.depth(), game.stairs_down()), (Depth::LAST, None));
    game.refuses(Command::Descend, Refusal::NoStairsDown);

    let recall = |game: &mut Game| {
        game.consume(ItemKind::WordOfRecall);
        while game.hero().recall_turns.is_some() {
            game.stage().clear_monsters();
            game.play(Command::Wait);
        }
        *game = reloaded(game);
    };
    game.stage().clear_monsters();
    let left_from = game.pos();
    recall(&mut game);
    assert_eq!((game.depth(), game.obelisk_destination()), (Depth::TOWN, Some(Depth::LAST)));
    let mut by_scroll = game.clone();
    recall(&mut by_scroll);
    assert_eq!(by_scroll.depth(), Depth::LAST);

    let obelisk = game.first_square(Terrain::Obelisk);
    game.stage().clear_monsters();
    for step in game.route_to(obelisk).unwrap().steps {
        game.play(Command::Step(step));
    }
    assert_eq!((game.depth(), game.pos()), (Depth::LAST, left_from));
}

#[test]
fn ninety_floors_have_ninety_names_that_fit_and_the_eras_come_back_in_order() {
    let sites = || (11..101).map(|floor| Site::at(Depth(floor)));
    assert_eq!(sites().map(|site| site.to_string()).collect::<BTreeSet<_>>().len(), 90);
    let mut with_eras = sites().zip(Place::ALL[1..].iter().cycle());
    assert!(with_eras.all(|(site, &era)| site.era() == era && site.place() != era));
    let rare = Wonder::ALL.iter().map(|&wonder| Site { depth: Depth(11), wonder: Some(wonder) });
    for site in sites().chain(rare).chain([Site::at(Depth::LAST)]) {
        assert!(site.to_string().chars().count() <= Site::LONGEST_NAME, "{site}");
    }
}
