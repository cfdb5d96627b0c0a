//! Plays a script from power-on, on a virtual clock.

mod audio;
mod parse;
mod pointing;
mod step;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use naqbu_host::{Engine, Playback, StatusLine, Storage};
use naqbu_machine::{Budget, Monitor, PointingDevice, Seeding};
use naqbu_records::Millis;
use naqbu_rules::Replay;
use naqbu_text::{TextError, read_text};

use crate::cli::{AudioOptions, CommonOptions};
use crate::picture::{Picture, Size};
use crate::scenes::LEAD_IN;
use audio::AudioCapture;
use parse::parse_line;
use step::ScriptStep;

/// With no `--seed`, every script gets the same random seeds, and its runs are ranked.
const FIXED_SEEDS: Seeding = Seeding::Drawn(0);
/// A whole run by stick is a few hundred KiB.
const SIZE_LIMIT: u64 = 16 << 20;

/// A script whose lines have all been checked.
struct Script {
    name: String,
    text: String,
    /// The pointing device that its lines need.
    pointer: PointingDevice,
}

/// Reads the whole script before playing any of it, and saves even if playing it fails.
pub fn run(
    file: &Path,
    audio: &AudioOptions,
    record: Option<&Path>,
    common: &CommonOptions,
    out: &mut impl Write,
) -> Result<()> {
    ensure!(
        record.is_none() || common.floor.is_none(),
        "--record cannot go with --floor, because a replay begins on the first floor"
    );
    let monitor = common.monitor();
    let size = monitor.into();
    let script = Script::read(file, size)?;
    let (_, length) = script.schedule();
    let mut capture = AudioCapture::new(audio, length, &common.config()?.sound.voice)?;
    let temporary;
    let state_dir = if let Some(state_dir) = &common.state_dir {
        state_dir
    } else {
        temporary = tempfile::tempdir().context("cannot make a temporary state folder")?;
        temporary.path()
    };
    let mut launch = common.launch(state_dir.to_owned(), Storage::Immediate)?;
    launch.seeding.get_or_insert(FIXED_SEEDS);
    let mut engine = launch.start()?.0;
    engine.set_monitor(Monitor { pointer: monitor.pointer.max(script.pointer), ..monitor });
    let mut playback = Playback::new(engine);
    let restart = |engine: &mut Engine| launch.restart_if_wanted(engine).map(drop);
    let outcome = script.play(&mut playback, &mut capture, restart, size, out);
    let replay = playback.engine.machine().last_replay().cloned();
    playback.engine.shut_down();
    outcome.and(capture.finish())?;
    record.map_or(Ok(()), |file| write_replay(replay, file))
}

fn write_replay(replay: Option<Replay>, file: &Path) -> Result<()> {
    let replay = replay.context("--record: the script played no game of the Flood")?;
    fs::write(file, replay.to_bytes()).with_context(|| format!("cannot write {}", file.display()))
}

impl Script {
    fn read(file: &Path, size: Size) -> Result<Self> {
        let (name, text) = if file == "-" {
            ("stdin".to_owned(), read_text(io::stdin().lock(), SIZE_LIMIT))
        } else {
            let source = File::open(file).map_err(TextError::from);
            (file.display().to_string(), source.and_then(|source| read_text(source, SIZE_LIMIT)))
        };
        let text = text.map_err(|cause| anyhow!("{name}: {cause}"))?;
        let mut pointer = PointingDevice::None;
        for (number, line) in (1..).zip(text.lines()) {
            let here = |cause| anyhow!("{name}:{number}: {cause}");
            for step in parse_line(line).map_err(here)? {
                pointer = pointer.max(pointing::device_for(&step, size).map_err(here)?);
            }
        }
        Ok(Self { name, text, pointer })
    }

    /// Each step, with the number of its line.
    fn steps(&self) -> impl Iterator<Item = (usize, ScriptStep)> {
        (1..).zip(self.text.lines()).flat_map(|(number, line)| {
            parse_line(line).into_iter().flatten().map(move |step| (number, step))
        })
    }

