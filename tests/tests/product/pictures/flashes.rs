//! Mashing cannot strobe the screen.

use naqbu_looks::{Frame, Looks, Showcase};
use naqbu_machine::Input;
use naqbu_records::{Millis, Switch};
use naqbu_render::{PixelFormat, Scene};
use naqbu_rules::Incantation;
use naqbu_tests::Monitor;

use super::Show;
use crate::views;

pub(super) const FRAME: u64 = 16;
const FRAMES: u64 = 250;
/// A flash starts when the screen's mean level, out of 255, rises this much within three frames.
/// That is far gentler than WCAG's flash, which nothing in the game is bright enough to be.
const RISE: u64 = 6;

/// When flashes start, among the frames that `compose` makes from their numbers.
pub(super) fn flashes(mut compose: impl FnMut(u64, &mut Monitor)) -> Vec<u64> {
    let mut screen = Monitor::with_format((640, 480), PixelFormat::RGB_BYTES);
    let (mut levels, mut starts, mut was_rising) = (Vec::new(), Vec::new(), false);
    for frame in 0..FRAMES {
        compose(frame, &mut screen);
        let samples = screen.pages[0].as_chunks::<3>().0.iter().step_by(37);
        let total: u64 = samples.clone().flatten().map(|&channel| u64::from(channel)).sum();
        let level = total / (3 * samples.count() as u64);
        let is_rising = levels.iter().rev().take(3).any(|&earlier| level >= earlier + RISE);
        if is_rising && !was_rising {
            starts.push(frame * FRAME);
        }
        was_rising = is_rising;
        levels.push(level);
    }
    starts
}

pub(super) fn assert_safe(name: &str, starts: &[u64]) {
    assert!(starts.windows(3).all(|three| three[2] - three[0] >= 1000), "{name}: {starts:?}");
}

/// The looks are driven directly, with spell points that never run out, faster than any hand.
#[test]
fn mashing_the_brightest_spells_flashes_at_most_twice_a_second() {
    let spells = [(Incantation::WordOfMarduk, 5), (Incantation::Maqlu, 19)];
    for ((incantation, stride), zoom) in
        spells.into_iter().flat_map(|spell| views::BOTH.map(|zoom| (spell, zoom)))
    {
        let showcase = Showcase::Incantation(incantation);
        let (ready, mut looks, mut scene) = (showcase.game(), Looks::new(), Scene::default());
        let mut game = ready.clone();
        looks.enter(&game, Millis(0));
        let starts = flashes(|frame, screen| {
            let now = Millis(frame * FRAME);
            if frame % stride == 0 {
                game.clone_from(&ready);
                showcase.perform(&mut game);
                looks.observe(&game, now);
            }
            scene.clear();
            let frame = views::frame(zoom, now);
            looks.fit(&game, &frame, Frame::VIEWPORT);
            looks.paint(&game, &frame, &mut scene);
            screen.show(&scene);
        });
        let name = format!("{showcase}, {zoom:?}");
        assert!(starts.len() >= 4, "{name}: {starts:?}");
        assert_safe(&name, &starts);
    }
}

#[test]
fn mashing_the_stairs_keys_flashes_at_most_twice_a_second() {
    mash_stairs(&[2, 9, 20], 4, |show, is_below| show.key(if is_below { '<' } else { '>' }));
}

#[test]
fn mashing_a_on_the_stairs_flashes_at_most_twice_a_second() {
    let mut is_down = false;
    // A does not take the stairs that the hero has just arrived by, so there is one trip.
    mash_stairs(&[2, 5], 1, |show, _| {
        is_down = !is_down;
        let input = if is_down { Input::Press(Switch::A) } else { Input::Release(Switch::A) };
        show.0.input(input);
    });
}

/// On each floor's stairs, calls `mash` every so many frames, saying whether the hero is below.
fn mash_stairs(strides: &[u64], least_trips: u32, mut mash: impl FnMut(&mut Show, bool)) {
    let cases = (1..=10).flat_map(|floor| strides.iter().map(move |&stride| (floor, stride)));
    let cases = cases
        .enumerate()
        .flat_map(|(index, case)| views::for_case(index).map(move |zoom| (case, zoom)));
    for ((floor, stride), zoom) in cases {
        let name = format!("arrival-{floor}");
        let (mut show, mut trips, mut last) = (Show::of(&name, zoom), 0, floor - 1);
        let name = format!("{name}, {zoom:?}");
        let starts = flashes(|frame, screen| {
            if let Some(hero) = show.0.machine.status().hero.filter(|_| frame % stride == 0) {
                trips += u32::from(std::mem::replace(&mut last, hero.floor.0) != hero.floor.0);
                mash(&mut show, hero.floor.0 == floor);
            }
            screen.show(show.after(FRAME));
        });
        assert!(trips >= least_trips, "{name}: {trips} trips");
        assert_safe(&name, &starts);
    }
}
