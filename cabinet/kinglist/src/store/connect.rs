//! Naming, opening and migrating a database.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, AnyPool, ConnectOptions, Connection, Executor, SqlSafeStr};

use super::{Store, sql};

/// What differs between the two databases.
struct Dialect {
    /// Run on each new connection.
    settings: &'static str,
    /// Oldest first. A released migration is never edited: its checksum is stored.
    migrations: &'static [(&'static str, &'static str)],
}

const SQLITE: Dialect = Dialect {
    settings: "PRAGMA busy_timeout = 20000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
        PRAGMA journal_size_limit = 67108864; PRAGMA wal_autocheckpoint = 4000;
        PRAGMA cache_size = -32768; PRAGMA temp_store = MEMORY",
    migrations: &[
        ("king list", include_str!("../../migrations/sqlite/0001_king_list.sql")),
        ("wide spans", include_str!("../../migrations/sqlite/0002_wide_spans.sql")),
        (
            "cards and fleet",
            concat!(
                include_str!("../../migrations/sqlite/0003_fleet.sql"),
                include_str!("../../migrations/sqlite/0003_cards.sql"),
            ),
        ),
    ],
};

const POSTGRES: Dialect = Dialect {
    // A copy that freezes in a transaction must not stop the others. Statements are written for
    // their indexes, and a plan made while a table was small must still suit it when it is large.
    // Starting parallel workers takes longer than any of them.
    settings: "SET idle_in_transaction_session_timeout = '15s'; SET lock_timeout = '20s';
        SET default_transaction_isolation = 'read committed';
        SELECT set_config('synchronous_commit', 'on', false)
            WHERE current_setting('synchronous_commit') = 'off';
        SET plan_cache_mode = force_generic_plan; SET jit = off; SET enable_seqscan = off;
        SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
        SET max_parallel_workers_per_gather = 0",
    migrations: &[
        ("king list", include_str!("../../migrations/postgres/0001_king_list.sql")),
        ("wide spans", include_str!("../../migrations/postgres/0002_wide_spans.sql")),
        (
            "cards and fleet",
            concat!(
                include_str!("../../migrations/postgres/0003_fleet.sql"),
                include_str!("../../migrations/postgres/0003_cards.sql"),
            ),
        ),
    ],
};

const READERS: u32 = 8;

/// Where the state is. It displays without its password.
pub(crate) struct Database {
    options: AnyConnectOptions,
    /// SQLite's file; PostgreSQL has none.
    file: Option<PathBuf>,
}

impl Database {
    /// Reads `sqlite:FILE` or `postgres://...`. Errors never quote it, as it may hold a password.
    pub(crate) fn new(url: &str) -> anyhow::Result<Self> {
        if url.starts_with("postgres://") || url.starts_with("postgresql://") {
            let options = url.parse().context("the PostgreSQL URL is malformed")?;
            return Ok(Self { options, file: None });
        }
        ensure!(url.starts_with("sqlite:"), "a database is `sqlite:FILE` or `postgres://...`");
        let sqlite: SqliteConnectOptions = url.parse().context("the SQLite URL is malformed")?;
        let name = sqlite.get_filename();
        let is_in_memory = url.contains(":memory:") || url.contains("mode=memory");
        let is_file = !name.as_os_str().is_empty() && !is_in_memory;
        ensure!(is_file, "SQLite needs a file, as in `sqlite:kinglist.db`");
        // In a URL, a relative path would read as a host.
        let file = std::path::absolute(name)?;
        let escaped = file.to_string_lossy().replace('%', "%25");
        let url = SqliteConnectOptions::new().filename(escaped).create_if_missing(true);
        Ok(Self { options: AnyConnectOptions::from_url(&url.to_url_lossy())?, file: Some(file) })
    }

