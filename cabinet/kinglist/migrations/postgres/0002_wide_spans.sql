-- Runs of spans, with the number of standings in each. A list's next change cuts its first one up.
CREATE TABLE wide_spans (start BYTEA PRIMARY KEY, players INTEGER NOT NULL) WITH (fillfactor = 20);
INSERT INTO wide_spans
SELECT substr(start, 1, 8) || '\x00000000000000000000000000000000'::bytea, sum(players)
FROM spans GROUP BY substr(start, 1, 8);
