-- The verdict on a letter. `held` stays NULL until moderation has seen it.
ALTER TABLE letters ADD COLUMN route TEXT NOT NULL DEFAULT 'conversa';
ALTER TABLE letters ADD COLUMN danger TEXT; -- a JSON list of signs, or NULL for none
CREATE INDEX letters_grave ON letters (ordem) WHERE danger NOT NULL OR route = 'denúncia';
