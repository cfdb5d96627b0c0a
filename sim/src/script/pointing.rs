//! The script lines that point: `touch`, `drag` and `wheel`.

use naqbu_host::Playback;
use naqbu_machine::{Finger, Input, Pixel, Pointing, PointingDevice, Zooming};
use naqbu_records::Millis;

use super::step::ScriptStep;
use crate::picture::Size;

const FINGER: Finger = Finger(0);
/// A drag is made in so many moves, a frame apart.
const MOVES: i32 = 8;
const FRAME: Millis = Millis(16);

pub fn touch(place: &str) -> Result<Vec<ScriptStep>, String> {
    let [at] = pixels(place).ok_or("`touch` takes a pixel as X and Y, such as `touch 640 360`")?;
    let (down, up) = (step(Pointing::Down(FINGER, at)), step(Pointing::Up(FINGER)));
    Ok(vec![down, ScriptStep::Wait(Playback::TAP), up, ScriptStep::Wait(Playback::PAUSE)])
}

pub fn drag(places: &str) -> Result<Vec<ScriptStep>, String> {
    let [from, to] =
        pixels(places).ok_or("`drag` takes two pixels, such as `drag 640 360 500 360`")?;
    let mut steps = vec![step(Pointing::Down(FINGER, from))];
    for done in 1..=MOVES {
        let along = |from: u16, to: u16| {
            (i32::from(from) + (i32::from(to) - i32::from(from)) * done / MOVES) as u16
        };
        let at = Pixel { x: along(from.x, to.x), y: along(from.y, to.y) };
        steps.extend([ScriptStep::Wait(FRAME), step(Pointing::Move(FINGER, at))]);
    }
    steps.extend([step(Pointing::Up(FINGER)), ScriptStep::Wait(Playback::PAUSE)]);
    Ok(steps)
}

pub fn wheel(words: &str) -> Result<Vec<ScriptStep>, String> {
    let (way, place) = words.split_once(char::is_whitespace).unwrap_or_default();
    let ways = [("in", Zooming::In), ("out", Zooming::Out)];
    let zooming = ways.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(way));
    let ((_, zooming), [at]) = zooming
        .zip(pixels(place))
        .ok_or("`wheel` takes in or out and a pixel, such as `wheel in 640 360`")?;
    Ok(vec![step(Pointing::Wheel(zooming, at)), ScriptStep::Wait(Playback::PAUSE)])
}

/// What must be plugged in for this step, which must stay on the screen.
pub fn device_for(step: &ScriptStep, screen: Size) -> Result<PointingDevice, String> {
    let ScriptStep::Input(Input::Point(pointing)) = *step else { return Ok(PointingDevice::None) };
    let (device, Pixel { x, y }) = match pointing {
        Pointing::Down(_, at) | Pointing::Move(_, at) => (PointingDevice::Touch, at),
        Pointing::Wheel(_, at) => (PointingDevice::Mouse, at),
        _ => return Ok(PointingDevice::None),
    };
    let Size { width, height } = screen;
    if u32::from(x) >= width || u32::from(y) >= height {
        return Err(format!("the pixel {x} {y} is outside the {width}x{height} screen"));
    }
    Ok(device)
}

fn step(pointing: Pointing) -> ScriptStep {
    ScriptStep::Input(Input::Point(pointing))
}

fn pixels<const N: usize>(text: &str) -> Option<[Pixel; N]> {
    let mut numbers = text.split_whitespace().map(|number| number.parse().ok());
    let mut pixels = [Pixel::default(); N];
    for pixel in &mut pixels {
        *pixel = Pixel { x: numbers.next()??, y: numbers.next()?? };
    }
    numbers.next().is_none().then_some(pixels)
}
