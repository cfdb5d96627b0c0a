//! What the Flood shows and says.

use naqbu_bot::Skill;
use naqbu_machine::{Monitor, Setup};
use naqbu_records::Preferences;
use naqbu_render::{Layer, Rgb888, RgbColor, Scene, UNIT};
use naqbu_rules::{Boon, FLOOD_FLOOR};
use naqbu_scenes::StickPlayer;
use naqbu_ui::text::Figure;

use super::{SETTLE, in_flood, paid_game, seeded};
use crate::fixtures::{FULL_HD, SIDEWAYS, SQUARISH, UPRIGHT};
use crate::tester::Tester;

const MONITORS: [Monitor; 7] = [
    FULL_HD,
    Monitor::new(640, 480),
    Monitor::new(720, 240),
    Monitor::new(1080, 1920),
    SIDEWAYS,
    SQUARISH,
    UPRIGHT,
];

fn calm() -> Setup {
    Setup {
        preferences: Preferences { reduced_motion: true, ..Preferences::default() },
        ..seeded(1)
    }
}

/// The letters that are at least twice the size of the text, as they were written.
fn large_text(scene: &Scene) -> String {
    let letters = scene.map.letters().iter();
    let large = letters.filter(|it| it.layer == Layer::Overlay && it.scale.y >= 2 * UNIT as u16);
    large.map(|letter| letter.glyph).collect()
}

#[test]
fn the_figures_are_large_on_every_screen_and_printed_by_text() {
    let mut tester = in_flood(seeded(1));
    assert!(tester.play_until(Skill::Expert, |it| it.depth().0 == 3));
    tester.wait_for("game-over");
    tester.wait(SETTLE);
    tester.types("Enkidu");
    tester.taps("d");
    tester.wait(SETTLE);
    tester.taps("a");
    assert!(tester.play_until(Skill::Expert, |it| it.depth().0 == 2));
    tester.wait(1000);
    let flood = tester.flood();
    let (guardian, boon) = (flood.guardian().unwrap().kind.row(), flood.boons()[0].row());
    let figures = [
        Figure(flood.points().0.into()).to_string(),
        format!("×{}", flood.chain().multiplier),
        format!("♥ {}", tester.hero().hp.now),
        flood.water().ticks_until.div_ceil(10).to_string(),
        guardian.short_name[1..].to_owned(),
        "2/10".to_owned(),
        "Enkidu".to_owned(),
    ];
    for monitor in MONITORS {
        tester.machine.set_monitor(monitor);
        let (large, printed) = (large_text(tester.scene()), tester.printed());
        for figure in &figures {
            assert!(large.contains(figure), "{monitor:?}: no {figure} in {large}");
            assert!(printed.contains(figure), "{monitor:?}: no {figure} in\n{printed}");
        }
        tester.assert_prints(&["@", "Drink ×", "LV "]);
        let shown = tester.printed();
        assert!(shown.lines().any(|line| line.trim_end().ends_with(boon.glyph)), "{shown}");
        assert!(tester.machine.status().hero_box.is_some());
    }
}

#[test]
fn nothing_is_cut_off_on_any_screen_in_a_whole_game() {
    let mut tester = paid_game(1).with_largest_replies();
    let mut player = StickPlayer::new(Skill::Expert, 1);
    for tenth in 0.. {
        let Some(game) = tester.machine.game() else { break };
        let switch = player.next(game);
        tester.tenth(switch);
        if tenth % 11 == 0 {
            tester.machine.set_monitor(MONITORS[tenth / 11 % MONITORS.len()]);
            tester.printed();
        }
    }
    assert_eq!(tester.screen(), "title");
}

#[test]
fn the_first_floor_teaches_each_thing_as_it_comes() {
    let mut seen = String::new();
    for (seed, skill) in [(1, Skill::Masher), (2, Skill::Novice), (3, Skill::Masher)] {
        let (mut tester, mut player) = (in_flood(seeded(seed)), StickPlayer::new(skill, seed));
        while tester.screen() == "play" {
            seen += tester.printed().lines().nth(3).unwrap();
            let switch = player.next(tester.game());
            tester.tenth(switch);
        }
    }
    for lesson in
        ["YOU ARE @", "PRESS A TO STRIKE", "STEP OFF THE MARK", "KILL THE CROWNED", "STAIRS"]
    {
        assert!(seen.contains(lesson), "{lesson}");
    }
}

#[test]
fn a_chain_is_seen_to_break() {
    let mut tester = in_flood(seeded(1));
    assert!(tester.play_until(Skill::Expert, |it| it.flood().chain().multiplier > 2));
    assert!(tester.play_until(Skill::Masher, |it| it.flood().chain().multiplier == 1));
    tester.assert_prints(&["BROKEN"]);
}

#[test]
fn every_press_shows_in_the_next_frame() {
    let situations: [fn(&mut Tester); 3] = [
        |_| {},
        |tester| _ = tester.play_until(Skill::Expert, |it| it.screen() == "boon"),
        |tester| _ = tester.wait_for("game-over"),
    ];
    for (situation, setup) in situations.into_iter().flat_map(|it| [(it, seeded(1)), (it, calm())])
    {
        let frame_after = |switch: Option<&str>| {
            let mut tester = in_flood(setup);
            situation(&mut tester);
            tester.wait(200);
            tester.scene();
            switch.into_iter().for_each(|switch| tester.hold(switch));
            tester.wait(16);
            Box::new(tester.scene().clone())
        };
        let untouched = frame_after(None);
        assert!(untouched == frame_after(None));
        for switch in ["up", "left", "a", "b", "c", "d", "e", "start"] {
            assert!(untouched != frame_after(Some(switch)), "{switch}");
        }
    }
}

