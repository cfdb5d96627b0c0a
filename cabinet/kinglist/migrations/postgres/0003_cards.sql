-- The second half of schema 3: runs' cards, search, hiding and venues.

-- One row: what store/upgrade.rs has done, which SQL cannot. `words` is a hash of the word lists.
CREATE TABLE upkeep (is_filled SMALLINT NOT NULL, words BYTEA NOT NULL);
INSERT INTO upkeep VALUES (0, '');

-- Venues with the same folded name are one venue.
ALTER TABLE venues ADD COLUMN folded_name TEXT NOT NULL DEFAULT '';
CREATE INDEX venues_by_folded_name ON venues (folded_name);
CREATE INDEX cabinets_by_venue ON cabinets (venue, hidden);
-- Or each use of shown_runs may read every cabinet.
CREATE INDEX hidden_cabinets ON cabinets (id) WHERE hidden = 1;
-- So that a TV or a printed link still finds a venue that has been renamed.
CREATE TABLE former_venue_names (folded_name TEXT PRIMARY KEY, venue BIGINT NOT NULL);

-- Seconds since 1970, or 0 for a run of which only the month is known.
ALTER TABLE runs ADD COLUMN arrived BIGINT NOT NULL DEFAULT 0;
CREATE INDEX runs_by_sender ON runs (sender, name, venue);

-- Each public id, and the id of its run.
CREATE TABLE cards (card BIGINT PRIMARY KEY, id BYTEA NOT NULL);

CREATE TABLE hidden_runs (
    id BYTEA NOT NULL,
    by_cabinet SMALLINT NOT NULL, -- 0 by the operator, 1 withdrawn by its cabinet, 2 by its venue
    PRIMARY KEY (id, by_cabinet)
);

-- Names that the operator shows although the word filter or a hidden name covers them.
CREATE TABLE allowed_names (name TEXT PRIMARY KEY);
-- Names that a cabinet hides among its own runs.
CREATE TABLE cabinet_hidden_names (
    sender BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (sender, name)
);
-- The posted spellings that the word filter and those lists refuse. store/names.rs works it out.
CREATE TABLE blocked_names (
    sender BIGINT NOT NULL,
    name TEXT NOT NULL,
    venue BIGINT NOT NULL,
    PRIMARY KEY (sender, name, venue)
);
INSERT INTO blocked_names
SELECT DISTINCT sender, name, venue FROM runs WHERE folded_name IN (SELECT name FROM hidden_names);

DROP VIEW shown_runs;
CREATE VIEW shown_runs AS SELECT * FROM runs
WHERE NOT EXISTS (SELECT 1 FROM cabinets WHERE cabinets.id = runs.sender AND hidden = 1)
AND NOT EXISTS (SELECT 1 FROM blocked_names AS blocked
    WHERE blocked.sender = runs.sender AND blocked.name = runs.name AND blocked.venue = runs.venue)
AND NOT EXISTS (SELECT 1 FROM hidden_runs WHERE hidden_runs.id = runs.id);

-- For search: the run's folded name, and the list if it is a ranked one, or else -1.
ALTER TABLE standings ADD COLUMN name TEXT COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE standings ADD COLUMN ranked_list BIGINT NOT NULL DEFAULT -1;
UPDATE standings SET
    name = (SELECT folded_name FROM runs WHERE number = run),
    ranked_list = CASE WHEN place < '\x0000000000000004' THEN get_byte(place, 7) ELSE -1 END;
CREATE INDEX standings_by_name ON standings (ranked_list, name, place) WHERE ranked_list >= 0;

