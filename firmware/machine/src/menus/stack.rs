//! The menus that are open, and how the stick and keys steer any page.

use heapless::Vec;
use naqbu_records::Millis;
use naqbu_rules::Direction;

use super::Menu;
use crate::action::{Action, Turning};
use crate::controls::{Button, Gesture};
use crate::input::Key;
use crate::ui::page::{Cursor, Page};

/// A gesture or a key: whatever the player has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Gesture(Gesture),
    Key(Key),
    /// A finger has landed on one of the page's tabs.
    Tab(u8),
}

#[derive(Clone, Copy)]
pub(crate) struct Open {
    pub menu: Menu,
    pub cursor: Cursor,
    pub since: Millis,
    /// A trade has been tried on this page, so it shows the latest message.
    traded: bool,
}

/// When it is full, a new menu takes the place of the top one.
#[derive(Default)]
pub(crate) struct Menus(Vec<Open, 6>);

impl Menus {
    pub(crate) fn top(&self) -> Option<Menu> {
        self.0.last().map(|open| open.menu)
    }

    pub(crate) fn cursor(&self) -> Cursor {
        self.0.last().map(|open| open.cursor).unwrap_or_default()
    }

    /// From the bottom up.
    pub(crate) fn all(&self) -> &[Open] {
        &self.0
    }

    pub(crate) fn push(&mut self, menu: Menu, now: Millis) {
        if self.0.is_full() {
            self.0.pop();
        }
        self.0.push(Open { menu, cursor: menu.first_cursor(), since: now, traded: false }).ok();
    }

    /// Replaces the top menu. A variant of the same menu keeps its cursor.
    pub(crate) fn swap(&mut self, menu: Menu, now: Millis) {
        let old = self.0.pop();
        self.push(menu, now);
        if let (Some(old), Some(new)) = (old, self.0.last_mut())
            && old.menu.name() == menu.name()
        {
            let row = if let Menu::Houses { .. } = menu { 0 } else { old.cursor.row };
            new.cursor = Cursor { row, ..old.cursor };
        }
    }

    pub(crate) fn pop(&mut self) {
        self.0.pop();
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn turn_to(&mut self, tab: usize, now: Millis) {
        if let Some(open) = self.0.last_mut() {
            *open = Open { cursor: Cursor { tab, row: 0 }, since: now, traded: false, ..*open };
        }
    }

    pub(crate) fn show_outcome(&mut self) {
        if let Some(open) = self.0.last_mut() {
            open.traded = true;
        }
    }

    pub(crate) fn shows_outcome(&self, menu: Menu) -> bool {
        self.0.iter().any(|open| open.menu == menu && open.traded)
    }

    /// Moves the focus on `page`, which is the top menu's, or gives what the cue asks for.
    pub(crate) fn steer(&mut self, page: &Page, cue: Cue) -> Option<Action> {
        match cue {
            Cue::Gesture(Gesture::Push(direction)) => self.point(page, direction, true),
            Cue::Gesture(Gesture::Repeat(direction)) => self.point(page, direction, false),
            Cue::Gesture(Gesture::Button(button)) => press(page, button),
            Cue::Gesture(_) => None,
            Cue::Key(key) => self.key(page, key),
            Cue::Tab(tab) => Some(Action::Tab(tab.into())),
        }
    }

    fn key(&mut self, page: &Page, key: Key) -> Option<Action> {
        if let Some((_, action)) = page.shortcuts.iter().find(|(shortcut, _)| *shortcut == key) {
            return Some(*action);
        }
        if let Some(row) = page.rows.iter().position(|row| row.key.map(Key::Char) == Some(key)) {
            self.focus(row);
            return page.rows[row].choice.map(|(_, action)| action);
        }
        match (key, key.direction()) {
            (Key::Enter | Key::Char(' '), _) => press(page, Button::A),
            (Key::Escape, _) => press(page, Button::B),
            (Key::Char(_), _) if page.any_key.is_some() => page.any_key,
            (Key::Char('?'), _) => press(page, Button::C),
            (Key::Tab, _) => turn_tab(page, Turning::Forward),
            (Key::Char(_), _) if page.rows.iter().any(|row| row.key.is_some()) => None,
            (_, Some(direction)) => self.point(page, direction, true),
            _ => None,
        }
    }

    /// A fresh push wraps round the ends of a list; a held stick stops at them.
    fn point(&mut self, page: &Page, direction: Direction, fresh: bool) -> Option<Action> {
        let (east, south) = direction.delta();
        if let Some(dial) = page.dial {
            return Some(dial[direction as usize / 2]);
        }
        if south != 0 && page.scroll > 0 {
            self.focus(page.cursor.row.saturating_add_signed(south.into()).min(page.scroll));
            return None;
        }
        if let Some(turning) = Turning::of(south) {
            let row = turning.from(page.cursor.row, page.rows.len());
            if page.is_list() && (fresh || row.abs_diff(page.cursor.row) == 1) {
                self.focus(row);
            }
            return None;
        }
        let turning = Turning::of(east)?;
        let turned = page.focus().and_then(|row| row.choice?.1.turned(turning));
        turned.or_else(|| turn_tab(page, turning)).filter(|_| fresh)
    }

    pub(crate) fn focus(&mut self, row: usize) {
        if let Some(open) = self.0.last_mut() {
            open.cursor.row = row;
        }
    }
}

fn press(page: &Page, button: Button) -> Option<Action> {
    match button {
        Button::A | Button::Start if !page.is_list() => Some(page.back.1),
        Button::A => page.focus()?.choice.map(|(_, action)| action),
        Button::Start => page.start.map(|(_, action)| action),
        Button::B => Some(page.back.1),
        Button::C => page.focus()?.inspect,
        Button::D => page.extra.map(|(.., action)| action),
        Button::E | Button::F => None,
    }
}

fn turn_tab(page: &Page, turning: Turning) -> Option<Action> {
    (!page.tabs.is_empty()).then(|| Action::Tab(turning.from(page.cursor.tab, page.tabs.len())))
}
