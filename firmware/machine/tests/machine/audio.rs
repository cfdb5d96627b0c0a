//! Cues, themes and announcements.

use std::mem::take;

use naqbu_machine::{Heard, Machine, Narration, Setup, Urgency};
use naqbu_records::Policy;
use naqbu_rules::{Class, Depth, MonsterKind};
use naqbu_sound::{Cue, Theme};

use crate::fixtures::{Staging, arena, in_arena, title_with};
use crate::storage::Disk;
use crate::tester::Tester;

/// The cues and announcements that a machine has made.
#[derive(Default)]
pub struct AudioLog {
    cues: Vec<Cue>,
    /// A warning begins with `!`, and a hush is `~`.
    lines: Vec<String>,
    spoken: usize,
}

impl AudioLog {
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

impl Tester {
    pub fn listening(mut self) -> Self {
        self.audio_log = Some(AudioLog::default());
        self.wait(50);
        self.heard();
        self
    }

    fn heard(&mut self) -> AudioLog {
        take(self.audio_log.as_mut().unwrap())
    }

    pub fn assert_said(&mut self, words: &str) {
        let lines = self.heard().lines;
        assert!(lines.iter().any(|line| line.contains(words)), "no {words:?} in {lines:?}");
    }

    fn hears(&mut self, chords: &str) -> AudioLog {
        self.taps(chords);
        self.heard()
    }

