//! `bench`: how long whole frames take, drawn into memory.

#[cfg(feature = "pixman")]
mod pixman;
mod plain;
mod report;
mod scenes;
mod screen;
mod targets;

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use naqbu_records::Zoom;
use naqbu_render::{PixelFormat, Rotation};
use naqbu_scenes::NamedScene;
use rustix::time::{ClockId, clock_gettime};

use report::BenchReport;
use screen::MemoryScreen;

const MAX_SIDE: u32 = 8192;
/// How many times each baseline is measured in each replay.
const BASELINE_TRIES: u32 = 5;

#[derive(Args)]
pub struct Options {
    /// Only this scene, as `naqbu-sim scenes` names it, or a recording such as recorded-1 or recorded-flood-1; may be repeated
    #[arg(long, value_name = "NAME", value_parser = parse_scene)]
    scene: Vec<NamedScene>,
    /// The screen, in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size)]
    size: (u32, u32),
    /// The pixel format
    #[arg(long, value_enum, default_value = "rgb565")]
    format: Format,
    /// Turn the picture clockwise: 0, 90, 180 or 270
    #[arg(long, value_name = "DEGREES", default_value = "0", value_parser = parse_rotation)]
    rotate: Rotation,
    /// How large the map is
    #[arg(long, value_enum, default_value = "close")]
    view: View,
    /// Play every frame this many times, however long it takes [default: up to 4, within 45 s]
    #[arg(long, value_name = "N")]
    replays: Option<NonZeroU32>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Fail if a target is missed; it needs a build with pixman
    #[arg(long)]
    check: bool,
}

#[derive(Clone, Copy, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Rgb565,
    Xrgb8888,
}

impl From<Format> for PixelFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Rgb565 => Self::RGB565,
            Format::Xrgb8888 => Self::XRGB8888,
        }
    }
}

#[derive(Clone, Copy, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum View {
    Close,
    Whole,
    Wide,
    Closest,
}

impl From<View> for Zoom {
    fn from(view: View) -> Self {
        match view {
            View::Close => Self::Close,
            View::Whole => Self::Whole,
            View::Wide => Self::Wide,
            View::Closest => Self::Closest,
        }
    }
}

fn parse_scene(name: &str) -> Result<NamedScene, &'static str> {
    NamedScene::parse(name).ok_or("there is no such scene; `naqbu-sim scenes` lists them")
}

fn parse_rotation(degrees: &str) -> Result<Rotation, &'static str> {
    let turns = ["0", "90", "180", "270"].iter().position(|&turn| turn == degrees);
    turns.map(|turns| Rotation::ALL[turns]).ok_or("expected 0, 90, 180 or 270")
}

fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let side = |side: &str| side.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    text.split_once('x')
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or_else(|| format!("expected a size like 1920x1080, each side from 1 to {MAX_SIDE}"))
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(
        cfg!(feature = "pixman") || !options.check,
        "--check compares with pixman, so build with `--features pixman`"
    );
    let all = || NamedScene::recorded().chain(NamedScene::all()).collect();
    let chosen = if options.scene.is_empty() { all() } else { options.scene.clone() };
    let mut screen = MemoryScreen::new(options.size, options.format.into(), options.rotate);
    let mut report = BenchReport::new(options.size, options.format, options.view);
    let mut baselines = |screen: &mut MemoryScreen| {
        for _ in 0..BASELINE_TRIES {
            report.copy.keep_best(screen.time_a_copy());
            report.plain.keep_best(plain::time(screen));
            #[cfg(feature = "pixman")]
            report.pixman.keep_best(pixman::time(options.size, options.format)?);
        }
        Ok(())
    };
    (report.scenes, report.replays) = scenes::measure(
        &chosen,
        options.view.into(),
        &mut screen,
        options.replays,
        &mut baselines,
    )?;
    report.real_play_mean_ms = report::mean_of_real_play(&report.scenes);
    report.targets = targets::judge(&report);
    let text = if options.json { serde_json::to_string(&report)? } else { report.to_string() };
    writeln!(io::stdout(), "{text}")?;
    let missed = report.targets.iter().filter(|target| !target.held).count();
    ensure!(!options.check || missed == 0, "missed {missed} of {} targets", report.targets.len());
    Ok(())
}

/// How much of this thread's CPU time `work` takes.
fn timed(work: impl FnOnce()) -> Duration {
    let now = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
    let start = now();
    work();
    now().saturating_sub(start)
}
