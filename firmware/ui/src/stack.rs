//! The menus that are open, and how the stick and keys steer any page.

use heapless::Vec;
use naqbu_records::Millis;
use naqbu_rules::Direction;

use crate::input::{Button, Gesture, Key, PlayerInput, Turning};
use crate::page::{Cursor, Page, PageAction};

/// A suggested row ignores A until A has been left alone for this long.
const PAUSE: Millis = Millis(750);

/// Names one page of a [`MenuStack`].
pub trait MenuId: Copy + PartialEq {
    /// Where the cursor is when it opens.
    fn first_cursor(self) -> Cursor {
        Cursor::default()
    }

    /// Where the cursor is when it takes the place of `old`, whose cursor was there.
    fn cursor_after(self, old: Self, cursor: Cursor) -> Cursor;
}

#[derive(Clone, Copy)]
pub struct Open<M> {
    pub menu: M,
    pub cursor: Cursor,
    pub since: Millis,
    /// A trade has been tried on this page, so it shows the latest message.
    traded: bool,
    /// The focus is on a suggested row, and A counts as hammering until then.
    guarded_until: Option<Millis>,
}

/// When it is full, a new menu takes the place of the top one.
pub struct MenuStack<M>(Vec<Open<M>, 6>);

impl<M> Default for MenuStack<M> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<M: MenuId> MenuStack<M> {
    pub fn top(&self) -> Option<M> {
        self.0.last().map(|open| open.menu)
    }

    pub fn cursor(&self) -> Cursor {
        self.0.last().map(|open| open.cursor).unwrap_or_default()
    }

    /// From the bottom up.
    pub fn all(&self) -> &[Open<M>] {
        &self.0
    }

    pub fn push(&mut self, menu: M, now: Millis) {
        if self.0.is_full() {
            self.0.pop();
        }
        let cursor = menu.first_cursor();
        self.0.push(Open { menu, cursor, since: now, traded: false, guarded_until: None }).ok();
    }

    /// Replaces the top menu.
    pub fn swap(&mut self, menu: M, now: Millis) {
        let old = self.0.pop();
        self.push(menu, now);
        if let (Some(old), Some(new)) = (old, self.0.last_mut()) {
            new.cursor = menu.cursor_after(old.menu, old.cursor);
        }
    }

    pub fn pop(&mut self) {
        self.0.pop();
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn turn_to(&mut self, tab: usize, now: Millis) {
        if let Some(open) = self.0.last_mut() {
            *open = Open { cursor: Cursor { tab, row: 0 }, since: now, traded: false, ..*open };
        }
    }

    pub fn show_outcome(&mut self) {
        if let Some(open) = self.0.last_mut() {
            open.traded = true;
        }
    }

    pub fn shows_outcome(&self, menu: M) -> bool {
        self.0.iter().any(|open| open.menu == menu && open.traded)
    }

    /// Moves the focus on `page`, which is the top menu's, or gives what the input asks for.
    pub fn steer<A: PageAction>(&mut self, page: &Page<A>, input: PlayerInput) -> Option<A> {
        match input {
            PlayerInput::Gesture(Gesture::Push(direction)) => self.point(page, direction, true),
            PlayerInput::Gesture(Gesture::Repeat(direction)) => self.point(page, direction, false),
            PlayerInput::Gesture(Gesture::Button(button)) => press(page, button),
            PlayerInput::Gesture(_) => None,
            PlayerInput::Key(key) => self.key(page, key),
            PlayerInput::Tab(tab) => Some(A::tab(tab.into())),
        }
    }

    fn key<A: PageAction>(&mut self, page: &Page<A>, key: Key) -> Option<A> {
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
    fn point<A: PageAction>(&mut self, page: &Page<A>, way: Direction, fresh: bool) -> Option<A> {
        let (east, south) = way.delta();
        if let Some(stick_actions) = page.stick_actions {
            return Some(stick_actions[way as usize / 2]);
        }
        if south != 0 && page.scroll > 0 {
            self.focus(page.cursor.row.saturating_add_signed(south.into()).min(page.scroll));
            return None;
        }
        if let Some(turning) = Turning::of(south) {
            let row = turning.from(page.cursor.row, page.stops());
            if page.is_list() && (fresh || row.abs_diff(page.cursor.row) == 1) {
                self.focus(row);
            }
            return None;
        }
        let turning = Turning::of(east)?;
        let turned = page.focus().and_then(|row| row.choice?.1.turned(turning));
        turned.or_else(|| turn_tab(page, turning)).filter(|_| fresh)
    }

    pub fn focus(&mut self, row: usize) {
        if let Some(open) = self.0.last_mut() {
            (open.cursor.row, open.guarded_until) = (row, None);
        }
    }

    /// Moves the focus to a row that the player did not ask for, and so must not choose unseen.
    pub fn suggest(&mut self, row: usize, now: Millis) {
        if let Some(open) = self.0.last_mut() {
            (open.cursor.row, open.guarded_until) = (row, Some(now + PAUSE));
        }
    }

    /// Whether this input is one of a run of presses that began before a suggestion could be seen.
    pub fn absorbs(&mut self, input: PlayerInput, now: Millis) -> bool {
        let Some(open) = self.0.last_mut() else { return false };
        let chooses = matches!(input, PlayerInput::A | PlayerInput::Key(Key::Char(' ')));
        let is_absorbed = chooses && open.guarded_until.is_some_and(|until| now < until);
        if is_absorbed {
            open.guarded_until = Some(now + PAUSE);
        }
        is_absorbed
    }
}

fn press<A: PageAction>(page: &Page<A>, button: Button) -> Option<A> {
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

fn turn_tab<A: PageAction>(page: &Page<A>, turning: Turning) -> Option<A> {
    let count = page.tabs.len().max(page.cards.len());
    (count > 0).then(|| A::tab(turning.from(page.cursor.tab, count)))
}
