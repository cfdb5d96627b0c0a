//! The letters that a screen needs, which change when it is turned or given other margins.

use naqbu_render::{FramePage, Mounting, Scene, Surface};

use crate::Painter;

/// Holds the painter for a screen's latest mounting.
#[derive(Default)]
pub struct PainterSlot(Option<Box<Painter>>);

impl PainterSlot {
    /// Whether scenes mounted like this can be drawn.
    pub fn has(&self, mounting: Mounting) -> bool {
        self.0.as_ref().is_some_and(|painter| painter.suits(mounting))
    }

    /// Takes a new painter for the same screen.
    pub fn replace(&mut self, painter: Box<Painter>) {
        self.0 = Some(painter);
    }

    /// Makes the letters for a mounting here and now, unless it has them.
    pub fn fit(&mut self, width: u32, height: u32, mounting: Mounting) {
        if !self.has(mounting) {
            self.replace(Box::new(Painter::mounted(width, height, mounting)));
        }
    }

    /// Forgets everything drawn so far, so that each page is next drawn whole.
    pub fn invalidate(&mut self) {
        self.0.iter_mut().for_each(|painter| painter.invalidate());
    }

    /// As [`Painter::draw`]. Without the scene's letters it leaves the surface as it is.
    pub fn draw(&mut self, scene: &Scene, surface: &mut Surface, page: FramePage) -> Option<u64> {
        let painter = self.0.as_mut().filter(|painter| painter.suits(scene.mounting()))?;
        Some(painter.draw(scene, surface, page))
    }
}
