//! The layouts: from a desktop's keys to the machine's inputs.

use naqbu_machine::{Direction, Input, Key, KeyLayout};
use naqbu_records::Switch::{self, A, B, C, Coin, D, Down, E, F, Left, Right, Start, Test, Up};
use strum::VariantArray;
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey};

use crate::cli::Keys;

/// The stick goes by where a key is, whatever the keyboard's language prints on it.
#[rustfmt::skip]
const STICK: [(KeyCode, &[Switch]); 16] = [
    (KeyCode::ArrowUp, &[Up]),        (KeyCode::ArrowDown, &[Down]),
    (KeyCode::ArrowLeft, &[Left]),    (KeyCode::ArrowRight, &[Right]),
    (KeyCode::Numpad8, &[Up]),        (KeyCode::Numpad2, &[Down]),
    (KeyCode::Numpad4, &[Left]),      (KeyCode::Numpad6, &[Right]),
    (KeyCode::Numpad7, &[Up, Left]),  (KeyCode::Numpad9, &[Up, Right]),
    (KeyCode::Numpad1, &[Down, Left]), (KeyCode::Numpad3, &[Down, Right]),
    (KeyCode::Home, &[Up, Left]),     (KeyCode::PageUp, &[Up, Right]),
    (KeyCode::End, &[Down, Left]),    (KeyCode::PageDown, &[Down, Right]),
];

#[rustfmt::skip]
const BUTTONS: [(KeyCode, &[Switch]); 12] = [
    (KeyCode::KeyZ, &[A]), (KeyCode::KeyX, &[B]), (KeyCode::KeyC, &[C]),
    (KeyCode::KeyV, &[D]), (KeyCode::KeyA, &[E]), (KeyCode::KeyS, &[F]),
    (KeyCode::Space, &[A]), (KeyCode::Escape, &[B]),
    (KeyCode::Enter, &[Start]), (KeyCode::NumpadEnter, &[Start]),
    (KeyCode::Digit5, &[Coin]), (KeyCode::F2, &[Test]),
];

/// As in `assets/controllers/mame-keyboard.toml`.
#[rustfmt::skip]
const ENCODER_BUTTONS: [(KeyCode, &[Switch]); 11] = [
    (KeyCode::ControlLeft, &[A]), (KeyCode::AltLeft, &[B]), (KeyCode::Space, &[C]),
    (KeyCode::ShiftLeft, &[D]), (KeyCode::KeyZ, &[E]), (KeyCode::KeyX, &[F]),
    (KeyCode::Digit1, &[Start]), (KeyCode::Digit2, &[Start]),
    (KeyCode::Digit5, &[Coin]), (KeyCode::Digit6, &[Coin]), (KeyCode::F2, &[Test]),
];

