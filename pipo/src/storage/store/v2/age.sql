-- 1 for a reaction's tap once its text has come, and stands for both.
ALTER TABLE letters ADD COLUMN completed INTEGER NOT NULL DEFAULT 0;
UPDATE letters SET completed = 1 WHERE ordem IN (SELECT thread FROM letters WHERE thread < ordem);
CREATE TRIGGER text_comes AFTER INSERT ON letters WHEN new.thread < new.ordem BEGIN
    UPDATE letters SET completed = 1 WHERE ordem = new.thread;
END;
CREATE TRIGGER text_moves AFTER UPDATE OF thread ON letters BEGIN
    UPDATE letters SET completed = EXISTS
        (SELECT 1 FROM letters text WHERE text.thread = letters.ordem AND text.ordem > letters.ordem)
    WHERE ordem IN (old.thread, new.thread);
END;

-- How many letters of each sort are pending, so that nothing has to walk through them.
CREATE TABLE pending_counts (
    route  TEXT,
    danger INTEGER,
    urgent INTEGER,
    n      INTEGER NOT NULL,
    PRIMARY KEY (route, danger, urgent)
) WITHOUT ROWID;
INSERT INTO pending_counts
    SELECT route, danger NOT NULL, json_extract(line, '$.urgente'), count(*) FROM letters
    WHERE settled IS NULL AND NOT completed GROUP BY 1, 2, 3;
CREATE TRIGGER count_new AFTER INSERT ON letters WHEN new.settled IS NULL AND NOT new.completed BEGIN
    INSERT INTO pending_counts
        VALUES (new.route, new.danger NOT NULL, json_extract(new.line, '$.urgente'), 1)
        ON CONFLICT (route, danger, urgent) DO UPDATE SET n = n + 1;
END;
CREATE TRIGGER count_changed AFTER UPDATE OF settled, completed, route, danger, line ON letters BEGIN
    UPDATE pending_counts SET n = n - 1 WHERE old.settled IS NULL AND NOT old.completed
        AND (route, danger, urgent) = (old.route, old.danger NOT NULL, json_extract(old.line, '$.urgente'));
    INSERT INTO pending_counts
        SELECT new.route, new.danger NOT NULL, json_extract(new.line, '$.urgente'), 1
        WHERE new.settled IS NULL AND NOT new.completed
        ON CONFLICT (route, danger, urgent) DO UPDATE SET n = n + 1;
END;

CREATE INDEX letters_urgent ON letters (ordem) WHERE settled IS NULL AND json_extract(line, '$.urgente');
CREATE INDEX letters_reactions ON letters (writer, ordem) WHERE json_extract(line, '$.tipo') = 'reacao';
CREATE INDEX letters_pending_by_writer ON letters (private, writer, ordem) WHERE settled IS NULL;

-- What the calls that have left the ledger added up to. `month` is as in 03/2025.
CREATE TABLE past_months (
    month         TEXT PRIMARY KEY,
    calls         INTEGER NOT NULL,
    failures      INTEGER NOT NULL,
    unpriced      INTEGER NOT NULL,
    input_tokens  INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cost_usd      REAL NOT NULL
) WITHOUT ROWID;
