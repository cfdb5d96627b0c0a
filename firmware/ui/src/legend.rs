//! The row that says what each button does now.

use core::fmt::Display;

use heapless::Vec;
use naqbu_render::colour::hex;
use naqbu_render::{Area, Rgb888, Scene};

use crate::input::{Button, KeyLayout};
use crate::pen::{Pen, bold};
use crate::target::Target;
use crate::text::{Text, width};
use crate::theme;

/// Kept clear at the right, if possible, for the name of the keyboard layout.
const REMINDER_ROOM: i16 = 10;

#[derive(Clone)]
struct Entry {
    button: Button,
    /// The key that does the same in the roguelike layout.
    key: &'static str,
    label: Text<32>,
    /// It stands out, and is never cut short.
    is_urgent: bool,
}

impl Entry {
    fn name(&self, layout: KeyLayout) -> &'static str {
        if layout == KeyLayout::Roguelike { self.key } else { self.button.name(layout) }
    }

    fn length(&self, layout: KeyLayout) -> i16 {
        width(self.name(layout)) + width(&self.label) + 3
    }
}

#[derive(Clone, Default)]
pub struct Legend {
    entries: Vec<Entry, 6>,
    pressed: Option<Button>,
}

impl Legend {
    /// Each button's name, and what it does.
    pub fn entries(&self, layout: KeyLayout) -> impl Iterator<Item = (&str, &str)> {
        self.entries.iter().map(move |entry| (entry.name(layout), &*entry.label))
    }

    /// Says what `button`, or the roguelike `key`, does. It replaces that button's last entry.
    pub fn set(&mut self, button: Button, key: &'static str, label: impl Display) {
        self.entries.retain(|entry| entry.button != button);
        let place = self.entries.partition_point(|entry| (entry.button as u8) < button as u8);
        self.entries
            .insert(place, Entry { button, key, label: Text::of(label), is_urgent: false })
            .ok();
    }

    pub fn with(mut self, button: Button, key: &'static str, label: impl Display) -> Self {
        self.set(button, key, label);
        self
    }

    /// The same, for what the player most needs to notice.
    pub fn urging(mut self, button: Button, key: &'static str, label: impl Display) -> Self {
        self.set(button, key, label);
        self.entries.iter_mut().for_each(|entry| entry.is_urgent = entry.button == button);
        self
    }

    pub fn without(mut self, button: Button) -> Self {
        self.entries.retain(|entry| entry.button != button);
        self
    }

    /// Lights the entry of a button that has just been pressed.
    pub fn pressing(self, pressed: Option<Button>) -> Self {
        Self { pressed, ..self }
    }

    pub fn has(&self, button: Button) -> bool {
        self.entries.iter().any(|entry| entry.button == button)
    }

    /// Makes each entry answer to a finger, where [`Legend::draw`] puts it.
    pub fn mark(&self, scene: &mut Scene, area: Area, layout: KeyLayout) {
        scene.regions.add(area, Target::Cover.into());
        for (entry, place) in self.fitted(area, layout).places(area, layout) {
            let place = place.shifted(area.column, area.row);
            scene.regions.add(place, Target::Button(entry.button).into());
        }
    }

    /// The same, with its longest label cut to the verb if it would not fit otherwise.
    fn fitted(&self, area: Area, layout: KeyLayout) -> Self {
        let mut fitted = self.clone();
        let overflows =
            |(entry, place): (&Entry, Area)| place.column + entry.length(layout) > area.columns;
        if self.places(area, layout).any(overflows)
            && let Some(longest) = fitted
                .entries
                .iter_mut()
                .filter(|it| !it.is_urgent)
                .max_by_key(|entry| width(&entry.label))
        {
            longest.label = Text::of(longest.label.split([' ', ',']).next().unwrap_or_default());
        }
        fitted
    }

    /// Each entry's cells within `area`, with the gap after it.
    fn places(&self, area: Area, layout: KeyLayout) -> impl Iterator<Item = (&Entry, Area)> {
        let length = move |entry: &Entry| entry.length(layout);
        let roomy = self.entries.iter().map(|entry| length(entry) + 3).sum::<i16>();
        let is_roomy = roomy + REMINDER_ROOM * area.rows * area.rows <= area.columns * area.rows;
        let gap = if is_roomy { 3 } else { 1 };
        self.entries.iter().scan((0, 0), move |(x, y), entry| {
            if *x > 0 && *x + length(entry) > area.columns && *y + 1 < area.rows {
                (*x, *y) = (0, *y + 1);
            }
            let place = Area::new(*x, *y, length(entry) + gap, 1);
            *x = place.right();
            Some((entry, place))
        })
    }

    /// At the foot of a page.
    pub fn draw_at_foot(&self, scene: &mut Scene, layout: KeyLayout) {
        let (screen, rows) = (scene.size().area(), crate::screen_layout::legend_rows(scene.size()));
        self.draw(scene, Area::new(0, screen.rows - rows, screen.columns, rows), layout);
    }

    /// Covers `area`, which has a second row on a narrow screen.
    pub fn draw(&self, scene: &mut Scene, area: Area, layout: KeyLayout) {
        self.write(&mut Pen::on(scene, area, theme::NIGHT), layout);
    }

    pub fn write(&self, pen: &mut Pen, layout: KeyLayout) {
        let area = pen.area;
        self.mark(pen.scene, area, layout);
        let (mut x, mut y) = (0, 0);
        for (entry, place) in self.fitted(area, layout).places(area, layout) {
            let is_pressed = self.pressed == Some(entry.button);
            let paper = if is_pressed { theme::BRIGHT } else { entry.button.colour() };
            let ink = match (is_pressed, entry.is_urgent) {
                (true, _) => bold(theme::BRIGHT),
                (false, true) => bold(theme::GOOD),
                (false, false) => theme::TEXT.into(),
            };
            let label = pen.chip(place.column, place.row, paper, entry.name(layout)) + 1;
            pen.text(label, place.row, ink, &entry.label);
            (x, y) = (place.right(), place.row);
        }
        let reminder = match layout {
            KeyLayout::Cabinet => return,
            KeyLayout::Panel => "F1: panel",
            KeyLayout::Roguelike => "F1: roguelike",
        };
        if y + 1 < pen.rows() || x + width(reminder) <= pen.columns() {
            pen.right(pen.rows() - 1, theme::QUIET, reminder);
        }
    }
}

impl Button {
    /// What is printed on it, or on the key that stands in for it.
    pub fn name(self, layout: KeyLayout) -> &'static str {
        let (cabinet, keyboard) = match self {
            Self::A => ("A", "Z"),
            Self::B => ("B", "X"),
            Self::C => ("C", "C"),
            Self::D => ("D", "V"),
            Self::E => ("E", "A"),
            Self::F => ("F", "S"),
            Self::Start => ("START", "ENTER"),
        };
        if layout == KeyLayout::Cabinet { cabinet } else { keyboard }
    }

    pub fn colour(self) -> Rgb888 {
        match self {
            Self::A => hex(0xf2685c),
            Self::B => hex(0xf0c548),
            Self::C => hex(0x62cf78),
            Self::D => hex(0x63a8f5),
            Self::E | Self::F | Self::Start => hex(0xd8d2c4),
        }
    }
}
