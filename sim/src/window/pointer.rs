//! From a desktop's mouse, trackpad and touchscreen to the machine's pointing.

use naqbu_machine::{Finger, Pixel, Pointing, PointingDevice, Zooming};
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};

/// So much smooth scrolling is one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 50.0;
/// A trackpad's pinch by this share is one too.
const PINCH_A_NOTCH: f64 = 0.25;
const MOST_NOTCHES: f64 = 8.0;
const MOST_FINGERS: usize = 10;

pub struct DesktopPointer {
    /// A touchscreen, from the first touch on.
    pub device: PointingDevice,
    mouse: Pixel,
    /// The part of a notch that has been scrolled so far.
    scrolled: f64,
    /// The desktop's ids of the fingers that are down.
    fingers: [Option<u64>; MOST_FINGERS],
}

impl DesktopPointer {
    pub fn new(device: PointingDevice) -> Self {
        Self { device, mouse: Pixel::default(), scrolled: 0.0, fingers: [None; MOST_FINGERS] }
    }

    /// The machine's input for an event.
    pub fn handle(&mut self, event: &WindowEvent) -> Vec<Pointing> {
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = pixel(position);
                vec![Pointing::Move(Finger::MOUSE, self.mouse)]
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => match state {
                ElementState::Pressed => vec![Pointing::Down(Finger::MOUSE, self.mouse)],
                ElementState::Released => vec![Pointing::Up(Finger::MOUSE)],
            },
            WindowEvent::MouseWheel { delta, .. } => self.scroll(match delta {
                MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                MouseScrollDelta::PixelDelta(moved) => moved.y / PIXELS_A_NOTCH,
            }),
            WindowEvent::PinchGesture { delta, .. } => self.scroll(delta / PINCH_A_NOTCH),
            WindowEvent::Touch(touch) => self.touch(touch).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    fn scroll(&mut self, notches: f64) -> Vec<Pointing> {
        if notches.is_finite() {
            self.scrolled = (self.scrolled + notches).clamp(-MOST_NOTCHES, MOST_NOTCHES);
        }
        let whole = self.scrolled.trunc();
        self.scrolled -= whole;
        let zooming = if whole > 0.0 { Zooming::In } else { Zooming::Out };
        vec![Pointing::Wheel(zooming, self.mouse); whole.abs() as usize]
    }

    fn touch(&mut self, Touch { id, phase, location, .. }: Touch) -> Option<Pointing> {
        self.device = PointingDevice::Touch;
        let slot_of = |id| self.fingers.iter().position(|finger| *finger == id);
        let slot = slot_of(Some(id)).or(slot_of(None).filter(|_| phase == TouchPhase::Started))?;
        self.fingers[slot] = matches!(phase, TouchPhase::Started | TouchPhase::Moved).then_some(id);
        let finger = Finger(slot as u8);
        Some(match phase {
            TouchPhase::Started => Pointing::Down(finger, pixel(location)),
            TouchPhase::Moved => Pointing::Move(finger, pixel(location)),
            TouchPhase::Ended => Pointing::Up(finger),
            TouchPhase::Cancelled => Pointing::Lost(finger),
        })
    }
}

/// A drag may leave the window, and the conversion saturates.
fn pixel(position: PhysicalPosition<f64>) -> Pixel {
    Pixel { x: position.x as u16, y: position.y as u16 }
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    #[test]
    fn smooth_scrolling_adds_up_to_notches() {
        let mut pointer = DesktopPointer::new(PointingDevice::Mouse);
        let counts = [0.6, 0.6, f64::NAN, 0.9, -1e9].map(|notches| pointer.scroll(notches).len());
        assert_eq!(counts, [0, 1, 0, 1, 8]);
    }

    #[test]
    fn the_first_touch_brings_the_pad_and_a_cancelled_one_is_no_tap() {
        let mut pointer = DesktopPointer::new(PointingDevice::Mouse);
        let mut touch = |id, phase| {
            let (device_id, location) = (DeviceId::dummy(), PhysicalPosition::new(-3.0, 9.5));
            pointer.touch(Touch { device_id, phase, location, force: None, id })
        };
        let at = Pixel { x: 0, y: 9 };
        assert_eq!(touch(700, TouchPhase::Started), Some(Pointing::Down(Finger(0), at)));
        assert_eq!(touch(956, TouchPhase::Started), Some(Pointing::Down(Finger(1), at)));
        assert_eq!(touch(700, TouchPhase::Cancelled), Some(Pointing::Lost(Finger(0))));
        assert_eq!(touch(700, TouchPhase::Ended), None);
        assert_eq!(pointer.device, PointingDevice::Touch);
    }
}
