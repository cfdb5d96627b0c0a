//! The two rows of messages.

use naqbu_rules::stage::Stage;
use naqbu_rules::{Class, Depth, Event, Game, Gold, Incantation, MonsterKind};

use crate::fixtures::{Staging, arena};
use crate::tester::Tester;

/// The rows, run together.
fn message_rows(tester: &mut Tester) -> String {
    tester.text().lines().take(2).collect::<Vec<_>>().join(" ").trim().into()
}

/// A warrior with three blows, beside foes that outlast the test.
fn surrounded_by(kind: MonsterKind, squares: &[(i16, i16)]) -> Game {
    let mut stage = Stage::arena(1, Class::Warrior, Depth(5)).level(10).max_hp(60_000);
    for &(east, south) in squares {
        stage = stage.with_sturdy_monster(kind, east, south, 60_000);
    }
    stage.finish()
}

/// How a summary ends for blows of these sizes.
fn sum_of(blows: &[u32]) -> String {
    match (blows.len(), blows.iter().sum::<u32>()) {
        (1, sum) => format!(" ({sum})."),
        (2, sum) => format!(" twice ({sum} in all)."),
        (count, sum) => format!(" {count} times ({sum} in all)."),
    }
}

#[test]
fn an_exchange_is_one_sentence_for_the_hero_and_then_one_for_the_foe() {
    let mut tester = Tester::playing(surrounded_by(MonsterKind::Lahmu, &[(1, 0)]));
    for _ in 0..60 {
        tester.taps("right");
        let (mut given, mut taken) = (Vec::new(), Vec::new());
        tester.game().events().iter().for_each(|event| match *event {
            Event::Hit { damage, .. } => given.push(damage),
            Event::Struck { damage, .. } => taken.push(damage),
            _ => {}
        });
        let ours = match given.len() {
            0 => "You miss the lahmu 3 times.".into(),
            _ => format!("You hit the lahmu{}", sum_of(&given)),
        };
        let theirs = match taken.len() {
            0 => "The lahmu misses twice.".into(),
            _ => format!("The lahmu hits you{}", sum_of(&taken)),
        };
        assert_eq!(message_rows(&mut tester), format!("{ours} {theirs}"));
    }
}

#[test]
fn a_packs_bites_are_one_sentence_that_counts_the_biters() {
    let mut tester =
        Tester::playing(surrounded_by(MonsterKind::Jackal, &[(1, 0), (-1, 0), (0, 1), (0, -1)]));
    let mut most = 0;
    for _ in 0..40 {
        tester.types(".");
        let bites = tester.game().events().iter().filter_map(|event| match *event {
            Event::Struck { damage, .. } => Some(damage),
            _ => None,
        });
        let (biters, sum) = (bites.clone().count(), bites.sum::<u32>());
        let expected = match biters {
            0 => "The jackal and 3 others miss.".into(),
            1 => format!("The jackal bites you ({sum})."),
            2 => format!("The jackal and another hit you ({sum} in all)."),
            _ => format!("The jackal and {} others hit you ({sum} in all).", biters - 1),
        };
        assert_eq!(message_rows(&mut tester), expected);
        most = most.max(biters);
    }
    assert!(most > 2);
}

#[test]
fn a_spell_that_fells_a_pack_is_two_sentences() {
    let mut stage = arena(Class::Asipu).level(30);
    (0..3).for_each(|south| _ = stage.monster(MonsterKind::CaveSpider, 5, south));
    let mut tester = stage.play();
    tester.taps("start right a");
    tester.choose(Incantation::Banishing.row().name);
    let news = message_rows(&mut tester);
    assert!(news.contains("The cave spider and 2 others are blasted ("), "{news}");
    assert!(news.ends_with("in all). The cave spider and 2 others fall."), "{news}");
}

#[test]
fn nothing_earlier_is_ever_shown_after_something_later() {
    let mut stage = arena(Class::Warrior);
    for east in 1..=3 {
        stage = stage.gold_pile(Gold(10 * east as u64), east, 0);
    }
    let mut tester = stage.play();
    for gold in [10, 20, 30] {
        tester.taps("right");
        assert_eq!(message_rows(&mut tester), format!("You find {gold} gold."));
    }
    tester.taps("right");
    assert_eq!(message_rows(&mut tester), "You find 30 gold.", "the last news stays for a while");
}
