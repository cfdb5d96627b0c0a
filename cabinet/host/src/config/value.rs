//! The kinds of value a key can have: how each is read and written.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use naqbu_machine::Gate;
use naqbu_records::{
    Currency, ExperienceShare, GameMode, Hour, Millis, Minutes, Modes, Money, Percent, Policy,
    Rotate, Schedule, Tiers, Zoom,
};
use naqbu_sync::Token;

use super::{Keyboard, hours, prices};

const LONGEST_TIMING: u16 = 10_000;
const WAITS: RangeInclusive<u64> = 1..=3600;
const LONGEST_NAME: usize = 32;
const MARGINS: RangeInclusive<u8> = 0..=15;
const POSITIVE: RangeInclusive<NonZeroU8> = NonZeroU8::MIN..=NonZeroU8::MAX;
const AUTOMATIC: &str = "auto";
const OFF: &str = "off";
const HIDDEN: &str = "(hidden)";
const SHARES: [(&str, ExperienceShare); 3] = [
    ("0", ExperienceShare::Off),
    ("5", ExperienceShare::Twentieth),
    ("10", ExperienceShare::Tenth),
];
const GATES: [(&str, Gate); 2] = [("4", Gate::FourWay), ("8", Gate::EightWay)];
const ANGLES: [(&str, Rotate); 4] =
    [("0", Rotate::Not), ("90", Rotate::By90), ("180", Rotate::By180), ("270", Rotate::By270)];
const GAMES: [(&str, GameMode); 2] = [("descent", GameMode::Descent), ("flood", GameMode::Flood)];
const MODES: [Modes; 4] =
    [Modes::DescentFirst, Modes::FloodFirst, Modes::DescentOnly, Modes::FloodOnly];
const VIEWS: [(&str, Zoom); 2] = [("close", Zoom::Close), ("whole", Zoom::Whole)];
const FLAGS: [(&str, bool); 2] = [("true", true), ("false", false)];
const KEYBOARDS: [(&str, Keyboard); 2] =
    [("encoder", Keyboard::Encoder), ("roguelike", Keyboard::Roguelike)];

