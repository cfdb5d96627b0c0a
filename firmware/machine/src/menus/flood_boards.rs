//! The Flood's boards in the King List. A row whose game can be checked can also be watched.

use naqbu_records::{BOARD_ROWS, FloodBoard, FloodRow, Freshness, ReplayState, WorldGame};
use naqbu_rules::{FloodResult, Name};
use naqbu_ui::page::Shape;
use naqbu_ui::score_list::{HALF, place_colour, vacant_narrow, vacant_wide};
use naqbu_ui::text::{Clock, Figure, Line};

use super::Context;
use crate::action::{Action, Menu, Page, Row};
use crate::words::events;

pub(super) fn both_headings(freshness: Freshness) -> [&'static str; 2] {
    let world = match freshness {
        Freshness::Live => "THE WORLD",
        Freshness::Cached => "THE WORLD, as last seen online",
    };
    ["THIS CABINET", world]
}

pub(super) fn board(page: &mut Page, board: FloodBoard, context: &Context) {
    let flood = &context.summary.flood;
    if let (FloodBoard::AllTime, Some(world)) = (board, &flood.world) {
        return both_boards(page, world, context);
    }
    let mut is_open = true;
    match board {
        FloodBoard::AllTime => page.paragraph("THE FLOOD · Best of all time"),
        FloodBoard::Today => page.paragraph("THE FLOOD · Today's best"),
        FloodBoard::Event(id) => {
            let Some(event) = flood.event(id) else { return };
            page.paragraph(format_args!("{} · {}", events::name(event), events::progress(event)));
            is_open = event.is_running();
        }
    }
    let top = flood.top(board);
    if top.is_empty() {
        page.paragraph(if is_open { "Any score takes first place." } else { "Nobody has played." });
    }
    let is_upright = context.layout.is_upright();
    for place in 1..=BOARD_ROWS {
        page.row(match top.get(place - 1) {
            Some(entry) => Row {
                choice: context.can_watch.then(|| choice(entry)),
                ..own_row(place, entry, is_upright)
            },
            None if is_upright => vacant_narrow(place),
            None => vacant_wide(place),
        });
    }
    page.start_chooses();
}

fn both_boards(page: &mut Page, world: &[WorldGame], context: &Context) {
    page.aside = Line::of("THE FLOOD · Best of all time");
    page.headings =
        both_headings(context.online.status.network.world.unwrap_or(Freshness::Cached)).into();
    for place in 1..=BOARD_ROWS {
        page.row(context.summary.flood.all_time.get(place - 1).map_or(
            vacant_narrow(place),
            |entry| Row {
                choice: context.can_watch.then(|| choice(entry)),
                ..own_row(place, entry, true)
            },
        ));
    }
    for place in 1..=BOARD_ROWS {
        page.row(match world.iter().find(|game| game.place as usize == place) {
            Some(game) => row(place, (game.name, game.result), ReplayState::Elsewhere, true),
            None => vacant_narrow(place),
        });
    }
    page.start_chooses();
}

fn own_row(place: usize, FloodRow { game, replay }: &FloodRow, is_narrow: bool) -> Row {
    row(place, (game.name, game.result), *replay, is_narrow)
}

fn row(
    place: usize,
    (name, result): (Name, FloodResult),
    replay: ReplayState,
    is_narrow: bool,
) -> Row {
    let FloodResult { points, depth, class, won, .. } = result;
    let (class, points) = (class.row().name, Figure(points.0.into()));
    let reached =
        if won { Line::of("★ beat Enki") } else { Line::of(format_args!("floor {}", depth.0)) };
    let note = match replay {
        ReplayState::Unverified => Line::of("unverified"),
        _ => Line::of(Clock(result.seconds().into())),
    };
    let row = if is_narrow {
        Row::new(format_args!("{place:>2}  {name:<0$}{points:>10}", HALF - 14))
            .value(format_args!("{class}, {reached}, {note}"))
    } else {
        Row::new(format_args!(
            "{place:>2}  {name:<18}{class:<11}{reached:<14}{note:>10}{points:>15}"
        ))
    };
    row.tinted(place_colour(place))
}

fn choice(entry: &FloodRow) -> (&'static str, Action) {
    match entry.replay {
        ReplayState::Watchable => ("Watch", Action::Watch(entry.game.id)),
        state => ("Why no replay", Action::Open(Menu::NoReplay(state))),
    }
}

pub(super) fn no_replay(page: &mut Page, state: ReplayState) {
    page.head(Shape::Popup, "No replay");
    page.paragraph(match state {
        ReplayState::Unverified => {
            "This game was played under another version of the rules, so it cannot be checked or shown here."
        }
        ReplayState::Elsewhere => "This game was played on another cabinet.",
        _ => "The cabinet no longer has this game's recording.",
    });
}
