//! The words of the opening hours' page, and the questions that it asks.

use naqbu_records::{Admission, Policy, SettingOverride, Weekday};
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Capital, Line};
use naqbu_ui::theme;
use strum::VariantArray;

use crate::operator::action::{Page, Row, ServiceAction};
use crate::operator::state::Context;

/// In free play a paid hour costs nothing.
pub(in crate::operator) fn admission_name(admission: Admission, policy: Policy) -> &'static str {
    if admission == Admission::Paid && policy.free_play { "open" } else { admission.into() }
}

pub(super) fn hours(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Opening hours");
    let (editor, policy) = (context.service.hours, context.policy);
    if editor.is_marking() {
        page.paragraph(format_args!("# {}", editor.block_in_words()));
        page.paragraph("Stretch the block with the stick, over hours and days. Then mark its end.");
    } else {
        let set = admission_name(policy.schedule.at(editor.cursor()), policy);
        page.paragraph(format_args!("# {}: {set}", editor.block_in_words()));
        page.paragraph("Go to the first hour that you want to change, and mark it.");
    }
    if context.summary.time.is_none() {
        let warning = "The clock is not set, so these hours are not in force.";
        page.outcome = Some((Line::of(warning), theme::WARNING));
    }
}

pub(super) fn marked(page: &mut Page, context: &Context) {
    let (editor, policy) = (context.service.hours, context.policy);
    page.head(Shape::Popup, "Make these hours");
    page.paragraph(editor.block_in_words());
    for admission in [Admission::Closed, Admission::Free, Admission::Paid] {
        let schedule = SettingOverride::Schedule(editor.painted(policy.schedule, admission));
        let row = Row::new(Capital(admission_name(admission, policy)));
        page.row(row.opens(ServiceAction::Keep(schedule)));
    }
}

pub(super) fn copy_day(page: &mut Page, context: &Context) {
    let (from, week) = (context.service.hours.cursor().weekday(), Weekday::VARIANTS);
    page.head(Shape::Popup, format_args!("Copy {} to", <&str>::from(from)));
    let groups = [
        ("Every day", week),
        ("Monday to Friday", &week[..5]),
        ("Saturday and Sunday", &week[5..]),
    ];
    let others = week.chunks(1).filter(|day| day[0] != from).map(|day| (day[0].into(), day));
    for (label, days) in groups.into_iter().chain(others) {
        let mut schedule = context.policy.schedule;
        days.iter().for_each(|&day| schedule.copy_day(from, day));
        page.row(
            Row::new(label).does("Copy", ServiceAction::Keep(SettingOverride::Schedule(schedule))),
        );
    }
}
