-- `version` grows across all tournaments. A row of the tables below has the version that last
-- changed it, so a server reads only what is new to it.
CREATE TABLE tournaments (
    code TEXT PRIMARY KEY,
    organiser TEXT NOT NULL REFERENCES players (id),
    request_key TEXT,  -- As given to `create_tournament`, so that a resend finds this one.
    public INTEGER NOT NULL,
    finished_ms INTEGER,
    version INTEGER NOT NULL,
    -- When a server must next look at it. A race that closes sets it to 0, which is the notice of that.
    due_ms INTEGER,
    state BLOB NOT NULL,
    UNIQUE (organiser, request_key)
);
CREATE INDEX tournaments_by_version ON tournaments (version);
CREATE INDEX tournaments_due ON tournaments (due_ms) WHERE due_ms IS NOT NULL;
CREATE INDEX tournaments_listed ON tournaments (version) WHERE public = 1 AND finished_ms IS NULL;

CREATE TABLE tournament_deals (
    tournament TEXT NOT NULL REFERENCES tournaments (code),
    number INTEGER NOT NULL,
    deal BLOB NOT NULL,
    PRIMARY KEY (tournament, number)
);

-- Entrants and officials. `entry` is entered, withdrawn, or NULL for somebody who never entered.
CREATE TABLE tournament_players (
    tournament TEXT NOT NULL REFERENCES tournaments (code),
    player TEXT NOT NULL REFERENCES players (id),
    version INTEGER NOT NULL,
    entry TEXT,
    knocked_out INTEGER NOT NULL,
    disqualified INTEGER NOT NULL,
    rank INTEGER,  -- This and `tied` are set once the tournament has finished.
    tied INTEGER NOT NULL,
    PRIMARY KEY (tournament, player)
) WITHOUT ROWID;
CREATE INDEX tournament_players_by_version ON tournament_players (tournament, version);
CREATE INDEX tournament_players_by_player ON tournament_players (player);

-- Each attempt at a deal. The result is written in the transaction that closes its race.
CREATE TABLE tournament_seats (
    tournament TEXT NOT NULL REFERENCES tournaments (code),
    deal INTEGER NOT NULL,
    player TEXT NOT NULL REFERENCES players (id),
    version INTEGER NOT NULL,
    room TEXT NOT NULL,
    race TEXT NOT NULL,
    alone INTEGER NOT NULL,
    ended INTEGER NOT NULL DEFAULT 0,
    voided INTEGER NOT NULL DEFAULT 0,
    score INTEGER,
    time_ms INTEGER,
    status TEXT,
    flagged INTEGER,
    curve BLOB,
    PRIMARY KEY (tournament, deal, player)
);
CREATE INDEX tournament_seats_by_version ON tournament_seats (tournament, version);
CREATE INDEX tournament_seats_by_race ON tournament_seats (race);
CREATE INDEX tournament_seats_in_play ON tournament_seats (room) WHERE ended = 0;

-- How many migrations the node's release has. Releases before this one leave it NULL.
ALTER TABLE nodes ADD COLUMN migrations INTEGER;
