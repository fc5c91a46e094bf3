-- When an account that was a person's became a bot. It is NULL if that is not known.
ALTER TABLE players ADD COLUMN bot_since_ms INTEGER;

-- Who knows an invite that still works without being a member: they registered with it, or have
-- left. `club` is empty for the operator's invite. A ban replaces these invites.
CREATE TABLE invite_holders (
    player TEXT NOT NULL REFERENCES players (id),
    club TEXT NOT NULL,
    PRIMARY KEY (player, club)
) WITHOUT ROWID;
CREATE INDEX invite_holders_by_club ON invite_holders (club);

-- Each report is a row of its own, so that a second does not replace the first.
ALTER TABLE reports RENAME TO former_reports;
CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player TEXT NOT NULL REFERENCES players (id),
    race TEXT NOT NULL,  -- It is empty in a report of a name or of chat.
    reporter TEXT NOT NULL REFERENCES players (id),
    at_ms INTEGER NOT NULL,
    reason TEXT NOT NULL,
    closed INTEGER NOT NULL,
    tournament TEXT,  -- The one whose chat is reported.
    said TEXT NOT NULL  -- In a report of chat, the lines that it is about, each on a line of its own.
);
INSERT INTO reports (player, race, reporter, at_ms, reason, closed, said)
    SELECT player, race, reporter, at_ms, reason, closed, said FROM former_reports
    WHERE player NOT IN (SELECT id FROM players WHERE deleted_ms IS NOT NULL) ORDER BY at_ms;
DROP TABLE former_reports;
CREATE INDEX reports_open ON reports (at_ms) WHERE closed = 0;
CREATE INDEX reports_by_player ON reports (player, race);

-- A club's tournament was listed for strangers unless it was asked for as private.
UPDATE tournaments SET public = 0 WHERE club IS NOT NULL;

-- Unfinished tournaments are looked at again, since bots and banned organisers now matter to them.
UPDATE tournaments SET due_ms = 0 WHERE finished_ms IS NULL;

-- The release that a node runs. An earlier release does not write it, so on PostgreSQL one of its
-- nodes that was paused during the upgrade cannot take a new lease.
DELETE FROM nodes;
ALTER TABLE nodes ADD COLUMN version TEXT;
-- PostgreSQL only: ALTER TABLE nodes ALTER version SET NOT NULL;

-- A server fills in each missing `outline_key` when it starts. `outlined_for` is no longer used.
UPDATE players SET outline_key = NULL WHERE deleted_ms IS NULL AND outlined_for != name_key;
DROP INDEX players_to_outline;

-- More of what the operator last chose with a flag.
ALTER TABLE site ADD COLUMN chat_text INTEGER NOT NULL DEFAULT 1;
ALTER TABLE site ADD COLUMN blocked_names TEXT NOT NULL DEFAULT '';  -- One on each line.
