//! The page model: what a menu holds, apart from how it is laid out or steered.

use core::fmt::Display;

use heapless::Vec;
use naqbu_looks::Object;
use naqbu_render::Rgb888;
use naqbu_rules::Tier;

use crate::card::Card;
use crate::input::{Button, Key, Turning};
use crate::legend::Legend;
use crate::shopfront::Shopfront;
use crate::text::{Line, Text};
use crate::theme;

/// More than the longest list: the message history, or a full pack with every kind of scroll.
pub const MAX_ROWS: usize = 64;

const MAX_TABS: usize = 12;
const MAX_CARDS: usize = 8;

/// The tag of a piece that beats what the hero has.
pub const UPGRADE: &str = "upgrade";

pub(crate) type Prose = Text<2000>;

/// What the rows and buttons of a page ask for.
pub trait PageAction: Copy {
    /// Close the page.
    const BACK: Self;

    /// Turn to this tab.
    fn tab(tab: usize) -> Self;

    /// The same turned this way, if it is the turning of a value.
    fn turned(self, turning: Turning) -> Option<Self>;
}

/// Where the player is on a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pub tab: usize,
    pub row: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The whole screen.
    Tablet,
    /// The whole screen too, with a few rows that are set wide apart, to be read from across a room.
    ScoreList,
    /// As small as it can be, over the screen below.
    Popup,
    /// The same, with the middle of its top edge on this cell.
    Plaque { column: i16, row: i16 },
    /// The same, as low as it can be and with no margin.
    Footer,
    /// Large cards under a heading, over the screen below. Left and right choose among them.
    Cards { heading: &'static str },
}

#[derive(Clone, Copy)]
pub enum Tint {
    Plain(Rgb888),
    /// An item's name, which shimmers if it is rare.
    Tier(Tier),
}

#[derive(Clone)]
pub struct Row<A> {
    pub label: Line,
    pub tint: Tint,
    /// The letter that stands for it on the map.
    pub badge: Option<(char, Rgb888)>,
    /// A word after the label, such as "upgrade".
    pub tag: &'static str,
    /// Set against the right edge.
    pub value: Text<48>,
    /// Chooses it in the roguelike layout.
    pub key: Option<char>,
    /// What A does, and its word for that.
    pub choice: Option<(&'static str, A)>,
    /// What C does.
    pub inspect: Option<A>,
    pub is_available: bool,
}

impl<A: PageAction> Row<A> {
    pub fn new(label: impl Display) -> Self {
        Self {
            label: Line::of(label),
            tint: Tint::Plain(theme::TEXT),
            badge: None,
            tag: "",
            value: Text::default(),
            key: None,
            choice: None,
            inspect: None,
            is_available: true,
        }
    }

    pub fn does(self, verb: &'static str, action: A) -> Self {
        Self { choice: Some((verb, action)), ..self }
    }

    pub fn opens(self, action: A) -> Self {
        self.does("Choose", action)
    }

    pub fn value(self, value: impl Display) -> Self {
        Self { value: Text::of(value), ..self }
    }

    pub fn key(self, key: impl Into<Option<char>>) -> Self {
        Self { key: key.into(), ..self }
    }

    pub fn tinted(self, colour: Rgb888) -> Self {
        Self { tint: Tint::Plain(colour), ..self }
    }

    /// Whether left and right change its value.
    pub fn is_adjustable(&self) -> bool {
        self.choice.is_some_and(|(_, action)| action.turned(Turning::Forward).is_some())
    }

