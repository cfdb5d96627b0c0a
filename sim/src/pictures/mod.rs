//! The pictures of the README and the manual, drawn by the game itself from real play.

mod animation;
mod flood;
mod moment;
mod palette;
mod staged;

use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use naqbu_host::{Engine, Playback, Storage};
use naqbu_machine::stage::Menu;
use naqbu_machine::{Budget, PointingDevice, Setup};
use naqbu_records::Millis;
use naqbu_render::{Cell, Rgb888, RgbColor, Scene};
use naqbu_rules::{Depth, Game, Place};
use naqbu_store::Store;
use naqbu_text::log;
use tempfile::TempDir;

use self::moment::{Moment, has_enki, has_spell};
use crate::picture::{Picture, Size, write_file};

/// The smallest screen with square pixels.
const THUMBNAIL: Size = Size::new(640, 480);
const UPRIGHT: Size = Size::new(1080, 1920);
/// The smallest screen with wings.
const FLOOD_FILM: Size = Size::new(854, 480);
const FLOOD_STILL: Size = Size::new(1280, 720);

/// Each file, and the floor, the menu and the screen that it shows.
const SCREENSHOTS: [(&str, Depth, Option<Menu>, Size, PointingDevice); 5] = [
    ("play.png", Depth(6), None, Size::new(1280, 720), PointingDevice::None),
    ("site-map-wide.png", Depth(5), None, Size::new(1920, 1080), PointingDevice::None),
    ("site-map-small.png", Depth(5), Some(Menu::Map), THUMBNAIL, PointingDevice::None),
    ("site-map-upright.png", Depth(5), Some(Menu::Map), UPRIGHT, PointingDevice::None),
    ("upright.png", Depth(5), None, UPRIGHT, PointingDevice::Touch),
];

const SHEET_COLUMNS: u32 = 3;
const SHEET_GAP: u32 = 12;
const LABEL_INK: Rgb888 = Rgb888::new(0xe8, 0xc8, 0x78);
/// Labels are cut from the top row of a screen this large, which makes them half as large again as
/// a thumbnail's letters.
const LABEL_SCREEN: Size = Size::new(960, 720);
const LABEL_HEIGHT: u32 = 24;

const ANIMATION_INTERVAL: Millis = Millis(100);
/// From MORIA until the banner has decoded.
const TITLE_CLIP: Range<Millis> = Millis(3000)..Millis(5500);
/// The first floor's arrival and its title card.
const ARRIVAL_CLIP: Range<Millis> = Millis(54_500)..Millis(55_500);
/// The animation shows a fight from the demo on each of these floors.
const DEMO_FLOORS: [Depth; 3] = [Depth(2), Depth(6), Depth(10)];
const CROWD: usize = 4;
const DEMO_CLIP: Millis = Millis(1500);
/// By now attract mode has shown every floor.
const LAST_ROUND: Millis = Millis(1_000_000);

pub fn draw_all(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let file = |name| {
        let file = folder.join(name);
        log(format_args!("drawing {}", file.display()));
        file
    };
    let games = flood::play_games()?;
    let frames = flood::best_stretch(&games)?.film(FLOOD_FILM, ANIMATION_INTERVAL)?;
    write_file(
        &file("flood.png"),
        &animation::encode_in_few_colours(&frames, ANIMATION_INTERVAL)?,
    )?;
    for (name, moment) in flood::best_moments(&games)? {
        moment.draw(FLOOD_STILL)?.save(&file(name))?;
    }
    for (name, floor, menu, size, pointer) in SCREENSHOTS {
        let file = file(name);
        Moment::best_on(floor).draw(size.monitor(pointer), menu)?.save(&file)?;
    }
    let sheet = file("depths.png");
    contact_sheet()?.save(&sheet)?;
    write_file(&file("attract.png"), &animation::encode(&attract()?, ANIMATION_INTERVAL)?)
}

/// The title, the town and the ten floors.
fn contact_sheet() -> Result<Picture> {
    let (mut playback, _disk) = switch_on()?;
    playback.wait(TITLE_CLIP.end);
    let title = Picture::of(playback.engine.compose(Budget::FULL), THUMBNAIL)?;
    let mut tiles = vec![(title, "The title".to_owned())];
    for depth in (0..=Depth::BOTTOM.0).map(Depth) {
        let picture = Moment::best_on(depth).draw(THUMBNAIL.monitor(PointingDevice::None), None)?;
        tiles.push((picture, format!("{depth}: {}", Place::of(depth).row().name)));
    }

    let pitch = Size::new(THUMBNAIL.width + SHEET_GAP, LABEL_HEIGHT + THUMBNAIL.height + SHEET_GAP);
    let rows = u32::try_from(tiles.len())?.div_ceil(SHEET_COLUMNS);
    let (width, height) = (SHEET_COLUMNS * pitch.width, rows * pitch.height);
    let mut sheet = Picture::black(Size::new(SHEET_GAP + width, SHEET_GAP + height));
    for (index, (thumbnail, caption)) in (0..).zip(tiles) {
        let left = SHEET_GAP + index % SHEET_COLUMNS * pitch.width;
        let top = SHEET_GAP + index / SHEET_COLUMNS * pitch.height;
        sheet.paste(&label(&caption)?, left, top);
        sheet.paste(&thumbnail, left, top + LABEL_HEIGHT);
    }
    Ok(sheet)
}

