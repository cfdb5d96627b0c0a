//! What the whole machine's pixels promise: palette, contrast, flash safety and stillness.

mod contrast;
mod flashes;
mod palette;
mod stillness;

use naqbu_machine::{Budget, Input, Key, KeyLayout, Machine, NamedScene};
use naqbu_records::Millis;
use naqbu_render::Scene;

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
