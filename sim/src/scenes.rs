//! The named scenes: listing them, and drawing one.

use std::io::Write;

use anyhow::Result;
use naqbu_host::{Engine, Playback};
use naqbu_machine::{Budget, Monitor, NamedScene};
use naqbu_records::Millis;
use naqbu_text::nearest;

use crate::picture::Picture;

/// Morphs and trails grow out of earlier frames, so those this close before a picture are composed.
pub const LEAD_IN: Millis = Millis(1000);

pub fn list(out: &mut impl Write) -> Result<()> {
    NamedScene::all().try_for_each(|scene| writeln!(out, "{}", scene.name()))?;
    Ok(())
}

pub fn parse(name: &str) -> Result<NamedScene, String> {
    let name = name.trim().to_lowercase();
    NamedScene::parse(&name).ok_or_else(|| {
        let names: Vec<_> = NamedScene::all().map(|scene| scene.name().to_string()).collect();
        let suggestion = nearest(&name, names.iter().map(String::as_str)).unwrap_or_default();
        format!(
            "there is no such scene; the nearest is `{suggestion}`, and `scenes` lists them all"
        )
    })
}

/// The scene as it looks `at` this long after it begins.
pub fn draw(scene: NamedScene, at: Millis, monitor: Monitor) -> Result<Picture> {
    let mut playback = Playback::new(Engine::staged(scene));
    playback.engine.set_monitor(monitor);
    playback.engine.compose(Budget::FULL);
    playback.watch(at, |engine, now| {
        if now + LEAD_IN >= at {
            engine.compose(Budget::FULL);
        }
    });
    Picture::of(playback.engine.compose(Budget::FULL), monitor.into())
}
