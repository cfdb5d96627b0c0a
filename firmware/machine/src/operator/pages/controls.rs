//! The Controls page, the wizard's words and the switch test's.

use naqbu_records::{Contact, ContactStroke, Switch};
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Clock, Counted, Figure, Line};
use naqbu_ui::theme;
use strum::VariantArray;

use super::link;
use crate::operator::action::{Confirmation, Page, Row, ServiceAction, ServicePage};
use crate::operator::notices::faults;
use crate::operator::state::Context;
use crate::operator::usage::{SILENT_AFTER, SwitchFault};
use crate::operator::wizard::{Audience, Step};

pub(super) fn controls(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Controls");
    wizard_row(page);
    switch_test_row(page);
    let found = faults(context);
    let row = Row::new("Stuck and silent switches").does("Open", ServicePage::Switches.open());
    if found.is_empty() {
        page.explained_row(row.value("none"), "How each switch has behaved since power-on.");
    } else {
        page.explained_row(row.tinted(theme::WARNING), found);
    }
    if !context.summary.wiring.is_empty() {
        let purpose = "Every encoder goes back to its usual wiring.";
        link(page, "Forget the taught wiring", ServicePage::Confirm(Confirmation::Wiring), purpose);
    }
}

pub(super) fn wizard_row(page: &mut Page) {
    let purpose = "Teaches the cabinet which contact is which switch, on any encoder.";
    link(page, "Wiring wizard", ServicePage::Wizard, purpose);
}

pub(super) fn switch_test_row(page: &mut Page) {
    let purpose = "Lights each switch while it is closed, and counts its presses.";
    link(page, "Switch test", ServicePage::SwitchTest, purpose);
}

pub(super) fn switches(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Stuck and silent switches");
    let usage = &context.service.usage;
    for &switch in Switch::VARIANTS {
        let row = Row::new(switch.label()).value(Figure(usage.presses(switch).into()));
        let Some(fault) = usage.fault(switch, context.controls) else {
            page.explained_row(row, "The figure is its presses since power-on.");
            continue;
        };
        let advice = match fault {
            SwitchFault::Stuck => Line::of(
                "It stays closed, so the game ignores it until it opens. Look for a jam or a short.",
            ),
            SwitchFault::Silent => Line::of(format_args!(
                "The others have been pressed {} times or more without it. Look for a loose wire.",
                Figure(SILENT_AFTER.into())
            )),
        };
        page.explained_row(Row { tag: fault.into(), ..row.tinted(theme::WARNING) }, advice);
    }
}

pub(super) fn switch_test(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Switch test");
    page.paragraph("Work each switch. One press that counts twice is a worn switch. A coin here is a real coin.");
    if let Some(Contact { code, stroke, .. }) = context.service.devices.latest() {
        let (kind, end) = match stroke {
            ContactStroke::Press => ("button", ""),
            ContactStroke::Negative => ("axis", ", low end"),
            ContactStroke::Positive | ContactStroke::Trigger => ("axis", ", high end"),
        };
        page.paragraph(format_args!("\nLast contact: {kind} {code}{end}."));
    }
    let verb = if context.service.is_leaving_test { "Again to leave" } else { "Twice to leave" };
    page.back = (verb, ServiceAction::Back);
}

pub(super) fn wizard(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Wiring wizard");
    let service = context.service;
    let (wizard, devices) = (&service.wizard, &service.devices);
    if !wizard.is_over() {
        let left = Clock(wizard.time_left(context.now).0.div_ceil(1000));
        page.aside = Line::of(format_args!("Gives up in {left}"));
    }
    match wizard.step {
        Step::Hold if devices.count() == 0 => page.paragraph("# Plug in an encoder.\n\nThere is none to teach."),
        Step::Hold if wizard.audience == Audience::Operator => page.paragraph(format_args!(
            "# Hold any button to begin.\n\n{} plugged in. One that you use here forgets its old wiring, once the last step is done.",
            Counted(devices.count() as u64, "device")
        )),
        Step::Hold => page.paragraph(
            "# Hold any button to begin.\n\nAn encoder has been plugged in whose wiring is not known. To play instead, tap a button that works.",
        ),
        Step::Teach(switch) => {
            page.paragraph(format_args!("# {}\n", prompt(switch)));
            match wizard.duplicate {
                _ if wizard.is_answered(devices) => page.paragraph("Now let go."),
                Some(taught) => page.paragraph(format_args!("That is already {}. Use another.", taught.label())),
                None => page.paragraph("Then let go."),
            }
            if !Switch::ESSENTIAL.contains(&switch) {
                page.paragraph("If the panel has none, press the button that you taught as Start.");
            }
        }
        Step::Taught if service.exchange.wiring_is_pending() => page.paragraph("# Storing the wiring."),
        Step::Taught if service.exchange.unstored_wiring().is_some() => page.paragraph(
            "# The wiring works, but could not be stored.\n\nUnless the storage recovers, it is lost at power-off.",
        ),
        Step::Taught => page.paragraph(
            "# The wiring is stored.\n\nIt belongs to this USB socket, so keep the encoder there.",
        ),
        Step::Abandoned => page.paragraph("# The wizard was not finished.\n\nNothing has changed."),
    }
}

fn prompt(switch: Switch) -> Line {
    match switch {
        Switch::Up | Switch::Down | Switch::Left | Switch::Right => {
            Line::of(format_args!("Push the stick {}.", <&str>::from(switch)))
        }
        Switch::A => Line::of("Press A, which acts."),
        Switch::B => Line::of("Press B, which goes back."),
        Switch::C => Line::of("Press C, which fires."),
        Switch::D => Line::of("Press D, which opens the pack."),
        Switch::E => Line::of("Press E, the shortcut for healing."),
        Switch::F => Line::of("Press F, the shortcut for exploring."),
        Switch::Start => Line::of("Press Start."),
        Switch::Coin => Line::of("Put in a coin."),
        Switch::Test => Line::of("Press the Test switch."),
    }
}
