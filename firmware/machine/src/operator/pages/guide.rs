//! The set-up guide. Its pages are the service menu's own rows, with a few words to lead the way.

use naqbu_ui::input::{Key, Turning};
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Line, Text};
use naqbu_ui::theme;
use strum::VariantArray;

use super::{clock, controls, home, join, prices, settings, system, wifi};
use crate::operator::action::{GuideStep, Page, Row, ServiceAction, ServicePage};
use crate::operator::setting_rows::Group;
use crate::operator::state::Context;

/// All but the first page and the last.
const STEPS: usize = GuideStep::VARIANTS.len() - 2;

pub(super) fn guide(page: &mut Page, step: GuideStep, context: &Context) {
    let title = match step {
        GuideStep::Welcome => return welcome(page, context),
        GuideStep::Controls => check_controls(page, context),
        GuideStep::Picture => {
            settings::display(page, context);
            page.paragraph("If you can see this page's whole frame, the picture is right.");
            "The picture"
        }
        GuideStep::Code => choose_code(page, context),
        GuideStep::Name => {
            page.paragraph("What is this cabinet called, and where does it stand?");
            system::name_row(page, context);
            clock::zone_row(page, context);
            "Name and place"
        }
        GuideStep::Price => choose_price(page, context),
        GuideStep::Wifi => {
            page.paragraph(
                "You can skip this. A network brings the time, updates and shared scores.",
            );
            wifi::networks(page, context);
            "Wi-Fi"
        }
        GuideStep::Done => finish(page, context),
    };
    page.head(Shape::Tablet, title);
    let beside = |way: Turning| ServiceAction::Step(way.among(GuideStep::VARIANTS, step));
    if step != GuideStep::Controls || context.service.is_first_boot() {
        page.back = ("Back", beside(Turning::Backward));
    }
    if step != GuideStep::Done {
        page.aside = Line::of(format_args!("Step {} of {STEPS}", step as usize));
        let next = beside(Turning::Forward);
        page.explained_row(
            Row::new("Next").tinted(theme::GOOD).does("Next", next),
            "Start does the same from any row.",
        );
        page.start = Some(("Next", next));
        page.shortcut(Key::Enter, next);
    }
}

fn welcome(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Naqbu");
    page.banner = Text::of("WELCOME");
    if let Some(step) = context.service.paused_guide {
        page.paragraph("This cabinet's set-up is not finished.");
        let row = Row::new("Go on setting it up").does("Go on", ServiceAction::Step(step));
        page.explained_row(row, format_args!("From step {} of {STEPS}.", step as usize));
    } else {
        page.paragraph("This cabinet is new. Set it up now, or go straight to the game.");
        let row = Row::new("Set it up").does("Set it up", ServiceAction::Step(GuideStep::Controls));
        let purpose =
            "Six short steps, all with the stick: controls, picture, code, name, price and Wi-Fi.";
        page.explained_row(row, purpose);
    }
    let row = Row::new("Just play").does("Just play", ServiceAction::SkipGuide);
    page.explained_row(row, "To set up later, press the Test switch, or hold B, C and D in the first minute after power-on. Then choose System.");
    page.start = Some(("Just play", ServiceAction::SkipGuide));
    page.shortcut(Key::Enter, ServiceAction::SkipGuide);
    home::warn_of_lockout(page, context);
}

fn check_controls(page: &mut Page, context: &Context) -> &'static str {
    page.paragraph("Try the stick and every button in the switch test. If one lights the wrong lamp, or none, the wiring wizard puts that right.");
    controls::switch_test_row(page);
    controls::wizard_row(page);
    if context.service.devices.has_unknown_device() {
        let warning = "An encoder's wiring is unknown, or only a guess.";
        page.outcome = Some((Line::of(warning), theme::WARNING));
    }
    "The controls"
}

fn choose_code(page: &mut Page, context: &Context) -> &'static str {
    page.paragraph("The code is six moves of the stick. It keeps players out of the service menu, which holds the prices and the takings. At home you need none.");
    code_row(page, context);
    "The operator's code"
}

fn code_row(page: &mut Page, context: &Context) {
    let (label, state) = match context.summary.has_code {
        true => ("Change the code", "set"),
        false => ("Set a code", "none"),
    };
    let row = Row::new(label).value(state).does("Open", ServicePage::NewCode.open());
    page.explained_row(row, "You enter it twice. Write it down somewhere safe.");
}

fn choose_price(page: &mut Page, context: &Context) -> &'static str {
    page.paragraph(prices::what_players_pay(context.policy));
    // Whoever came in by the guide may have no Test switch, and a price would lock them out.
    if context.service.is_first_boot() && !context.summary.has_code && context.policy.free_play {
        page.paragraph("To take coins, you need a code first.");
        code_row(page, context);
        return "The price";
    }
    Group::FreePlay.add_to(page, context);
    if context.policy.free_play {
        page.paragraph("To take coins, turn it off.");
    } else {
        prices::price_rows(page, context);
    }
    home::warn_of_lockout(page, context);
    "The price"
}

fn finish(page: &mut Page, context: &Context) -> &'static str {
    page.banner = Text::of("READY");
    page.paragraph(match (context.summary.has_code, context.policy.free_play) {
        (true, _) => "To change anything, or to shut down, open the service menu: hold B, C and D for five seconds on the title, and give your code.",
        (false, true) => "To change anything, or to shut down, open the service menu: press the Test switch, or hold B, C and D in the first minute after power-on.",
        (false, false) => "You have set a price and no code. If the cabinet has no Test switch, go back and set a code, or you will be locked out.",
    });
    let row = Row::new("Finish").tinted(theme::GOOD).does("Finish", ServiceAction::FinishGuide);
    page.explained_row(row, "Each change has been kept as you made it.");
    join::membership_rows(page, &context.online.status.network);
    home::warn_of_lockout(page, context);
    "The cabinet is set up"
}
