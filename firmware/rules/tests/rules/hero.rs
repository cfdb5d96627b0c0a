//! Classes, levels, melee, hunger, recovery and death.

use crate::support::*;

#[test]
fn each_class_starts_and_grows_by_its_figures() {
    for (class, first_hp, gain, spell_points) in
        [(Class::Warrior, 24, (7, 13), (0, 0)), (Class::Asipu, 16, (4, 8), (6, 9))]
    {
        let first = Game::new(Start::new(0, class)).hero();
        assert_eq!(first.hp.now, first_hp);
        assert_eq!(first.hp.max, first_hp);
        assert_eq!(first.sp.max, spell_points.0);
        let second: Vec<HeroView> = (0..120)
            .map(|seed| Stage::arena(seed, class, Depth::FIRST).level(2).finish().hero())
            .collect();
        assert_eq!(extremes(second.iter().map(|hero| hero.hp.max - first_hp)), gain);
        assert!(second.iter().all(|hero| hero.sp.max == spell_points.1));
    }
    let titles = [1, 3, 4, 13, 30].map(|level| Class::Warrior.title(level));
    assert_eq!(titles, ["Rookie", "Rookie", "Guard", "Swordsman", "Warlord"]);
    assert_eq!([1, 30].map(|level| Class::Asipu.title(level)), ["Novice", "Chief Āšipu"]);
}

#[test]
fn the_kits_differ_in_weapons() {
    let loadout = |class, kit| {
        let game = Game::new(Start { kit, ..Start::new(0, class) });
        let supplies = [ItemKind::Ration, ItemKind::CureLight, ItemKind::Torch];
        assert_eq!(supplies.map(|kind| game.count_of(kind)), [2, 2, 1]);
        let name = |slot| game.worn(slot).map_or("", |item| item.kind.unwrap().row().short_name);
        ([GearSlot::Weapon, GearSlot::Armor, GearSlot::Ranged].map(name), game.ammunition())
    };
    assert_eq!(loadout(Class::Warrior, Kit::Standard), (["Short sword", "Soft leather", ""], 0));
    assert_eq!(loadout(Class::Asipu, Kit::Standard), (["Patru dagger", "Kusītu robe", ""], 0));
    let slinger = loadout(Class::Warrior, Kit::Sling);
    assert_eq!(slinger, (["Patru dagger", "Soft leather", "Sling"], 20));
}

#[test]
fn a_warrior_gains_a_blow_every_five_levels_and_strength_every_four() {
    for (level, blows, strength) in [(3, 1, 0), (4, 1, 1), (5, 2, 1), (20, 5, 5)] {
        let mut game =
            warrior(1).level(level).wear(Piece::weapon(ItemKind::LongSword, 0, 2)).finish();
        game.dummy(MonsterKind::GiantRat, 1, 0);
        assert_eq!(count_events!(game.play(EAST), Event::Hit { .. } | Event::Missed { .. }), blows);
        assert_dice(&game.damages(200, EAST), 3, 4, 2 + strength);
    }
    let melee = asipu(1, 20).finish().hero().melee;
    assert_eq!((melee.blows, melee.bonus), (1, 0));
}

#[test]
fn blows_land_as_often_as_the_game_says() {
    let mut game = warrior(1).finish();
    game.dummy(MonsterKind::Asakku, 1, 0);
    assert_rate(game.damages(1500, EAST).len(), 1500, game.chance_to_hit(MonsterKind::Asakku));
    assert!(game.chance_to_hit(MonsterKind::Asakku) < game.chance_to_hit(MonsterKind::Gallu));
}

#[test]
fn a_kill_counts_and_brings_its_experience_levels_and_incantations() {
    let mut game = asipu(1, 1).finish();
    let id = game.stage().monster(MonsterKind::Pazuzu, 3, 0).unwrap();
    game.stage().monster_health(id, 1, 1);
    let events = game.play(game.aimed(Incantation::Fire, 3));
    assert_eq!((game.stage().experience(), game.score().kills), (550, 1));
    assert_eq!(count_events!(events, Event::LevelGained(_)), usize::from(game.hero().level) - 1);
    assert!(events.contains(&Event::Learned(Incantation::LightOfSamas)));
}

