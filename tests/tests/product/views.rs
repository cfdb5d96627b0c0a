//! The two views of the map, for tests that must hold in both.

use naqbu_looks::Frame;
use naqbu_records::{Millis, Zoom};
use naqbu_tests::count;

pub const BOTH: [Zoom; 2] = [Zoom::Whole, Zoom::Close];

/// The views for one of a test's many cases: both in a full run, and otherwise each by turns.
pub fn for_case(case: usize) -> impl Iterator<Item = Zoom> {
    BOTH.into_iter().cycle().skip(case % BOTH.len()).take(count(1, 2) as usize)
}

/// A frame with every effect, in one view's place on the terminal.
pub fn frame(zoom: Zoom, now: Millis) -> Frame {
    let viewport = if zoom == Zoom::Whole { Frame::VIEWPORT } else { Frame::CLOSE_VIEWPORT };
    Frame { zoom, viewport, ..Frame::at(now) }
}
