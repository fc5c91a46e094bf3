CREATE TABLE clubs (
    code TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    founder TEXT NOT NULL REFERENCES players (id),
    request_key TEXT,  -- As given to `create_club`, so that a resend finds this one.
    invite TEXT UNIQUE,  -- It is NULL once the last member has left.
    season INTEGER NOT NULL,  -- The number of the current one.
    version INTEGER NOT NULL,  -- It grows when the name, the members or their roles change.
    UNIQUE (founder, request_key)
);

CREATE TABLE club_members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- It gives the order in which they joined.
    club TEXT NOT NULL REFERENCES clubs (code),
    player TEXT NOT NULL REFERENCES players (id),
    officer INTEGER NOT NULL,
    joined_ms INTEGER NOT NULL,
    calendar TEXT NOT NULL UNIQUE,  -- The secret in the address of this member's feed.
    UNIQUE (club, player)
);
CREATE INDEX club_members_by_player ON club_members (player);

CREATE TABLE seasons (
    club TEXT NOT NULL REFERENCES clubs (code),
    number INTEGER NOT NULL,
    started_ms INTEGER NOT NULL,
    ended_ms INTEGER,
    best INTEGER,
    PRIMARY KEY (club, number)
) WITHOUT ROWID;

CREATE TABLE schedules (
    code TEXT PRIMARY KEY,
    club TEXT NOT NULL REFERENCES clubs (code),
    due_ms INTEGER NOT NULL,  -- When its next tournament is to be made.
    plan BLOB NOT NULL
);
CREATE INDEX schedules_by_club ON schedules (club);
CREATE INDEX schedules_due ON schedules (due_ms);

ALTER TABLE tournaments ADD COLUMN club TEXT REFERENCES clubs (code);
ALTER TABLE tournaments ADD COLUMN season INTEGER;  -- The one in which it finished.
ALTER TABLE tournaments ADD COLUMN week TEXT;  -- A schedule's code, a dash and the date.
CREATE INDEX tournaments_by_club ON tournaments (club, season) WHERE club IS NOT NULL;
CREATE UNIQUE INDEX tournaments_by_week ON tournaments (week) WHERE week IS NOT NULL;

-- The operator's own invite to a members-only server. It has one row at most, and holds a hash.
CREATE TABLE site_invite (hash BLOB NOT NULL, expires_ms INTEGER NOT NULL);

CREATE TABLE moderators (player TEXT PRIMARY KEY REFERENCES players (id));

-- `race` is empty in a report of a player. A moderator who dismisses a flag leaves a closed one.
CREATE TABLE reports (
    player TEXT NOT NULL REFERENCES players (id),
    race TEXT NOT NULL,
    reporter TEXT NOT NULL REFERENCES players (id),
    at_ms INTEGER NOT NULL,
    reason TEXT NOT NULL,
    closed INTEGER NOT NULL,
    PRIMARY KEY (player, race, reporter)
) WITHOUT ROWID;
CREATE INDEX reports_open ON reports (at_ms) WHERE closed = 0;
CREATE INDEX results_flagged ON results (ended_ms) WHERE flagged = 1;

-- What a void took back, so that undoing it can give it again.
CREATE TABLE voided_ratings (
    race TEXT NOT NULL,
    player TEXT NOT NULL,
    mu_change DOUBLE PRECISION NOT NULL,
    rating_change INTEGER NOT NULL,
    PRIMARY KEY (race, player)
) WITHOUT ROWID;

ALTER TABLE actions ADD COLUMN moderator TEXT;  -- It is NULL for the operator.
ALTER TABLE actions ADD COLUMN player TEXT;
ALTER TABLE actions ADD COLUMN race TEXT;
-- What undoing it needs: a former name, or the players whose results were struck. It is
-- NULL if the action cannot be undone, or has been.
ALTER TABLE actions ADD COLUMN undo TEXT;
