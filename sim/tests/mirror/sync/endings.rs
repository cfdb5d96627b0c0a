//! From a death at the stick to a rank and a code on the tombstone.

use naqbu_host::{Playback, Storage};
use naqbu_machine::Budget;
use naqbu_records::Switch::{A, B, Down, Left, Right, Start};
use naqbu_records::{Millis, ScoredRun};
use naqbu_render::{PixelFormat, RgbColor, Scene};
use naqbu_rules::Turn;
use naqbu_tests::{Monitor, doomed_guest, park};

use super::proxy::FaultProxy;
use super::site::{PlaybackExt, Site, halves, scored_run};

pub fn park_a_doomed_guest(site: &Site) {
    let mut game = doomed_guest();
    game.stage().turn_and_kills(Turn(700), 9);
    park(&site.file("state"), game);
}

fn die(site: &Site) -> Playback {
    die_after(site, |_| {})
}

fn die_after(site: &Site, before_the_fight: fn(&mut Playback)) -> Playback {
    park_a_doomed_guest(site);
    let mut cabinet = site.boot(Storage::Immediate);
    cabinet.wait(Millis(5000));
    cabinet.taps(&[Start, Down, A]);
    cabinet.wait(Millis(4000));
    cabinet.tap(&[A]);
    before_the_fight(&mut cabinet);
    for _ in 0..20 {
        cabinet.tap(&[Right]);
        cabinet.wait(Millis(4000));
        if cabinet.engine.status().screen == "tombstone" {
            return cabinet;
        }
    }
    panic!("{}", cabinet.text());
}

/// What a phone reads from the right half of the frame, on a screen with square or tall pixels.
fn scan(scene: &Scene, size: (u32, u32), format: PixelFormat) -> Option<String> {
    scan_from_row(scene, 0, size, format)
}

pub fn scan_from_row(
    scene: &Scene,
    row: i16,
    size: (u32, u32),
    format: PixelFormat,
) -> Option<String> {
    let mut monitor = Monitor::with_format(size, format);
    monitor.show(scene);
    let [first, last] = [(40, row), (80, row + 20)]
        .map(|(x, y)| monitor.painter.layout().cell_bounds(x, y).top_left);
    let (across, down) = ((last.x - first.x) as usize, (last.y - first.y) as usize);
    const CAMERA: usize = 400;
    let mut photo = rqrr::PreparedImage::prepare_from_greyscale(CAMERA, CAMERA, |x, y| {
        let (x, y) = (first.x as usize + x * across / CAMERA, first.y as usize + y * down / CAMERA);
        monitor.pixel(x as u32, y as u32).g()
    });
    Some(photo.detect_grids().first()?.decode().ok()?.1)
}

#[test]
fn a_posted_run_learns_its_world_rank_and_takes_its_name_there() {
    let proxy = FaultProxy::up();
    let (site, other) = (Site::new(&proxy, "one"), Site::new(&proxy, "two"));
    other.store_deaths(0..2);
    other.sync();
    let mut cabinet = die(&site);
    let text = cabinet.text();
    let row = |board| text.lines().find(|line| line.contains(board)).unwrap_or_default();
    assert!(row("Deepest").contains("No. 1         No. 1"), "{text}");
    assert!(row("Most kills").contains("No. 1         No. 3"), "{text}");
    assert_eq!(cabinet.engine.status().outbox, 0);

    let link = scan(cabinet.engine.compose(Budget::FULL), (640, 480), PixelFormat::RGB565).unwrap();
    let card = proxy.get(link.strip_prefix(&proxy.url()).unwrap());
    assert!(link.contains("/r/") && card.contains("<title>Adapa"), "{link} {card}");

    cabinet.taps(&[A, Right, A, Down, A, Start]);
    cabinet.wait(Millis(3000));
    for half in halves(&cabinet.text()) {
        assert!(half.contains(" 1  Bk ") && !half.contains("Adapa"), "{half}");
    }
    proxy.assert_holds_once(3);
}

#[test]
fn a_run_stays_at_home_if_its_player_or_the_operator_says_so_or_it_is_unranked() {
    let proxy = FaultProxy::up();
    let [shy, forbidden, practice] = ["1", "2", "3"].map(|name| Site::new(&proxy, name));
    forbidden.configure(&proxy.url(), "[game]\nallow_posting = false");
    let turn_posting_off = |cabinet: &mut Playback| {
        cabinet.tap(&[Start]);
        cabinet.tap(&[Down, Left]);
        cabinet.tap(&[A]);
        ["Settings", "Post high scores"].into_iter().for_each(|row| cabinet.choose(row));
        cabinet.taps(&[B, B]);
    };
    for mut cabinet in [die_after(&shy, turn_posting_off), die(&forbidden)] {
        assert!(!cabinet.text().contains("World rank"));
        assert_eq!(cabinet.engine.status().outbox, 0);
    }
    practice.store_runs([ScoredRun { ranked: false, ..scored_run(1, "Ea") }]);
    assert_eq!(practice.sync().error, None);
    assert_eq!(proxy.batches(), []);
}

#[test]
fn a_power_cut_on_the_tombstone_leaves_the_run_in_the_outbox() {
    let proxy = FaultProxy::down();
    let (site, copy) = (Site::new(&proxy, "one"), Site::new(&proxy, "two"));
    let _still_running = die(&site);
    std::fs::create_dir(copy.file("state")).unwrap();
    for file in ["state/naqbu.db", "state/naqbu.db-wal"] {
        std::fs::copy(site.file(file), copy.file(file)).unwrap();
    }
    proxy.come_up();
    assert_eq!(copy.sync().sent, 1);
}

#[test]
fn the_code_scans_at_every_size_and_format_and_holds_only_the_address() {
    let sizes =
        [(320, 240), (720, 240), (720, 288), (640, 480), (800, 600), (1280, 720), (1920, 1080)];
    let proxy = FaultProxy::down();
    // The longest address of each of the three largest codes.
    for length in [32, 53, 78] {
        let site = Site::new(&proxy, &length.to_string());
        let page = format!("{:k<1$}/", format!("{}/", proxy.url()), length - 1);
        site.configure(&page, "");
        let mut cabinet = die(&site);
        assert!(cabinet.text().contains("Offline: it will be sent later"));
        assert_eq!(cabinet.engine.status().outbox, 1);
        let scene = cabinet.engine.compose(Budget::FULL);
        for size in sizes.into_iter().chain((length == 78).then_some((3840, 2160))) {
            for format in [PixelFormat::RGB565, PixelFormat::XRGB8888, PixelFormat::RGB_BYTES] {
                assert_eq!(scan(scene, size, format), Some(page.clone()), "{size:?} {format:?}");
            }
        }
    }
}

#[test]
fn an_address_too_long_for_a_code_is_written_out() {
    let proxy = FaultProxy::down();
    let site = Site::new(&proxy, "one");
    site.configure(&format!("{:k<198}", format!("{}/", proxy.url())), "");
    let text = die(&site).text();
    assert!(text.contains(&proxy.url()) && !text.contains('…'), "{text}");
}
