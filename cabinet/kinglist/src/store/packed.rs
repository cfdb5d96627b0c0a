//! Many rows read as one text. The driver takes longer to hand over a row's columns than the database
//! takes to find them, and on SQLite it changes threads for each row.

use std::str::{FromStr, Split};

use sqlx::Row;

use super::sql::{self, Value};
use super::{Db, Result};

/// A line for each row, in order.
pub(super) struct Lines(String);

/// One row's fields, to be taken in order.
pub(super) struct Line<'a>(Split<'a, char>);

/// Reads `SELECT {fields} FROM {rest}`. No field may hold a tab or a line feed, and only the last
/// may be null.
pub(super) async fn select(
    db: &mut Db,
    fields: &str,
    rest: &str,
    values: impl Into<Vec<Value>>,
) -> Result<Lines> {
    // Both databases keep a subquery's order for this aggregate.
    let select = format!(
        "SELECT coalesce(string_agg(line, '\n'), '') AS lines
         FROM (SELECT concat_ws('\t', {fields}) AS line FROM {rest}) AS selected"
    );
    sql::only(&sql::run(db, &select, values).await?)?.try_get("lines").map(Lines)
}

/// SQL for a column of bytes, as [`Line::bytes`] reads it.
pub(super) fn hex(db: &Db, column: &str) -> String {
    if sql::is_sqlite(db) { format!("hex({column})") } else { format!("encode({column}, 'hex')") }
}

impl Lines {
    pub(super) fn iter(&self) -> impl Iterator<Item = Line<'_>> {
        self.0.split_terminator('\n').map(|line| Line(line.split('\t')))
    }
}

fn damaged() -> sqlx::Error {
    sql::damaged("lines")
}

impl<'a> Line<'a> {
    pub(super) fn text(&mut self) -> Result<&'a str> {
        self.0.next().ok_or_else(damaged)
    }

    pub(super) fn parsed<T: FromStr>(&mut self) -> Result<T> {
        self.text()?.parse().map_err(|_| damaged())
    }

    /// The last field, which may be null.
    pub(super) fn optional<T: FromStr>(mut self) -> Result<Option<T>> {
        self.0.next().map(|text| text.parse().map_err(|_| damaged())).transpose()
    }

    /// A field of 0 or not.
    pub(super) fn flag(&mut self) -> Result<bool> {
        Ok(self.text()? != "0")
    }

    /// The bits of an unsigned count.
    pub(super) fn count(&mut self) -> Result<u64> {
        self.parsed().map(i64::cast_unsigned)
    }

    pub(super) fn name(&mut self) -> Result<naqbu_rules::Name> {
        naqbu_rules::Name::new(self.text()?).map_err(|_| damaged())
    }

    pub(super) fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (text, mut bytes) = (self.text()?, [0; N]);
        for (at, byte) in bytes.iter_mut().enumerate() {
            let digits = text.get(2 * at..2 * at + 2).ok_or_else(damaged)?;
            *byte = u8::from_str_radix(digits, 16).map_err(|_| damaged())?;
        }
        Ok(bytes)
    }
}
