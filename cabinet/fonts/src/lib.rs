//! The renderer's host side: it rasterises the letters for a cell size and lends the memory.

mod bitmap;
mod blocks;
mod boxes;
mod faces;
mod glyph_bitmap;
mod outline;
mod painter_slot;
mod turned;

use embedded_graphics::prelude::Size;
use naqbu_render::{
    FramePage, Framing, Instructions, Layout, Memory, Mounting, Renderer, Scene, Surface,
    draw_test_pattern,
};

use faces::Faces;
pub use painter_slot::PainterSlot;
use turned::Turned;

/// A renderer with its own letters and buffers. Nothing is allocated after it is made.
pub struct Painter {
    renderer: Box<Renderer<Heap>>,
    screen: Size,
    /// What the letters were made for.
    mounting: Mounting,
    /// As last drawn.
    framing: Framing,
    /// Whether each page is dark round the picture.
    has_border: [bool; 2],
}

impl Painter {
    /// For the standard 80 by 30 grid on a screen of any size.
    pub fn new(width: u32, height: u32) -> Self {
        Self::mounted(width, height, Mounting::default())
    }

    /// For any grid, margins and rotation.
    pub fn mounted(width: u32, height: u32, mounting: Mounting) -> Self {
        let screen = Size::new(width, height);
        let renderer = Renderer::new(mounting.layout(screen), &mut Heap, &mut Faces::new());
        let (renderer, framing) = (Box::new(renderer), Framing::PLAIN);
        Self { renderer, screen, mounting, framing, has_border: [false; 2] }.using(quickest())
    }

    /// Draws with these rather than the quickest that this processor has.
    pub fn using(mut self, instructions: Instructions) -> Self {
        self.renderer.use_instructions(instructions);
        self
    }

    /// Where the cells are within the picture.
    pub fn layout(&self) -> &Layout {
        self.renderer.layout()
    }

    /// Whether its letters were made for this mounting. It never changes to suit a scene's.
    pub fn suits(&self, mounting: Mounting) -> bool {
        mounting.inset == self.mounting.inset && mounting.layout(self.screen) == *self.layout()
    }

    /// Forgets everything drawn so far, so that each page is next drawn whole.
    pub fn invalidate(&mut self) {
        self.renderer.invalidate();
        self.has_border = [false; 2];
    }

    /// Makes `surface` show `scene`, given that it still holds what was last drawn on `page`.
    /// Returns how many pixels that took: none, if nothing has changed.
    pub fn draw(&mut self, scene: &Scene, surface: &mut Surface, page: FramePage) -> u64 {
        let Mounting { rotation, inset, .. } = self.mounting;
        let framing = Framing { rotation, inset, ..scene.framing };
        if std::mem::replace(&mut self.framing, framing) != framing {
            self.invalidate();
        }
        if framing == Framing::PLAIN {
            return self.renderer.draw(scene, surface, page);
        }
        let window = inset.window(rotation.turned(self.screen), framing.drift);
        let window = rotation.on_screen(window, self.screen);
        let had_border = std::mem::replace(&mut self.has_border[page as usize], true);
        let border = if had_border { 0 } else { surface.black_out_around(window) };
        let picture = &mut surface.window(window);
        let Some(spared) = framing.test_pattern else {
            return border + self.renderer.draw(scene, picture, page);
        };
        if self.renderer.draw_part(scene, picture, page, Some(spared)) == 0 && had_border {
            return 0;
        }
        let Ok(()) = draw_test_pattern(&mut Turned(picture, rotation), self.layout(), spared);
        border + u64::from(window.size.width) * u64::from(window.size.height)
    }
}

fn quickest() -> Instructions {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return Instructions::Avx2(avx2);
    }
    Instructions::Baseline
}

struct Heap;

impl Memory for Heap {
    type Buffer<T: 'static> = Vec<T>;

    fn lend<T: Copy + 'static>(&mut self, length: usize, value: T) -> Vec<T> {
        vec![value; length]
    }
}
