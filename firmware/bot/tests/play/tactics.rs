use naqbu_bot::{Bot, Goal};
use naqbu_rules::stage::{Piece, Stage};
use naqbu_rules::{
    Class, Command, Depth, Event, Game, God, Gold, Incantation, ItemKind, MonsterKind, Shrine,
    Spell, Start, Terrain,
};

fn arena(class: Class, level: u8) -> Stage<Game> {
    Stage::arena(1, class, Depth(5)).level(level).empty_pack()
}

fn first_command(game: &Game) -> Command {
    Bot::new(Goal::Win).decide(game).unwrap()
}

/// Everything that happens in so many commands.
fn play(game: &mut Game, commands: usize) -> Vec<Event> {
    let mut bot = Bot::new(Goal::Win);
    let mut events = Vec::new();
    for _ in 0..commands {
        game.apply(bot.decide(game).unwrap()).unwrap();
        events.extend(game.events());
    }
    events
}

/// A hero of level 10 with 5 health and one known item, beside a hound that cannot be outrun.
fn cornered(class: Class, kind: ItemKind) -> Game {
    let mut stage = arena(class, 10).hp(5).learn(kind);
    stage.give(kind);
    stage.monster(MonsterKind::PlagueHound, 1, 0);
    stage.finish()
}

#[test]
fn eyes_and_jellies_are_shot_from_out_of_their_reach() {
    for kind in [MonsterKind::FloatingEye, MonsterKind::YellowJelly] {
        let mut stage = arena(Class::Warrior, 10).wear(ItemKind::LongBow);
        stage.give(Piece::stack(ItemKind::Arrow, 40));
        stage.monster(kind, 1, 0);
        let events = play(&mut stage.finish(), 15);
        assert!(events.iter().any(|event| matches!(event, Event::Killed(_))), "{kind:?}");
        let is_attack =
            |event: &Event| matches!(event, Event::Struck { .. } | Event::Dodged { .. });
        assert!(!events.iter().any(is_attack), "{kind:?}");
    }
}

#[test]
fn at_deaths_door_it_heals_or_escapes() {
    for kind in [ItemKind::CureCritical, ItemKind::PhaseDoor, ItemKind::Teleportation] {
        let game = cornered(Class::Warrior, kind);
        assert_eq!(first_command(&game), Command::Use(game.find(kind).unwrap()), "{kind:?}");
    }
    let seal = Command::Cast { incantation: Incantation::SealOfAsalluhi, target: None };
    assert_eq!(first_command(&cornered(Class::Asipu, ItemKind::CureLight)), seal);
    let mut devout = cornered(Class::Warrior, ItemKind::CureLight);
    devout.stage().god(God::Gula);
    assert_eq!(first_command(&devout), Command::Pray);
}

#[test]
fn when_hurt_it_outruns_a_slower_foe_to_the_stairs() {
    let mut stage = arena(Class::Warrior, 10).hp(5);
    stage.monster(MonsterKind::Lahmu, 1, 1);
    let mut game = stage.finish();
    let events = play(&mut game, 17);
    assert_eq!(game.depth(), Depth(4));
    assert!(!events.iter().any(|event| matches!(event, Event::Struck { .. })));
}

#[test]
fn it_leads_a_pack_into_a_corridor() {
    let in_corridor = (0..20).filter(|&seed| {
        let mut game = Game::new(Start::new(seed, Class::Warrior));
        let mut stage =
            game.stage().level(8).floor(Depth(3)).clear_monsters().reveal().move_to_largest_room();
        for south in -1..=1 {
            stage.monster(MonsterKind::BlackGallu, 3, south);
        }
        let mut bot = Bot::new(Goal::Win);
        while !game.events().iter().any(|event| matches!(event, Event::Hit { .. })) {
            game.apply(bot.decide(&game).unwrap()).unwrap();
        }
        matches!(game.terrain(game.pos()), Some(Terrain::Passage | Terrain::OpenDoor))
    });
    assert!(in_corridor.count() >= 14);
}

#[test]
fn it_aims_at_enki_and_not_at_his_paler_images() {
    for seed in 0..10 {
        let mut stage =
            Stage::arena(seed, Class::Asipu, Depth::BOTTOM).level(16).sp(2).empty_pack();
        let enki = stage.monster(MonsterKind::Enki, 2, 0).unwrap();
        let game = stage.force_spell(enki, Spell::Images).finish();
        let real = game.foes().iter().find(|foe| !foe.is_image).unwrap().pos;
        let in_the_way = *game.shot_path(real).last().unwrap();
        let fire = Command::Cast { incantation: Incantation::Fire, target: Some(in_the_way) };
        assert_eq!(first_command(&game), fire);
    }
}

#[test]
fn between_fights_it_eats_rests_and_pays_for_lasting_boons() {
    let mut hungry = arena(Class::Warrior, 5).food(500);
    let ration = hungry.give(ItemKind::Ration).unwrap();
    assert_eq!(first_command(&hungry.finish()), Command::Use(ration));
    assert_eq!(first_command(&arena(Class::Warrior, 5).hp(10).finish()), Command::Rest);
    assert_eq!(first_command(&arena(Class::Asipu, 5).sp(0).finish()), Command::Rest);
    let at_shrine = |gold| arena(Class::Warrior, 5).gold(Gold(gold)).shrine(Shrine::An).finish();
    assert_eq!(first_command(&at_shrine(300)), Command::Offer);
    assert_ne!(first_command(&at_shrine(10)), Command::Offer);
}