/// One field of the config, lent for reading or writing.
pub(super) enum Value<'a> {
    /// A time that may be zero.
    Span(&'a mut Millis),
    /// A time between repeats, which may not.
    Interval(&'a mut Millis),
    Percent(&'a mut u8),
    Flag(&'a mut bool),
    Path(&'a mut Option<PathBuf>),
    Seconds(&'a mut Millis),
    Price(&'a mut NonZeroU8),
    Tiers(&'a mut Tiers),
    Worth(&'a mut Option<Money>),
    Currency(&'a mut Currency),
    Schedule(&'a mut Schedule),
    Hour(&'a mut Hour),
    Backups(&'a mut u8),
    TimeLimit(&'a mut Option<Minutes>),
    Share(&'a mut ExperienceShare),
    Seed(&'a mut Option<u64>),
    Modes(&'a mut Option<Modes>),
    Margin(&'a mut Percent),
    Volume(&'a mut Percent),
    WordsPerMinute(&'a mut u16),
    Address(&'a mut Option<String>),
    Secret(&'a mut Option<Token>),
    Stick(&'a mut Gate),
    Angle(&'a mut Rotate),
    View(&'a mut Zoom),
    Keyboard(&'a mut Keyboard),
    Device(&'a mut Option<String>),
    Name(&'a mut Option<String>),
}

/// How a key's list is written.
pub(super) struct ListForm {
    pub items: &'static str,
    pub example: &'static str,
    /// What goes between its items, when it is read as one text.
    pub separator: &'static str,
}

impl Value<'_> {
    /// None unless it is a list.
    pub fn list_form(&self) -> Option<ListForm> {
        let (items, example, separator) = match self {
            Self::Modes(_) => ("names", r#"["flood", "descent"]"#, ", "),
            Self::Tiers(_) => ("tiers", r#"["3 credits for 2 coins"]"#, ", "),
            Self::Schedule(_) => ("rules", r#"["Sun closed", "Fri 17:00-19:00 free"]"#, "; "),
            _ => return None,
        };
        Some(ListForm { items, example, separator })
    }

    /// Takes the value that `text` spells, or says what the key `name` should have had.
    pub fn set(self, name: &str, text: &str) -> Result<(), String> {
        let found = match (&self, &*text.to_lowercase()) {
            // An address can hold a password.
            (Self::Address(_) | Self::Secret(_), _) => String::new(),
            (Self::Flag(_), "yes" | "y" | "on" | "1") => format!(", not {text:?}; write true"),
            (Self::Flag(_), "no" | "n" | "off" | "0") => format!(", not {text:?}; write false"),
            (Self::Modes(_), "") => ", not an empty list".into(),
            _ => format!(", not {text:?}"),
        };
        // These quote the item that is wrong, not the whole list.
        let is_itemised = matches!(self, Self::Tiers(_) | Self::Schedule(_));
        self.read(text).map_err(|wanted| match is_itemised {
            true => format!("`{name}` {wanted}"),
            false => format!("`{name}` must be {wanted}{found}"),
        })
    }

    fn read(self, text: &str) -> Result<(), String> {
        let is_off = text.is_empty() || text.eq_ignore_ascii_case(OFF);
        let or_off = |wanted| format!("{wanted}, or \"{OFF}\"");
        let share = text.trim_end_matches(['%', ' ']);
        let given = Some(text).filter(|text| !text.is_empty());
        let items = |marks: &'static [char]| {
            text.split(marks).map(str::trim).filter(|item| !is_off && !item.is_empty())
        };
        match self {
            Self::Span(field) => *field = milliseconds(text, 0)?,
            Self::Interval(field) => *field = milliseconds(text, 1)?,
            Self::Percent(field) => *field = number(share, 1..=99, "percentage")?,
            Self::Flag(field) => *field = choice(text, FLAGS)?,
            Self::Path(field) => *field = given.map(PathBuf::from),
            Self::Seconds(field) => {
                *field = Millis(1000 * number(text, WAITS, "number of seconds")?)
            }
            Self::Price(field) => *field = number(text, POSITIVE, "number of coins")?,
            Self::Tiers(field) => *field = prices::tiers(items(&[',', ';', '\n']))?,
            Self::Worth(field) if is_off => *field = None,
            Self::Worth(field) => *field = Some(prices::coin_value(text)?),
            Self::Currency(field) if text.is_empty() => *field = Currency::default(),
            Self::Currency(field) => *field = prices::currency(text)?,
            Self::Schedule(field) => *field = hours::schedule(items(&[';', '\n']))?,
            Self::Hour(field) => *field = hours::hour(text).ok_or(hours::AN_HOUR)?,
            Self::Backups(field) if is_off => *field = 0,
            Self::Backups(field) => {
                *field = number(text, 0..=Policy::MOST_DAILY_BACKUPS, "number of backups")?
            }
            Self::TimeLimit(field) if is_off || text == "0" => *field = None,
            Self::TimeLimit(field) => {
                *field =
                    Some(Minutes(number(text, POSITIVE, "number of minutes").map_err(or_off)?));
            }
            Self::Share(field) if is_off => *field = ExperienceShare::Off,
            Self::Share(field) => *field = choice(share, SHARES)?,
            Self::Seed(field) if is_off => *field = None,
            Self::Seed(field) => {
                *field = Some(number(text, 0..=u64::MAX, "number").map_err(or_off)?)
            }
            Self::Modes(field) if text.eq_ignore_ascii_case(AUTOMATIC) => *field = None,
            Self::Modes(field) => *field = Some(modes(text)?),
            Self::Margin(field) => *field = Percent(number(share, MARGINS, "percentage")?),
            Self::Volume(field) if is_off => *field = Percent(0),
            Self::Volume(field) => *field = Percent(number(share, 0..=100, "percentage")?),
            Self::WordsPerMinute(field) => {
                *field = number(text, 80..=450, "number of words a minute")?
            }
            Self::Address(field) => *field = given.map(address).transpose()?,
            Self::Secret(_) if !text.bytes().all(|byte| byte.is_ascii_graphic()) => {
                return Err("one word, as the server printed it".into());
            }
            Self::Secret(field) => *field = given.map(Token::from),
            Self::Stick(field) => *field = choice(text, GATES)?,
            Self::Angle(field) => *field = choice(text, ANGLES)?,
            Self::View(field) => *field = choice(text, VIEWS)?,
            Self::Keyboard(field) => *field = choice(text, KEYBOARDS)?,
            Self::Name(_)
                if text.chars().count() > LONGEST_NAME || text.contains(char::is_control) =>
            {
                return Err(format!("one line of at most {LONGEST_NAME} letters"));
            }
            Self::Device(field) if text.eq_ignore_ascii_case(AUTOMATIC) => *field = None,
            Self::Name(field) | Self::Device(field) => *field = given.map(String::from),
        }
        Ok(())
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = toml::Value::from;
        match self {
            Self::Span(time) | Self::Interval(time) => time.0.fmt(out),
            Self::Percent(share) => share.fmt(out),
            Self::Flag(flag) => flag.fmt(out),
            Self::Path(path) => {
                quoted(path.as_ref().and_then(|path| path.to_str()).unwrap_or("")).fmt(out)
            }
            Self::Seconds(time) => (time.0 / 1000).fmt(out),
            Self::Price(coins) => coins.fmt(out),
            Self::Tiers(tiers) => {
                toml::Value::from(Vec::from_iter(tiers.iter().map(prices::tier_text))).fmt(out)
            }
            Self::Worth(Some(value)) => value.fmt(out),
            Self::Currency(currency) => quoted(currency.code()).fmt(out),
            Self::Schedule(schedule) => toml::Value::from(hours::rules(schedule)).fmt(out),
            Self::Hour(hour) => write!(out, "\"{hour}\""),
            Self::Backups(count) => count.fmt(out),
            Self::TimeLimit(Some(minutes)) => minutes.0.fmt(out),
            Self::TimeLimit(None) | Self::Seed(None) | Self::Worth(None) => quoted(OFF).fmt(out),
            Self::Share(share) => word_for(**share, SHARES).fmt(out),
            // TOML's integers are signed.
            Self::Seed(Some(seed)) if i64::try_from(*seed).is_err() => write!(out, "\"{seed}\""),
            Self::Seed(Some(seed)) => seed.fmt(out),
            Self::Modes(None) => quoted(AUTOMATIC).fmt(out),
            Self::Modes(Some(modes)) => {
                let words = modes.games().iter().map(|&game| word_for(game, GAMES));
                toml::Value::from(words.collect::<Vec<_>>()).fmt(out)
            }
            Self::Margin(share) | Self::Volume(share) => share.0.fmt(out),
            Self::WordsPerMinute(words) => words.fmt(out),
            Self::Address(address) => {
                toml::Value::from(without_login(address.as_deref().unwrap_or(""))).fmt(out)
            }
            Self::Secret(token) => quoted(if token.is_some() { HIDDEN } else { "" }).fmt(out),
            Self::Stick(gate) => word_for(**gate, GATES).fmt(out),
            Self::Angle(angle) => angle.degrees().fmt(out),
            Self::View(zoom) => quoted(word_for(**zoom, VIEWS)).fmt(out),
            Self::Keyboard(keyboard) => quoted(word_for(**keyboard, KEYBOARDS)).fmt(out),
            Self::Name(name) => quoted(name.as_deref().unwrap_or("")).fmt(out),
            Self::Device(device) => quoted(device.as_deref().unwrap_or(AUTOMATIC)).fmt(out),
        }
    }
}

fn modes(text: &str) -> Result<Modes, String> {
    let games: Option<Vec<_>> = text.split(',').map(|it| choice(it.trim(), GAMES).ok()).collect();
    let found = MODES.into_iter().find(|modes| Some(modes.games()) == games.as_deref());
    found.ok_or_else(|| {
        format!(r#"one game or both, each once, as in ["flood", "descent"], or else "{AUTOMATIC}""#)
    })
}

/// The scheme and the host have no letter case; a login and a path do.
fn address(text: &str) -> Result<String, String> {
    let (scheme, rest) = text.split_once("://").unwrap_or_default();
    let scheme = scheme.to_ascii_lowercase();
    if !matches!(&*scheme, "http" | "https") || rest.is_empty() {
        return Err("an address that begins https:// or http://".into());
    }
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let (login, host) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
    Ok(format!("{scheme}://{login}{}{path}", host.to_ascii_lowercase()))
}

fn without_login(address: &str) -> String {
    match (address.split_once("://"), address.rsplit_once('@')) {
        (Some((scheme, _)), Some((_, host))) => format!("{scheme}://{HIDDEN}@{host}"),
        _ => address.to_owned(),
    }
}

fn milliseconds(text: &str, least: u16) -> Result<Millis, String> {
    number(text, least..=LONGEST_TIMING, "number of milliseconds").map(|time| Millis(time.into()))
}

fn number<T>(text: &str, range: RangeInclusive<T>, what: &str) -> Result<T, String>
where
    T: std::str::FromStr + PartialOrd + fmt::Display,
{
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("a whole {what} from {} to {}", range.start(), range.end()))
}

fn choice<T, const N: usize>(text: &str, choices: [(&str, T); N]) -> Result<T, String> {
    let words = choices.each_ref().map(|(word, _)| *word);
    let chosen = choices.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
    chosen.map(|(_, value)| value).ok_or_else(|| words.join(" or "))
}

fn word_for<T: PartialEq, const N: usize>(value: T, choices: [(&str, T); N]) -> &str {
    choices.into_iter().find(|(_, choice)| *choice == value).map_or("", |(word, _)| word)
}
