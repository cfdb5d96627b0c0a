-- The second half of schema 3. postgres/0003_cards.sql explains it.

CREATE TABLE upkeep (is_filled INTEGER NOT NULL, words BLOB NOT NULL) STRICT;
INSERT INTO upkeep VALUES (0, x'');

ALTER TABLE venues ADD COLUMN folded_name TEXT NOT NULL DEFAULT '';
CREATE INDEX venues_by_folded_name ON venues (folded_name);
CREATE INDEX cabinets_by_venue ON cabinets (venue, hidden);
CREATE TABLE former_venue_names (folded_name TEXT PRIMARY KEY, venue INTEGER NOT NULL) STRICT;

ALTER TABLE runs ADD COLUMN arrived INTEGER NOT NULL DEFAULT 0;
CREATE INDEX runs_by_sender ON runs (sender, name, venue);

CREATE TABLE cards (card INTEGER PRIMARY KEY, id BLOB NOT NULL) STRICT;

CREATE TABLE hidden_runs (
    id BLOB NOT NULL,
    by_cabinet INTEGER NOT NULL,
    PRIMARY KEY (id, by_cabinet)
) STRICT, WITHOUT ROWID;

CREATE TABLE allowed_names (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TABLE cabinet_hidden_names (
    sender INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (sender, name)
) STRICT, WITHOUT ROWID;
CREATE TABLE blocked_names (
    sender INTEGER NOT NULL,
    name TEXT NOT NULL,
    venue INTEGER NOT NULL,
    PRIMARY KEY (sender, name, venue)
) STRICT, WITHOUT ROWID;
INSERT INTO blocked_names
SELECT DISTINCT sender, name, venue FROM runs WHERE folded_name IN (SELECT name FROM hidden_names);

DROP VIEW shown_runs;
CREATE VIEW shown_runs AS SELECT * FROM runs
WHERE NOT EXISTS (SELECT 1 FROM cabinets WHERE cabinets.id = runs.sender AND hidden = 1)
AND NOT EXISTS (SELECT 1 FROM blocked_names AS blocked
    WHERE blocked.sender = runs.sender AND blocked.name = runs.name AND blocked.venue = runs.venue)
AND NOT EXISTS (SELECT 1 FROM hidden_runs WHERE hidden_runs.id = runs.id);

ALTER TABLE standings ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE standings ADD COLUMN ranked_list INTEGER NOT NULL DEFAULT -1;
UPDATE standings SET
    name = (SELECT folded_name FROM runs WHERE number = run),
    ranked_list = CASE WHEN place < x'0000000000000004'
        THEN instr(x'00010203', substr(place, 8, 1)) - 1 ELSE -1 END;
CREATE INDEX standings_by_name ON standings (ranked_list, name, place) WHERE ranked_list >= 0;

