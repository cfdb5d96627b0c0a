//! The Flood's map, as the simulated expert plays each floor: what matters is plain, nothing
//! strobes, and reduced motion holds still.

use naqbu_looks::{Frame, Looks, Style};
use naqbu_records::{Millis, Zoom};
use naqbu_render::{Area, PixelFormat, RgbColor, Scene};
use naqbu_rules::{Depth, Event, FLOOD_FLOOR, FloodCommand, FloodEvent, FloodView, Pos, Wetness};
use naqbu_scenes::FloodPlay;
use naqbu_tests::{Monitor, count};

use super::contrast::{ContrastMeter, square_pixels};
use super::flashes::{FRAME, assert_safe, flashes};

const VIEWPORT: Area = Area::new(0, 3, 80, 26);
const FULL: Style = Style { reduced_motion: false, clean_display: false };
const CLEAN: Style = Style { clean_display: true, ..FULL };
const STILL: Style = Style { reduced_motion: true, ..FULL };
/// By then the looks of the last command have played out.
const SETTLED: u64 = 4000;

/// One floor's play, and the looks that have watched it.
struct Watch {
    play: FloodPlay,
    looks: Box<Looks>,
    scene: Box<Scene>,
}

impl Watch {
    /// The water comes three seconds after the hero.
    fn new(floor: u32, seed: u64) -> Self {
        let mut play = FloodPlay::new(Depth(floor), seed);
        let calm = play.game.flood().unwrap().water().ticks_until;
        play.game.stage().water(calm - 30);
        let mut looks = Box::<Looks>::default();
        looks.enter(&play.game, play.now);
        Self { play, looks, scene: Box::default() }
    }

    fn on_every_floor() -> impl Iterator<Item = Self> {
        (0..count(1, 10)).flat_map(|seed| (1..=10).map(move |floor| Self::new(floor, seed)))
    }

    fn name(&self) -> String {
        let game = &self.play.game;
        format!("floor {} of seed {}, turn {}", game.depth().0, game.seed(), game.turn().0)
    }

    fn flood(&self) -> FloodView<'_> {
        self.play.game.flood().unwrap()
    }

    fn advance(&mut self) -> Option<FloodCommand> {
        self.play.advance().inspect(|_| self.looks.observe(&self.play.game, self.play.now))
    }

    /// Plays on until an input leaves an event like this, and says whether one did.
    fn until(&mut self, is_wanted: fn(FloodEvent) -> bool) -> bool {
        let is_wanted = |event: &Event| matches!(*event, Event::Flood(it) if is_wanted(it));
        while self.advance().is_some() {
            if self.play.game.events().iter().any(is_wanted) {
                return true;
            }
        }
        false
    }

    fn frame(&self, style: Style, after: u64) -> Frame {
        let now = self.play.now + Millis(after);
        Frame { zoom: Zoom::Close, viewport: VIEWPORT, style, ..Frame::at(now) }
    }

    fn paint(&mut self, style: Style, after: u64) -> &mut Scene {
        let frame = self.frame(style, after);
        self.scene.clear();
        self.looks.paint(&self.play.game, &frame, &mut self.scene);
        self.looks.grade(&self.play.game, &frame, &mut self.scene);
        &mut self.scene
    }

    /// The mean grey of each of these squares that has no letter on it, from the darkest.
    fn greys(&self, screen: &Monitor, is_wanted: impl Fn(Pos) -> bool) -> Vec<u32> {
        let (game, placement) = (&self.play.game, self.looks.placement(&self.frame(FULL, 0)));
        let is_bare = |&pos: &Pos| {
            let square = game.square(pos);
            let is_taken = pos == game.pos() || game.creature_at(pos).is_some();
            let is_stairs = self.flood().stairs() == Some(pos);
            !is_taken && !is_stairs && square.item.is_none() && square.gold.is_none()
        };
        let grey = |pos: Pos| {
            let pixels = square_pixels(screen, &self.scene.projection, placement.grid_cell(pos))?;
            let greys: Vec<u32> = pixels
                .map(|(x, y)| screen.pixel(x, y))
                .map(|it| 77 * u32::from(it.r()) + 150 * u32::from(it.g()) + 29 * u32::from(it.b()))
                .collect();
            Some(greys.iter().sum::<u32>() / greys.len() as u32 / 256)
        };
        let squares = self.flood().ground().iter().filter(is_bare).filter(|&pos| is_wanted(pos));
        let mut greys: Vec<_> = squares.filter_map(grey).collect();
        greys.sort_unstable();
        greys
    }
}

fn is_mark(event: FloodEvent) -> bool {
    matches!(event, FloodEvent::Marked(_))
}

