-- Each `record` has a checksum (see record.rs). The columns before it only find and order records,
-- and are checked against it. A `twin` is the same record again, for those that exist nowhere else.

-- What a cabinet has one of: its identity, the purse, the operator's choices.
CREATE TABLE singles (
    kind    INTEGER PRIMARY KEY,
    record  BLOB NOT NULL,
    twin    BLOB NOT NULL
);

-- The takings of each day that had any.
CREATE TABLE days (
    day     INTEGER NOT NULL UNIQUE,
    record  BLOB NOT NULL,
    twin    BLOB NOT NULL
);

-- A higher `played` is more recent. `name` is in capitals.
CREATE TABLE houses (
    house   BLOB NOT NULL UNIQUE,
    place   INTEGER NOT NULL,
    played  INTEGER NOT NULL,
    name    TEXT NOT NULL,
    record  BLOB NOT NULL,
    twin    BLOB NOT NULL
);
CREATE INDEX houses_by_place ON houses (place, played, name);

-- The two latest snapshots of each living hero. The record lists the snapshot's parts.
CREATE TABLE snapshots (
    version  INTEGER PRIMARY KEY,
    house    BLOB NOT NULL,
    record   BLOB NOT NULL
);
CREATE INDEX snapshots_by_house ON snapshots (house);

-- A hero or a floor as it stood in a snapshot. Snapshots share the parts that did not change.
CREATE TABLE parts (
    id      INTEGER PRIMARY KEY,
    house   BLOB NOT NULL,
    record  BLOB NOT NULL
);
CREATE INDEX parts_by_house ON parts (house);

-- Every finished run, in the order of finishing. A `player` is a sealed house or a guest's name.
CREATE TABLE scores (
    id       INTEGER PRIMARY KEY,
    run      BLOB NOT NULL UNIQUE,
    house    BLOB NOT NULL,
    player   BLOB NOT NULL,
    showing  INTEGER NOT NULL,
    record   BLOB NOT NULL
);
CREATE INDEX scores_by_house ON scores (house);
CREATE INDEX scores_by_player ON scores (player);

-- Each player's best score on each list, derived from `scores`. The lowest `place` is the best.
CREATE TABLE standings (
    player  BLOB NOT NULL,
    list    INTEGER NOT NULL,
    place   BLOB NOT NULL,
    score   INTEGER NOT NULL,
    PRIMARY KEY (player, list)
) WITHOUT ROWID;
CREATE INDEX standings_by_place ON standings (list, place);

-- The runs that the server has yet to acknowledge.
CREATE TABLE outbox (
    id      INTEGER PRIMARY KEY,
    run     BLOB NOT NULL UNIQUE,
    record  BLOB NOT NULL
);

-- Records that failed their checks, kept for whoever wants to recover them.
CREATE TABLE set_aside (
    id      INTEGER PRIMARY KEY,
    source  TEXT NOT NULL,
    reason  TEXT NOT NULL,
    record  BLOB
);
