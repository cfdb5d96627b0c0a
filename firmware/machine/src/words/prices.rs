//! What play costs, and when.

use naqbu_records::{MINUTES_A_DAY, Policy, Tier, WeekTime};
use naqbu_ui::text::{Counted, Line, width};

/// Whether there is more to tell than how many coins buy a credit.
pub(crate) fn has_price_list(policy: Policy) -> bool {
    policy.coin_value.is_some() || policy.prices().offers().any(|offer| offer.credits.get() > 1)
}

/// So many coins as money, if a coin has a worth: `£1` or `2 coins`.
pub(crate) fn cost(policy: Policy, coins: u8) -> Line {
    match policy.prices().value_of(coins.into()) {
        Some(money) => Line::of(money.as_price(policy.currency)),
        None => Line::of(Counted(coins.into(), "coin")),
    }
}

pub(crate) fn games(offer: Tier) -> Counted {
    Counted(offer.credits.get().into(), "game")
}

/// `3 games for £1`
pub(crate) fn offer(policy: Policy, offer: Tier) -> Line {
    Line::of(format_args!("{} for {}", games(offer), cost(policy, offer.coins.get())))
}

/// Every offer, cheapest first.
pub(crate) fn offers(policy: Policy, gap: &str) -> Line {
    let mut line = Line::default();
    policy.prices().offers().for_each(|it| line.join(gap, offer(policy, it)));
    line
}

/// `3 for £1`, to go beside the credits.
pub(crate) fn brief_offer(policy: Policy, Tier { coins, credits }: Tier) -> Line {
    Line::of(format_args!("{credits} for {}", cost(policy, coins.get())))
}

/// As many of those as fit.
pub(crate) fn brief_offers(policy: Policy, columns: i16) -> Line {
    policy.prices().offers().fold(Line::default(), |line, offer| {
        let mut longer = line.clone();
        longer.join(" · ", brief_offer(policy, offer));
        if width(&longer) <= columns { longer } else { line }
    })
}

/// When the present paid, free or closed hours end: `18:00`, or with a day if that is further off.
pub(crate) fn end_of_period(policy: Policy, now: Option<WeekTime>) -> Option<Line> {
    let end = policy.opening(now).until?;
    Some(match now?.minutes_until(end) {
        ..MINUTES_A_DAY => Line::of(end.hour()),
        _ => Line::of(format_args!("{} on {}", end.hour(), <&str>::from(end.weekday()))),
    })
}
