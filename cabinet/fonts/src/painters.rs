//! The letters that a screen needs as its scenes change their grid.

use naqbu_render::{FramePage, Mounting, Scene, Surface};

use crate::Painter;

/// Keeps a painter for the whole grid and one for the latest zoom, since menus go back and forth
/// between them.
#[derive(Default)]
pub struct Painters {
    /// The one that was most recently drawn with or added is first.
    kept: [Option<Box<Painter>>; 2],
}

impl Painters {
    /// Whether scenes mounted like this can be drawn.
    pub fn has(&self, mounting: Mounting) -> bool {
        self.kept.iter().flatten().any(|painter| painter.suits(mounting))
    }

    /// Takes a new painter for the same screen, and drops any that it outdates.
    pub fn add(&mut self, new: Box<Painter>) {
        let still_useful = |old: &Painter| {
            let (old, new) = (old.mounting, new.mounting);
            (old.rotation, old.inset) == (new.rotation, new.inset) && old.grid != new.grid
        };
        let others = std::mem::take(&mut self.kept).into_iter().flatten();
        let whole =
            others.filter(|old| still_useful(old)).max_by_key(|old| old.mounting.grid.rows());
        self.kept = [Some(new), whole];
    }

    /// Makes the letters for a mounting here and now, unless it has them.
    pub fn fit(&mut self, width: u32, height: u32, mounting: Mounting) {
        if !self.has(mounting) {
            self.add(Box::new(Painter::mounted(width, height, mounting)));
        }
    }

    /// Forgets everything drawn so far, so that each page is next drawn whole.
    pub fn invalidate(&mut self) {
        self.kept.iter_mut().flatten().for_each(|painter| painter.invalidate());
    }

    /// As [`Painter::draw`]. Without the scene's letters it leaves the surface as it is.
    pub fn draw(&mut self, scene: &Scene, surface: &mut Surface, page: FramePage) -> Option<u64> {
        let suits = |painter: &Option<Box<Painter>>| {
            painter.as_ref().is_some_and(|painter| painter.suits(scene.mounting()))
        };
        if self.kept.iter().position(suits)? > 0 {
            self.kept.reverse();
            self.invalidate();
        }
        Some(self.kept[0].as_mut()?.draw(scene, surface, page))
    }
}
