//! Cues, themes and announcements.

use std::mem::take;

use naqbu_machine::{Heard, Machine, Narration, Setup, Urgency};
use naqbu_records::Policy;
use naqbu_rules::{Class, Depth, MonsterKind};
use naqbu_sound::{Cue, Theme};

use crate::rig::{Rig, arena};
use crate::store::{Condition, Store};

/// All that a rig has heard.
#[derive(Default)]
pub struct Ear {
    cues: Vec<Cue>,
    /// A warning begins with `!`, and a hush is `~`.
    lines: Vec<String>,
    spoken: usize,
}

impl Ear {
    pub fn listen(&mut self, machine: &mut Machine) {
        machine.listen(Narration::Always, |heard| match heard {
            Heard::Cue(cue) => self.cues.push(cue),
            Heard::Hush => self.lines.push("~".into()),
            Heard::Announcement(words) => {
                let mark = if words.urgency == Urgency::Warning { "! " } else { "" };
                self.lines.push(format!("{mark}{}", words.text));
                self.spoken += usize::from(words.aloud);
            }
        });
    }
}

impl Rig {
    pub fn listening(mut self) -> Self {
        self.ear = Some(Ear::default());
        self.wait(50);
        self.heard();
        self
    }

    fn heard(&mut self) -> Ear {
        take(self.ear.as_mut().unwrap())
    }

    pub fn assert_said(&mut self, words: &str) {
        let lines = self.heard().lines;
        assert!(lines.iter().any(|line| line.contains(words)), "no {words:?} in {lines:?}");
    }

    fn hears(&mut self, chords: &str) -> Ear {
        self.taps(chords);
        self.heard()
    }

    fn theme(&self) -> Option<Theme> {
        self.machine.ambience().theme
    }
}

fn with_policy(policy: Policy) -> Rig {
    let mut rig = Rig::new(Setup { policy, ..Setup::default() }, Store::default());
    rig.wait(5000);
    rig.listening()
}

#[test]
fn menus_click_and_a_run_has_its_places_theme() {
    let mut rig = with_policy(Policy::default());
    let cues = rig.hears("start down up b start a").cues;
    assert_eq!(cues, [Cue::Choose, Cue::Move, Cue::Move, Cue::Back, Cue::Choose, Cue::Begin]);
    assert_eq!(rig.theme(), Some(Theme::Eridu));
    let mut rig = Rig::playing(arena(Class::Warrior).finish()).listening();
    assert_eq!((rig.game().depth(), rig.theme()), (Depth(2), Some(Theme::Ganzir)));
    assert_eq!(rig.hears("left").cues, [Cue::Step]);
}

#[test]
fn a_coin_sounds_when_it_is_shown_and_not_before() {
    let coins_per_credit = 2.try_into().unwrap();
    let mut rig = with_policy(Policy { free_play: false, coins_per_credit, ..Policy::default() });
    assert_eq!(rig.hears("coin").cues, [Cue::Coin]);
    rig.store.condition = Condition::Stalled;
    assert_eq!((rig.hears("coin").cues, rig.machine.status().credits), (vec![], 0));
    rig.store.condition = Condition::default();
    rig.wait(50);
    let heard = rig.heard();
    assert_eq!((heard.cues, rig.machine.status().credits), (vec![Cue::Credit], 1));
    assert_eq!(heard.lines, ["~", "CREDITS 1, 2 coins a credit.", "Press START."]);

    let mut rebooted = Rig::new(Setup::default(), rig.store);
    rebooted.ear = Some(Ear::default());
    rebooted.wait(1000);
    assert_eq!((rebooted.heard().cues, rebooted.machine.status().credits), (vec![], 1));
}

#[test]
fn attract_mode_is_heard_only_if_the_operator_wishes() {
    for attract_sound in [true, false] {
        let mut rig = with_policy(Policy { attract_sound, ..Policy::default() });
        assert_eq!(rig.theme().is_some(), attract_sound);
        rig.wait(60_000);
        assert_eq!(rig.screen(), "demo");
        assert_eq!(rig.theme(), attract_sound.then_some(Theme::ReedMarsh));
        let heard = rig.heard();
        assert_eq!((heard.cues.contains(&Cue::Step), heard.lines), (attract_sound, vec![]));
        // The demo plays on while the pulse is being measured.
        let mut cues = rig.hears("coin").cues;
        cues.retain(|cue| !(attract_sound && *cue == Cue::Step));
        assert_eq!(cues, [Cue::Credit]);
        assert_eq!(rig.theme(), Some(Theme::Eridu));
    }
}

