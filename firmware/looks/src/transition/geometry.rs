//! The points, areas and poses that describe a morph's movements.

use core::ops::{Add, Sub};

use naqbu_render::{Area, Layer, Letter, Scale, Scene};

use crate::maths::{Angle, WHOLE, between, length, part, ramp};

/// A place or a distance, in 256ths of a cell's *width* both ways, so that circles are round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ScreenPoint {
    pub x: i32,
    pub y: i32,
}

/// The height of a cell, as a `ScreenPoint` measures it.
pub(super) const ROW: i32 = 2 * WHOLE;

impl ScreenPoint {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn of(column: i16, row: i16) -> Self {
        Self::new(column as i32 * WHOLE, row as i32 * ROW)
    }

    pub const fn polar(angle: Angle, radius: i32) -> Self {
        Self::new(part(radius, angle.cos()), part(radius, angle.sin()))
    }

    pub fn length(self) -> i32 {
        length(self.x, self.y)
    }

    pub const fn scaled(self, amount: i32) -> Self {
        Self::new(part(self.x, amount), part(self.y, amount))
    }

    pub const fn towards(self, other: Self, amount: i32) -> Self {
        Self::new(between(self.x, other.x, amount), between(self.y, other.y, amount))
    }

    /// Turned clockwise about the origin.
    pub const fn turned(self, angle: Angle) -> Self {
        let (cos, sin) = (angle.cos(), angle.sin());
        Self::new((self.x * cos - self.y * sin) / WHOLE, (self.x * sin + self.y * cos) / WHOLE)
    }
}

impl Add for ScreenPoint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for ScreenPoint {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// Where a transition happens, and how far it has got.
pub(super) struct TransitionArea {
    pub area: Area,
    /// The cell that it all centres on: the hero's, on a map.
    pub focus: (i16, i16),
    pub centre: ScreenPoint,
    pub corner: ScreenPoint,
    pub size: ScreenPoint,
    /// From the centre to the furthest corner.
    pub reach: i32,
    /// From 0 to 256.
    pub progress: i32,
}

impl TransitionArea {
    pub fn new(area: Area, focus: (i16, i16), progress: i32) -> Self {
        let (centre, corner) =
            (ScreenPoint::of(focus.0, focus.1), ScreenPoint::of(area.column, area.row));
        let size = ScreenPoint::of(area.columns.max(1), area.rows.max(1));
        let (before, after) = (centre - corner, corner + size - centre);
        let reach = length(before.x.max(after.x), before.y.max(after.y));
        Self { area, focus, centre, corner, size, reach, progress }
    }

    /// The progress of something that takes `share` of the whole time, and whose `turn` comes
    /// between first (0) and last (256).
    #[inline]
    pub fn staggered(&self, turn: i32, share: i32) -> i32 {
        let start = part(WHOLE - share, turn.clamp(0, WHOLE));
        ramp(self.progress, start, start + share)
    }

    /// From 0 at the left edge to 256 at the right.
    #[inline]
    pub fn across(&self, at: ScreenPoint) -> i32 {
        (at.x - self.corner.x) * WHOLE / self.size.x
    }

    /// From 0 at the top to 256 at the bottom.
    #[inline]
    pub fn down(&self, at: ScreenPoint) -> i32 {
        (at.y - self.corner.y) * WHOLE / self.size.y
    }

    /// From 0 at the centre to 256 at the furthest corner.
    #[inline]
    pub fn outward(&self, at: ScreenPoint) -> i32 {
        (at - self.centre).length() * WHOLE / self.reach
    }

    /// `at`, zoomed and turned about the centre.
    #[inline]
    pub fn whirled(&self, at: ScreenPoint, zoom: i32, turn: Angle) -> ScreenPoint {
        self.centre + (at - self.centre).turned(turn).scaled(zoom)
    }

    /// Whether any of a letter at `at` is on the stage.
    #[inline]
    pub fn shows(&self, at: ScreenPoint) -> bool {
        let at = at - self.corner;
        (-WHOLE / 2..self.size.x - WHOLE / 2).contains(&at.x)
            && (-ROW + 1..self.size.y).contains(&at.y)
    }
}

/// One letter's part in a morph.
#[derive(Clone, Copy)]
pub(super) struct LetterFlight {
    /// Its square.
    pub home: ScreenPoint,
    /// The square of the letter that it becomes, or that it is made from.
    pub partner: ScreenPoint,
    /// Its square's own progress, from 0 to 256.
    pub time: i32,
    pub chances: u32,
}

impl LetterFlight {
    /// How far its time has come from `start` to `end`, from 0 to 256.
    #[inline]
    pub fn ramp(&self, start: i32, end: i32) -> i32 {
        ramp(self.time, start, end)
    }

    /// One of four fixed chances, each from 0 to 255.
    #[inline]
    pub fn chance(&self, which: usize) -> i32 {
        self.chances.to_le_bytes()[which].into()
    }

    /// A fixed direction, and a fixed distance of up to `reach`.
    #[inline]
    pub fn scatter(&self, reach: i32) -> ScreenPoint {
        ScreenPoint::polar(Angle::turns(self.chance(0), WHOLE), part(reach, self.chance(1)))
    }
}

/// How a letter stands at one moment.
#[derive(Clone, Copy)]
pub(super) struct LetterPose {
    pub at: ScreenPoint,
    /// Across and down, in 256ths.
    pub stretch: (i32, i32),
    pub shear: i32,
    /// From 0 to 256.
    pub presence: i32,
    /// What it has crumbled to.
    pub crumb: Option<char>,
}

impl LetterPose {
    #[inline]
    pub const fn at(at: ScreenPoint) -> Self {
        Self { at, stretch: (WHOLE, WHOLE), shear: 0, presence: WHOLE, crumb: None }
    }

    /// Sizes go in eighths, because each new size of each letter has to be resampled.
    #[inline]
    pub const fn stretched(self, across: i32, down: i32) -> Self {
        const STEP: i32 = WHOLE / 8;
        let rounded = ((across + STEP / 2) / STEP * STEP, (down + STEP / 2) / STEP * STEP);
        Self { stretch: rounded, ..self }
    }

    #[inline]
    pub const fn sized(self, size: i32) -> Self {
        self.stretched(size, size)
    }

    #[inline]
    pub const fn faded(self, presence: i32) -> Self {
        Self { presence: part(self.presence, presence), ..self }
    }

    #[inline]
    pub fn crumbled_if(self, crumbled: bool, crumb: char) -> Self {
        Self { crumb: crumbled.then_some(crumb), ..self }
    }

    pub fn scale(&self, own: Scale) -> Scale {
        let times = |own: u16, by: i32| part(own.into(), by).clamp(0, u16::MAX.into()) as u16;
        Scale { x: times(own.x, self.stretch.0), y: times(own.y, self.stretch.1) }
    }
}

/// The letters that stand on the map's grid. Large text is in the terminal's cells, which are
/// another grid while the map is magnified.
pub(super) fn map_letters(scene: &mut Scene) -> impl Iterator<Item = &mut Letter> {
    let is_flat = !scene.projection.is_magnified();
    scene.map.letters_mut().iter_mut().filter(move |it| is_flat || it.layer != Layer::Overlay)
}

pub(super) fn is_hero(letter: &Letter, hero: (i16, i16)) -> bool {
    letter.layer == Layer::Square && letter.glyph == '@' && (letter.column, letter.row) == hero
}
