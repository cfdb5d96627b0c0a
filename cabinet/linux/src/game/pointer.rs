//! Puts the pointing devices' motions on the screen that is in use.

use naqbu_machine::{Finger, Monitor, Pixel, Pointing, PointingDevice, Zooming};
use naqbu_records::Rotate;

use crate::controls::PointerMotion;

/// More wheel notches than zooming or any list needs from one report.
const MOST_NOTCHES: u32 = 8;

#[derive(Default)]
pub struct PointerMapper {
    mice: u32,
    touchscreens: u32,
    /// None until it has moved: it begins in the middle of whatever screen there is by then.
    mouse: Option<Pixel>,
}

impl PointerMapper {
    /// The most capable pointing device that is plugged in.
    pub fn device(&self) -> PointingDevice {
        match (self.touchscreens, self.mice) {
            (0, 0) => PointingDevice::None,
            (0, _) => PointingDevice::Mouse,
            _ => PointingDevice::Touch,
        }
    }

    /// The machine's input for a motion.
    pub fn follow(
        &mut self,
        motion: PointerMotion,
        Monitor { width, height, .. }: Monitor,
        rotation: Rotate,
    ) -> impl Iterator<Item = Pointing> + use<> {
        let on_screen = |x: i64, y: i64| {
            let within = |at: i64, length: u32| {
                at.min(i64::from(length) - 1).clamp(0, u16::MAX.into()) as u16
            };
            Pixel { x: within(x, width), y: within(y, height) }
        };
        let scaled = |share: u16, length: u32| (i64::from(share) * i64::from(length)) >> 16;
        let pixel = |[x, y]: [u16; 2]| on_screen(scaled(x, width), scaled(y, height));
        let mouse =
            self.mouse.map_or(pixel([1 << 15; 2]), |Pixel { x, y }| on_screen(x.into(), y.into()));
        let mut times = 1;
        let pointing = match motion {
            PointerMotion::Plugged(device) => self.count(device, 1),
            PointerMotion::Unplugged(device) => self.count(device, -1),
            PointerMotion::Down(finger, place) => Some(Pointing::Down(finger, pixel(place))),
            PointerMotion::Move(finger, place) => Some(Pointing::Move(finger, pixel(place))),
            PointerMotion::Up(finger) => Some(Pointing::Up(finger)),
            PointerMotion::Lost(finger) => Some(Pointing::Lost(finger)),
            PointerMotion::Click => Some(Pointing::Down(Finger::MOUSE, mouse)),
            PointerMotion::Roll(distance) => {
                let [right, down] = turned(distance.map(i64::from), rotation);
                self.mouse = Some(on_screen(i64::from(mouse.x) + right, i64::from(mouse.y) + down));
                self.mouse.map(|pixel| Pointing::Move(Finger::MOUSE, pixel))
            }
            PointerMotion::Wheel(notches) => {
                times = notches.unsigned_abs().min(MOST_NOTCHES);
                Some(Pointing::Wheel(if notches > 0 { Zooming::In } else { Zooming::Out }, mouse))
            }
        };
        std::iter::repeat_n(pointing, times as usize).flatten()
    }

    fn count(&mut self, device: PointingDevice, change: i32) -> Option<Pointing> {
        let count =
            if device == PointingDevice::Touch { &mut self.touchscreens } else { &mut self.mice };
        *count = count.saturating_add_signed(change);
        None
    }
}

/// The mouse moves the way that the player sees the picture.
fn turned([right, down]: [i64; 2], rotation: Rotate) -> [i64; 2] {
    match rotation {
        Rotate::Not => [right, down],
        Rotate::By90 => [-down, right],
        Rotate::By180 => [-right, -down],
        Rotate::By270 => [down, -right],
    }
}

#[cfg(test)]
mod tests {
    use naqbu_render::{Point, Size};
    use strum::VariantArray;

    use super::*;

    const SCREEN: Monitor = Monitor::new(800, 600);

    fn heard(mapper: &mut PointerMapper, motion: PointerMotion, rotation: Rotate) -> Vec<Pointing> {
        mapper.follow(motion, SCREEN, rotation).collect()
    }

    #[test]
    fn the_mouse_follows_the_picture_and_stops_at_its_edges() {
        for &rotation in Rotate::VARIANTS {
            let mut mapper = PointerMapper::default();
            let mut roll = |distance| {
                let heard = heard(&mut mapper, PointerMotion::Roll(distance), rotation);
                let [Pointing::Move(Finger::MOUSE, at)] = heard[..] else { panic!("{heard:?}") };
                let at = Point::new(at.x.into(), at.y.into());
                naqbu_machine::rotation_of(rotation).as_seen(at, Size::new(800, 600))
            };
            assert_eq!(roll([i32::MIN; 2]), Point::zero(), "{rotation:?}");
            assert_eq!(roll([30, 7]), Point::new(30, 7), "{rotation:?}");
        }
    }

    #[test]
    fn a_touch_reaches_every_corner_and_a_spun_wheel_is_bounded() {
        let mut mapper = PointerMapper::default();
        let corner = PointerMotion::Down(Finger(0), [u16::MAX, 0]);
        let touch = Pointing::Down(Finger(0), Pixel { x: 799, y: 0 });
        assert_eq!(heard(&mut mapper, corner, Rotate::By90), [touch]);
        let out = Pointing::Wheel(Zooming::Out, Pixel { x: 400, y: 300 });
        assert_eq!(heard(&mut mapper, PointerMotion::Wheel(i32::MIN), Rotate::Not), [out; 8]);
    }
}
