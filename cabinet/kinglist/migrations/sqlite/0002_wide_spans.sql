-- Runs of spans, with the number of standings in each. A list's next change cuts its first one up.
CREATE TABLE wide_spans (start BLOB PRIMARY KEY, players INTEGER NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO wide_spans SELECT min(start), sum(players) FROM spans GROUP BY substr(start, 1, 8);