fn label(caption: &str) -> Result<Picture> {
    let mut scene = Box::<Scene>::default();
    scene.terminal.print(0, 0, caption, Cell::new(' ', LABEL_INK, Rgb888::BLACK).bold());
    let mut label = Picture::black(Size::new(THUMBNAIL.width, LABEL_HEIGHT));
    label.paste(&Picture::of(&scene, LABEL_SCREEN)?, 0, 0);
    Ok(label)
}

/// Frames from a cabinet that is switched on and left alone.
fn attract() -> Result<Vec<Picture>> {
    let (mut playback, _disk) = switch_on()?;
    playback.wait(TITLE_CLIP.start);
    let mut frames = film(&mut playback, TITLE_CLIP.end - TITLE_CLIP.start)?;
    let last_of_title = frames.len() - 1;
    while playback.now() < ARRIVAL_CLIP.start {
        pass_frame(&mut playback);
    }
    frames.extend(film(&mut playback, ARRIVAL_CLIP.end - ARRIVAL_CLIP.start)?);
    for floor in DEMO_FLOORS {
        await_fight(&mut playback, floor)?;
        frames.extend(film(&mut playback, DEMO_CLIP)?);
    }
    // A viewer that cannot animate shows the first frame.
    frames.rotate_left(last_of_title);
    Ok(frames)
}

/// A cabinet and its disk, without which the title would report that nothing can be saved.
fn switch_on() -> Result<(Playback, TempDir)> {
    let disk = tempfile::tempdir().context("cannot make a temporary state folder")?;
    let storage = Storage::Immediate(Store::open(disk.path())?);
    Ok((Playback::new(Engine::start(Setup::default(), storage)), disk))
}

fn film(playback: &mut Playback, length: Millis) -> Result<Vec<Picture>> {
    let next_frame = |_| {
        playback.wait(ANIMATION_INTERVAL);
        Picture::of(playback.engine.compose(Budget::FULL), THUMBNAIL)
    };
    (0..length.0 / ANIMATION_INTERVAL.0).map(next_frame).collect()
}

/// Plays on until the demo on this floor casts a spell at a crowd, which in the Abzu has Enki in it.
fn await_fight(playback: &mut Playback, floor: Depth) -> Result<()> {
    let is_fight = |game: &Game| {
        let is_crowd = game.foes().len() >= CROWD && has_enki(game) == (floor == Depth::BOTTOM);
        game.depth() == floor && is_crowd && has_spell(game)
    };
    while playback.engine.status().screen != "demo"
        || !playback.engine.machine().game().is_some_and(is_fight)
    {
        ensure!(playback.now() < LAST_ROUND, "the demo had no great fight at {floor}");
        pass_frame(playback);
    }
    Ok(())
}

/// Transitions and trails grow out of earlier frames, so even those not filmed are composed.
fn pass_frame(playback: &mut Playback) {
    playback.wait(ANIMATION_INTERVAL);
    playback.engine.compose(Budget::FULL);
}

#[cfg(test)]
mod tests {
    use naqbu_scenes::{NamedScene, Showing};

    use super::*;

    /// By now a scene is in motion, and its messages have yet to fade.
    const SETTLED: Millis = Millis(2500);

    /// How the screens report trouble with the storage, and a shelf that looks like a mistake.
    const FAULTS: [&str; 9] = [
        "storage has failed",
        "storage is",
        "Not saving",
        "NOT SAVED",
        "OUT OF ORDER",
        "cannot be saved",
        "cannot be stored",
        "could not be recorded",
        "Sold out",
    ];

    pub(super) fn fault_shown(scene: &Scene) -> Option<&'static str> {
        let text = scene.plain_text().to_string();
        FAULTS.into_iter().find(|fault| text.contains(fault))
    }

    #[test]
    fn the_filmed_cabinet_shows_no_fault_in_a_round_of_attract_mode() {
        let (mut playback, _disk) = switch_on().unwrap();
        for second in 1..=100 {
            playback.wait(Millis(1000));
            let scene = playback.engine.compose(Budget::FULL);
            assert_eq!(fault_shown(scene), None, "after {second} s");
        }
    }

    #[test]
    fn only_the_scene_that_is_about_a_fault_shows_one() {
        let shows_fault = |&scene: &NamedScene| {
            let mut showing = Showing::new(scene, naqbu_records::Zoom::Close);
            [SETTLED, SETTLED + SETTLED].into_iter().any(|age| {
                showing.watch(age, 60, |_| {});
                fault_shown(showing.compose()).is_some()
            })
        };
        let faulty: Vec<_> =
            NamedScene::all().filter(shows_fault).map(|scene| scene.to_string()).collect();
        assert_eq!(faulty, ["out-of-order"]);
    }
}
