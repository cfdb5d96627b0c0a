//! What is said of an event, wherever it is shown.

use naqbu_records::{EventState, EventSummary};
use naqbu_render::Rgb888;
use naqbu_render::colour::hex;
use naqbu_ui::text::{Counted, Line, abridged};

pub(crate) const FLOOD_COLOUR: Rgb888 = hex(0x5cc8ff);
pub(crate) const EVENT_COLOUR: Rgb888 = hex(0xff8ad8);

/// In letters that the screen can draw.
pub(crate) fn name(event: &EventSummary) -> Line {
    Line::of(abridged(&event.name, event.name.capacity()))
}

/// The time left, to the minute, because the store is asked only every few seconds.
pub(crate) fn progress(event: &EventSummary) -> Line {
    let minutes = match event.state {
        EventState::Running { seconds_left: Some(left) } => u64::from(left.div_ceil(60)),
        EventState::Running { seconds_left: None } => return Line::of("On now"),
        EventState::AwaitingClock => return Line::of("Paused"),
        EventState::Closing => return Line::of("Not yet final"),
        EventState::Ended => return Line::of("Final standings"),
    };
    match minutes / 60 {
        0 => Line::of(format_args!("{} left", Counted(minutes, "minute"))),
        hours @ 1..48 => Line::of(format_args!("{hours} h {:02} min left", minutes % 60)),
        hours => Line::of(format_args!("{} left", Counted(hours / 24, "day"))),
    }
}
