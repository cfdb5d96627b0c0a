//! Reading and writing a coin's worth, the currency and the tiers.

use naqbu_records::{Currency, MOST_TIERS, Money, Tier, Tiers};

const CREDITS: [&str; 8] = ["credit", "credits", "game", "games", "play", "plays", "life", "lives"];
const COINS: [&str; 4] = ["coin", "coins", "token", "tokens"];

/// A point or a comma may mark the decimals. `1,000` has too many to be taken for 1.
pub(super) fn coin_value(text: &str) -> Result<Money, String> {
    let (units, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let is_plain = decimals.len() <= 2 && !text.starts_with('+');
    let value = format!("{units}{decimals:0<2}").parse().ok().filter(|_| is_plain).map(Money);
    value.filter(|value| (Money(1)..=Money::DEAREST_COIN).contains(value)).ok_or_else(|| {
        format!("a number from 0.01 to {} with no sign, as in 0.50", Money::DEAREST_COIN.0 / 100)
    })
}

pub(super) fn currency(text: &str) -> Result<Currency, String> {
    Currency::new(text)
        .ok_or_else(|| r#"three letters, as in "GBP", or one of $, €, £ and ¥"#.into())
}

/// The error follows the key's name.
pub(super) fn tiers<'a>(items: impl Iterator<Item = &'a str>) -> Result<Tiers, String> {
    let mut tiers = Tiers::default();
    for (index, item) in items.enumerate() {
        let tier = tier(item).ok_or_else(|| {
            format!(r#"has {item:?}; write a tier as "3 credits for 2 coins", each from 1 to 255"#)
        })?;
        if tiers.iter().any(|other| other.coins == tier.coins) {
            return Err(format!("has {item:?}, and another tier for as many coins"));
        }
        *tiers.0.get_mut(index).ok_or(format!("takes at most {MOST_TIERS} tiers"))? = Some(tier);
    }
    Ok(tiers)
}

/// The coins must be named, since "3 for 2" could as well be money.
fn tier(text: &str) -> Option<Tier> {
    let text = text.to_lowercase();
    let (credits, coins) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [credits, "for", coins, unit] if COINS.contains(&unit) => (credits, coins),
        [one, first, "for" | "=", other, second] => match (first, second) {
            _ if CREDITS.contains(&first) && COINS.contains(&second) => (one, other),
            _ if COINS.contains(&first) && CREDITS.contains(&second) => (other, one),
            _ => return None,
        },
        _ => return None,
    };
    Some(Tier { coins: coins.parse().ok()?, credits: credits.parse().ok()? })
}

pub(super) fn tier_text(Tier { coins, credits }: Tier) -> String {
    let ending = |count: std::num::NonZeroU8| if count.get() == 1 { "" } else { "s" };
    format!("{credits} credit{} for {coins} coin{}", ending(credits), ending(coins))
}