    fn play(
        &self,
        playback: &mut Playback,
        capture: &mut AudioCapture,
        after_step: impl Fn(&mut Engine) -> Result<()>,
        size: Size,
        out: &mut impl Write,
    ) -> Result<()> {
        let (shot_times, _) = self.schedule();
        let mut shots_to_come = shot_times.as_slice();
        for (line, step) in self.steps() {
            let next_shot = shots_to_come.first();
            let span = match step {
                ScriptStep::Input(input) => {
                    playback.input(input);
                    continue;
                }
                ScriptStep::Wait(span) => span,
                // A tick with no time passing shows what an edge on the line before did.
                ScriptStep::Text | ScriptStep::Shot(_) | ScriptStep::Status => Millis(0),
            };
            let mut heard = Ok(());
            playback.watch(span, |engine, now| {
                if heard.is_ok() {
                    heard = capture.record_frame(engine, now, out);
                }
                if next_shot.is_some_and(|&shot| now + LEAD_IN >= shot) {
                    engine.compose(Budget::FULL);
                }
            });
            heard?;
            after_step(&mut playback.engine)?;
            let scene = playback.engine.compose(Budget::FULL);
            match step {
                ScriptStep::Text => write!(out, "{}", playback.engine.text())?,
                ScriptStep::Shot(file) => {
                    shots_to_come = &shots_to_come[1..];
                    let saved = Picture::of(scene, size)?.save(&file);
                    saved.with_context(|| format!("{}:{line}", self.name))?;
                }
                ScriptStep::Status => {
                    writeln!(out, "{}", StatusLine::from(playback.engine.status()))?
                }
                ScriptStep::Input(_) | ScriptStep::Wait(_) => {}
            }
        }
        Ok(())
    }

    /// When each shot is taken, and when the script ends.
    fn schedule(&self) -> (Vec<Millis>, Millis) {
        let (mut now, mut times) = (Millis(0), Vec::new());
        for (_, step) in self.steps() {
            match step {
                ScriptStep::Wait(span) => now += span,
                ScriptStep::Shot(_) => times.push(now),
                ScriptStep::Input(_) | ScriptStep::Text | ScriptStep::Status => {}
            }
        }
        (times, now)
    }
}

#[cfg(test)]
mod tests {
    use naqbu_tests::count;
    use naqbu_tests::fuzz::{MOST_ALLOCATED, Mutator};

    use super::*;

    const SAMPLE: &str = "wait 500\ntap start # begin\ntap a\nwait 2000\nhold up+left\nrelease up\n\
        type Ea.\nkey ctrl+s\nkey shift+down+right\ntouch 320 200\ntext\nstatus\n";

    #[test]
    fn a_long_line_takes_little_more_memory_than_its_text() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (verb, filler) in [("type", "aa"), ("tap", "a+"), ("key", "++")] {
            std::fs::write(&file, format!("{verb} {}a", filler.repeat(200_000))).unwrap();
            let used =
                allocation_counter::measure(|| _ = Script::read(file.path(), Size::default()));
            assert!(used.bytes_max < 4_000_000, "{verb}: {used:?}");
        }
    }

    #[test]
    fn no_script_panics_or_takes_unbounded_memory() {
        let file = tempfile::NamedTempFile::new().unwrap();

        let is_quick = |step| match step {
            ScriptStep::Wait(span) => span <= Millis(10_000),
            step => !matches!(step, ScriptStep::Shot(_)),
        };
        let (size, mut played) = (Size::default(), 0);
        for seed in 0..count(1000, 100_000) {
            std::fs::write(&file, Mutator::new(seed).text(SAMPLE)).unwrap();
            let mut script = None;
            let used =
                allocation_counter::measure(|| script = Script::read(file.path(), size).ok());
            assert!(used.bytes_max < MOST_ALLOCATED, "seed {seed}: {used:?}");
            if let Some(mut script) = script.filter(|_| seed % 10 == 0) {
                let shortened = script.text.lines().map(|line| {
                    let typed = line.trim_start().to_lowercase().starts_with("type");
                    line.chars().take(if typed { 100 } else { usize::MAX }).collect::<String>()
                });
                let quick = shortened
                    .filter(|line| parse_line(line).is_ok_and(|mut steps| steps.all(is_quick)));
                script.text = quick.collect::<Vec<_>>().join("\n");
                let mut playback = Playback::new(Engine::start(Default::default(), Storage::None));
                let (options, voice) = Default::default();
                let capture =
                    &mut AudioCapture::new(&options, script.schedule().1, &voice).unwrap();
                script.play(&mut playback, capture, |_| Ok(()), size, &mut io::sink()).unwrap();
                played += 1;
            }
        }
        assert!(played > 0);
    }
}
