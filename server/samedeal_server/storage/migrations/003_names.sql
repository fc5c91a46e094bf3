-- What the player calls the device that holds a token.
ALTER TABLE secrets ADD COLUMN device_name TEXT;

-- A hash of the name's outline, which names that may look alike share. See base/look_alikes.py.
ALTER TABLE players ADD COLUMN outline_key BLOB;
-- The `name_key` that it was made for. Earlier releases write names and leave both of these alone.
ALTER TABLE players ADD COLUMN outlined_for BLOB;
CREATE INDEX players_by_outline ON players (outline_key);
CREATE INDEX players_to_outline ON players (id)
    WHERE deleted_ms IS NULL AND (outlined_for IS NULL OR outlined_for != name_key);
