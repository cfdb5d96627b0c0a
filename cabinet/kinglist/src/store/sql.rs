//! Statements over many rows at once: a round trip costs far more than a row does.
//!
//! SQLite compiles a statement again whenever the argument of `LIMIT $1` is bound, so the store writes
//! `LIMIT 0 + $1`.

use std::str::FromStr;

use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};

use super::{Db, Result};

/// A statement's argument.
#[derive(Clone)]
pub(super) enum Value {
    Integer(i64),
    Bytes(Vec<u8>),
    Text(String),
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::Integer(integer)
    }
}

impl From<&[u8]> for Value {
    fn from(bytes: &[u8]) -> Self {
        Self::Bytes(bytes.to_vec())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

/// Runs a statement to its end. `text` must come from this program: data goes in `values`.
pub(super) async fn run(
    db: &mut Db,
    text: &str,
    values: impl Into<Vec<Value>>,
) -> Result<Vec<AnyRow>> {
    let mut query = sqlx::query(AssertSqlSafe(text));
    for value in values.into() {
        query = match value {
            Value::Integer(integer) => query.bind(integer),
            Value::Bytes(bytes) => query.bind(bytes),
            Value::Text(text) => query.bind(text),
        };
    }
    query.fetch_all(db).await
}

/// Runs a statement for all of `rows`, which take the place of `{rows}` as `($1, $2), ($3, $4)`.
pub(super) async fn run_for<const COLUMNS: usize>(
    db: &mut Db,
    text: &str,
    rows: Vec<[Value; COLUMNS]>,
) -> Result<Vec<AnyRow>> {
    // Few sizes make few statements, which then stay prepared.
    const SIZES: [usize; 4] = [64, 16, 4, 1];
    // SQLite searches all of a statement's numbered arguments to bind each one.
    let is_numbered = !is_sqlite(db) || text.matches("{rows}").count() > 1;
    let mut rows = rows.into_iter();
    let mut found = Vec::new();
    while let Some(size) = SIZES.into_iter().find(|&size| size <= rows.len()) {
        let text = text.replace("{rows}", &placeholders(size, COLUMNS, is_numbered));
        let values: Vec<Value> = rows.by_ref().take(size).flatten().collect();
        found.extend(run(db, &text, values).await?);
    }
    Ok(found)
}

pub(super) fn is_sqlite(db: &Db) -> bool {
    db.backend_name() == "SQLite"
}

pub(super) fn placeholders(rows: usize, columns: usize, is_numbered: bool) -> String {
    let cell = |number| if is_numbered { format!("${number}") } else { "?".to_owned() };
    let row = |row| {
        let cells: Vec<_> = (1..=columns).map(|column| cell(row * columns + column)).collect();
        format!("({})", cells.join(","))
    };
    (0..rows).map(row).collect::<Vec<_>>().join(",")
}

/// The first row of a statement that always has one.
pub(super) fn only(rows: &[AnyRow]) -> Result<&AnyRow> {
    rows.first().ok_or(sqlx::Error::RowNotFound)
}

/// An integer column, as a narrower type.
pub(super) fn integer<T: TryFrom<i64>>(row: &AnyRow, column: &str) -> Result<T> {
    T::try_from(row.try_get(column)?).map_err(|_| damaged(column))
}

/// A column of 0 or 1.
pub(super) fn flag(row: &AnyRow, column: &str) -> Result<bool> {
    Ok(row.try_get::<i64, _>(column)? != 0)
}

/// A column of exactly `N` bytes.
pub(super) fn bytes<const N: usize>(row: &AnyRow, column: &str) -> Result<[u8; N]> {
    row.try_get::<Vec<u8>, _>(column)?.try_into().map_err(|_| damaged(column))
}

/// A text column that may be null, checked again as it is read.
pub(super) fn parsed<T: FromStr>(row: &AnyRow, column: &str) -> Result<Option<T>> {
    let text: Option<String> = row.try_get(column)?;
    text.map(|text| text.parse().map_err(|_| damaged(column))).transpose()
}

/// The `name` column of a query's rows, checked again as it is read.
pub(super) async fn names<T: FromStr>(db: &mut Db, select: &str) -> Result<Vec<T>> {
    run(db, select, []).await?.iter().filter_map(|row| parsed(row, "name").transpose()).collect()
}

pub(super) fn damaged(column: &str) -> sqlx::Error {
    sqlx::Error::ColumnDecode { index: column.to_owned(), source: "an impossible value".into() }
}
