//! The Names page, and its lists of scores and houses.

use naqbu_records::{
    ENTRY_ROWS, Entry, EntryList, EntryQuery, FloodGame, GameMode, HOUSE_ROWS, HouseFilter,
    HouseQuery, ScoredRun, ServiceReply, ServiceRequest, Visibility,
};
use naqbu_ui::page::{Cursor, Shape};
use naqbu_ui::text::{Counted, Figure, Line};

use super::{explain_absence, link};
use crate::menus::{FILTERS, house_detail, house_row};
use crate::operator::action::{HouseTask, Page, Row, ServiceAction, ServicePage};
use crate::operator::exchange::Answer;
use crate::operator::state::{Context, Subject};
use crate::words::FullName;

const LISTS: [(&str, EntryList); 3] = [
    ("On the boards", EntryList::OnBoards),
    ("Recent", EntryList::Recent),
    ("Hidden", EntryList::Hidden),
];

pub(super) fn names(page: &mut Page) {
    page.head(Shape::Tablet, "Names");
    let scores = |page: &mut Page, mode, purpose| {
        link(page, entries_title(mode), ServicePage::Entries { mode, skip: 0 }, purpose)
    };
    let purpose = "For a rude name that got past the word list.";
    scores(page, GameMode::Descent, purpose);
    let purpose = "For a player who has forgotten theirs, and is here to choose another.";
    link(page, "Reset a seal", HouseTask::Reseal.page(), purpose);
    let purpose = "When the cabinet is full, the house least recently played is archived.";
    link(page, "Bring back an archived house", HouseTask::Recall.page(), purpose);
    scores(page, GameMode::Flood, "For a rude name on the Flood's boards, or on an event's.");
}

pub(super) fn entries_request(mode: GameMode, cursor: Cursor, skip: u32) -> Option<ServiceRequest> {
    Some(ServiceRequest::Entries(EntryQuery { mode, list: LISTS.get(cursor.tab)?.1, skip }))
}

fn entries_title(mode: GameMode) -> &'static str {
    match mode {
        GameMode::Descent => "Hide or rename a Descent score",
        GameMode::Flood => "Hide or rename a Flood score",
    }
}

pub(super) fn entries(page: &mut Page, mode: GameMode, skip: u32, context: &Context) {
    page.head(Shape::Tablet, entries_title(mode));
    page.tabs(&LISTS, |(name, _)| name);
    let Answer::Service(ServiceReply::Entries(entries)) = context.reading else {
        return explain_absence(page, context.reading);
    };
    for (index, (entry, visibility)) in (0..).zip(&entries.rows) {
        let tag = match visibility {
            Visibility::Shown => "",
            Visibility::Hidden => "hidden",
            Visibility::NameRemoved => "removed",
        };
        let row = Row::new(full_name(entry)).opens(ServiceAction::Pick(index));
        let row = match entry {
            Entry::Descent(ScoredRun { score, .. }) => {
                row.value(format_args!("level {}, {}", score.level, score.depth))
            }
            Entry::Flood(game) => row.value(Figure(game.result.points.0.into())),
        };
        page.explained_row(Row { tag, ..row }, result_in_words(entry));
    }
    if entries.rows.is_empty() {
        page.paragraph("No score is listed here.");
    }
    page.turns(skip, ENTRY_ROWS, entries.total, |skip| ServicePage::Entries { mode, skip }.swap());
}

fn full_name(entry: &Entry) -> Line {
    match entry {
        Entry::Descent(ScoredRun { score, .. }) => Line::of(FullName(score.name, score.numeral)),
        Entry::Flood(game) => Line::of(game.name),
    }
}

fn result_in_words(entry: &Entry) -> Line {
    let end = |won| if won { "Won" } else { "Died" };
    match entry {
        Entry::Descent(ScoredRun { score, .. }) => {
            let (kills, turns) = (Counted(score.kills, "kill"), Counted(score.turns.0, "turn"));
            let (class, end) = (score.class.row().name, end(score.won));
            Line::of(format_args!("{class}. {end} after {kills} and {turns}."))
        }
        Entry::Flood(FloodGame { result, event, .. }) => {
            let (class, end) = (result.class.row().name, end(result.won));
            let place = if event.is_some() { ", in an event" } else { "" };
            Line::of(format_args!("{class}. {end} on floor {}{place}.", result.depth.0))
        }
    }
}

pub(super) fn entry(page: &mut Page, context: &Context) {
    let Subject::Entry(entry, visibility) = &context.service.subject else { return };
    page.head(Shape::Popup, full_name(entry));
    page.paragraph(result_in_words(entry));
    let (label, other) = match visibility {
        Visibility::Shown => ("Hide it from the boards", Visibility::Hidden),
        Visibility::Hidden => ("Put it back on the boards", Visibility::Shown),
        Visibility::NameRemoved => {
            return page.row(Row::new("Allow this name again").opens(ServiceAction::AllowName));
        }
    };
    page.row(Row::new(label).opens(ServiceAction::Hide(other)));
    page.row(Row::new("Rename it").opens(ServicePage::Rename.open()));
    page.row(Row::new("Remove this name everywhere").opens(ServiceAction::RemoveName));
}

pub(super) fn house_query(task: HouseTask, cursor: Cursor, skip: u32) -> Option<HouseQuery> {
    let filter =
        if task == HouseTask::Recall { HouseFilter::Archived } else { FILTERS.get(cursor.tab)?.1 };
    Some(HouseQuery { filter, skip })
}

pub(super) fn houses(page: &mut Page, task: HouseTask, skip: u32, context: &Context) {
    let (title, verb) = match task {
        HouseTask::Reseal => ("Reset a seal", "Give it a new seal"),
        HouseTask::Recall => ("Archived houses", "Bring it back"),
        HouseTask::Export => ("Export a house", "Export"),
    };
    page.head(Shape::Tablet, title);
    if task != HouseTask::Recall && context.summary.houses as usize > HOUSE_ROWS {
        page.tabs(&FILTERS, |(name, _)| name);
    }
    let Answer::Houses(houses) = context.reading else {
        return explain_absence(page, context.reading);
    };
    for (index, listing) in (0..).zip(&houses.rows) {
        if task == HouseTask::Reseal && !listing.sealed {
            page.explained_row(house_row(listing).available(false), "A guest has no seal.");
        } else {
            let row = house_row(listing).does(verb, ServiceAction::Pick(index));
            page.explained_row(row, house_detail(listing));
        }
    }
    if houses.rows.is_empty() {
        page.paragraph("No house is listed here.");
    }
    page.turns(skip, HOUSE_ROWS, houses.total, |skip| ServicePage::Houses { task, skip }.swap());
}
