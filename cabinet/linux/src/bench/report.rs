//! The figures, as JSON or as a table.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::{Format, View};

/// The shortest of several times.
#[derive(Clone, Copy, Default)]
pub struct BestTime(Option<Duration>);

impl BestTime {
    pub fn keep_best(&mut self, time: Duration) {
        self.0 = Some(self.0.map_or(time, |best| best.min(time)));
    }

    pub fn millis(self) -> f64 {
        self.0.map_or(0.0, |time| time.as_nanos() as f64 / 1e6)
    }

    pub fn is_unmeasured(&self) -> bool {
        self.0.is_none()
    }
}

impl Serialize for BestTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.millis())
    }
}

#[derive(Serialize)]
pub struct BenchReport {
    width: u32,
    height: u32,
    pub format: Format,
    view: View,
    pub replays: u32,
    #[serde(rename = "copy_ms")]
    pub copy: BestTime,
    #[serde(rename = "plain_ms")]
    pub plain: BestTime,
    #[serde(rename = "pixman_ms", skip_serializing_if = "BestTime::is_unmeasured")]
    pub pixman: BestTime,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub real_play_mean_ms: Option<f64>,
    pub scenes: Vec<SceneReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<SpeedTarget>,
}

#[derive(Serialize)]
pub struct SceneReport {
    pub name: String,
    /// Whether it is real play rather than staged.
    pub recorded: bool,
    pub mean_ms: f64,
    pub max_ms: f64,
    /// The most effects dropped in one frame.
    pub shed: u32,
    /// How far into the scene its worst frame is.
    pub max_at_ms: u64,
    pub frames: usize,
    pub frame_step: u64,
    /// The pixels written when its last frame is drawn a second time.
    pub rewritten: u64,
}

/// The mean frame of the recordings, which are all of one length.
pub fn mean_of_real_play(scenes: &[SceneReport]) -> Option<f64> {
    let means = || scenes.iter().filter(|scene| scene.recorded).map(|scene| scene.mean_ms);
    means().next().map(|_| means().sum::<f64>() / means().count() as f64)
}

impl BenchReport {
    pub fn new((width, height): (u32, u32), format: Format, view: View) -> Self {
        let [copy, plain, pixman] = [BestTime::default(); 3];
        let (real_play_mean_ms, scenes, targets) = Default::default();
        Self {
            width,
            height,
            format,
            view,
            replays: 0,
            copy,
            plain,
            pixman,
            real_play_mean_ms,
            scenes,
            targets,
        }
    }

    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }
}

impl Display for BenchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<36}{:>9}{:>9}{:>8}{:>6}", "scene", "mean ms", "max ms", "at ms", "shed")?;
        for SceneReport { name, mean_ms, max_ms, max_at_ms, shed, frame_step, .. } in &self.scenes {
            write!(f, "{name:<36}{mean_ms:>9.3}{max_ms:>9.3}{max_at_ms:>8}{shed:>6}")?;
            match frame_step {
                1 => writeln!(f)?,
                _ => writeln!(f, "  (one frame in {frame_step})")?,
            }
        }
        let worst = self.scenes.iter().max_by(|a, b| a.max_ms.total_cmp(&b.max_ms));
        if let Some(SceneReport { name, max_ms, .. }) = worst {
            writeln!(f, "\n{:<36}{max_ms:>9.3}  ({name})", "worst frame")?;
        }
        if let Some(mean) = self.real_play_mean_ms {
            writeln!(f, "{:<36}{mean:>9.3}", "mean of real play")?;
        }
        let baselines = [
            ("copy of a 32-bit frame", self.copy),
            ("plain repaint", self.plain),
            ("plain repaint by pixman", self.pixman),
        ];
        for (name, time) in baselines.iter().filter(|(_, time)| !time.is_unmeasured()) {
            writeln!(f, "{name:<36}{:>9.3}", time.millis())?;
        }
        write!(f, "{}x{}, best of {} for each frame", self.width, self.height, self.replays)?;
        if !self.targets.is_empty() {
            writeln!(f)?;
        }
        self.targets.iter().try_for_each(|target| write!(f, "\n{target}"))
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    AtMost(f64),
    AtLeast(f64),
}

#[derive(Serialize)]
pub struct SpeedTarget {
    pub name: &'static str,
    pub measured: f64,
    #[serde(flatten)]
    pub limit: Limit,
    pub held: bool,
}

impl Display for SpeedTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, measured, limit, held } = self;
        let (bound, limit) = match limit {
            Limit::AtMost(most) => ("at most", most),
            Limit::AtLeast(least) => ("at least", least),
        };
        let verdict = if *held { "held" } else { "MISSED" };
        write!(f, "{name:<36}{measured:>9.3}  {verdict} ({bound} {limit})")
    }
}
