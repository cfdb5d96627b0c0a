//! Every blow, habit and spell.

use crate::support::*;

/// A hero who can take anything, and one monster at this distance.
fn duel(seed: u64, kind: MonsterKind, east: i16) -> (Game, CreatureId) {
    let mut game = warrior(seed).max_hp(60_000).wear(ItemKind::Robe).finish();
    let id = game.stage().monster(kind, east, 0).unwrap();
    (game, id)
}

/// The events of one turn with a fresh monster, many times over.
fn first_turns(kind: MonsterKind, east: i16, times: u32) -> Vec<Vec<Event>> {
    let (mut game, _) = duel(1, kind, east);
    let home = game.pos();
    let turn = |_| {
        game.refresh();
        Status::VARIANTS.iter().for_each(|&status| _ = game.stage().status(status, 0));
        game.stage().clear_monsters().move_to(home).gold(Gold(100));
        let id = game.stage().monster(kind, east, 0).unwrap();
        game.stage().monster_health(id, 90, 100);
        if kind.row().speed == Speed::Half {
            game.play(Command::Wait);
        }
        game.play(Command::Wait)
    };
    (0..times).map(turn).collect()
}

/// Waits until the monster's blow has its effect.
fn suffer(game: &mut Game, is_effect: impl Fn(&Event) -> bool) -> Vec<Event> {
    let mut turns = (0..2000).map(|_| game.play(Command::Wait));
    turns.find(|events| events.iter().any(&is_effect)).expect("the blow lands")
}

fn ordinary_kinds() -> impl Iterator<Item = MonsterKind> {
    MonsterKind::all().filter(|kind| !kind.row().has(Trait::LastFoe))
}

#[test]
fn every_blow_does_its_dice_and_has_its_effect() {
    for kind in ordinary_kinds().filter(|kind| !kind.row().blows.is_empty()) {
        let events = first_turns(kind, 1, 400).concat();
        for blow in kind.row().blows {
            let landed = events.iter().filter_map(|event| match *event {
                Event::Struck { verb, damage, .. } if verb == blow.verb => Some(damage),
                _ => None,
            });
            let blows = kind.row().blows;
            if blows.iter().all(|other| other.verb != blow.verb || other.dice == blow.dice) {
                let Dice { count, sides } = blow.dice;
                assert_dice(&landed.collect::<Vec<_>>(), count.into(), sides.max(1).into(), 0);
            }
            let began = |wanted| count_events!(events, Event::StatusBegan { status, .. } if status == wanted);
            let effects = match blow.effect {
                Some(BlowEffect::Poison) => began(Status::Poisoned),
                Some(BlowEffect::Paralyze) => began(Status::Paralyzed),
                Some(BlowEffect::Confuse) => began(Status::Confused),
                Some(BlowEffect::Steal) => count_events!(events, Event::Robbed { .. }),
                Some(BlowEffect::Drain) => count_events!(events, Event::Drained),
                Some(BlowEffect::Element(felt)) => {
                    count_events!(events, Event::Struck { element, .. } if element == Some(felt))
                }
                None => count_events!(events, Event::Struck { verb, .. } if verb == blow.verb),
            };
            assert!(effects > 0, "{kind:?} {blow:?}");
        }
    }
}

#[test]
fn armor_turns_blows() {
    let events = first_turns(MonsterKind::Gallu, 1, 1500).concat();
    let (mut game, _) = duel(1, MonsterKind::Gallu, 1);
    let in_a_robe = game.chance_to_be_hit(MonsterKind::Gallu);
    assert_rate(count_events!(events, Event::Struck { .. }), 1500, in_a_robe);
    game.stage().wear(ItemKind::FullPlate);
    assert!(game.chance_to_be_hit(MonsterKind::Gallu) < in_a_robe);
}

