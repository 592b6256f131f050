-- NULL until moderation and the chat desk have seen the letter; then 1 if no model may read it.
ALTER TABLE letters ADD COLUMN held INTEGER;
CREATE INDEX letters_unscreened ON letters (ordem) WHERE held IS NULL;

-- Who changed the house rules, or tried to. The rules themselves are JSON values in `meta`.
CREATE TABLE audit (
    id      INTEGER PRIMARY KEY,
    at_ms   INTEGER NOT NULL,
    who     TEXT NOT NULL,
    what    TEXT NOT NULL,
    outcome TEXT NOT NULL
);
