-- Why a player's search for a quick match ended with no match: racing, replaced or cancelled.
ALTER TABLE notices ADD COLUMN search_ended TEXT;

-- When players walked away from quick matches before they began. Only the last hour matters.
CREATE TABLE dodges (
    player TEXT NOT NULL,
    at_ms INTEGER NOT NULL
);
CREATE INDEX dodges_by_player ON dodges (player);