#[test]
fn every_caster_casts_each_of_its_spells_one_turn_in_so_many() {
    for kind in ordinary_kinds().filter(|kind| kind.row().casts_one_in > 0) {
        let turns = first_turns(kind, 4, 600);
        let first_acts = turns.iter().filter_map(|events| events.first());
        let casts = first_acts.filter(|event| matches!(event, Event::CreatureCast { .. })).count();
        assert_rate(casts, 600, 100.0 / f64::from(kind.row().casts_one_in));
        for &listed in kind.row().spells {
            let uses =
                count_events!(turns.concat(), Event::CreatureCast { spell, .. } if spell == listed);
            assert!(uses > 0, "{kind:?} {listed:?}");
        }
    }
    let out_of_range = first_turns(MonsterKind::MawOfKur, tuning::SPELL_RANGE as i16 + 1, 50);
    assert_eq!(count_events!(out_of_range.concat(), Event::CreatureCast { .. }), 0);
}

#[test]
fn speed_sets_the_moves_in_a_turn_and_rooted_things_stay() {
    for (kind, steps) in [
        (MonsterKind::Zombie, 2),
        (MonsterKind::Gallu, 4),
        (MonsterKind::PlagueHound, 8),
        (MonsterKind::YellowJelly, 0),
    ] {
        let (mut game, id) = duel(1, kind, 12);
        game.repeat(4, Command::Wait);
        assert_eq!(game.creature(id).unwrap().pos, game.pos().offset(12 - steps, 0));
    }
    let turns = first_turns(MonsterKind::Lilu, 8, 50);
    assert!(turns.iter().all(|events| count_events!(events, Event::CreatureStepped { .. }) == 3));
}

#[test]
fn erratic_monsters_move_at_random_by_their_share() {
    let turns = first_turns(MonsterKind::FireVortex, 6, 1000);
    let astray = turns.iter().filter(|events| matches!(events[0], Event::CreatureStepped { who, from } if who.pos != from.offset(-1, 0)));
    assert_rate(astray.count(), 1000, 50.0 * 7.0 / 8.0);
}

#[test]
fn a_sleeper_wakes_when_approached_or_hurt() {
    let wakes_at = |east, turns| {
        let (mut game, id) = duel(1, MonsterKind::YellowJelly, east);
        let wakes = |_: &u32| {
            game.stage().lull(id);
            count_events!(game.play(Command::Wait), Event::Woke(_)) == 1
        };
        (0..turns).filter(wakes).count()
    };
    assert_rate(wakes_at(tuning::WAKE_REACH as i16, 800), 800, tuning::WAKE_PERCENT);
    assert_eq!(wakes_at(tuning::WAKE_REACH as i16 + 1, 100), 0);

    let (mut game, id) = duel(1, MonsterKind::Pazuzu, 11);
    game.stage().lull(id).wear(ItemKind::MagicMissile);
    game.play(Command::Fire(game.pos().offset(11, 0)));
    assert!(!game.creature(id).unwrap().asleep);
}

#[test]
fn a_hunter_follows_round_corners_and_through_doors() {
    for seed in 0..20 {
        let mut game = on_empty_floor(seed, Class::Warrior, 2).max_hp(60_000).reveal().finish();
        let (map, here) = (game.distances_from(game.pos()), game.pos());
        let in_range = |pos| map.steps(pos).is_some_and(|steps| steps <= tuning::HUNT_STEPS);
        let dens = Rect::MAP.squares().filter(|&pos| in_range(pos) && !is_door(&game, pos));
        let den = dens.max_by_key(|&pos| map.steps(pos)).unwrap();
        game.stage().monster(MonsterKind::Gallu, den.x - here.x, den.y - here.y);
        let events = game.repeat(tuning::HUNT_STEPS.into(), Command::Wait);
        assert_eq!(count_events!(events, Event::Approached(_)), 1, "seed {seed}");
    }
}

#[test]
fn poison_builds_up_to_a_limit_and_costs_a_point_a_turn() {
    let (mut game, _) = duel(1, MonsterKind::YellowJelly, 1);
    suffer(&mut game, |event| matches!(event, Event::StatusBegan { .. }));
    assert_eq!(game.status_turns(Status::Poisoned), tuning::POISON_TURNS + 3);
    assert!(game.play(Command::Wait).contains(&Event::Hurt { by: Harm::Poison, damage: 1 }));
    let (_, most) = extremes((0..200).map(|_| {
        game.play(Command::Wait);
        game.status_turns(Status::Poisoned)
    }));
    assert_eq!(most, tuning::POISON_MOST_TURNS);
}

