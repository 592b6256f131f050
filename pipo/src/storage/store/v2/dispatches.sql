-- An alert or a push is saved here before it is sent, and deleted a month later.
CREATE TABLE dispatches (
    id       INTEGER PRIMARY KEY,
    key      TEXT UNIQUE,                -- for what must be saved only once
    content  TEXT NOT NULL,              -- JSON
    saved_ms INTEGER NOT NULL,
    reached  TEXT NOT NULL DEFAULT '',   -- digests of the addresses that have it
    waiting  INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX dispatches_waiting ON dispatches (id) WHERE waiting;
