-- The first half of schema 3: the Flood, events, operators and reports. Times are Unix seconds, and
-- days are counted from 1970-01-01.

-- 0 for the Descent. For the Flood: 1 verified, 2 unverified, 3 outside the event whose seed it has,
-- 4 played in its event but too late in arriving, 5 from a tournament that a restore lost, whose key
-- is then in `event`.
-- A Flood game's ticks are in `turns`.
ALTER TABLE runs ADD COLUMN flood SMALLINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN points BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN event BIGINT NOT NULL DEFAULT 0; -- 0 for none

CREATE INDEX lost_games ON runs (event) WHERE flood = 5;

CREATE TABLE replays (run BIGINT PRIMARY KEY, replay BYTEA NOT NULL);

-- Hashes of the verified games, by which a copy is known.
CREATE TABLE fingerprints (seed BIGINT NOT NULL, hash BIGINT NOT NULL, PRIMARY KEY (seed, hash));

-- One row, from which each event's seed follows.
CREATE TABLE daily_secret (secret BYTEA NOT NULL);
INSERT INTO daily_secret VALUES (uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()));

-- A removed tournament keeps its row, so that its id and its seed are still known.
CREATE TABLE tournaments (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    seed BIGINT NOT NULL UNIQUE,
    starts BIGINT NOT NULL,
    ends BIGINT NOT NULL,
    closes BIGINT NOT NULL,
    removed SMALLINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX tournaments_by_name ON tournaments (name) WHERE removed = 0;

-- A tournament for every venue has one row, with venue 0.
CREATE TABLE tournament_venues (
    tournament BIGINT NOT NULL,
    venue BIGINT NOT NULL,
    PRIMARY KEY (tournament, venue)
);
CREATE INDEX tournaments_by_venue ON tournament_venues (venue);

CREATE TABLE operators (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    venue BIGINT NOT NULL, -- 0 for all
    key_hash BYTEA NOT NULL UNIQUE,
    revoked SMALLINT NOT NULL DEFAULT 0
);

CREATE TABLE sessions (hash BYTEA PRIMARY KEY, operator BIGINT NOT NULL, expires BIGINT NOT NULL);

-- Cabinets that wait for an operator's approval. store/pairings.rs says why no secret is here.
CREATE TABLE pairings (
    number BIGINT PRIMARY KEY, -- the order of arrival
    code TEXT NOT NULL UNIQUE,
    token_hash BYTEA NOT NULL UNIQUE,
    name TEXT NOT NULL, -- the cabinet's suggestion, or empty
    expires BIGINT NOT NULL
);
CREATE INDEX pairings_by_expiry ON pairings (expires);

-- Names that a venue's operator hides among the runs that were played there.
CREATE TABLE venue_hidden_names (venue BIGINT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (venue, name));

CREATE TABLE receipts (cabinet BIGINT PRIMARY KEY, receipt BIGINT NOT NULL);

-- Each cabinet's last report.
CREATE TABLE reports (
    cabinet BIGINT PRIMARY KEY,
    heard BIGINT NOT NULL,
    version TEXT NOT NULL,
    uptime BIGINT NOT NULL,
    problems TEXT NOT NULL -- a JSON array
);

CREATE TABLE takings (
    cabinet BIGINT NOT NULL,
    day BIGINT NOT NULL,
    venue BIGINT NOT NULL, -- where the cabinet stood when it first reported the day
    coins BIGINT NOT NULL,
    service_credits BIGINT NOT NULL,
    descent_free_starts BIGINT NOT NULL,
    descent_paid_starts BIGINT NOT NULL,
    descent_continues BIGINT NOT NULL,
    descent_returned_credits BIGINT NOT NULL,
    descent_seconds_played BIGINT NOT NULL,
    flood_free_starts BIGINT NOT NULL,
    flood_paid_starts BIGINT NOT NULL,
    flood_continues BIGINT NOT NULL,
    flood_returned_credits BIGINT NOT NULL,
    flood_seconds_played BIGINT NOT NULL,
    PRIMARY KEY (cabinet, day)
);

-- The sums of `takings`.
CREATE TABLE venue_takings (
    day BIGINT NOT NULL, -- the week's Monday
    venue BIGINT NOT NULL,
    coins BIGINT NOT NULL,
    service_credits BIGINT NOT NULL,
    descent_free_starts BIGINT NOT NULL,
    descent_paid_starts BIGINT NOT NULL,
    descent_continues BIGINT NOT NULL,
    descent_returned_credits BIGINT NOT NULL,
    descent_seconds_played BIGINT NOT NULL,
    flood_free_starts BIGINT NOT NULL,
    flood_paid_starts BIGINT NOT NULL,
    flood_continues BIGINT NOT NULL,
    flood_returned_credits BIGINT NOT NULL,
    flood_seconds_played BIGINT NOT NULL,
    PRIMARY KEY (day, venue)
);

-- One row, which the health check writes.
CREATE TABLE probe (filler BYTEA NOT NULL);
INSERT INTO probe VALUES ('');