#[test]
fn a_page_is_read_whole_and_then_only_what_changes() {
    let mut rig = with_policy(Policy::default());
    assert_eq!(
        rig.hears("start").lines,
        ["~", "Main menu.", "New game. 1 of 4.", "A: Play. B: Back."]
    );
    assert_eq!(rig.hears("up").lines, ["~", "Settings. 4 of 4.", "A: Choose. B: Back."]);
    assert_eq!(rig.hears("up").lines, ["~", "King List. 3 of 4."]);
    rig.taps("down a down down");
    rig.heard();
    let changed = rig.hears("a").lines;
    assert!(changed[1].starts_with("Reduced motion and effects, on. 3 of "), "{changed:?}");
    assert!(changed[1].ends_with("give way to the demo.") && changed.len() == 2, "{changed:?}");
    rig.wait(10_000);
    assert_eq!(rig.heard().lines, [""; 0]);
}

#[test]
fn holding_the_stick_down_on_the_title_turns_speech_on_for_the_next_game() {
    let mut rig = with_policy(Policy::default());
    assert_eq!(rig.hears("down down start b").spoken, 0);
    rig.hold("down");
    rig.wait(4000);
    rig.release("down");
    let heard = rig.heard();
    assert_eq!(heard.lines, ["~", "Spoken mode is on.", "Naqbu.", "Press START."]);
    assert_eq!(heard.spoken, 3);
    rig.taps("start a");
    assert!(rig.heard().lines.iter().any(|line| line.contains("Walk onto the stairs")));
    assert!(rig.hears("a start").spoken > 0);
}

#[test]
fn settings_tells_of_a_missing_voice() {
    let mut rig = with_policy(Policy::default());
    rig.taps("start up a");
    rig.choose("Spoken mode");
    rig.machine.set_has_voice(false);
    rig.assert_shows("on, but espeak-ng cannot speak");
    rig.heard();
    let heard = rig.hears("a");
    assert_eq!((&*heard.lines[1], heard.spoken), ("Spoken mode is off.", 1));
}

#[test]
fn warnings_come_first_and_death_is_read_out() {
    let mut stage = arena(Class::Warrior);
    stage.monster(MonsterKind::Jackal, 1, 0);
    let mut rig = Rig::playing(stage.finish()).listening();
    let mut turns = Vec::new();
    while rig.game().hero().hp.now > 0 {
        rig.types(".");
        turns.push(rig.heard());
    }
    let low = turns.iter().find(|turn| turn.cues.contains(&Cue::Danger)).unwrap();
    assert!(low.lines[1].starts_with("! Your health is low! "), "{:?}", low.lines);
    assert!(low.lines[2].contains(" you ("), "{:?}", low.lines);
    let last = turns.last().unwrap();
    assert_eq!((&*last.lines[1], last.cues.last()), ("! You die.", Some(&Cue::Death)));
    rig.wait(3000);
    let stone = rig.heard().lines.join("\n");
    for words in ["Here lies ", "Killed by a", "Ganzir, 100 ft", "Heir. 1 of"] {
        assert!(stone.contains(words), "{words}: {stone}");
    }
    assert_eq!(rig.theme(), None);
}

#[test]
fn look_and_the_wheel_say_where_things_are_and_how_the_hero_fares() {
    let mut stage = arena(Class::Warrior);
    stage.monster(MonsterKind::Jackal, 3, -1);
    let mut rig = Rig::playing(stage.finish()).listening();
    let look = rig.hears("b").lines;
    assert!(look[2].contains("(unhurt") && look[2].ends_with(" 3 east, 1 north."), "{look:?}");
    assert_eq!(rig.hears("down").lines, ["~", "Floor. 3 east."]);
    assert_eq!(rig.hears("b").lines, ["~", "Ganzir, 100 ft."]);
    let (wheel, health) = (rig.hears("start").lines, rig.game().hero().hp);
    assert!(wheel[2].starts_with(&format!("Health {} of {},", health.now, health.max)));
    assert_eq!(rig.hears("right").lines, ["~", "Cast, unavailable. Use one of your incantations."]);
}

