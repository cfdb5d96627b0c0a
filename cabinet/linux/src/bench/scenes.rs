//! Playing the named scenes, and keeping each frame's best time.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use anyhow::Result;
use naqbu_records::{Millis, Zoom};
use naqbu_scenes::{NamedScene, Showing};

use super::report::{BestTime, SceneReport};
use super::screen::MemoryScreen;
use super::timed;

const FRAMES_PER_SECOND: u64 = 60;
/// A staged scene plays for the shorter time, and on to the longer while much of the screen is changing.
const SHORTEST: u64 = 3 * FRAMES_PER_SECOND / 2;
const LONGEST: u64 = 4 * FRAMES_PER_SECOND;
const BUSY: f64 = 0.25;
const MAX_REPLAYS: u32 = 4;
/// Leaves a margin within the 45 s that the command promises.
const ALLOWANCE: Duration = Duration::from_secs(32);

struct Timing {
    scene: NamedScene,
    zoom: Zoom,
    /// More than 1 where a slow machine has to skip frames to finish in time.
    step: u64,
    frames: Vec<BestTime>,
    shed: u32,
    rewritten: u64,
}

/// Returns the scenes' reports, and how many times they were played. Replays are rounds of all
/// the scenes, with the baselines between, so that a noisy moment spoils no figure.
pub fn measure(
    scenes: &[NamedScene],
    zoom: Zoom,
    screen: &mut MemoryScreen,
    replays: Option<NonZeroU32>,
    baselines: &mut dyn FnMut(&mut MemoryScreen) -> Result<()>,
) -> Result<(Vec<SceneReport>, u32)> {
    let start = Instant::now();
    baselines(screen)?;
    let mut timings = Vec::new();
    let mut step = 1;
    for (done, &scene) in (1..).zip(scenes) {
        let mut timing = Timing { scene, zoom, step, frames: Vec::new(), shed: 0, rewritten: 0 };
        timing.play(screen);
        timings.push(timing);
        // The longest and slowest scenes come early, so the first half may have most of the time.
        let share = (f64::from(done) / scenes.len() as f64).powf(0.25);
        let late = replays.is_none() && start.elapsed() > ALLOWANCE.mul_f64(share);
        step = if late { (2 * step).min(SHORTEST) } else { step.div_ceil(2) };
    }
    let (round, mut played) = (start.elapsed(), 1);
    let has_time = || start.elapsed() + round < ALLOWANCE;
    while replays.map_or(played < MAX_REPLAYS && has_time(), |all| played < all.get()) {
        baselines(screen)?;
        timings.iter_mut().for_each(|timing| timing.play(screen));
        played += 1;
    }
    baselines(screen)?;
    Ok((timings.iter().map(Timing::report).collect(), played))
}

impl Timing {
    /// The first frame paints the whole screen from nothing, and counts like any other.
    fn play(&mut self, screen: &mut MemoryScreen) {
        let mut showing = Showing::new(self.scene, self.zoom);
        showing.machine.set_monitor(screen.monitor());
        screen.painters.invalidate();
        let recorded = self.scene.length().map(|length| length.0 * FRAMES_PER_SECOND / 1000);
        let (shortest, longest) = (recorded.unwrap_or(SHORTEST), recorded.unwrap_or(LONGEST));
        for (index, frame) in (0..longest).step_by(self.step as usize).enumerate() {
            let mut written = 0;
            let composing = timed(|| {
                showing.tick(Millis(frame * 1000 / FRAMES_PER_SECOND));
                showing.compose();
            });
            screen.prepare(&mut showing.frame);
            let time = composing + timed(|| written = screen.draw(&showing.frame));
            self.frames.resize(self.frames.len().max(index + 1), BestTime::default());
            self.frames[index].keep_best(time);
            self.shed = self.shed.max(showing.machine.shed().max(showing.frame.map.dropped()));
            if frame + 1 >= shortest && (written as f64) < BUSY * screen.area() {
                break;
            }
        }
        self.rewritten = self.rewritten.max(screen.draw(&showing.frame));
    }

    fn report(&self) -> SceneReport {
        let times = || self.frames.iter().map(|frame| frame.millis());
        let (worst, max_ms) =
            (0..).zip(times()).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        SceneReport {
            name: self.scene.to_string(),
            recorded: self.scene.length().is_some(),
            mean_ms: times().sum::<f64>() / self.frames.len() as f64,
            max_ms,
            shed: self.shed,
            max_at_ms: worst * self.step * 1000 / FRAMES_PER_SECOND,
            frames: self.frames.len(),
            frame_step: self.step,
            rewritten: self.rewritten,
        }
    }
}