    /// Greyed, unless `available`. It can still be chosen, to be told why not.
    pub fn available(self, available: bool) -> Self {
        if available { self } else { Self { is_available: false, ..self.tinted(theme::QUIET) } }
    }
}

/// Built afresh from the game whenever it is steered or drawn, so it is never stale.
pub struct Page<A> {
    pub shape: Shape,
    pub cursor: Cursor,
    pub title: Line,
    /// Opposite the title.
    pub aside: Line,
    pub tabs: Vec<&'static str, MAX_TABS>,
    /// In place of tabs, each with the row that it puts first while it is the open one.
    pub cards: Vec<(Card, Row<A>), MAX_CARDS>,
    /// Over the two halves of a [`Shape::ScoreList`].
    pub headings: Vec<&'static str, 2>,
    /// A few letters above the prose, as large as fit.
    pub banner: Text<16>,
    /// Above the rows.
    pub prose: Prose,
    /// A bar under the prose, so many percent full.
    pub progress: Option<u8>,
    pub rows: Vec<Row<A>, MAX_ROWS>,
    /// How many lines the stick can scroll it, on a page with no list.
    pub scroll: usize,
    /// Below the rows: about the one in focus.
    pub detail: Text<320>,
    /// What has just happened.
    pub outcome: Option<(Line, Rgb888)>,
    /// An object that turns under the prose.
    pub object: Option<(Object, Rgb888)>,
    /// Heads a shop's page, and gives it its colours.
    pub shopfront: Option<Shopfront>,
    /// What B does.
    pub back: (&'static str, A),
    /// What D does, with its word and roguelike key.
    pub extra: Option<(&'static str, &'static str, A)>,
    /// What Start does.
    pub start: Option<(&'static str, A)>,
    /// What the stick does instead of moving the focus: up, right, down, left.
    pub stick_actions: Option<[A; 4]>,
    /// What a roguelike key with no other meaning does.
    pub any_key: Option<A>,
    /// Roguelike keys of the page's own, which come before the usual ones.
    pub shortcuts: Vec<(Key, A), 16>,
}

impl<A: PageAction> Page<A> {
    /// Whether it covers the whole screen.
    pub fn is_tablet(&self) -> bool {
        matches!(self.shape, Shape::Tablet | Shape::ScoreList)
    }

    pub(crate) fn new(cursor: Cursor) -> Self {
        Self {
            shape: Shape::Tablet,
            cursor,
            title: Line::default(),
            aside: Line::default(),
            tabs: Vec::new(),
            cards: Vec::new(),
            headings: Vec::new(),
            banner: Text::default(),
            prose: Text::default(),
            progress: None,
            scroll: 0,
            rows: Vec::new(),
            detail: Text::default(),
            outcome: None,
            object: None,
            shopfront: None,
            back: ("Back", A::BACK),
            extra: None,
            start: None,
            stick_actions: None,
            any_key: None,
            shortcuts: Vec::new(),
        }
    }

    pub fn head(&mut self, shape: Shape, title: impl Display) {
        self.shape = shape;
        self.title = Line::of(title);
    }

    /// Offers these tabs and gives the one that is open.
    pub fn tabs<T: Copy>(&mut self, tabs: &[T], name: impl Fn(T) -> &'static str) -> T {
        tabs.iter().for_each(|&tab| _ = self.tabs.push(name(tab)));
        self.cursor.tab = self.cursor.tab.min(tabs.len() - 1);
        tabs[self.cursor.tab]
    }

    /// Offers these cards. It comes before any other row.
    pub fn cards(&mut self, cards: impl Iterator<Item = (Card, Row<A>)>) {
        self.cards.extend(cards.take(MAX_CARDS));
        self.cursor.tab = self.cursor.tab.min(self.cards.len().saturating_sub(1));
        if let Some((_, row)) = self.cards.get(self.cursor.tab) {
            self.row(row.clone());
        }
    }

    /// Lets the digits from 1 pick the tabs.
    pub fn number_tabs(&mut self) {
        for (tab, digit) in (0..self.tabs.len()).zip('1'..='9') {
            self.shortcut(Key::Char(digit), A::tab(tab));
        }
    }

    pub fn paragraph(&mut self, text: impl Display) {
        self.prose.join("\n", text);
    }

    pub fn row(&mut self, row: Row<A>) {
        self.rows.push(row).ok();
    }

    /// Adds a row, and what is said below the list while it has the focus.
    pub fn explained_row(&mut self, row: Row<A>, detail: impl Display) {
        if self.rows.len() == self.cursor.row {
            self.detail = Text::of(detail);
        }
        self.row(row);
    }

    /// Ends one page of a longer list with the rows that `turn` to its neighbours.
    pub fn turns(&mut self, skip: u32, length: usize, total: u32, turn: impl Fn(u32) -> A) {
        let end = skip.saturating_add(self.rows.len() as u32);
        if !self.rows.is_empty() && total as usize > length {
            self.aside = Line::of(format_args!("{} to {end} of {total}", skip + 1));
        }
        let row =
            |label, skip| Row::new(label).tinted(theme::MAGIC).does("Turn the page", turn(skip));
        if end < total {
            self.row(row("Next page", end).key('>'));
        }
        if skip > 0 {
            self.row(row("Previous page", skip.saturating_sub(length as u32)).key('<'));
        }
    }

    pub fn shortcut(&mut self, key: Key, action: A) {
        self.shortcuts.push((key, action)).ok();
    }

    /// Lets Start do what A does, unannounced, for those who press Start at everything.
    pub fn start_chooses(&mut self) {
        self.start = self.focus().and_then(|row| row.choice).map(|(_, action)| ("", action));
    }

    pub fn focus(&self) -> Option<&Row<A>> {
        self.rows.get(self.cursor.row)
    }

    /// Whether the stick has any business among the rows.
    pub fn is_list(&self) -> bool {
        self.stops() > 0
    }

    /// How many rows, from the first, can take the focus. In a list of scores they must do something.
    pub fn stops(&self) -> usize {
        match self.shape {
            Shape::ScoreList => self.rows.iter().take_while(|row| row.choice.is_some()).count(),
            _ => self.rows.len(),
        }
    }

    pub fn legend(&self) -> Legend {
        let mut legend = Legend::default().with(Button::B, "Esc", self.back.0);
        if let Some((verb, _)) = self.focus().and_then(|row| row.choice) {
            legend.set(Button::A, "Space", verb);
        }
        if self.focus().is_some_and(|row| row.inspect.is_some()) {
            legend.set(Button::C, "?", "About");
        }
        if let Some((verb, key, _)) = self.extra {
            legend.set(Button::D, key, verb);
        }
        if let Some((verb, _)) = self.start.filter(|(verb, _)| !verb.is_empty()) {
            legend.set(Button::Start, "Enter", verb);
        }
        legend
    }
}
