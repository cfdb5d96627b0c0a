//! The named scenes: listing them, and drawing one.

use std::io::Write;

use anyhow::Result;
use naqbu_machine::Monitor;
use naqbu_records::{Millis, Zoom};
use naqbu_scenes::{NamedScene, Showing};
use naqbu_text::nearest;

use crate::picture::Picture;

/// Morphs and trails grow out of earlier frames, so those this close before a picture are composed.
pub const LEAD_IN: Millis = Millis(1000);

pub fn list(out: &mut impl Write) -> Result<()> {
    NamedScene::all().try_for_each(|scene| writeln!(out, "{scene}"))?;
    Ok(())
}

pub fn parse(name: &str) -> Result<NamedScene, String> {
    let name = name.trim().to_lowercase();
    NamedScene::parse(&name).ok_or_else(|| {
        let names: Vec<_> = NamedScene::all().map(|scene| scene.to_string()).collect();
        let suggestion = nearest(&name, names.iter().map(String::as_str)).unwrap_or_default();
        format!(
            "there is no such scene; the nearest is `{suggestion}`, and `scenes` lists them all"
        )
    })
}

/// The scene as it looks `at` this long after it begins.
pub fn draw(scene: NamedScene, at: Millis, zoom: Zoom, monitor: Monitor) -> Result<Picture> {
    let mut showing = Showing::new(scene, zoom);
    showing.machine.set_monitor(monitor);
    showing.compose();
    showing.watch(at, 60, |showing| {
        if showing.age() + LEAD_IN >= at {
            showing.compose();
        }
    });
    Picture::of(showing.compose(), monitor.into())
}
