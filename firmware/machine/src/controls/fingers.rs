//! Fingers and the mouse in; taps, holds, drags and pinches out.

use naqbu_records::Millis;

use crate::input::{Finger, Pixel, Zooming};

/// Two fingers must part or close by a quarter to make one step of zoom. This is its square, in 16ths.
const PINCH: i64 = 25;

/// What a movement meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FingerMotion {
    /// One finger has moved, and has left the place where it came down.
    Drag(Pixel),
    /// About this point.
    Pinch(Zooming, Pixel),
}

#[derive(Clone, Copy)]
struct Contact {
    finger: Finger,
    landed: Pixel,
    at: Pixel,
}

/// A third finger is ignored.
#[derive(Default)]
pub(crate) struct Fingers {
    first: Option<Contact>,
    second: Option<Contact>,
    since: Millis,
    /// It can still be a tap: there has been one finger, and it has not strayed.
    is_still: bool,
    /// The square of the fingers' distance at the last step of a pinch.
    spread: Option<i64>,
}

impl Fingers {
    /// Says whether it is the first.
    pub(crate) fn land(&mut self, finger: Finger, at: Pixel, now: Millis) -> bool {
        let contact = Some(Contact { finger, landed: at, at });
        match self.first {
            // Its lifting may have been lost, so the same finger starts afresh.
            Some(first) if first.finger != finger => {
                if self.second.is_none() {
                    (self.second, self.is_still, self.spread) =
                        (contact, false, Some(squared_distance(first.at, at)));
                }
                false
            }
            _ => {
                *self = Self { first: contact, since: now, is_still: true, ..Self::default() };
                true
            }
        }
    }

    /// A finger may wander `slop` pixels and still tap.
    pub(crate) fn moved(&mut self, finger: Finger, at: Pixel, slop: u32) -> Option<FingerMotion> {
        let mut contacts = self.first.iter_mut().chain(&mut self.second);
        contacts.find(|contact| contact.finger == finger)?.at = at;
        match (self.first?, self.second, self.spread) {
            (first, Some(second), Some(spread)) => {
                let now = squared_distance(first.at, second.at);
                let zooming = match () {
                    _ if now * 16 > spread * PINCH => Zooming::In,
                    _ if now * PINCH < spread * 16 => Zooming::Out,
                    _ => return None,
                };
                self.spread = Some(now);
                let (x, y) = (first.at.x.midpoint(second.at.x), first.at.y.midpoint(second.at.y));
                Some(FingerMotion::Pinch(zooming, Pixel { x, y }))
            }
            // What is left of a pinch does nothing.
            (_, _, Some(_)) => None,
            (first, ..) => {
                self.is_still &= squared_distance(first.landed, at) <= i64::from(slop).pow(2);
                (!self.is_still).then_some(FingerMotion::Drag(at))
            }
        }
    }

    /// Gives where the finger came down, if it has made a tap.
    pub(crate) fn lift(&mut self, finger: Finger) -> Option<Pixel> {
        self.second.take_if(|contact| contact.finger == finger);
        let first = self.first.take_if(|contact| contact.finger == finger)?;
        self.first = self.second.take();
        core::mem::take(&mut self.is_still).then_some(first.landed)
    }

    /// How long one finger has rested where it came down.
    pub(crate) fn resting_for(&self, now: Millis) -> Option<Millis> {
        self.is_still.then(|| now - self.since)
    }
}

fn squared_distance(one: Pixel, other: Pixel) -> i64 {
    let square = |a: u16, b: u16| i64::from(a.abs_diff(b)).pow(2);
    square(one.x, other.x) + square(one.y, other.y)
}
