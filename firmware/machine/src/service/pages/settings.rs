//! The pages of settings: Display, Coins and Game.

use naqbu_records::{Percent, Policy, SettingOverride};
use naqbu_render::{Area, Inset};

use super::door;
use super::home::warn_of_lockout;
use crate::action::{Action, Turning};
use crate::input::Key;
use crate::menus::Context;
use crate::service::dials::setting_row;
use crate::service::{Deed, Dial, Leaf};
use crate::ui::page::{Page, Row, Shape};
use crate::ui::text::Line;

/// The cells that the test pattern leaves for its words.
pub(crate) const PATTERN_PLAQUE: Area = Area::new(19, 10, 42, 10);
/// As many as the largest seed has.
const SEED_DIGITS: u8 = 20;

pub(super) fn display(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Display");
    let purpose = "A grid, a circle, colour bars and ramps. The stick sets the margins there too.";
    door(page, "Test pattern", Leaf::Pattern, purpose);
    for dial in [
        Dial::SideMargin,
        Dial::TopMargin,
        Dial::Rotation,
        Dial::BurnInShift,
        Dial::Volume,
        Dial::AttractSound,
    ] {
        dial.add_to(page, context);
    }
}

pub(super) fn pattern(page: &mut Page, context: &Context) {
    page.head(Shape::Popup, "Test pattern");
    let Policy { side_margin: Percent(sides), top_margin: Percent(ends), .. } =
        context.settings.policy;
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
    page.dial = Some(choices.map(|choice| Deed::Choose(choice).into()));
}

pub(super) fn coins(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Coins");
    for dial in [Dial::FreePlay, Dial::CoinsPerCredit, Dial::TimeLimit] {
        dial.add_to(page, context);
    }
    let row = Row::new("Service credit").does("Add one", Deed::GiveCredit.into());
    page.explained_row(row, "Adds a credit without a coin. The books count these apart.");
    warn_of_lockout(page, context);
}

pub(super) fn game(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Game");
    for dial in [Dial::InheritBank, Dial::InheritExperience, Dial::AllowGods, Dial::AllowPosting] {
        dial.add_to(page, context);
    }
    Dial::Bottomless.add_to(page, context);
    let seed = |policy: Policy| policy.fixed_seed.map_or(Line::of("off"), Line::of);
    setting_row(
        page,
        Row::new("Fixed seed").does("Change", Leaf::Seed(0).open()),
        "For a contest: every new run has the same dungeon, takes no inheritance and is unranked.",
        [context.settings.policy, context.configured].map(seed),
    );
    Dial::WatchMode.add_to(page, context);
}

pub(super) fn seed(page: &mut Page, place: u8, context: &Context) {
    page.head(Shape::Popup, "Fixed seed");
    let (digits, before) = (usize::from(SEED_DIGITS), usize::from(SEED_DIGITS - 1 - place));
    page.paragraph("Left and right choose a digit; up and down turn it.");
    page.paragraph(format_args!("\n{:15}{:before$}▲", "", ""));
    page.paragraph(format_args!("{:15}{:0digits$}", "", context.service.seed));
    page.paragraph(format_args!("{:15}{:before$}▼", "", ""));
    page.row(Row::new("Use this seed").opens(Deed::FixSeed(true).into()));
    let unfix: Action = Deed::FixSeed(false).into();
    page.extra = Some(("No fixed seed", "Tab", unfix));
    page.shortcut(Key::Tab, unfix);
    page.dial = Some([
        Deed::TurnDigit(place, Turning::Forward).into(),
        Leaf::Seed(place.saturating_sub(1)).swap(),
        Deed::TurnDigit(place, Turning::Backward).into(),
        Leaf::Seed((place + 1).min(SEED_DIGITS - 1)).swap(),
    ]);
}
