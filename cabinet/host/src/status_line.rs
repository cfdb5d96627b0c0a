//! The machine's status as one line of JSON.

use std::fmt;

use naqbu_machine::{HeroStatus, Status};
use naqbu_records::GameMode;
use naqbu_render::{Point, Rectangle, Size};

/// A [`Status`] that displays as JSON, without allocating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatusLine(Status);

impl From<Status> for StatusLine {
    fn from(status: Status) -> Self {
        Self(status)
    }
}

impl fmt::Display for StatusLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Status { screen, page, credits, outbox, mode, score, hero, hero_box } = self.0;
        write!(out, r#"{{"screen":"{screen}","credits":{credits},"outbox":{outbox}"#)?;
        if let Some(page) = page {
            write!(out, r#","page":"{page}""#)?;
        }
        if let Some(mode) = mode {
            let mode = if mode == GameMode::Flood { "flood" } else { "descent" };
            write!(out, r#","mode":"{mode}""#)?;
        }
        if let Some(score) = score {
            write!(out, r#","score":{score}"#)?;
        }
        if let Some(HeroStatus { floor, turn, pos, hp }) = hero {
            let (floor, x, y) = (floor.0, pos.x, pos.y);
            write!(out, r#","floor":{floor},"turn":{turn},"x":{x},"y":{y},"hp":{hp}"#)?;
        }
        if let Some(Rectangle { top_left: Point { x, y }, size: Size { width, height } }) = hero_box
        {
            write!(out, r#","hero_box":[{x},{y},{width},{height}]"#)?;
        }
        out.write_str("}")
    }
}
