//! What `doctor` says of the display. It maps the framebuffer but draws nothing.

use std::io::ErrorKind;

use naqbu_host::Display as Settings;
use naqbu_render::{GridSize, Layout};

use super::device::{Device, FramebufferInfo, Framebuffers};
use super::driver::Driver;
use super::geometry::{Geometry, VideoMode};
use super::watcher::choose;
use crate::finding::Finding;

/// The largest screen whose frame times have been measured.
const LARGEST: u32 = 1920 * 1080;
/// A letter with fewer pixels either way loses strokes.
const SMALLEST_CELL: u32 = 8;
const PIN_A_MODE: &str = "Add `video=HDMI-A-1:1920x1080MR-32@60` to the kernel's command line, or \
                          on a Pi 3 or Zero 2 W `video=HDMI-A-1:1280x720MR-32@60`.";

const CARD_MODE: &str = "Set `video=HDMI-A-1:1280x720MR-32@60` in the card's kernel.txt.";

pub fn diagnose(source: &impl Framebuffers, settings: &Settings) -> Vec<Finding> {
    inspect(source, settings).unwrap_or_else(|failure| vec![failure])
}

fn describe(FramebufferInfo { node, name }: &FramebufferInfo) -> String {
    format!("{} ({name})", node.path.display())
}

/// The error is a finding after which there is no more to look at.
fn inspect(source: &impl Framebuffers, settings: &Settings) -> Result<Vec<Finding>, Finding> {
    let chosen = choose(source, settings).ok_or_else(|| absence(source, settings))?;
    let shown = describe(&chosen);
    let mut device = source.open(&chosen.node).map_err(|error| {
        let refused = error.kind() == ErrorKind::PermissionDenied;
        let fix = if refused { "Use sudo, or join the group video." } else { "Look in `dmesg`." };
        Finding::fail(format_args!("cannot open {shown}: {error}"), fix)
    })?;
    let mode @ VideoMode { width, height, bits_per_pixel, .. } = device.mode();
    let shown = format!("{shown} is {width}x{height}, {bits_per_pixel} bits");
    let geometry = Geometry::check(mode, device.memory()).map_err(|why| {
        Finding::fail(format_args!("{shown}, and cannot be used: {why}"), PIN_A_MODE)
            .on_card(CARD_MODE)
    })?;
    let flipping = match geometry.spare_page(device.memory()) {
        Some(_) if settings.page_flip => Finding::ok("it flips between two pages"),
        Some(_) => Finding::warn(
            "the picture may tear, because [display] page_flip is off",
            "Set it to true, then `systemctl restart naqbu`.",
        ),
        None => one_page(mode, Driver::of(&chosen.name)),
    };
    Ok(vec![size(&shown, mode), flipping])
}

fn absence(source: &impl Framebuffers, settings: &Settings) -> Finding {
    let present: Vec<_> = source.candidates().iter().map(describe).collect();
    match &settings.device {
        Some(wanted) if !present.is_empty() => Finding::fail(
            format_args!("no framebuffer matches [display] device = {wanted:?}"),
            format_args!("Set it to \"auto\", or to one of: {}.", present.join(", ")),
        ),
        _ => Finding::fail(
            "there is no framebuffer",
            "Connect the monitor and switch it on. A Pi needs `dtoverlay=vc4-kms-v3d` in config.txt.",
        ).on_card("Connect the monitor and switch it on, then start the cabinet again."),
    }
}

fn size(shown: &str, VideoMode { width, height, .. }: VideoMode) -> Finding {
    // An upright screen has a grid of its own, with letters about as large as if it lay flat.
    let cell = Layout::new(width.max(height), width.min(height), GridSize::STANDARD).cell();
    if cell.width.min(cell.height) < SMALLEST_CELL {
        let letters = format!("{}x{}", cell.width, cell.height);
        Finding::warn(
            format_args!("{shown}, so letters have {letters} pixels and are too small to read"),
            "Use a screen or a mode of at least 640x480, or 720x240 on composite.",
        )
    } else if width.saturating_mul(height) > LARGEST {
        Finding::warn(format_args!("{shown}, which may be too many pixels to keep up"), PIN_A_MODE)
            .on_card(CARD_MODE)
    } else {
        Finding::ok(shown)
    }
}

fn one_page(VideoMode { height, virtual_height, .. }: VideoMode, driver: Driver) -> Finding {
    // DRM cuts a request for two pages down to the most rows that the hardware has.
    let was_cut = virtual_height > height;
    let limit = format!("The driver allows {virtual_height} rows, which is too few for two pages.");
    let fix = match (driver, was_cut) {
        (Driver::Plain, _) => {
            "This driver cannot flip. A Pi's own can: put `dtoverlay=vc4-kms-v3d` in config.txt."
                .into()
        }
        (Driver::Vc4, true) => {
            format!("{limit} Add `video=HDMI-A-1:1280x720MR-32@60` to the kernel's command line.")
        }
        (_, true) => format!("{limit} Use a mode of at most {} lines.", virtual_height / 2),
        (_, false) => "The package asks for two from the next boot. If this stays, add \
                       `drm_kms_helper.drm_fbdev_overalloc=200` to the kernel's command line."
            .into(),
    };
    Finding::warn("the picture may tear, because the framebuffer has one page", fix)
        .on_card(CARD_MODE)
}
