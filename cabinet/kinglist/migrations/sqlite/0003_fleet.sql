-- postgres/0003_fleet.sql explains the tables.

ALTER TABLE runs ADD COLUMN flood INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN event INTEGER NOT NULL DEFAULT 0;

CREATE INDEX lost_games ON runs (event) WHERE flood = 5;

CREATE TABLE replays (run INTEGER PRIMARY KEY, replay BLOB NOT NULL) STRICT;

CREATE TABLE fingerprints (seed INTEGER NOT NULL, hash INTEGER NOT NULL, PRIMARY KEY (seed, hash)) STRICT, WITHOUT ROWID;

CREATE TABLE daily_secret (secret BLOB NOT NULL) STRICT;
INSERT INTO daily_secret VALUES (randomblob(32));

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    seed INTEGER NOT NULL UNIQUE,
    starts INTEGER NOT NULL,
    ends INTEGER NOT NULL,
    closes INTEGER NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX tournaments_by_name ON tournaments (name) WHERE removed = 0;

CREATE TABLE tournament_venues (
    tournament INTEGER NOT NULL,
    venue INTEGER NOT NULL,
    PRIMARY KEY (tournament, venue)
) STRICT, WITHOUT ROWID;
CREATE INDEX tournaments_by_venue ON tournament_venues (venue);

CREATE TABLE operators (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    venue INTEGER NOT NULL,
    key_hash BLOB NOT NULL UNIQUE,
    revoked INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE sessions (hash BLOB PRIMARY KEY, operator INTEGER NOT NULL, expires INTEGER NOT NULL) STRICT;

CREATE TABLE pairings (
    number INTEGER PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    token_hash BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    expires INTEGER NOT NULL
) STRICT;
CREATE INDEX pairings_by_expiry ON pairings (expires);

CREATE TABLE venue_hidden_names (
    venue INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (venue, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE receipts (cabinet INTEGER PRIMARY KEY, receipt INTEGER NOT NULL) STRICT;

CREATE TABLE reports (
    cabinet INTEGER PRIMARY KEY,
    heard INTEGER NOT NULL,
    version TEXT NOT NULL,
    uptime INTEGER NOT NULL,
    problems TEXT NOT NULL
) STRICT;

CREATE TABLE takings (
    cabinet INTEGER NOT NULL,
    day INTEGER NOT NULL,
    venue INTEGER NOT NULL,
    coins INTEGER NOT NULL,
    service_credits INTEGER NOT NULL,
    descent_free_starts INTEGER NOT NULL,
    descent_paid_starts INTEGER NOT NULL,
    descent_continues INTEGER NOT NULL,
    descent_returned_credits INTEGER NOT NULL,
    descent_seconds_played INTEGER NOT NULL,
    flood_free_starts INTEGER NOT NULL,
    flood_paid_starts INTEGER NOT NULL,
    flood_continues INTEGER NOT NULL,
    flood_returned_credits INTEGER NOT NULL,
    flood_seconds_played INTEGER NOT NULL,
    PRIMARY KEY (cabinet, day)
) STRICT, WITHOUT ROWID;

CREATE TABLE venue_takings (
    day INTEGER NOT NULL,
    venue INTEGER NOT NULL,
    coins INTEGER NOT NULL,
    service_credits INTEGER NOT NULL,
    descent_free_starts INTEGER NOT NULL,
    descent_paid_starts INTEGER NOT NULL,
    descent_continues INTEGER NOT NULL,
    descent_returned_credits INTEGER NOT NULL,
    descent_seconds_played INTEGER NOT NULL,
    flood_free_starts INTEGER NOT NULL,
    flood_paid_starts INTEGER NOT NULL,
    flood_continues INTEGER NOT NULL,
    flood_returned_credits INTEGER NOT NULL,
    flood_seconds_played INTEGER NOT NULL,
    PRIMARY KEY (day, venue)
) STRICT, WITHOUT ROWID;

CREATE TABLE probe (filler BLOB NOT NULL) STRICT;
INSERT INTO probe VALUES (x'');
