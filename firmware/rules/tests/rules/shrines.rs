//! The twelve shrines.

use crate::gods::dagger_damage;
use crate::support::*;

fn offer(stage: Stage<Game>, shrine: Shrine) -> Game {
    let mut game = stage.finish();
    offer_again(&mut game, shrine);
    game
}

fn offer_again(game: &mut Game, shrine: Shrine) {
    game.stage().gold(Gold(1000)).shrine(shrine);
    game.play(Command::Offer);
}

#[test]
fn a_shrine_asks_100_and_40_a_floor_and_gives_once() {
    assert_eq!([1, 2, 10].map(Depth).map(Shrine::price), [100, 140, 460].map(Gold));
    let mut game = warrior(1).gold(Gold(259)).finish();
    game.refuses(Command::Offer, Refusal::NoShrine);
    game.stage().shrine(Shrine::Girra);
    game.refuses(Command::Offer, Refusal::NeedsGold(Gold(260)));
    game.stage().gold(Gold(600));
    game.play(game.context_action().command());
    assert_eq!(game.hero().gold, Gold(340));
    assert_eq!(game.terrain(game.pos()), Some(Terrain::SpentShrine(Shrine::Girra)));
    game.refuses(Command::Offer, Refusal::NoShrine);
}

#[test]
fn about_half_the_floors_have_one_but_only_with_a_god() {
    let shrine_on = |seed, god| {
        let mut game =
            Game::new(Start { god, floor: Some(Depth(3)), ..Start::new(seed, Class::Warrior) });
        game.stage().reveal();
        game.landmarks().find_map(|landmark| {
            if let LandmarkKind::Shrine(shrine) = landmark.kind { Some(shrine) } else { None }
        })
    };
    let found: Vec<Shrine> = (0..400).filter_map(|seed| shrine_on(seed, Some(God::Gula))).collect();
    assert_rate(found.len(), 400, 50);
    assert!(Shrine::ALL.iter().all(|shrine| found.contains(shrine)));
    assert!((0..30).all(|seed| shrine_on(seed, None).is_none()));
}

#[test]
fn an_adds_a_fifth_to_health_now_and_later() {
    let mut game = offer(warrior(1).max_hp(100), Shrine::An);
    assert_eq!(game.hero().hp, Meter { now: 120, max: 120 });
    let mut plain = warrior(1).max_hp(100).finish();
    game.stage().level(20);
    plain.stage().level(20);
    assert_eq!(game.hero().hp.max, (plain.hero().hp.max * 6).div_ceil(5));
}

#[test]
fn enlil_hastens_for_forty_turns() {
    let mut game = offer(warrior(1), Shrine::Enlil);
    let mut actions = 0;
    while game.turn() < Turn(40) {
        game.play(Command::Wait);
        actions += 1;
    }
    assert_eq!((actions, game.status_turns(Status::Hasted)), (2 * 39, 0));
}

#[test]
fn ereskigal_refuses_the_hero_once() {
    let mut game = offer(warrior(1), Shrine::Ereskigal);
    let dragon = game.dummy(MonsterKind::Mushussu, 3, 0);
    game.stage().force_spell(dragon, Spell::BreatheFire);
    assert!(game.fate() == Fate::Alive && game.events().contains(&Event::Reprieved));
    game.stage().force_spell(dragon, Spell::BreatheFire);
    assert_eq!(game.fate(), Fate::Dead(Harm::Spell(MonsterKind::Mushussu, Spell::BreatheFire)));
}

#[test]
fn girra_and_zababa_add_a_tenth() {
    let plain = warrior(1).finish().chance_to_hit(middling_target());
    for (shrine, aim) in [(Shrine::Girra, 0), (Shrine::Zababa, 10)] {
        let mut game = offer(warrior(1), shrine);
        assert_eq!(game.chance_to_hit(middling_target()), plain + aim);
        assert_eq!(dagger_damage(&mut game), (52, 55));
    }
}

#[test]
fn nuska_adds_a_quarter_to_light_up_to_a_half() {
    let mut game = warrior(1).wear(ItemKind::Lantern).finish();
    for radius in [5, 6, 6] {
        offer_again(&mut game, Shrine::Nuska);
        assert_eq!(game.hero().light_radius, radius);
    }
}

#[test]
fn papsukkal_shows_the_halls_around_and_every_staircase() {
    let before = on_empty_floor(1, Class::Warrior, 4).finish();
    let beside_stairs = on_empty_floor(1, Class::Warrior, 4).move_to(before.pos().offset(1, 0));
    let game = offer(beside_stairs, Shrine::Papsukkal);
    assert!(before.stairs_down().is_none());
    assert!(game.stairs_down().is_some());
    assert!(game.stairs_up().is_some());
    assert!(game.known_squares().len() > before.known_squares().len() + 1);
}

#[test]
fn iskur_adds_half_of_each_wands_greatest_charge() {
    let mut stage = warrior(1).empty_pack().wear(Piece::wand(ItemKind::MagicMissile, 1));
    stage.give(Piece::wand(ItemKind::FrostBolts, 0));
    let game = offer(stage, Shrine::Iskur);
    assert_eq!(game.worn(GearSlot::Ranged).unwrap().charges, Some(1 + 7));
    assert_eq!(game.carried(Slot(0)).unwrap().item.charges, Some(5));
}

#[test]
fn ninazu_makes_whole() {
    let ailing = warrior(1).level(20).hp(1).status(Status::Poisoned, 9).status(Status::Confused, 9);
    let game = offer(ailing, Shrine::Ninazu);
    assert!(game.hero().hp.is_full() && game.statuses().count() == 0);
}

#[test]
fn gestinanna_names_everything_carried() {
    let mut stage = warrior(1);
    _ = [ItemKind::Sleep, ItemKind::Blessing].map(|kind| stage.give(kind));
    let game = offer(stage, Shrine::Gestinanna);
    assert!(game.knows(ItemKind::Sleep));
    assert!(game.knows(ItemKind::Blessing));
    assert!(!game.knows(ItemKind::Speed));
}

#[test]
fn pabilsag_gives_twenty_shots_for_the_launcher() {
    let game = offer(warrior(1).wear(ItemKind::Crossbow), Shrine::Pabilsag);
    assert_eq!(game.count_of(ItemKind::Bolt), 20);
    assert_eq!(offer(warrior(1), Shrine::Pabilsag).count_of(ItemKind::IronShot), 20);
}

#[test]
fn ningiszida_adds_a_tenth_to_any_armor() {
    let mut game = offer(warrior(1), Shrine::Ningiszida);
    assert_eq!(game.hero().armor_class, 3 + 1);
    game.stage().wear(Piece::armor(ItemKind::LapisMail, 11));
    assert_eq!(game.hero().armor_class, 33);
}