#[test]
fn paralysis_takes_a_few_turns_and_cannot_be_chained() {
    let (mut game, _) = duel(1, MonsterKind::FloatingEye, 1);
    let turns_lost = |_| {
        let before = game.turn();
        game.refresh();
        game.play(Command::Wait);
        (game.turn().0 - before.0 - 1) as u16
    };
    let lost: Vec<u16> = (0..900).map(turns_lost).collect();
    assert_eq!(span_of(lost.iter().copied().filter(|&turns| turns > 0)), tuning::PARALYSIS_TURNS);
    let spells: Vec<usize> = (0..lost.len()).filter(|&turn| lost[turn] > 0).collect();
    let immunity = usize::from(tuning::PARALYSIS_IMMUNE_TURNS);
    assert!(spells.windows(2).all(|pair| pair[1] - pair[0] >= immunity));
}

#[test]
fn a_thief_takes_a_share_blinks_and_repays_when_killed() {
    let (mut game, id) = duel(1, MonsterKind::Merchant, 1);
    game.stage().gold(Gold(1000)).wear(ItemKind::FrostBolts);
    let events = suffer(&mut game, |event| matches!(event, Event::Robbed { .. }));
    assert_eq!(count_events!(events, Event::Vanished { .. }), 1);
    assert_eq!(game.hero().gold, Gold(1000).percent(100 - tuning::THEFT_PERCENT));
    let thief = game.creature(id).unwrap().pos;
    game.stage().monster_health(id, 1, 1).move_to(thief);
    game.play(Command::Fire(thief));
    assert_eq!(game.hero().gold, Gold(1000));
}

#[test]
fn drain_takes_experience_but_never_a_level() {
    let mut game = asipu(1, 1).max_hp(60_000).finish();
    let prey = game.stage().monster(MonsterKind::Nergal, 2, 0).unwrap();
    game.stage().monster_health(prey, 1, 1);
    game.play(game.aimed(Incantation::Fire, 2));
    let level = game.hero().level;
    let floor = asipu(1, level).experience();
    game.stage().monster(MonsterKind::Etemmu, 1, 0);
    suffer(&mut game, |event| *event == Event::Drained);
    assert_eq!(game.stage().experience(), (3000 - 30 * tuning::DRAIN_PERCENT).max(floor));
    game.repeat(300, Command::Wait);
    assert_eq!((game.hero().level, game.stage().experience()), (level, floor));
}

#[test]
fn harmful_spells_do_their_damage() {
    let (mut game, id) = duel(1, MonsterKind::Gidim, 4);
    game.stage().monster_health(id, 120, 300);
    let mut damage = |spell| {
        game.stage().hp(u32::MAX).force_spell(id, spell);
        game.hero().hp.max - game.hero().hp.now
    };
    for (spell, dice) in [
        (Spell::MagicMissile, tuning::MISSILE_DAMAGE),
        (Spell::MindBlast, tuning::MIND_BLAST_DAMAGE),
        (Spell::FrostBolt, tuning::FROST_BOLT_DAMAGE),
    ] {
        let damages: Vec<u32> = (0..300).map(|_| damage(spell)).collect();
        assert_dice(&damages, dice.count.into(), dice.sides.into(), 0);
    }
    let breaths = [Spell::BreatheFire, Spell::BreatheFrost].map(damage);
    assert_eq!(breaths, [120u32.div_ceil(tuning::BREATH_DIVISOR); 2]);
}

#[test]
fn other_spells_confuse_heal_and_blink() {
    let (mut game, id) = duel(1, MonsterKind::Lamashtu, 1);
    game.stage().monster_health(id, 1, 100).force_spell(id, Spell::Heal);
    game.stage().force_spell(id, Spell::Confusion).force_spell(id, Spell::Blink);
    let caster = game.creature(id).unwrap();
    assert_eq!(caster.health.now, 1 + tuning::MONSTER_HEAL_PERCENT);
    assert_within(game.status_turns(Status::Confused), tuning::CONFUSION_TURNS);
    assert_within(caster.pos.distance(game.pos().offset(1, 0)), tuning::BLINK_REACH);
}