#[test]
fn hunger_worsens_by_the_turn_until_it_kills() {
    let mut game = warrior(1).food(tuning::FOOD_HUNGRY).finish();
    let mut words = Vec::new();
    while game.fate() == Fate::Alive {
        let events = game.play(Command::Wait);
        let reasons = events.iter().filter_map(Event::disturbance);
        words.extend(reasons.filter(|why| matches!(why, Disturbance::Hunger(_))));
    }
    assert_eq!(words, [Hunger::Hungry, Hunger::Weak, Hunger::Starving].map(Disturbance::Hunger));
    assert_eq!(game.fate(), Fate::Dead(Harm::Starvation));
    let expected = u64::from(tuning::FOOD_HUNGRY) + 24 * tuning::STARVING_TURNS_PER_HP;
    assert!(game.turn().0.abs_diff(expected) <= tuning::STARVING_TURNS_PER_HP);
    assert_eq!(game.pack().count(), 2);
    game.refuses(Command::Wait, Refusal::RunOver);
}

#[test]
fn rest_is_faster_than_waiting_and_poison_stops_both() {
    let regained = |command, poison| {
        let mut game =
            asipu(1, 30).max_hp(1000).hp(500).sp(0).status(Status::Poisoned, poison).finish();
        game.repeat(10, command);
        (game.hero().hp.now as i32 - 500, game.hero().sp.now)
    };
    let (hp, sp) = (10 * tuning::HP_REGAIN_PER_MILLE, 10 * 93 * tuning::SP_REGAIN_PER_MILLE);
    assert_eq!(regained(Command::Wait, 0), (hp as i32, sp / 1000));
    let (hp, sp) = (hp * tuning::REST_FACTOR, sp * tuning::REST_FACTOR);
    assert_eq!(regained(Command::Rest, 0), (hp as i32, (sp / 1000).min(93)));
    assert_eq!(regained(Command::Rest, 10).0, -10);
}

#[test]
fn low_health_is_announced_once() {
    let mut game = warrior(1).max_hp(100).hp(tuning::LOW_HEALTH_PERCENT + 2).finish();
    game.stage().status(Status::Poisoned, 5);
    let warnings = [(); 4].map(|()| count_events!(game.play(Command::Wait), Event::HealthLow));
    assert_eq!(warnings, [0, 1, 0, 0]);
}

#[test]
fn a_wall_costs_no_turn() {
    let mut game = warrior(1).move_to(Rect::MAP.centre().offset(15, 0)).finish();
    game.refuses(EAST, Refusal::Blocked);
    game.refuses(Command::Descend, Refusal::NoStairsDown);
    game.refuses(Command::Ascend, Refusal::NoStairsUp);
    game.refuses(Command::PickUp, Refusal::NothingHere);
}

#[test]
fn confusion_sends_steps_astray() {
    let mut game = warrior(1).status(Status::Confused, u16::MAX).finish();
    let home = game.pos();
    let strays = (0..600).filter(|_| {
        game.stage().move_to(home);
        game.play(EAST);
        game.pos() != home.offset(1, 0)
    });
    assert_rate(strays.count(), 600, tuning::STRAY_PERCENT);
}

#[test]
fn a_hero_who_starts_below_is_fit_for_the_floor() {
    let heroes = (1..=10).map(|floor| begun_on(3, Class::Warrior, Depth(floor)));
    for (game, level) in heroes.zip(tuning::LEVEL_FOR_FLOOR) {
        assert_eq!((game.hero().level, game.deepest()), (level, game.depth()));
        assert!(game.hero().armor_class > game.depth().0 && game.best_healing().is_some());
        let start = Event::Arrived { depth: game.depth(), how: Arrival::Start, first_visit: true };
        assert_eq!(game.events()[0], start);
    }
    assert_eq!(begun_on(3, Class::Asipu, Depth(u32::MAX)).depth(), Depth::LAST);
}
