//! What A and C offer to fire at, and what a shot then reaches.

use naqbu_bot::{Bot, Goal};
use naqbu_rules::stage::Piece;
use naqbu_rules::{
    Class, ContextAction, Depth, Event, Game, ItemKind, MonsterKind, Pos, Start, Turn, tuning,
};

use crate::fixtures::arena;
use crate::tester::{Tester, quick_or_full};

/// An āšipu at the top of the hall, and a foe that stays where it is put.
fn facing(east: i16, south: i16) -> Game {
    let mut game = arena(Class::Asipu).finish();
    let top = game.pos().offset(-7, -7);
    let mut stage = game.stage().move_to(top);
    let foe = stage.monster(MonsterKind::Shrieker, east, south).unwrap();
    stage.monster_health(foe, 900, 900);
    game
}

fn is_hurt(tester: &Tester) -> bool {
    !tester.game().foes()[0].health.is_full()
}

#[test]
fn a_offers_a_shot_at_exactly_the_foes_that_it_reaches() {
    for (east, south) in [(2, 11), (2, 12), (2, 13), (12, 2), (13, 2), (12, 12), (13, 12), (0, 12)]
    {
        let mut tester = Tester::playing(facing(east, south));
        let offered = tester.text().contains("A  Cast Fire");
        tester.taps("a");
        let in_range = east.max(south) <= tuning::SHOT_RANGE as i16;
        assert_eq!((offered, is_hurt(&tester)), (in_range, in_range), "{east} east, {south} south");
    }
}

#[test]
fn aiming_offers_no_shot_at_a_foe_out_of_range() {
    for fire in ["a", "c"] {
        let mut tester = Tester::playing(facing(2, 13));
        tester.taps("c");
        tester.assert_shows("out of range");
        tester.assert_hides("A  Fire");
        tester.taps(fire);
        assert_eq!((tester.turn(), tester.hero().sp.is_full()), (Turn(0), true));
    }
    let mut tester = Tester::playing(facing(2, 12));
    tester.taps("c");
    tester.assert_shows("A  Fire");
    tester.taps("a");
    assert!(is_hurt(&tester));
}

#[test]
fn no_key_or_finger_wastes_a_shot_on_a_foe_out_of_range() {
    let mut game = facing(13, 0);
    game.stage().wear(Piece::wand(ItemKind::FrostBolts, 9));
    let mut tester = Tester::playing(game);
    tester.types("fff");
    tester.touch("shrieker patch");
    assert_eq!(tester.turn(), Turn(0));
}

#[test]
fn no_shot_is_wasted_on_a_creature_behind_a_wall() {
    let mut game = Game::new(Start::new(1, Class::Asipu));
    let house = game.lots()[0].area;
    let behind = Pos::new(house.centre().x, house.top - 1);
    game.stage().clear_monsters().move_to(behind).monster(MonsterKind::Dog, 0, house.height() + 1);
    let mut tester = Tester::playing(game);
    // The whole view's panel names townsfolk too.
    tester.types("0");
    tester.taps("c");
    tester.touch("scruffy little");
    tester.assert_shows("No shot can get there.");
    assert_eq!(tester.turn(), Turn(0));
}

#[test]
fn every_shot_that_is_offered_in_real_play_flies_as_far_as_its_foe() {
    let mut offers = 0;
    for seed in 0..quick_or_full(6, 200) {
        let start = Start::new(seed, Class::Asipu);
        let mut game = Game::new(Start { floor: Some(Depth(1 + seed as u32 % 9)), ..start });
        let mut bot = Bot::new(Goal::Win);
        for _ in 0..3000 {
            if let offer @ ContextAction::Fire { at, .. } = game.action_on_bare_floor() {
                let mut shooter = game.clone();
                shooter.apply(offer.command()).ok();
                let end = shooter.events().iter().find_map(|event| match *event {
                    Event::Cast { to, .. } | Event::Zapped { to, .. } | Event::Shot { to, .. } => {
                        Some(to)
                    }
                    _ => None,
                });
                // Only a creature hidden in the dark may take it first.
                let is_hidden = |&(_, pos): &(_, _)| {
                    game.creature_at(pos).is_none() && game.shot_path(at.pos).contains(&pos)
                };
                let intercepted = game.clone().stage().census().any(|other| is_hidden(&other));
                let here = game.pos();
                assert!(end == Some(at.pos) || intercepted, "seed {seed}: {here:?} {at:?} {end:?}");
                offers += 1;
            }
            let Some(command) = bot.decide(&game) else { break };
            game.apply(command).unwrap();
            if game.fate() != naqbu_rules::Fate::Alive {
                break;
            }
        }
    }
    assert!(offers > 100, "{offers}");
}