#[test]
fn a_summons_brings_one_or_two_of_this_depth_until_the_floor_is_full() {
    let mut game = Stage::arena(1, Class::Warrior, Depth(9)).finish();
    let maw = game.dummy(MonsterKind::MawOfKur, 5, 0);
    let summon = |_| {
        game.stage().force_spell(maw, Spell::Summon);
        count_events!(game.events(), Event::Summoned(_))
    };
    let called: Vec<usize> = (0..60).map(summon).collect();
    assert_eq!((extremes(called[..20].iter().copied()), called[59]), ((1, 2), 0));
    let mut rows = game.creatures().into_iter().map(|creature| creature.kind.row());
    assert!(rows.all(|row| row.floor == Depth(9) && !row.has(Trait::Unique)));
    assert_eq!(game.creatures().len(), 48);
}

#[test]
fn the_illusionist_blinks_between_blows() {
    let turns = first_turns(MonsterKind::Illusionist, 1, 300);
    let unprompted = turns.iter().filter(|events| {
        count_events!(events, Event::Vanished { .. })
            > count_events!(events, Event::CreatureCast { spell: Spell::Blink, .. })
    });
    assert!(unprompted.count() > 0);
}

#[test]
fn a_shrieker_wakes_its_neighbourhood_when_the_hero_is_beside_it() {
    let (mut game, _) = duel(1, MonsterKind::Shrieker, 2);
    let reach = tuning::SHRIEK_REACH as i16;
    let sleepers = [2 + reach, 3 + reach]
        .map(|east| game.stage().monster(MonsterKind::YellowJelly, east, 0).unwrap());
    sleepers.iter().for_each(|&id| _ = game.stage().lull(id));
    assert_eq!(count_events!(game.play(Command::Wait), Event::Shrieked(_)), 0);
    game.play(EAST);
    assert_eq!(sleepers.map(|id| game.creature(id).unwrap().asleep), [false, true]);
}

#[test]
fn the_serpent_is_whole_again_once_below_a_third() {
    let mut game = asipu(1, 1).wear(ItemKind::StinkingCloud).finish();
    let id = game.dummy(MonsterKind::Serpent, 3, 0);
    let mut health_after_a_cloud = |hp| {
        game.stage().monster_health(id, hp, 150);
        game.play(Command::Fire(game.pos().offset(3, 0)));
        game.creature(id).unwrap().health.now
    };
    assert_eq!([65, 64, 64].map(&mut health_after_a_cloud), [50, 150, 49]);
}

#[test]
fn a_foe_disturbs_when_it_appears_and_when_it_comes_alongside() {
    let (mut game, _) = duel(1, MonsterKind::Gallu, 3);
    assert_eq!(count_events!(game.events(), Event::Sighted { first: true, .. }), 1);
    let appeared = Some(Disturbance::FoeAppeared(MonsterKind::Gallu));
    assert!(game.events().iter().any(|event| event.disturbance() == appeared));
    let reasons = [(); 2].map(|()| game.play(Command::Wait).iter().find_map(Event::disturbance));
    assert_eq!(reasons, [None, Some(Disturbance::FoeAdjacent(MonsterKind::Gallu))]);
    game.stage().monster(MonsterKind::Gallu, 9, 0);
    assert_eq!(count_events!(game.events(), Event::Sighted { first: false, .. }), 1);
}

#[test]
fn wanderers_arrive_unseen() {
    let mut game = on_empty_floor(1, Class::Warrior, 1).finish();
    while game.turn().0 < tuning::WANDERER_TURNS {
        assert_eq!(game.stage().census().count(), 0);
        game.play(Command::Wait);
    }
    assert!(game.stage().census().count() > 0 && game.creatures().is_empty());
}

#[test]
fn no_summoner_answers_a_summons() {
    for seed in 0..50 {
        let mut stage = Stage::arena(seed, Class::Warrior, Depth(6));
        let priest = stage.monster(MonsterKind::PriestOfKur, 3, 0).unwrap();
        let stage = stage.force_spell(priest, Spell::Summon);
        assert!(stage.census().count() > 1);
        assert_eq!(stage.census().filter(|&(kind, _)| kind == MonsterKind::PriestOfKur).count(), 1);
    }
}
