//! The Flood's best scores and its running events, on the title's sky.

use naqbu_records::{EventSummary, FloodBoard, FloodSummary, Millis};
use naqbu_render::{Area, Scene};
use naqbu_ui::pen::{Pen, bold};
use naqbu_ui::score_list::place_colour;
use naqbu_ui::screen_layout::is_narrow;
use naqbu_ui::text::{Figure, Line, abridged, width, wrap};
use naqbu_ui::theme;

use super::OPENING;
use crate::words::events::{self, EVENT_COLOUR, FLOOD_COLOUR};

/// Where there are more boards or events than places, each has this long.
const TURN: Millis = Millis(5000);
const COLUMNS: i16 = 26;
const NAMES: usize = 5;

/// `age` is as for the rest of the title. A board with no names is left out.
pub(crate) fn draw(scene: &mut Scene, flood: &FloodSummary, age: Option<Millis>) {
    if age.is_some_and(|age| age < OPENING) {
        return;
    }
    let turn = age.map_or(0, |age| (age.0 / TURN.0) as usize);
    if let Some(event) = in_turn(|| flood.running_events(), turn) {
        draw_event(scene, event);
    }
    let has_names = |board: &FloodBoard| !flood.top(*board).is_empty();
    let events = || flood.events.iter().map(|event| FloodBoard::Event(event.id));
    let recent = || events().chain([FloodBoard::Today]).filter(has_names);
    let all_time = Some(FloodBoard::AllTime).filter(has_names);
    let spare = scene.size().columns() - COLUMNS;
    let places = match is_narrow(scene) {
        true => [(in_turn(|| recent().chain(all_time), turn), (spare / 2, 14)), (None, (0, 0))],
        false => [(all_time, (0, 12)), (in_turn(recent, turn), (spare, 12))],
    };
    for (board, corner) in places {
        board.into_iter().for_each(|board| draw_board(scene, corner, board, flood));
    }
}

fn in_turn<I: Iterator>(all: impl Fn() -> I, turn: usize) -> Option<I::Item> {
    all().nth(turn.checked_rem(all().count())?)
}

fn draw_board(
    scene: &mut Scene,
    (column, row): (i16, i16),
    board: FloodBoard,
    flood: &FloodSummary,
) {
    let event = if let FloodBoard::Event(id) = board { flood.event(id) } else { None };
    let (heading, foot, colour) = match event {
        Some(event) => (events::name(event), events::progress(event), EVENT_COLOUR),
        None if board == FloodBoard::Today => {
            (Line::of("TODAY'S BEST"), Line::of("The Flood"), FLOOD_COLOUR)
        }
        None => (Line::of("ALL-TIME BEST"), Line::of("The Flood"), FLOOD_COLOUR),
    };
    let top = flood.top(board);
    let rows = top.len().min(NAMES) as i16;
    let mut pen = Pen::on(scene, Area::new(column, row, COLUMNS, rows + 2), theme::PLAQUE);
    pen.frame(colour);
    pen.centre(0, bold(colour), format_args!(" {} ", abridged(&heading, COLUMNS as usize - 4)));
    pen.centre(rows + 1, colour, format_args!(" {foot} "));
    for (y, entry) in (1..=rows).zip(top) {
        let ink = bold(place_colour(y as usize));
        let mut line = pen.part(1, y, COLUMNS - 2, 1);
        let mut rest = line.right(0, ink, Figure(entry.game.result.points.0.into()));
        rest.text(0, 0, ink, format_args!("{y} {}", entry.game.name));
    }
}

/// On the shore, or upright above the banner.
fn draw_event(scene: &mut Scene, event: &EventSummary) {
    let (name, progress) = (events::name(event), events::progress(event));
    let words = Line::of(format_args!("EVENT: {name} · {progress}"));
    let (room, row) = (scene.size().columns(), if is_narrow(scene) { 2 } else { 22 });
    let (columns, rows) = ((width(&words) + 4).min(room), wrap(&words, room).count() as i16);
    let mut pen = Pen::on(scene, Area::new((room - columns) / 2, row, columns, rows), EVENT_COLOUR);
    pen.centred_prose(0, bold(theme::NIGHT), &words);
}
