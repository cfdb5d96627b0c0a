//! Sums of money, and how they are written.

use core::fmt;

use serde::{Deserialize, Serialize};

/// A sum in hundredths of the currency's unit. It displays as `12.50`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Money(pub u64);

impl Money {
    /// The most that a coin may be worth.
    pub const DEAREST_COIN: Self = Self(1_000_000);
    /// What the service menu offers as a coin's worth.
    pub const COINS: [Self; 15] = [
        Self(5),
        Self(10),
        Self(20),
        Self(25),
        Self(50),
        Self(100),
        Self(200),
        Self(500),
        Self(1000),
        Self(2000),
        Self(2500),
        Self(5000),
        Self(10_000),
        Self(20_000),
        Self(50_000),
    ];

    /// So many times as much.
    #[must_use]
    pub fn times(self, count: u32) -> Self {
        Self(self.0.saturating_mul(count.into()))
    }

    /// As a price is written: `£1`, `£0.50` or `10 kr`.
    pub fn as_price(self, currency: Currency) -> impl fmt::Display {
        self.written(currency, false)
    }

    /// As the books write it: `£1.00`, but `¥100`.
    pub fn as_sum(self, currency: Currency) -> impl fmt::Display {
        self.written(currency, !matches!(currency.code(), "JPY" | "KRW" | "HUF" | "ISK"))
    }

    fn written(self, currency: Currency, has_decimals: bool) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            let (before, after) = currency.signs();
            match has_decimals || !self.0.is_multiple_of(100) {
                true => write!(out, "{before}{self}")?,
                false => write!(out, "{before}{}", self.0 / 100)?,
            }
            if after.is_empty() { Ok(()) } else { write!(out, " {after}") }
        })
    }
}

impl fmt::Display for Money {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}

/// A currency, by its code of three capitals. The default is none, which writes bare numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Currency([u8; 3]);

impl Currency {
    /// What the service menu offers. The config takes any code.
    pub const COMMON: [Self; 16] = [
        Self([0; 3]),
        Self(*b"USD"),
        Self(*b"EUR"),
        Self(*b"GBP"),
        Self(*b"JPY"),
        Self(*b"AUD"),
        Self(*b"BRL"),
        Self(*b"CAD"),
        Self(*b"CHF"),
        Self(*b"CZK"),
        Self(*b"DKK"),
        Self(*b"MXN"),
        Self(*b"NOK"),
        Self(*b"NZD"),
        Self(*b"PLN"),
        Self(*b"SEK"),
    ];

    /// From a code in either letter case, or from a sign, which means the commonest that has it.
    pub fn new(text: &str) -> Option<Self> {
        let code = <[u8; 3]>::try_from(text.as_bytes()).ok();
        match code.filter(|code| code.iter().all(u8::is_ascii_alphabetic)) {
            Some(code) => Some(Self(code.map(|letter| letter.to_ascii_uppercase()))),
            None if text.is_empty() => None,
            None => Self::COMMON.into_iter().find(|currency| currency.signs().0 == text),
        }
    }

    /// Such as `GBP`, or empty.
    pub fn code(&self) -> &str {
        let is_code = self.0.iter().all(u8::is_ascii_uppercase);
        str::from_utf8(&self.0).ok().filter(|_| is_code).unwrap_or("")
    }

    /// What goes before the number, and what after.
    fn signs(&self) -> (&str, &str) {
        match self.code() {
            "USD" | "AUD" | "CAD" | "MXN" | "NZD" => ("$", ""),
            "EUR" => ("€", ""),
            "GBP" => ("£", ""),
            "JPY" => ("¥", ""),
            "BRL" => ("R$", ""),
            "DKK" | "NOK" | "SEK" => ("", "kr"),
            code => ("", code),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn money_is_written_as_its_currency_is() {
        for (currency, hundredths, price, sum) in [
            ("£", 50, "£0.50", "£0.50"),
            ("eur", 200, "€2", "€2.00"),
            ("$", 1205, "$12.05", "$12.05"),
            ("JPY", 10_000, "¥100", "¥100"),
            ("SEK", 1000, "10 kr", "10.00 kr"),
            ("ZAR", 500, "5 ZAR", "5.00 ZAR"),
            ("", 100, "1", "1.00"),
        ] {
            let (money, currency) =
                (Money(hundredths), Currency::new(currency).unwrap_or_default());
            assert_eq!(money.as_price(currency).to_string(), price);
            assert_eq!(money.as_sum(currency).to_string(), sum);
        }
        assert_eq!(["", "=A1", "euro", "kr"].map(Currency::new), [None; 4]);
    }
}
