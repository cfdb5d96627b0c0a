//! The roguelike layout on the map.

use naqbu_rules::Command;
use naqbu_ui::input::{Key, Turning};

use super::{Hold, Play, Spoke};
use crate::action::{Action, Menu, Picking, Setting};
use crate::input::Zooming;

impl Play {
    pub(super) fn key_meaning(&mut self, key: Key) -> Option<Action> {
        self.hold = Hold::Spent;
        if let Some(direction) = key.direction() {
            return Some(self.push(direction));
        }
        if let Some(direction) = key.run() {
            return Some(Action::Run(direction));
        }
        let stairs = self.stairs_prompt();
        self.coach.stairs_declined = true;
        match key {
            Key::Escape if self.coach.lesson.take().is_some() => None,
            Key::Enter => {
                stairs.map(Action::Do).or_else(|| self.read_lesson()).or_else(|| self.open_wheel())
            }
            Key::Ctrl('p') => Some(Action::Open(Menu::History)),
            Key::Ctrl('s') => Some(Action::Save),
            Key::Ctrl('x') => Some(Action::Park),
            Key::Escape if stairs.is_none() => Some(Action::Open(Menu::More)),
            Key::Char(letter) => self.letter_meaning(letter),
            _ => None,
        }
    }

    fn letter_meaning(&self, letter: char) -> Option<Action> {
        let pick = |picking| Action::Open(Menu::Pick(picking));
        Some(match letter {
            '>' => Action::Do(Command::Descend),
            '<' => Action::Do(Command::Ascend),
            '.' | 's' => Action::Do(Command::Wait),
            'g' | ',' => Action::Do(Command::PickUp),
            'p' => Action::Do(Command::Pray),
            '5' => self.action_here().action(),
            'R' => Action::Rest,
            '0' => Action::ResetView,
            '+' | '=' => Action::Zoom(Zooming::In),
            '-' => Action::Zoom(Zooming::Out),
            ';' => Action::Look,
            'o' => Action::Explore,
            'f' => self.fire(),
            'c' => Spoke::Cast.action(&self.world.game),
            't' => Action::Open(Menu::Travel),
            'v' => Action::Open(Menu::Ranged),
            'i' => Action::Open(Menu::Pack),
            '/' => Action::Open(Menu::ItemGuide),
            '?' => Action::Open(Menu::Help),
            'm' => Action::Open(Menu::Map),
            'M' => Action::Open(Menu::History),
            'W' => pick(Picking::Ready),
            'a' | 'z' => pick(Picking::Aim),
            'q' => pick(Picking::Quaff),
            'r' => pick(Picking::Read),
            'E' => pick(Picking::Eat),
            'w' => pick(Picking::Wear),
            'x' => pick(Picking::Use),
            'd' => pick(Picking::Drop),
            'F' => Action::Change(Setting::ReducedMotion, Turning::Forward),
            'V' => Action::Change(Setting::EventLabels, Turning::Forward),
            _ => return None,
        })
    }
}