    fn theme(&self) -> Option<Theme> {
        self.machine.ambience().theme
    }
}

fn with_policy(policy: Policy) -> Tester {
    title_with(Setup { policy, ..Setup::default() }).listening()
}

#[test]
fn menus_click_and_a_run_has_its_places_theme() {
    let mut tester = with_policy(Policy::default());
    let cues = tester.hears("start down up b start a").cues;
    assert_eq!(cues, [Cue::Choose, Cue::Move, Cue::Move, Cue::Back, Cue::Choose, Cue::Begin]);
    assert_eq!(tester.theme(), Some(Theme::Eridu));
    let mut tester = in_arena().listening();
    assert_eq!((tester.depth(), tester.theme()), (Depth(2), Some(Theme::Ganzir)));
    assert_eq!(tester.hears("left").cues, [Cue::Step]);
}

#[test]
fn a_coin_sounds_when_it_is_shown_and_not_before() {
    let coins_per_credit = 2.try_into().unwrap();
    let mut tester =
        with_policy(Policy { free_play: false, coins_per_credit, ..Policy::default() });
    assert_eq!(tester.hears("coin").cues, [Cue::Coin]);
    tester.store.disk = Disk::Stalled;
    assert_eq!((tester.hears("coin").cues, tester.credits()), (vec![], 0));
    tester.repair_disk_and_wait(50);
    let heard = tester.heard();
    assert_eq!((heard.cues, tester.credits()), (vec![Cue::Credit], 1));
    assert_eq!(heard.lines, ["~", "CREDITS 1, 2 coins a credit.", "Press START."]);

    let mut rebooted = Tester::new(Setup::default(), tester.store);
    rebooted.audio_log = Some(AudioLog::default());
    rebooted.wait(1000);
    assert_eq!((rebooted.heard().cues, rebooted.credits()), (vec![], 1));
}

#[test]
fn attract_mode_is_heard_only_if_the_operator_wishes() {
    for attract_sound in [true, false] {
        let mut tester = with_policy(Policy { attract_sound, ..Policy::default() });
        assert_eq!(tester.theme().is_some(), attract_sound);
        tester.wait(60_000);
        assert_eq!(tester.screen(), "demo");
        assert_eq!(tester.theme(), attract_sound.then_some(Theme::ReedMarsh));
        let heard = tester.heard();
        assert_eq!((heard.cues.contains(&Cue::Step), heard.lines), (attract_sound, vec![]));
        // The demo plays on while the pulse is being measured.
        let mut cues = tester.hears("coin").cues;
        cues.retain(|cue| !(attract_sound && *cue == Cue::Step));
        assert_eq!(cues, [Cue::Credit]);
        assert_eq!(tester.theme(), Some(Theme::Eridu));
    }
}

#[test]
fn a_card_is_read_in_whole_sentences_with_its_place_among_the_cards() {
    let mut tester = with_policy(Policy::default());
    for switch in ["start", "right", "a"] {
        tester.hears(switch);
    }
    let card = "ĀŠIPU. THE EXORCIST. Frail, but deadly from a distance. Card 2 of 2.";
    assert_eq!(tester.hears("right").lines, ["~", card]);
}

#[test]
fn a_page_is_read_whole_and_then_only_what_changes() {
    let mut tester = with_policy(Policy::default());
    let lines = tester.hears("start").lines;
    let card = "THE DESCENT. AN HOUR OR MORE. No clock to beat. Your hero is saved. Card 1 of 2.";
    assert_eq!(lines, ["~", "Main menu.", card, "New game. 1 of 4.", "A: Play. B: Back."]);
    assert_eq!(tester.hears("up").lines, ["~", "Settings. 4 of 4.", "A: Choose. B: Back."]);
    assert_eq!(tester.hears("up").lines, ["~", "King List. 3 of 4."]);
    tester.taps("down a down down");
    tester.heard();
    let changed = tester.hears("a").lines;
    assert!(changed[1].starts_with("Reduced motion and effects, on. 3 of "), "{changed:?}");
    assert!(changed[1].ends_with("give way to the demo.") && changed.len() == 2, "{changed:?}");
    tester.wait(10_000);
    assert_eq!(tester.heard().lines, [""; 0]);
}

#[test]
fn holding_the_stick_down_on_the_title_turns_speech_on_for_the_next_game() {
    let mut tester = with_policy(Policy::default());
    assert_eq!(tester.hears("down down start b").spoken, 0);
    tester.hold_for("down", 4000);
    let heard = tester.heard();
    assert_eq!(heard.lines, ["~", "Spoken mode is on.", "Naqbu.", "Press START."]);
    assert_eq!(heard.spoken, 3);
    tester.taps("start a");
    assert!(tester.heard().lines.iter().any(|line| line.contains("to walk to the stairs")));
    assert!(tester.hears("a start").spoken > 0);
}

#[test]
fn settings_tells_of_a_missing_voice() {
    let mut tester = with_policy(Policy::default());
    tester.taps("start up a");
    tester.choose("Spoken mode");
    tester.machine.set_has_voice(false);
    tester.assert_shows("on, but espeak-ng cannot speak");
    tester.heard();
    let heard = tester.hears("a");
    assert_eq!((&*heard.lines[1], heard.spoken), ("Spoken mode is off.", 1));
}

#[test]
fn warnings_come_first_and_death_is_read_out() {
    let stage = arena(Class::Warrior).with_monster(MonsterKind::Jackal, 1, 0);
    let mut tester = stage.play().listening();
    let mut turns = Vec::new();
    while tester.hero().hp.now > 0 {
        tester.types(".");
        turns.push(tester.heard());
    }
    let low = turns.iter().find(|turn| turn.cues.contains(&Cue::Danger)).unwrap();
    assert!(low.lines[1].starts_with("! Your health is low! "), "{:?}", low.lines);
    assert!(low.lines[2].contains(" you ("), "{:?}", low.lines);
    let last = turns.last().unwrap();
    assert_eq!((&*last.lines[1], last.cues.last()), ("! You die.", Some(&Cue::Death)));
    tester.wait(3000);
    let stone = tester.heard().lines.join("\n");
    for words in ["Here lies ", "Killed by a", "Ganzir, 100 ft", "Heir. 1 of"] {
        assert!(stone.contains(words), "{words}: {stone}");
    }
    assert_eq!(tester.theme(), None);
}

#[test]
fn look_and_the_wheel_say_where_things_are_and_how_the_hero_fares() {
    let stage = arena(Class::Warrior).with_monster(MonsterKind::Jackal, 3, -1);
    let mut tester = stage.play().listening();
    let look = tester.hears("b").lines;
    assert!(look[2].contains("(unhurt") && look[2].ends_with(" 3 east, 1 north."), "{look:?}");
    assert_eq!(tester.hears("down").lines, ["~", "Floor. 3 east."]);
    assert_eq!(tester.hears("b").lines, ["~", "Ganzir, 100 ft."]);
    let (wheel, health) = (tester.hears("start").lines, tester.hero().hp);
    assert!(wheel[2].starts_with(&format!("Health {} of {},", health.now, health.max)));
    let lines = tester.hears("right").lines;
    assert_eq!(lines, ["~", "Cast, unavailable. Use one of your incantations."]);
}

#[test]
fn the_name_grid_is_spelled_and_the_countdown_warns() {
    let mut tester = with_policy(Policy::default());
    tester.taps("start down a");
    tester.heard();
    let lines = tester.hears("right a down a").lines;
    assert_eq!(lines, ["~", "B.", "~", "B.", "~", "K.", "~", "B, K."]);
    tester.taps("start");
    tester.heard();
    tester.wait(79_000);
    let mut lines = tester.heard().lines;
    lines.retain(|line| line != "~");
    let first = "! Still there? Touch any button, or your hero is parked in 20 seconds.";
    assert_eq!(lines, [first, "! 10 seconds.", "! 5 seconds."]);
}

#[test]
fn two_seals_sound_exactly_alike() {
    let sealed_with = |moves: &str| {
        let mut tester = with_policy(Policy::default());
        tester.taps("start down a start");
        tester.wait(4000);
        tester.choose_from_more("Seal your house");
        assert_eq!(tester.screen(), "seal");
        tester.heard();
        let heard = tester.hears(&format!("{moves} {moves}"));
        assert_eq!(tester.screen(), "sealed");
        (heard.cues, heard.lines)
    };
    let heard = sealed_with("up up up up up up");
    assert_eq!(heard.1[..5], ["~", "1 of 6.", "B: Erase.", "~", "2 of 6."]);
    assert_eq!(heard, sealed_with("left down right up down left"));
}

#[test]
fn the_operator_sets_the_volume_and_attract_sound() {
    let mut tester = with_policy(Policy::default());
    tester.taps("test");
    tester.choose("Display");
    tester.focus("Volume");
    tester.heard();
    let heard = tester.hears("right");
    assert_eq!((tester.machine.ambience().volume, heard.cues), (80, vec![Cue::Choose]));
    assert!(heard.lines[1].starts_with("Volume, 80%, changed here."), "{:?}", heard.lines);
    tester.choose("Attract sound");
    assert!(tester.theme().is_some(), "there is something to judge the volume by");
    tester.focus("Back");
    let lines = tester.heard().lines;
    assert!(lines.iter().all(|line| !line.contains("unavailable")), "it is only grey");

    let rebooted = Tester::on_title(tester.store);
    assert_eq!((rebooted.machine.ambience().volume, rebooted.theme()), (80, None));
}

#[test]
fn two_operators_codes_sound_exactly_alike() {
    let coded_with = |moves: &str| {
        let mut tester = with_policy(Policy::default());
        tester.taps("test");
        tester.choose("Operator's code");
        tester.taps("a");
        assert_eq!(tester.machine.status().page, Some("new-code"));
        tester.heard();
        let heard = tester.hears(moves);
        (heard.cues, heard.lines)
    };
    let heard = coded_with("up up up up up");
    assert_eq!((heard.0.len(), &**heard.1.last().unwrap()), (5, "5 of 6."));
    assert_eq!(heard, coded_with("left down right up down"));
}

#[test]
fn a_host_that_never_listened_gets_a_bounded_backlog_and_the_same_run() {
    let play = |listens: bool| {
        let mut tester = Tester::fresh(Setup { floor: Some(Depth(1)), ..Setup::default() });
        tester.audio_log = listens.then(AudioLog::default);
        tester.wait(5000);
        tester.taps("start a");
        for _ in 0..30 {
            tester.taps("f");
            tester.wait(1000);
            tester.taps("a");
        }
        tester
    };
    let (mut unheard, mut recorded) = (play(false), play(true));
    assert_eq!(unheard.machine.status(), recorded.machine.status());
    assert_eq!(unheard.text(), recorded.text());
    let steps =
        |audio_log: AudioLog| audio_log.cues.iter().filter(|&&cue| cue == Cue::Step).count();
    let mut late = AudioLog::default();
    late.listen(&mut unheard.machine);
    assert!(steps(recorded.heard()) > 20);
    assert_eq!(steps(late), 1);
}

#[test]
fn every_named_scene_can_be_read() {
    for scene in naqbu_scenes::NamedScene::all() {
        let (mut showing, mut audio_log) =
            (naqbu_scenes::Showing::new(scene, naqbu_records::Zoom::Close), AudioLog::default());
        showing.tick(naqbu_records::Millis(1));
        let machine = &mut showing.machine;
        audio_log.listen(machine);
        let is_attract = matches!(machine.status().screen, "demo" | "watch" | "kinglist");
        let lines = audio_log.lines;
        assert!(is_attract || lines.iter().any(|line| line != "~"), "{scene} says nothing");
        assert!(lines.iter().all(|line| !line.contains(['\n', '│', '►'])), "{lines:?}");
    }
}
