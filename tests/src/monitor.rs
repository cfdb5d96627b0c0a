use naqbu_fonts::Painter;
use naqbu_render::{FramePage, PixelFormat, Rgb888, Scene, Surface};

/// A screen in memory, with two pages.
pub struct Monitor {
    /// What draws on it.
    pub painter: Painter,
    /// Its width and height in pixels.
    pub size: (u32, u32),
    /// How it stores a pixel.
    pub format: PixelFormat,
    /// The bytes of each page, row by row.
    pub pages: [Vec<u8>; 2],
}

impl Monitor {
    /// A black 32-bit screen of this many pixels.
    pub fn new(width: u32, height: u32) -> Self {
        Self::with_format((width, height), PixelFormat::XRGB8888)
    }

    /// The same in any format.
    pub fn with_format(size @ (width, height): (u32, u32), format: PixelFormat) -> Self {
        let blank = |()| vec![0; (width * height) as usize * format.bytes_per_pixel()];
        Self { painter: Painter::new(width, height), size, format, pages: [(); 2].map(blank) }
    }

    /// Draws the scene on the first page, and says how many pixels that took.
    pub fn show(&mut self, scene: &Scene) -> u64 {
        self.draw(scene, FramePage::First)
    }

    /// The same on either page.
    pub fn draw(&mut self, scene: &Scene, page: FramePage) -> u64 {
        let ((width, height), bytes) = (self.size, &mut self.pages[page as usize]);
        let stride = width as usize * self.format.bytes_per_pixel();
        let mut surface = Surface::new(bytes, width, height, stride, self.format).unwrap();
        self.painter.draw(scene, &mut surface, page)
    }

    /// Draws all of the first page afresh, and gives its bytes.
    pub fn draw_whole(&mut self, scene: &Scene) -> &[u8] {
        self.painter.invalidate();
        self.show(scene);
        &self.pages[0]
    }

    /// The colour of a pixel of the first page.
    pub fn pixel(&self, x: u32, y: u32) -> Rgb888 {
        let start = (y * self.size.0 + x) as usize * self.format.bytes_per_pixel();
        self.format.decode(&self.pages[0][start..])
    }
}