#[test]
fn under_reduced_motion_only_the_clocks_change_while_nothing_happens() {
    let mut tester = in_flood(calm());
    let changes_in_three_seconds = |tester: &mut Tester| {
        let mut last = Box::new(tester.scene().clone());
        let has_changed = |_: &u32| {
            tester.wait(50);
            std::mem::replace(&mut *last, tester.scene().clone()) != *last
        };
        (0..60).filter(has_changed).count()
    };
    tester.wait(3000);
    assert_eq!(changes_in_three_seconds(&mut tester), 3);
    tester.lose_with(1);
    tester.taps("a");
    assert_eq!(changes_in_three_seconds(&mut tester), 0);
}

#[test]
fn spoken_mode_tells_of_marks_boons_and_the_end() {
    let mut tester = in_flood(seeded(1)).listening();
    assert!(tester.play_until(Skill::Novice, |it| it.flood().is_marked(it.pos())));
    tester.assert_said("is coming!");
    assert!(tester.play_until(Skill::Expert, |it| it.screen() == "boon"));
    let boon = tester.flood().offers().unwrap()[1];
    tester.assert_said(boon.row().words);
    tester.wait_for("game-over");
    tester.assert_said("ALL-TIME No. 1");
}

#[test]
fn with_no_name_to_beat_there_is_a_round_number_which_is_cheered() {
    let mut tester = in_flood(seeded(1));
    tester.assert_prints(&["GOAL", "5,000"]);
    assert!(tester.play_until(Skill::Expert, |it| it.flood().points().0 >= 5000));
    tester.assert_prints(&["GOAL", "10,000"]);
    let is_cheered = |seed| {
        let mut tester = in_flood(seeded(seed));
        tester.play_until(Skill::Expert, |it| it.flood().points().0 >= 5000);
        tester.printed().contains("5,000 POINTS!")
    };
    // A warning or a tally may come first.
    assert!((0..8).any(is_cheered));
}

#[test]
fn a_with_no_foe_in_reach_says_to_move_until_the_hero_does() {
    let mut tester = in_flood(seeded(1));
    tester.taps("a a");
    tester.assert_prints(&["MOVE CLOSER"]);
    tester.taps("left");
    assert!(!tester.printed().contains("MOVE CLOSER"));
}

#[test]
fn a_hurt_hero_is_told_to_leave_the_water_before_drinking() {
    let mut tester = in_flood(seeded(1));
    tester.machine.stage().change_game(|game| _ = game.stage().hp(10));
    tester.assert_prints(&["TO DRINK"]);
    tester.machine.stage().change_game(|game| _ = game.stage().water(100));
    tester.assert_prints(&["GET OUT OF THE WATER"]);
    tester.machine.stage().change_game(|game| _ = game.stage().water(1000));
    tester.assert_prints(&["TO DRINK"]);
}

#[test]
fn a_boon_taken_twice_is_listed_once() {
    let mut tester = in_flood(seeded(1));
    tester
        .machine
        .stage()
        .change_game(|game| _ = game.stage().boon(Boon::Zababa).boon(Boon::Zababa));
    tester.assert_prints(&[&format!("{}×2", Boon::Zababa.row().glyph)]);
}

/// The narrowest screen shows about half of the floor.
#[test]
fn an_upright_screen_shows_whoever_marks_a_blow() {
    let (mut tester, mut marks) = (in_flood(seeded(1)).on(Monitor::new(1080, 1920)), 0);
    let mut player = StickPlayer::new(Skill::Expert, 1);
    while !tester.is_over() {
        let switch = player.next(tester.game());
        tester.tenth(switch);
        if !tester.flood().marks().is_empty() {
            tester.scene();
        }
        for mark in tester.flood().marks() {
            let hero = tester.machine.status().hero_box.unwrap();
            let (width, east) = (hero.size.width as i32, mark.by.pos.x - tester.pos().x);
            let left = hero.top_left.x + i32::from(east) * width;
            assert!(left >= 0 && left + width <= 1080, "{mark:?}");
            marks += 1;
        }
    }
    assert!(marks > 100);
}

#[test]
fn the_heros_label_stays_inside_the_outer_walls() {
    let mut labelled = 0;
    for seed in 0..30 {
        let mut tester = in_flood(seeded(seed));
        let (pos, letters) = (tester.pos(), tester.scene().map.letters());
        let hero = letters.iter().find(|it| (it.glyph, it.layer) == ('@', Layer::Square)).unwrap();
        let word =
            letters.iter().filter(|it| it.layer == Layer::Behind && "YOU".contains(it.glyph));
        for letter in word.filter(|it| it.ink == Rgb888::WHITE) {
            let middle = (pos.x + letter.column - hero.column) * UNIT + letter.offset.x;
            let reach = (letter.scale.x as i16 - UNIT) / 2;
            let inside = FLOOD_FLOOR.grown(-1);
            assert!(middle - reach >= inside.left * UNIT, "seed {seed}");
            assert!(middle + reach <= inside.right * UNIT, "seed {seed}");
            assert!((inside.top..=inside.bottom).contains(&(pos.y + letter.row - hero.row)));
            labelled += 1;
        }
    }
    assert!(labelled > 30, "{labelled}");
}