    fn dialect(&self) -> &'static Dialect {
        if self.file.is_some() { &SQLITE } else { &POSTGRES }
    }

    fn pool(&self, connections: u32) -> AnyPool {
        let settings = self.dialect().settings;
        AnyPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(Duration::from_secs(5))
            .after_connect(move |db, _| {
                Box::pin(async move { db.execute(settings).await.map(drop) })
            })
            .test_before_acquire(false)
            .before_acquire(|db, pooled| {
                Box::pin(async move {
                    Ok(pooled.idle_for < Duration::from_secs(1) || db.ping().await.is_ok())
                })
            })
            .connect_lazy_with(self.options.clone())
    }

    /// Whether the SQLite file holds some other program's tables, such as a cabinet's own.
    async fn is_foreign(&self) -> bool {
        let tables = "SELECT 1 FROM sqlite_schema
            WHERE NOT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations')";
        // Whatever stops this will stop the migration too, which reports it.
        let Ok(mut db) = AnyConnection::connect_with(&self.options).await else { return false };
        let is_foreign = matches!(db.fetch_optional(tables).await, Ok(Some(_)));
        db.close().await.ok();
        is_foreign
    }

    /// Connects without a pool, which would hide the cause of a failure behind its time-out.
    async fn migrate(&self) -> Result<(), MigrateError> {
        let Dialect { settings, migrations } = self.dialect();
        let is_older = format!(
            "SELECT count(*) FROM _sqlx_migrations HAVING max(version) < {}",
            migrations.len()
        );
        let migrations = (1..).zip(*migrations).map(|(version, &(name, text))| {
            Migration::new(version, name.into(), MigrationType::Simple, text.into_sql_str(), false)
        });
        let migrator = Migrator::with_migrations(migrations.collect());
        let connecting = AnyConnection::connect_with(&self.options);
        let mut db = tokio::time::timeout(Duration::from_secs(15), connecting)
            .await
            .map_err(|_| sqlx::Error::Io(std::io::ErrorKind::TimedOut.into()))??;
        db.execute(*settings).await?;
        // A new database has no such table.
        if sql::run(&mut db, &is_older, []).await.is_ok_and(|rows| !rows.is_empty()) {
            eprintln!("upgrading {self}, which can take minutes");
        }
        migrator.run(&mut db).await?;
        super::rank_index::start_lists(&mut db).await?;
        Ok(db.close().await?)
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let url = &self.options.database_url;
        match &self.file {
            Some(file) => write!(f, "{}", file.display()),
            None => write!(f, "postgres://{}{}", url.host_str().unwrap_or_default(), url.path()),
        }
    }
}

/// What to do when there is no SQLite file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfMissing {
    Create,
    Refuse,
}

impl Store {
    /// Opens the database and brings its tables up to date.
    pub(crate) async fn open(database: &Database, if_missing: IfMissing) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        if database.file.as_ref().is_some_and(|file| matches!(file.try_exists(), Ok(false))) {
            if if_missing == IfMissing::Refuse {
                bail!("there is no database at {database}; name one with --database");
            }
            eprintln!("creating {database}");
        } else if database.file.is_some() && database.is_foreign().await {
            bail!("{database} is not a King List database; it is untouched");
        }
        let mut migrated = database.migrate().await;
        // Only PostgreSQL locks for migrations. On SQLite the loser of a race tries again.
        for _ in 0..5 {
            if migrated.is_err() && database.file.is_some() {
                tokio::time::sleep(Duration::from_millis(100)).await;
                migrated = database.migrate().await;
            }
        }
        migrated.map_err(|error| match error {
            MigrateError::VersionMissing(_) => {
                anyhow!("{database} was written by a newer naqbu-kinglist")
            }
            MigrateError::Execute(cause) => anyhow!("cannot open {database}: {cause}"),
            cause => anyhow!("cannot open {database}: {cause}"),
        })?;
        let store = Self { readers: database.pool(READERS), writer: database.pool(1) };
        store.upgrade().await.with_context(|| format!("cannot upgrade {database}"))?;
        Ok(store)
    }
}
