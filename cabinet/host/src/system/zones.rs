//! The list of time zones, a page at a time.

use naqbu_records::{ZONE_ROWS, ZonePage, ZoneQuery};

/// `zones` are whole names such as `Europe/London`, in order.
pub fn zone_page<Name: AsRef<str>>(zones: &[Name], query: &ZoneQuery) -> ZonePage {
    let mut page = ZonePage { query: query.clone(), total: 0, rows: heapless::Vec::new() };
    let mut last_region = "";
    for zone in zones.iter().map(Name::as_ref) {
        let region = zone.split_once('/').map_or(zone, |(region, _)| region);
        let row = match query.region.as_str() {
            "" if region != last_region => region,
            wanted if wanted == region => zone,
            _ => continue,
        };
        last_region = region;
        let Ok(row) = row.try_into() else { continue };
        if page.total >= query.skip && page.rows.len() < ZONE_ROWS {
            page.rows.extend([row]);
        }
        page.total += 1;
    }
    page
}
