-- The verdict on a letter. `held` stays NULL until moderation has seen it.
ALTER TABLE letters ADD COLUMN route TEXT NOT NULL DEFAULT 'conversa';
ALTER TABLE letters ADD COLUMN danger TEXT; -- a JSON list of signs, or NULL for none
-- When it was written, whatever its writer's clock said.
ALTER TABLE letters ADD COLUMN dated_ms INTEGER NOT NULL DEFAULT 0;
-- 1 once Pipo is done with a letter that stays pending for the operator.
ALTER TABLE letters ADD COLUMN handed_over INTEGER NOT NULL DEFAULT 0;
UPDATE letters SET dated_ms = line ->> 'em';
CREATE INDEX letters_waiting ON letters (dated_ms)
    WHERE settled IS NULL AND route = 'conversa' AND NOT handed_over;
CREATE INDEX letters_grave ON letters (ordem) WHERE danger NOT NULL OR route = 'denúncia';
