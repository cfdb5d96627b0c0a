//! What the whole machine's pixels promise: palette, contrast, flash safety and stillness.

mod contrast;
mod flashes;
mod palette;
mod stillness;

use naqbu_fonts::Painter;
use naqbu_machine::{Budget, Input, Key, KeyLayout, Machine, NamedScene};
use naqbu_records::Millis;
use naqbu_render::{Page, PixelFormat, Scene, Surface};

type Pixel = [u8; 3];

/// By then every arrival and spell has played out.
const SETTLED: u64 = 7000;

/// A staged machine and the scene that it last composed.
struct Show {
    machine: Box<Machine>,
    scene: Box<Scene>,
    now: u64,
}

impl Show {
    fn of(name: &str) -> Self {
        let scene = NamedScene::parse(name).unwrap_or_else(|| panic!("no scene {name}"));
        let mut show =
            Self { machine: Box::new(Machine::staged(scene)), scene: Box::default(), now: 0 };
        show.machine.set_key_layout(KeyLayout::Roguelike);
        show.after(0);
        show
    }

    /// Lets time pass, and composes the frame.
    fn after(&mut self, wait: u64) -> &mut Scene {
        let until = self.now + wait;
        while self.now < until {
            self.now = until.min(self.now + 100);
            self.machine.tick(Millis(self.now));
        }
        self.machine.compose(&mut self.scene, Budget::FULL);
        &mut self.scene
    }

    fn key(&mut self, letter: char) {
        self.machine.input(Millis(self.now), Input::Key(Key::Char(letter)));
    }
}

/// The names of the scenes that show the map and nothing over it.
fn map_scenes() -> impl Iterator<Item = String> {
    let arrivals =
        (1..=10).flat_map(|floor| [format!("arrival-{floor}"), format!("return-{floor}")]);
    naqbu_looks::Showcase::all()
        .map(|showcase| showcase.to_string())
        .chain(arrivals)
        .chain(["arrival-11", "arrival-50"].map(String::from))
}

/// A screen whose pixels can be read.
struct Screen {
    painter: Painter,
    pixels: Vec<Pixel>,
    width: u32,
}

impl Screen {
    fn new(width: u32, height: u32) -> Self {
        Self {
            painter: Painter::new(width, height),
            pixels: vec![[0; 3]; (width * height) as usize],
            width,
        }
    }

    /// Draws the scene, and says how many pixels that took.
    fn draw(&mut self, scene: &Scene) -> u64 {
        let (width, height) = (self.width, self.pixels.len() as u32 / self.width);
        let bytes = self.pixels.as_flattened_mut();
        let mut surface =
            Surface::new(bytes, width, height, width as usize * 3, PixelFormat::RGB_BYTES).unwrap();
        self.painter.draw(scene, &mut surface, Page::First)
    }

    fn pixel(&self, x: u32, y: u32) -> Pixel {
        self.pixels[(y * self.width + x) as usize]
    }

    /// The places of a cell's pixels, as (x, y).
    fn cell(&self, column: i16, row: i16) -> impl Iterator<Item = (u32, u32)> {
        let bounds = self.painter.layout().cell_bounds(column, row);
        let (left, top) = (bounds.top_left.x as u32, bounds.top_left.y as u32);
        (top..top + bounds.size.height)
            .flat_map(move |y| (left..left + bounds.size.width).map(move |x| (x, y)))
    }
}
