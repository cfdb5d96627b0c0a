//! The cabinet's own event: how it stands, and setting up a new one.

use core::num::NonZeroU16;

use naqbu_records::{EventId, EventPlan, EventState, EventSummary, GameMode, Millis};
use naqbu_ui::input::Turning;
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Counted, Figure, Line, abridged};
use naqbu_ui::theme;

use super::{Span, link};
use crate::operator::action::{Confirmation, Page, Row, ServiceAction, ServicePage};
use crate::operator::state::Context;

/// In hours; zero is until the operator ends it.
const LENGTHS: [u16; 13] = [0, 1, 2, 3, 4, 6, 12, 24, 48, 72, 168, 336, 672];
/// As many letters of an event's name as fit a title.
const NAME_ROOM: usize = 20;

/// The next length, or the last. Both ends wrap.
pub(in crate::operator) fn turn_length(plan: &mut EventPlan, turning: Turning) {
    plan.hours = NonZeroU16::new(turning.among(&LENGTHS, plan.hours.map_or(0, NonZeroU16::get)));
}

fn own_event<'a>(context: &Context<'a>) -> Option<&'a EventSummary> {
    context.summary.flood.events.iter().find(|event| matches!(event.id, EventId::Cabinet(_)))
}

/// Its row on the Game page.
pub(super) fn event_row(page: &mut Page, context: &Context) {
    let (state, opens) = match own_event(context).map(|event| event.state) {
        None => ("none", ServicePage::NewEvent),
        Some(EventState::Running { .. }) => ("running", ServicePage::Event),
        Some(EventState::AwaitingClock) => ("paused", ServicePage::Event),
        Some(EventState::Ended | EventState::Closing) => ("ended", ServicePage::Event),
    };
    let row = Row::new("Flood event").value(state).does("Open", opens.open());
    page.explained_row(row, "A contest with one seed for everybody, and a board of its own.");
}

pub(super) fn event(page: &mut Page, context: &Context) {
    let Some(event) = own_event(context) else {
        page.head(Shape::Tablet, "Flood event");
        page.paragraph("This cabinet has no event.");
        return link(page, "Set up an event", ServicePage::NewEvent, "A name, a seed and an end.");
    };
    page.head(Shape::Tablet, abridged(&event.name, NAME_ROOM));
    match event.state {
        EventState::Running { seconds_left: Some(seconds) } => {
            let left = Span(Millis(u64::from(seconds) * 1000));
            page.paragraph(format_args!("It ends in {left}."));
        }
        EventState::Running { seconds_left: None } => page.paragraph("It runs until you end it."),
        EventState::AwaitingClock => {
            page.paragraph("It cannot be played until you give the date and time, under Books.")
        }
        EventState::Ended | EventState::Closing => page.paragraph("It has ended."),
    }
    page.paragraph(format_args!("Its seed is {}.\n", event.seed));
    if event.top.is_empty() {
        page.paragraph("It has no scores.");
    }
    for (place, row) in (1..).zip(&event.top) {
        let (name, points) = (row.game.name.as_str(), Figure(row.game.result.points.0.into()));
        match context.layout.is_upright() {
            true => page.paragraph(format_args!("{place}. {name}, {points}")),
            false => page.paragraph(format_args!("{place:<4}{name:<13}{points:>10}")),
        }
    }
    if event.state == EventState::Ended {
        link(page, "Set up a new event", ServicePage::NewEvent, "It takes this one's place.");
        let purpose = "Otherwise players see its standings for a week, if the clock is set.";
        link(page, "Remove it", ServicePage::Confirm(Confirmation::RemoveEvent), purpose);
    } else {
        link(page, "End it now", ServicePage::Confirm(Confirmation::EndEvent), "It asks first.");
        warn_if_not_offered(page, context);
    }
}

pub(super) fn new_event(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Set up an event");
    page.paragraph("Everybody in an event plays the same floors, at the usual price. Its board has the best game of each name.");
    let EventPlan { name, seed, hours } = &context.service.event;
    let row = Row::new("Name").value(name).does("Change", ServicePage::EventName.open());
    page.explained_row(row, "Players choose the event by this name.");
    let row = Row::new("Seed").value(seed).does("Change", ServicePage::Seed(0).open());
    page.explained_row(row, "It decides the floors. The same seed gives the same on any cabinet.");
    let end = match hours.map(|hours| u64::from(hours.get())) {
        None => Line::of("when you end it"),
        Some(hours @ ..24) => Line::of(format_args!("in {}", Counted(hours, "hour"))),
        Some(hours) => Line::of(format_args!("in {}", Counted(hours / 24, "day"))),
    };
    let row = Row::new("Ends").value(end);
    page.explained_row(
        row.does("Change", ServiceAction::TurnEventLength(Turning::Forward)),
        "A game counts if it begins before the end. For a set end, the cabinet must know the time.",
    );
    let row = Row::new("Start it now").tinted(theme::GOOD).does("Start", ServiceAction::StartEvent);
    page.explained_row(row, "Its games count for its own board only.");
    warn_if_not_offered(page, context);
}

fn warn_if_not_offered(page: &mut Page, context: &Context) {
    if !context.policy.modes().contains(&GameMode::Flood) {
        page.outcome = Some((Line::of("The Flood is not on offer."), theme::WARNING));
    }
}
