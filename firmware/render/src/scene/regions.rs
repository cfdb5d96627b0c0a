//! The parts of a scene that answer to a finger or a mouse. They are not drawn.

use heapless::Vec;

use super::Area;

const MOST_REGIONS: usize = 96;

/// What a region stands for. Its meaning is chosen by the code that composes the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(pub [u8; 2]);

/// Later regions lie over earlier ones. When it is full the earliest goes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Regions(Vec<(Area, Tag), MOST_REGIONS>);

impl Regions {
    pub(super) const fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds one on top. It may lie in the wings.
    pub fn add(&mut self, area: Area, tag: Tag) {
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push((area, tag)).ok();
    }

    /// The topmost at this cell.
    pub fn at(&self, column: i16, row: i16) -> Option<Tag> {
        self.0.iter().rev().find(|(area, _)| area.contains(column, row)).map(|(_, tag)| *tag)
    }

    /// Forgets them all, as when something modal covers the screen.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}
