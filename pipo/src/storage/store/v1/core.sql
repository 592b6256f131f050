CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE letters (
    row_id   TEXT PRIMARY KEY,
    ordem    INTEGER,                    -- NULL once a restored log has lost its row
    thread   INTEGER,                    -- the ordem of a reaction's tap, else its own
    writer   TEXT NOT NULL,
    private  INTEGER NOT NULL,
    line     TEXT NOT NULL,              -- as in the inbox file
    filed    INTEGER NOT NULL DEFAULT 0, -- known to be in that file
    attempt  INTEGER NOT NULL DEFAULT 0, -- answers that the log holds and that settled nothing
    settled  TEXT                        -- NULL while it is pending
);
CREATE INDEX letters_by_ordem ON letters (ordem);
CREATE INDEX letters_by_thread ON letters (thread);
CREATE INDEX letters_pending ON letters (ordem) WHERE settled IS NULL;
CREATE INDEX letters_unfiled ON letters (ordem) WHERE NOT filed;

-- A command is saved here before it is sent, and stays as the diary of what Pipo did.
CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY,
    plan     INTEGER NOT NULL,           -- the id of the first command of its plan
    origin   TEXT NOT NULL,
    command  TEXT NOT NULL,
    what     TEXT NOT NULL,
    reason   TEXT NOT NULL,
    saved_ms INTEGER NOT NULL,
    after    INTEGER NOT NULL,           -- the log's last ordem when it was saved
    fate     TEXT,                       -- NULL while it waits
    ordem    INTEGER,
    why      TEXT
);
CREATE INDEX outbox_waiting ON outbox (id) WHERE fate IS NULL;

-- The log itself, in a village that has no server.
CREATE TABLE local_log (ordem INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, dados TEXT NOT NULL);