/// Each is judged a fifth of a second after a blow is marked, while the turn's sparks still fly.
#[test]
fn in_greyscale_marks_and_water_stand_out_on_every_floor_and_display() {
    let mut screen = Monitor::with_format((640, 480), PixelFormat::RGB_BYTES);
    let (mut faults, mut judged) = (Vec::new(), [[0; 2]; 10]);
    for mut watch in Watch::on_every_floor() {
        let mut last_dry = Vec::new();
        while (0..count(3, 1)).all(|_| watch.until(is_mark)) {
            // Quick kills can hold it back for most of a floor.
            let calm = watch.flood().water().ticks_until;
            watch.play.game.stage().water(if calm > 0 { calm + 50 } else { 0 });
            for style in [FULL, CLEAN, STILL] {
                screen.show(watch.paint(style, 200));
                let flood = watch.flood();
                let unmarked = |wet: bool| {
                    let is_wet = |pos| flood.water_at(pos) > Wetness::Next;
                    watch.greys(&screen, |pos| !flood.is_marked(pos) && is_wet(pos) == wet)
                };
                let marked = watch.greys(&screen, |pos| flood.is_marked(pos));
                let (dry, wet) = (unmarked(false), unmarked(true));
                // The last few dry squares may all be under one spell's light.
                let dry = if dry.len() < 20 { last_dry.clone() } else { dry };
                last_dry.clone_from(&dry);
                let median = |greys: &[u32]| greys.get(greys.len() / 2).copied().unwrap_or(0);
                let tenth = |greys: &[u32]| greys.get(greys.len() / 10).copied();
                let mut require = |what, kind: usize, grey: Option<u32>, least: u32| {
                    judged[watch.play.game.depth().0 as usize - 1][kind] += grey.iter().count();
                    if grey.is_some_and(|grey| grey < least) {
                        faults.push(format!(
                            "{}, {style:?}: {what} {grey:?} < {least}",
                            watch.name()
                        ));
                    }
                };
                require("a mark over the floor", 0, marked.first().copied(), median(&dry) + 64);
                let deep = if wet.len() > 60 { median(&wet) } else { 0 };
                require("a mark over the water", 0, marked.first().copied(), deep + 16);
                require("the water", 1, tenth(&wet), median(&dry) + 24);
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(judged.as_flattened().iter().all(|&times| times > 0), "{judged:?}");
}

#[test]
fn letters_keep_their_contrast_on_marks_and_in_the_water() {
    let mut meter = ContrastMeter::new(640, 480);
    for mut watch in Watch::on_every_floor() {
        let mut styles = [FULL, CLEAN, STILL].into_iter().cycle();
        while watch.until(|event| is_mark(event) || matches!(event, FloodEvent::BlowFell { .. })) {
            let style = styles.next().unwrap();
            meter.measure(&format!("{}, {style:?}", watch.name()), watch.paint(style, SETTLED));
        }
        let mut drowned = Watch::new(watch.play.game.depth().0, watch.play.game.seed());
        drowned.play.game.stage().water(1000);
        meter.measure(&format!("{}, under water", drowned.name()), drowned.paint(FULL, SETTLED));
    }
    assert!(meter.faults.is_empty(), "{:#?}", meter.faults);
}

/// A turn every 96 ms, which is as fast as the rules allow for long.
#[test]
fn the_fastest_fight_flashes_at_most_twice_a_second() {
    for mut watch in Watch::on_every_floor() {
        watch.until(is_mark);
        let start = watch.play.now;
        let starts = flashes(|frame, screen| {
            let now = start + Millis(frame * FRAME);
            while let Some(command) = (frame % 6 == 0).then(|| watch.play.advance()).flatten() {
                watch.looks.observe(&watch.play.game, now);
                if command != FloodCommand::Tick {
                    break;
                }
            }
            watch.play.now = now;
            screen.show(watch.paint(FULL, 0));
        });
        assert_safe(&watch.name(), &starts);
    }
}

#[test]
fn with_reduced_motion_nothing_moves_between_commands_and_nothing_shakes() {
    let mut screen = Monitor::with_format((640, 480), PixelFormat::RGB_BYTES);
    for mut watch in Watch::on_every_floor() {
        let resting = watch.paint(STILL, 0).projection;
        let moments: [fn(FloodEvent) -> bool; 4] = [
            |_| true,
            is_mark,
            |event| matches!(event, FloodEvent::DoubleBlow(_)),
            |event| matches!(event, FloodEvent::GuardianFell { .. }),
        ];
        for moment in moments {
            watch.until(moment);
            let projection = watch.paint(STILL, 20).projection;
            assert_eq!(projection, resting, "{}", watch.name());
            screen.show(watch.paint(STILL, SETTLED));
            for wait in [17, 66, 450, 1300] {
                assert_eq!(screen.show(watch.paint(STILL, SETTLED + wait)), 0, "{}", watch.name());
            }
        }
    }
}

#[test]
fn a_heavy_blow_holds_the_picture_and_shakes_a_camera_that_is_otherwise_still() {
    let mut watch = Watch::new(4, 0);
    let resting = watch.paint(FULL, 0).projection;
    assert!(watch.until(|event| matches!(event, FloodEvent::DoubleBlow(_))));
    let pause = (watch.looks.pause_until() - watch.play.now).0;
    assert!((60..200).contains(&pause), "{pause}");
    let [early, late, after] = [40, pause, pause + 40].map(|at| watch.paint(FULL, at).map.clone());
    assert!(early == late && late != after);
    assert_ne!(watch.paint(FULL, 20).projection, resting);
    assert_eq!(watch.paint(FULL, 250).projection, resting);

    let placement = watch.looks.placement(&watch.frame(FULL, 250));
    assert_eq!(placement.terminal_cell(Pos::new(FLOOD_FLOOR.left, FLOOD_FLOOR.top)), (1, 4));
    assert_eq!(placement.terminal_cell(Pos::new(FLOOD_FLOOR.right, FLOOD_FLOOR.bottom)), (79, 28));
}

#[test]
fn on_an_upright_screen_the_camera_keeps_the_hero_and_a_marks_owner_in_view() {
    for mut watch in Watch::on_every_floor() {
        while watch.advance().is_some() {
            let frame = Frame { viewport: Area::new(0, 6, 45, 26), ..watch.frame(FULL, 250) };
            let placement = watch.looks.placement(&frame);
            let owners = watch.flood().marks().iter().map(|mark| mark.by.pos);
            assert!(owners.chain([watch.play.game.pos()]).all(|pos| placement.shows(pos)));
        }
    }
}
