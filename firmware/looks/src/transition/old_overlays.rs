//! What the screen being left had besides its cells: its wings, its chart and its large text.

use heapless::Vec;
use naqbu_render::{Chart, GridSize, Layer, Letter, Scene, WingText};

use crate::maths::{WHOLE, byte, part};

/// More than the HUD, a caption and the demo's buttons have. Any others go at once.
const MOST_LETTERS: usize = 96;

#[derive(Clone, Debug)]
pub(super) struct OldOverlays {
    wings: WingText,
    chart: Chart,
    letters: Vec<Letter, MOST_LETTERS>,
}

impl Default for OldOverlays {
    fn default() -> Self {
        let wings = WingText::new(GridSize::STANDARD, 0);
        Self { wings, chart: Chart::default(), letters: Vec::new() }
    }
}

impl OldOverlays {
    pub fn take(&mut self, scene: &Scene) {
        self.wings.clone_from(&scene.wings);
        self.chart.clone_from(&scene.chart);
        let letters = scene.map.letters().iter().filter(|letter| letter.layer == Layer::Overlay);
        self.letters = letters.copied().take(MOST_LETTERS).collect();
    }

    /// `gone` says how far the new screen has replaced the old at a cell, out of 256.
    pub fn draw(&self, scene: &mut Scene, gone: impl Fn(i16, i16) -> i32) {
        let is_old = |column, row| gone(column, row) < WHOLE / 2;
        scene.wings.restore(&self.wings, is_old);
        let chart = if scene.chart.patches().is_empty() { &self.chart } else { &scene.chart };
        let (column, row) = chart.area().centre();
        if is_old(column, row) {
            scene.chart.clone_from(&self.chart);
        }
        for &letter in &self.letters {
            let opacity =
                byte(part(letter.opacity.into(), WHOLE - gone(letter.column, letter.row)));
            if opacity > 0 {
                scene.map.push(Letter { opacity, ..letter });
            }
        }
    }
}