#[test]
fn the_name_grid_is_spelled_and_the_countdown_warns() {
    let mut rig = with_policy(Policy::default());
    rig.taps("start down a");
    rig.heard();
    assert_eq!(rig.hears("right a down a").lines, ["~", "B.", "~", "B.", "~", "K.", "~", "B, K."]);
    rig.taps("start");
    rig.heard();
    rig.wait(79_000);
    let mut lines = rig.heard().lines;
    lines.retain(|line| line != "~");
    let first = "! Still there? Touch any button, or your hero is parked in 20 seconds.";
    assert_eq!(lines, [first, "! 10 seconds.", "! 5 seconds."]);
}

#[test]
fn two_seals_sound_exactly_alike() {
    let sealed_with = |moves: &str| {
        let mut rig = with_policy(Policy::default());
        rig.taps("start down a start");
        rig.wait(4000);
        rig.taps("start down+left a");
        rig.choose("Seal your house");
        assert_eq!(rig.screen(), "seal");
        rig.heard();
        let heard = rig.hears(&format!("{moves} {moves}"));
        assert_eq!(rig.screen(), "sealed");
        (heard.cues, heard.lines)
    };
    let heard = sealed_with("up up up up up up");
    assert_eq!(heard.1[..5], ["~", "1 of 6.", "B: Erase.", "~", "2 of 6."]);
    assert_eq!(heard, sealed_with("left down right up down left"));
}

#[test]
fn the_operator_sets_the_volume_and_attract_sound() {
    let mut rig = with_policy(Policy::default());
    rig.taps("test");
    rig.choose("Display");
    rig.focus("Volume");
    rig.heard();
    let heard = rig.hears("right");
    assert_eq!((rig.machine.ambience().volume, heard.cues), (80, vec![Cue::Choose]));
    assert!(heard.lines[1].starts_with("Volume, 80%, changed here."), "{:?}", heard.lines);
    rig.choose("Attract sound");
    assert!(rig.theme().is_some(), "there is something to judge the volume by");
    rig.focus("Back");
    assert!(rig.heard().lines.iter().all(|line| !line.contains("unavailable")), "it is only grey");

    let rebooted = Rig::on_title(rig.store);
    assert_eq!((rebooted.machine.ambience().volume, rebooted.theme()), (80, None));
}

#[test]
fn two_operators_codes_sound_exactly_alike() {
    let coded_with = |moves: &str| {
        let mut rig = with_policy(Policy::default());
        rig.taps("test");
        rig.choose("Operator's code");
        rig.taps("a");
        assert_eq!(rig.machine.status().page, Some("new-code"));
        rig.heard();
        let heard = rig.hears(moves);
        (heard.cues, heard.lines)
    };
    let heard = coded_with("up up up up up");
    assert_eq!((heard.0.len(), &**heard.1.last().unwrap()), (5, "5 of 6."));
    assert_eq!(heard, coded_with("left down right up down"));
}

#[test]
fn a_host_that_never_listened_gets_a_bounded_backlog_and_the_same_run() {
    let play = |listens: bool| {
        let mut rig =
            Rig::new(Setup { floor: Some(Depth(1)), ..Setup::default() }, Store::default());
        rig.ear = listens.then(Ear::default);
        rig.wait(5000);
        rig.taps("start a");
        for _ in 0..30 {
            rig.taps("f");
            rig.wait(1000);
            rig.taps("a");
        }
        rig
    };
    let (mut deaf, mut hearing) = (play(false), play(true));
    assert_eq!((deaf.machine.status(), deaf.text()), (hearing.machine.status(), hearing.text()));
    let steps = |ear: Ear| ear.cues.iter().filter(|&&cue| cue == Cue::Step).count();
    let mut late = Ear::default();
    late.listen(&mut deaf.machine);
    assert!(steps(hearing.heard()) > 20);
    assert_eq!(steps(late), 1);
}

#[test]
fn every_named_scene_can_be_read() {
    for scene in naqbu_machine::NamedScene::all() {
        let (mut machine, mut ear) = (Box::new(Machine::staged(scene)), Ear::default());
        machine.tick(naqbu_records::Millis(1));
        ear.listen(&mut machine);
        let is_attract = matches!(machine.status().screen, "demo" | "watch" | "kinglist");
        assert!(
            is_attract || ear.lines.iter().any(|line| line != "~"),
            "{} says nothing",
            scene.name()
        );
        assert!(ear.lines.iter().all(|line| !line.contains(['\n', '│', '►'])), "{:?}", ear.lines);
    }
}
