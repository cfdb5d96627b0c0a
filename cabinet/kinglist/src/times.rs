//! Times as operators type them.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use naqbu_wire::UnixTime;

/// Reads `now`, or a date and time that is in `zone` unless it names its own zone or offset.
pub(crate) fn parse(text: &str, zone: &TimeZone, now: UnixTime) -> anyhow::Result<UnixTime> {
    if text == "now" {
        return Ok(now);
    }
    let moment = if text.contains('[') {
        text.parse::<ZonedDateTime>().map(|zoned| zoned.timestamp())
    } else {
        let local = |_| zone.to_timestamp(text.parse::<DateTime>()?);
        text.parse::<Timestamp>().or_else(local)
    };
    let how = "write `now`, 2027-01-31T18:00Z or 2027-01-31T18:00[Europe/Berlin]";
    let moment = moment.map_err(|_| anyhow::anyhow!("{text:?} is not a time; {how}"))?;
    Ok(UnixTime(moment.as_second()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_in_the_given_zone_unless_it_names_another() {
        let east = TimeZone::fixed(jiff::tz::offset(2));
        let read = |text| parse(text, &east, UnixTime(7)).ok().map(|time| time.to_string());
        for text in [
            "2027-01-01T00:00Z",
            "2027-01-01T01:00:00+01:00",
            "2027-01-01 02:00",
            "2027-01-01T00:00[UTC]",
        ] {
            assert_eq!(read(text).as_deref(), Some("2027-01-01T00:00:00Z"), "{text}");
        }
        assert_eq!(read("2027-01-01").as_deref(), Some("2026-12-31T22:00:00Z"));
        assert_eq!(read("now").as_deref(), Some("1970-01-01T00:00:07Z"));
        for text in ["", "soon", "2027-02-30", "18:00", "2027-01-01T00:00[Ur/Ziggurat]"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
