-- The ledger. A row is written before its call is made, so a kill cannot hide what was spent.
CREATE TABLE calls (
    id            INTEGER PRIMARY KEY,
    at_ms         INTEGER NOT NULL,
    model         TEXT NOT NULL,
    dry           INTEGER NOT NULL,
    letters       TEXT NOT NULL,         -- a JSON array of ordem
    repair        INTEGER NOT NULL,      -- 0 for the first call of a decision
    briefing      TEXT NOT NULL,         -- emptied after a month
    input_tokens  INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    estimated     INTEGER NOT NULL,      -- the provider reported no usage
    cost_usd      REAL,                  -- NULL for a model with no known price
    outcome       TEXT NOT NULL,
    verdicts      TEXT NOT NULL          -- one a line
);
CREATE INDEX calls_by_time ON calls (at_ms);
CREATE INDEX calls_with_briefing ON calls (at_ms) WHERE briefing <> '';

-- `reader` is the person in whose private conversation a note was made, or NULL on the wall.
CREATE VIRTUAL TABLE notes USING fts5 (
    text, about UNINDEXED, reader UNINDEXED, letter UNINDEXED, at_ms UNINDEXED,
    tokenize = 'unicode61 remove_diacritics 2'
);
