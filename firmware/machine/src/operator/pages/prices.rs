//! Prices in money, and the better ones for more coins.

use core::num::NonZeroU8;

use naqbu_records::{Policy, SettingOverride, Tier, Tiers};
use naqbu_ui::input::Key;
use naqbu_ui::page::Shape;
use naqbu_ui::text::{Counted, Line};
use naqbu_ui::theme;

use crate::operator::action::{Page, Row, ServiceAction, ServicePage};
use crate::operator::setting_rows::{Group, setting_row};
use crate::operator::state::Context;
use crate::words::prices;

/// What each empty offer begins as: so many credits for the price of so many.
const SUGGESTIONS: [(u8, u8); 3] = [(3, 2), (5, 3), (10, 5)];
const MOST: u8 = 99;

pub(super) fn prices(page: &mut Page, context: &Context) {
    page.head(Shape::Tablet, "Prices and offers");
    page.paragraph(what_players_pay(context.policy));
    price_rows(page, context);
}

pub(super) fn what_players_pay(policy: Policy) -> Line {
    match policy.free_play {
        true => Line::of("Free play is on, so players pay nothing."),
        false => Line::of(format_args!("Players get {}.", prices::offers(policy, ", or "))),
    }
}

pub(super) fn price_rows(page: &mut Page, context: &Context) {
    Group::Money.add_to(page, context);
    Group::CoinsPerCredit.add_to(page, context);
    let policy = context.policy;
    for ((slot, set), (credits, price)) in (0..).zip(policy.tiers.0).zip(SUGGESTIONS) {
        let coins = at_least_one(policy.coins_per_credit.get().saturating_mul(price));
        let tier = set.unwrap_or(Tier { coins, credits: at_least_one(credits) });
        let row = Row::new(format_args!("Offer {}", slot + 1));
        let row = row.does("Change", ServicePage::Offer { slot, tier }.open());
        let value = |from: Policy| {
            let tier = from.tiers.0[usize::from(slot)];
            tier.map_or(Line::of("none"), |tier| prices::offer(policy, tier))
        };
        let (row, purpose) = match set.is_some_and(|tier| !policy.prices().is_bargain(tier)) {
            true => (row.tinted(theme::WARNING), "It saves nothing, so players are not shown it."),
            false => (row, "More games for coins that go in before a credit is spent."),
        };
        setting_row(page, row, purpose, [policy, context.configured].map(value));
    }
}

pub(super) fn offer(page: &mut Page, slot: u8, tier: Tier, context: &Context) {
    page.head(Shape::Popup, format_args!("Offer {}", slot + 1));
    let with = |tier| {
        let mut tiers: Tiers = context.policy.tiers;
        tiers.0[usize::from(slot)] = tier;
        tiers
    };
    let policy = Policy { tiers: with(Some(tier)), ..context.policy };
    page.paragraph(format_args!("# {}\n", prices::offer(policy, tier)));
    page.paragraph(format_args!("▲ ▼  {}", prices::games(tier)));
    page.paragraph(format_args!("◄ ►  {}\n", Counted(tier.coins.get().into(), "coin")));
    page.paragraph(match policy.prices().is_bargain(tier) {
        true => "Players see it on the title screen.",
        false => "It saves nothing, and is not shown.",
    });
    let keep = |tier| ServiceAction::Keep(SettingOverride::Tiers(with(tier)));
    page.row(Row::new("Use this offer").opens(keep(Some(tier))));
    page.extra = Some(("No offer", "Tab", keep(None)));
    page.shortcut(Key::Tab, keep(None));
    let moved = |count: NonZeroU8, step| {
        at_least_one(count.get().saturating_add_signed(step).min(MOST.max(count.get())))
    };
    let neighbours = [
        Tier { credits: moved(tier.credits, 1), ..tier },
        Tier { coins: moved(tier.coins, 1), ..tier },
        Tier { credits: moved(tier.credits, -1), ..tier },
        Tier { coins: moved(tier.coins, -1), ..tier },
    ];
    page.stick_actions = Some(neighbours.map(|tier| ServicePage::Offer { slot, tier }.swap()));
}

fn at_least_one(count: u8) -> NonZeroU8 {
    NonZeroU8::new(count).unwrap_or(NonZeroU8::MIN)
}
