//! One transaction, which checks every record that it reads.

use std::cell::Cell;
use std::ops::Deref;

use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Params, Row, TransactionBehavior, params_from_iter};

use crate::error::{Failure, Result};
use crate::record::{Flaw, Record, decode, encode};

/// A record that has a table of its own.
pub(crate) trait TableRecord: Record {
    const TABLE: &str;
    /// The columns that find it. The first is unique.
    const KEYS: &[&str];
    /// Whether its row holds it twice.
    const IS_STORED_TWICE: bool = false;

    /// The values of [`Self::KEYS`].
    fn keys(&self) -> Vec<Value>;

    /// Whether it could have come from play.
    fn check(&self) -> Result<(), Flaw> {
        Ok(())
    }

    /// The start of a query for [`DecodedRow::of`].
    fn select() -> String {
        let copy = if Self::IS_STORED_TWICE { "twin" } else { "record" };
        format!("SELECT rowid, record, {copy}, {} FROM {}", Self::KEYS.join(", "), Self::TABLE)
    }
}

/// An id as a key.
pub(crate) fn key(id: u128) -> Value {
    Value::Blob(id.to_be_bytes().into())
}

/// A column's bytes. Damage can change a column's type as well as its content.
pub(crate) fn bytes<'a>(row: &'a Row<'_>, column: usize) -> &'a [u8] {
    row.get_ref(column).ok().and_then(|value| value.as_bytes().ok()).unwrap_or_default()
}

/// What a row yields. It may have both a flaw and a usable record.
pub(crate) struct DecodedRow<T> {
    pub value: Option<T>,
    pub flaw: Option<Flaw>,
}

impl<T: TableRecord> DecodedRow<T> {
    pub fn of(row: &Row<'_>) -> Self {
        let checked = |record| decode::<T>(record).and_then(|value| value.check().map(|()| value));
        let (record, copy) = (bytes(row, 1), bytes(row, 2));
        match checked(record) {
            Ok(value) => {
                let agrees = |(column, key)| row.get_ref(column).ok() == Some(ValueRef::from(key));
                let is_consistent = record == copy && (3..).zip(&value.keys()).all(agrees);
                Self { value: Some(value), flaw: (!is_consistent).then_some(Flaw::Misfiled) }
            }
            Err(flaw) => Self { value: checked(copy).ok(), flaw: Some(flaw) },
        }
    }

    fn into_result(self) -> Result<T> {
        match self {
            Self { value: Some(value), flaw: None } => Ok(value),
            Self { flaw, .. } => Err(Failure::flawed(T::TABLE, &flaw.unwrap_or(Flaw::Missing))),
        }
    }
}

/// Any damage fails the transaction, which is tried again once the database has been repaired.
pub(crate) struct Transaction<'a> {
    inner: rusqlite::Transaction<'a>,
    /// Whether something has changed that the spare settings file also holds.
    pub changed_settings: Cell<bool>,
}

impl<'a> Deref for Transaction<'a> {
    type Target = rusqlite::Transaction<'a>;

    fn deref(&self) -> &Self::Target {
        &self.inner
    }
}

impl<'a> Transaction<'a> {
    /// Taking the write lock first makes SQLite wait for another program's, instead of failing.
    pub fn writing(connection: &'a mut Connection) -> rusqlite::Result<Self> {
        Self::begin(connection, TransactionBehavior::Immediate)
    }

    pub fn reading(connection: &'a mut Connection) -> rusqlite::Result<Self> {
        Self::begin(connection, TransactionBehavior::Deferred)
    }

    fn begin(connection: &'a mut Connection, how: TransactionBehavior) -> rusqlite::Result<Self> {
        let inner = connection.transaction_with_behavior(how)?;
        Ok(Self { inner, changed_settings: Cell::new(false) })
    }

    pub fn commit(self) -> rusqlite::Result<()> {
        self.inner.commit()
    }

    pub fn run(&self, statement: &str, parameters: impl Params) -> Result<()> {
        self.prepare_cached(statement)?.execute(parameters)?;
        Ok(())
    }

    /// The first column of each row of a query.
    pub fn ids(&self, query: &str, parameters: impl Params) -> Result<Vec<i64>> {
        let mut query = self.prepare_cached(query)?;
        Ok(query.query_map(parameters, |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// How many rows there are in `from`: a table, and perhaps a condition.
    pub fn count(&self, from: &str, parameters: impl Params) -> Result<u32> {
        let mut query = self.prepare_cached(&format!("SELECT count(*) FROM {from}"))?;
        Ok(query.query_row(parameters, |row| row.get(0))?)
    }

    /// The records that `clauses` pick, each with its row's id.
    pub fn rows<T: TableRecord>(
        &self,
        clauses: &str,
        parameters: impl Params,
    ) -> Result<Vec<(i64, T)>> {
        let mut query = self.prepare_cached(&format!("{} {clauses}", T::select()))?;
        let decoded = |row: &Row<'_>| Ok((row.get(0)?, DecodedRow::of(row).into_result()?));
        query.query_and_then(parameters, decoded)?.collect()
    }

    pub fn all<T: TableRecord>(&self, clauses: &str, parameters: impl Params) -> Result<Vec<T>> {
        Ok(self.rows(clauses, parameters)?.into_iter().map(|(_, value)| value).collect())
    }

    /// The record with this first key.
    pub fn find<T: TableRecord>(&self, key: Value) -> Result<Option<T>> {
        Ok(self.all(&format!("WHERE {} = ?", T::KEYS[0]), [key])?.pop())
    }

    /// The record in a row that some index has named.
    pub fn at<T: TableRecord>(&self, id: i64) -> Result<T> {
        let found = self.all("WHERE rowid = ?", [id])?.pop();
        found.ok_or_else(|| Failure::flawed(T::TABLE, &Flaw::Missing))
    }

    /// Stores a record in place of any with its first key, and says whether that changed anything.
    pub fn put<T: TableRecord>(&self, value: &T) -> Result<bool> {
        let record = Value::Blob(encode(value)?);
        let (mut columns, mut values) = (T::KEYS.to_vec(), value.keys());
        for column in ["record"].into_iter().chain(T::IS_STORED_TWICE.then_some("twin")) {
            columns.push(column);
            values.push(record.clone());
        }
        let updates = columns[1..].iter().map(|column| format!("{column} = excluded.{column}"));
        let statement = format!(
            "INSERT INTO {} ({}) VALUES ({}) ON CONFLICT ({}) DO UPDATE SET {}
             WHERE record IS NOT excluded.record",
            T::TABLE,
            columns.join(", "),
            vec!["?"; columns.len()].join(", "),
            columns[0],
            updates.collect::<Vec<_>>().join(", "),
        );
        Ok(self.prepare_cached(&statement)?.execute(params_from_iter(values))? > 0)
    }

    pub fn set_aside(&self, source: &str, reason: &str, record: &[u8]) -> Result<()> {
        let statement = "INSERT INTO set_aside (source, reason, record) VALUES (?, ?, ?)";
        self.run(statement, (source, reason, record))
    }

    pub fn clear(&self, tables: &[&str]) -> Result<()> {
        tables.iter().try_for_each(|table| self.run(&format!("DELETE FROM {table}"), []))
    }
}
