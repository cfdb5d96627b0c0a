//! The pages of settings: Display, Coins and Game.

use naqbu_records::{Percent, Policy, SettingOverride};
use naqbu_render::Inset;
use naqbu_ui::input::{Key, Turning};
use naqbu_ui::page::Shape;
use naqbu_ui::text::Line;

use super::event::event_row;
use super::home::warn_of_lockout;
use super::link;
use crate::operator::action::{Page, Row, ServiceAction, ServicePage};
use crate::operator::setting_rows::{Group, setting_row};
use crate::operator::state::Context;

/// As many as the largest seed has.
const SEED_DIGITS: u8 = 20;

pub(super) fn display(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Display");
    let purpose = "A grid, a circle, colour bars and ramps. The stick sets the margins there too.";
    link(page, "Test pattern", ServicePage::Pattern, purpose);
    Group::Display.add_to(page, context);
}

pub(super) fn pattern(page: &mut Page, context: &Context) {
    page.head(Shape::Popup, "Test pattern");
    let Policy { side_margin: Percent(sides), top_margin: Percent(ends), .. } = context.policy;
    page.paragraph("The white border and all four arrows should just be in view.\n");
    page.paragraph(format_args!("◄ ►  Left and right margins  {sides:>2}%"));
    page.paragraph(format_args!("▲ ▼  Top and bottom margins  {ends:>2}%"));
    let moved = |margin: u8, step| Percent(margin.saturating_add_signed(step).min(Inset::WIDEST));
    let choices = [
        SettingOverride::TopMargin(moved(ends, 1)),
        SettingOverride::SideMargin(moved(sides, 1)),
        SettingOverride::TopMargin(moved(ends, -1)),
        SettingOverride::SideMargin(moved(sides, -1)),
    ];
    page.stick_actions = Some(choices.map(ServiceAction::Choose));
}

pub(super) fn coins(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Coins");
    for group in [Group::FreePlay, Group::CoinsPerCredit, Group::TimeLimit] {
        group.add_to(page, context);
    }
    let row = Row::new("Service credit").does("Add one", ServiceAction::GiveCredit);
    page.explained_row(row, "Adds a credit without a coin. The books count these apart.");
    let purpose = "Prices in money, and offers such as three games for two coins.";
    link(page, "Prices and offers", ServicePage::Prices, purpose);
    let hours =
        |policy: Policy| Line::of(if policy.schedule.is_empty() { "always open" } else { "set" });
    let row = Row::new("Opening hours").does("Open", ServicePage::Hours.open());
    let purpose = "Which hours of the week are paid, free and closed.";
    setting_row(page, row, purpose, [context.policy, context.configured].map(hours));
    warn_of_lockout(page, context);
}

pub(super) fn game(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Game");
    Group::Game.add_to(page, context);
    let seed = |policy: Policy| policy.fixed_seed.map_or(Line::of("off"), Line::of);
    let row = Row::new("Fixed seed").does("Change", ServicePage::Seed(0).open());
    let purpose =
        "Every new run of either game has the same dungeon, takes no inheritance and is unranked.";
    setting_row(page, row, purpose, [context.policy, context.configured].map(seed));
    Group::Attract.add_to(page, context);
    Group::Offer.add_to(page, context);
    event_row(page, context);
}

pub(super) fn seed(page: &mut Page, place: u8, context: &Context) {
    let is_of_event = context.service.is_planning_event();
    page.head(Shape::Popup, if is_of_event { "The event's seed" } else { "Fixed seed" });
    let (digits, before) = (usize::from(SEED_DIGITS), usize::from(SEED_DIGITS - 1 - place));
    page.paragraph("Left and right choose a digit; up and down turn it.");
    page.paragraph(format_args!("\n{:15}{:before$}▲", "", ""));
    page.paragraph(format_args!("{:15}{:0digits$}", "", context.service.seed));
    page.paragraph(format_args!("{:15}{:before$}▼", "", ""));
    let accept = if is_of_event { ServiceAction::SeedEvent } else { ServiceAction::FixSeed(true) };
    page.row(Row::new("Use this seed").opens(accept));
    if !is_of_event {
        let unfix = ServiceAction::FixSeed(false);
        page.extra = Some(("No fixed seed", "Tab", unfix));
        page.shortcut(Key::Tab, unfix);
    }
    page.stick_actions = Some([
        ServiceAction::TurnDigit(place, Turning::Forward),
        ServicePage::Seed(place.saturating_sub(1)).swap(),
        ServiceAction::TurnDigit(place, Turning::Backward),
        ServicePage::Seed((place + 1).min(SEED_DIGITS - 1)).swap(),
    ]);
}