fn switches_of(table: &[(KeyCode, &'static [Switch])], code: KeyCode) -> &'static [Switch] {
    table.iter().find(|(key, _)| *key == code).map_or(&[], |(_, switches)| switches)
}

/// A key going down, as the window reports it.
pub struct KeyPress<'a> {
    /// Where the key is.
    pub code: Option<KeyCode>,
    /// What it types, in Latin letters.
    pub meaning: keyboard::Key<&'a str>,
    pub modifiers: ModifiersState,
    pub is_repeat: bool,
}

pub struct Keyboard {
    keys: Keys,
    /// The layout that F1 switches to.
    other_keys: Keys,
    /// Several keys can close one switch, which opens only when the last of them is let go.
    held: Vec<KeyCode>,
}

impl Keyboard {
    pub const fn new(keys: Keys) -> Self {
        let other_keys = match keys {
            Keys::Panel | Keys::Encoder => Keys::Roguelike,
            Keys::Roguelike => Keys::Panel,
        };
        Self { keys, other_keys, held: Vec::new() }
    }

    pub const fn layout(&self) -> KeyLayout {
        match self.keys {
            Keys::Panel => KeyLayout::Panel,
            Keys::Roguelike => KeyLayout::Roguelike,
            Keys::Encoder => KeyLayout::Cabinet,
        }
    }

    pub fn switch_layout(&mut self) -> Vec<Input> {
        let releases = self.release_all();
        std::mem::swap(&mut self.keys, &mut self.other_keys);
        releases
    }

    pub fn press(&mut self, key_press: &KeyPress<'_>) -> Vec<Input> {
        // Those belong to the desktop's own shortcuts, but an encoder's second button is Alt.
        let KeyPress { modifiers, .. } = key_press;
        if modifiers.super_key() || modifiers.alt_key() && self.keys != Keys::Encoder {
            return Vec::new();
        }
        let is_switch = self.keys != Keys::Roguelike || key_press.code == Some(KeyCode::F2);
        match (is_switch, key_press.is_repeat) {
            (true, false) => self.change_held(|held| held.extend(key_press.code)),
            (true, true) => Vec::new(),
            (false, false) => command(key_press).map(Input::Key).into_iter().collect(),
            (false, true) => command(key_press).map(Input::KeyRepeat).into_iter().collect(),
        }
    }

    pub fn release(&mut self, code: KeyCode) -> Vec<Input> {
        self.change_held(|held| held.retain(|key| *key != code))
    }

    pub fn release_all(&mut self) -> Vec<Input> {
        self.change_held(Vec::clear)
    }

    fn change_held(&mut self, change: impl FnOnce(&mut Vec<KeyCode>)) -> Vec<Input> {
        let before = self.closed();
        change(&mut self.held);
        let after = self.closed();
        let edge = |switch: &Switch| match (before.contains(switch), after.contains(switch)) {
            (false, true) => Some(Input::Press(*switch)),
            (true, false) => Some(Input::Release(*switch)),
            _ => None,
        };
        Switch::VARIANTS.iter().filter_map(edge).collect()
    }

    fn closed(&self) -> Vec<Switch> {
        let buttons: &[_] = if self.keys == Keys::Encoder { &ENCODER_BUTTONS } else { &BUTTONS };
        let of_key = |&code| [switches_of(&STICK, code), switches_of(buttons, code)].concat();
        self.held.iter().flat_map(of_key).collect()
    }
}

fn command(key_press: &KeyPress<'_>) -> Option<Key> {
    if let Some(direction) = key_press.code.and_then(direction) {
        let runs = key_press.modifiers.shift_key();
        return Some(if runs { Key::ShiftArrow(direction) } else { Key::Arrow(direction) });
    }
    match key_press.meaning {
        // With Num Lock off this key has no text.
        _ if key_press.code == Some(KeyCode::Numpad5) => Some(Key::Char('5')),
        keyboard::Key::Named(NamedKey::Enter) => Some(Key::Enter),
        keyboard::Key::Named(NamedKey::Escape) => Some(Key::Escape),
        keyboard::Key::Named(NamedKey::Tab) => Some(Key::Tab),
        keyboard::Key::Named(NamedKey::Backspace) => Some(Key::Backspace),
        keyboard::Key::Named(NamedKey::Space) => Some(Key::Char(' ')),
        keyboard::Key::Character(text) if key_press.modifiers.control_key() => {
            text.to_ascii_lowercase().parse().ok().map(Key::Ctrl)
        }
        keyboard::Key::Character(text) => text.parse().ok().map(Key::Char),
        _ => None,
    }
}

fn direction(code: KeyCode) -> Option<Direction> {
    let closes = |switch| i16::from(switches_of(&STICK, code).contains(&switch));
    Direction::from_delta(closes(Right) - closes(Left), closes(Down) - closes(Up))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key_press(code: KeyCode, text: &str, modifiers: ModifiersState) -> KeyPress<'_> {
        let meaning = keyboard::Key::Character(text);
        KeyPress { code: Some(code), meaning, modifiers, is_repeat: false }
    }

    fn plain(code: KeyCode, text: &str) -> KeyPress<'_> {
        key_press(code, text, ModifiersState::empty())
    }

    #[test]
    fn the_panel_goes_by_position_and_commands_by_text() {
        let french_w = plain(KeyCode::KeyZ, "w");
        assert_eq!(Keyboard::new(Keys::Panel).press(&french_w), [Input::Press(A)]);
        assert_eq!(Keyboard::new(Keys::Roguelike).press(&french_w), [Input::Key(Key::Char('w'))]);
    }

    #[test]
    fn a_switch_opens_with_the_last_key_that_holds_it() {
        let mut keyboard = Keyboard::new(Keys::Panel);
        assert_eq!(keyboard.press(&plain(KeyCode::ArrowUp, "")), [Input::Press(Up)]);
        assert_eq!(keyboard.press(&plain(KeyCode::Numpad7, "7")), [Input::Press(Left)]);
        assert_eq!(keyboard.release(KeyCode::Numpad7), [Input::Release(Left)]);
        assert_eq!(keyboard.release(KeyCode::ArrowUp), [Input::Release(Up)]);
    }

    #[test]
    fn a_repeat_closes_no_switch_and_changing_layout_opens_them_all() {
        let mut keyboard = Keyboard::new(Keys::Panel);
        let repeat = KeyPress { is_repeat: true, ..plain(KeyCode::KeyX, "x") };
        assert_eq!(keyboard.press(&repeat), []);
        keyboard.press(&plain(KeyCode::ArrowRight, ""));
        assert_eq!(keyboard.switch_layout(), [Input::Release(Right)]);
        assert_eq!(keyboard.press(&repeat), [Input::KeyRepeat(Key::Char('x'))]);
    }

    #[test]
    fn an_encoders_stick_moves_while_its_alt_button_is_held() {
        let mut keyboard = Keyboard::new(Keys::Encoder);
        assert_eq!(keyboard.press(&plain(KeyCode::AltLeft, "")), [Input::Press(B)]);
        let up = key_press(KeyCode::ArrowUp, "", ModifiersState::ALT);
        assert_eq!(keyboard.press(&up), [Input::Press(Up)]);
        assert_eq!(keyboard.switch_layout(), [Input::Release(Up), Input::Release(B)]);
        keyboard.switch_layout();
        assert_eq!(keyboard.layout(), KeyLayout::Cabinet);
    }

    #[test]
    fn modifiers_run_and_save_and_leave_the_desktop_its_shortcuts() {
        let mut keyboard = Keyboard::new(Keys::Roguelike);
        let south_west = Direction::from_delta(-1, 1).unwrap();
        let shift_1 = key_press(KeyCode::Numpad1, "1", ModifiersState::SHIFT);
        assert_eq!(keyboard.press(&shift_1), [Input::Key(Key::ShiftArrow(south_west))]);
        let ctrl_s = key_press(KeyCode::KeyS, "S", ModifiersState::CONTROL);
        assert_eq!(keyboard.press(&ctrl_s), [Input::Key(Key::Ctrl('s'))]);
        assert_eq!(keyboard.press(&key_press(KeyCode::KeyS, "s", ModifiersState::ALT)), []);
    }
}
