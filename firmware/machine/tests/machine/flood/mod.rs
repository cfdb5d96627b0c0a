//! The Flood, played at the cabinet.

mod credits;
mod ending;
mod screen;
mod steering;
mod whole_games;

use naqbu_bot::Skill;
use naqbu_machine::{Budget, Input, Seeding, Setup};
use naqbu_records::Switch;
use naqbu_render::Scene;
use naqbu_rules::{Class, FloodStage, FloodView};
use naqbu_scenes::StickPlayer;

use crate::fixtures::{coin_mode, title_with};
use crate::tester::{Tester, checked_text};

/// Longer than the first arrival.
const ARRIVAL: u64 = 700;
/// Longer than the last screen ignores input, and than presses count as left over.
const SETTLE: u64 = 2100;
/// The pause that the result waits for after a name.
const PAGE_PAUSE: u64 = 1000;

fn seeded(seed: u64) -> Setup {
    Setup { seeding: Seeding::Drawn(seed), ..Setup::default() }
}

/// One coin a credit, with the Flood first, and a minute's limit for the Descent.
fn for_coins() -> Setup {
    let mut setup = coin_mode(1, 1);
    setup.policy.modes = None;
    setup
}

/// On the first floor, in free play.
fn in_flood(setup: Setup) -> Tester {
    let mut tester = title_with(setup);
    tester.start_flood();
    tester
}

/// On the first floor, in coin mode, with so many credits left.
fn paid_game(credits: usize) -> Tester {
    let mut tester = title_with(for_coins());
    tester.tap_times("coin", credits + 1);
    tester.start_flood();
    tester
}

impl Tester {
    fn start_flood(&mut self) {
        self.machine.stage().start_flood(Class::Warrior, None);
        self.wait(ARRIVAL);
        assert_eq!(self.screen(), "play");
    }

    fn flood(&self) -> FloodView<'_> {
        self.game().flood().expect("a game of the Flood")
    }

    fn is_over(&self) -> bool {
        matches!(self.flood().stage(), FloodStage::Dead | FloodStage::Won)
    }

    /// A tenth of a second, with a tap if there is a switch.
    fn tenth(&mut self, switch: Option<Switch>) {
        switch.into_iter().for_each(|switch| self.send(Input::Press(switch)));
        self.wait(70);
        switch.into_iter().for_each(|switch| self.send(Input::Release(switch)));
        self.wait(30);
    }

    /// Says whether it came to that before the game ended.
    fn play_until(&mut self, skill: Skill, is_done: impl Fn(&Tester) -> bool) -> bool {
        let mut player = StickPlayer::new(skill, 1);
        while !is_done(self) && !self.is_over() {
            let switch = player.next(self.game());
            self.tenth(switch);
        }
        is_done(self)
    }

    /// Gives the time that it took.
    #[track_caller]
    pub fn wait_for(&mut self, screen: &str) -> u64 {
        let tenths = (0..2000).find(|_| {
            self.wait(100);
            self.screen() == screen
        });
        100 * (1 + tenths.unwrap_or_else(|| panic!("no {screen}, but {}", self.screen())))
    }

    /// Scores some points, and then stands still until the last screen.
    fn lose_with(&mut self, kills: u32) {
        assert!(self.play_until(Skill::Expert, |it| it.flood().result().kills >= kills));
        self.wait_for("game-over");
        self.wait(SETTLE);
    }

    /// As a script's `text` prints it.
    fn printed(&mut self) -> String {
        self.machine.compose(&mut Box::default(), Budget::FULL);
        let mut scene = Box::<Scene>::default();
        self.machine.compose_whole(&mut scene);
        checked_text(&scene)
    }

    #[track_caller]
    pub fn assert_prints(&mut self, phrases: &[&str]) {
        let text = self.printed();
        phrases.iter().for_each(|words| assert!(text.contains(words), "no {words:?} in\n{text}"));
    }
}
