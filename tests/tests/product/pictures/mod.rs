//! What the whole machine's pixels promise: palette, contrast, flash safety and stillness.

mod contrast;
mod flashes;
mod flood;
mod palette;
mod stillness;

use naqbu_machine::{Input, Key, KeyLayout};
use naqbu_records::{Millis, Zoom};
use naqbu_render::Scene;
use naqbu_scenes::{NamedScene, Showing};

/// By then every arrival and spell has played out.
const SETTLED: u64 = 7000;

/// A named scene, played with the roguelike keys.
struct Show(Showing);

impl Show {
    fn of(name: &str, zoom: Zoom) -> Self {
        let scene = NamedScene::parse(name).unwrap_or_else(|| panic!("no scene {name}"));
        let mut showing = Showing::new(scene, zoom);
        showing.machine.set_key_layout(KeyLayout::Roguelike);
        showing.compose();
        Self(showing)
    }

    /// Lets time pass, and composes the frame.
    fn after(&mut self, wait: u64) -> &mut Scene {
        let until = self.0.age() + Millis(wait);
        self.0.watch(until, 10, |_| {});
        self.0.compose()
    }

    fn key(&mut self, letter: char) {
        self.0.input(Input::Key(Key::Char(letter)));
    }
}

/// The names of the scenes that show the map and nothing over it.
fn map_scenes() -> impl Iterator<Item = String> {
    let arrivals =
        (1..=10).flat_map(|floor| [format!("arrival-{floor}"), format!("return-{floor}")]);
    let showcases = naqbu_looks::Showcase::all().map(|showcase| showcase.to_string());
    showcases.chain(arrivals).chain(["arrival-11", "arrival-50"].map(String::from))
}
