-- The tables that format 2 adds to those of format_1/schema.sql.

-- Games of the Flood, in the order of ending. A `player` is a name in lower case, and the lowest
-- `place` is the best. `event` is empty outside an event.
CREATE TABLE flood_games (
    id       INTEGER PRIMARY KEY,
    run      BLOB NOT NULL UNIQUE,
    player   BLOB NOT NULL,
    showing  INTEGER NOT NULL,
    named    INTEGER NOT NULL,
    event    BLOB NOT NULL,
    day      INTEGER NOT NULL,
    place    BLOB NOT NULL,
    record   BLOB NOT NULL
);
CREATE INDEX flood_games_by_place ON flood_games (event, place);
CREATE INDEX flood_games_by_day ON flood_games (day, event, place);

-- The replays of the best and the latest of them.
CREATE TABLE replays (
    run     BLOB NOT NULL UNIQUE,
    record  BLOB NOT NULL
);

-- The games that the server has yet to acknowledge. Their replays are in `replays`.
CREATE TABLE flood_outbox (
    id      INTEGER PRIMARY KEY,
    run     BLOB NOT NULL UNIQUE,
    place   BLOB NOT NULL,
    record  BLOB NOT NULL
);

-- The runs of either game that have been taken off the server, or put back on it.
CREATE TABLE withdrawals (
    id      INTEGER PRIMARY KEY,
    run     BLOB NOT NULL UNIQUE,
    hidden  INTEGER NOT NULL,
    told    INTEGER NOT NULL,
    record  BLOB NOT NULL
);

-- Each emptying of the cash box, oldest first.
CREATE TABLE collections (
    id          INTEGER PRIMARY KEY,
    collection  BLOB NOT NULL UNIQUE,
    record      BLOB NOT NULL,
    twin        BLOB NOT NULL
);
