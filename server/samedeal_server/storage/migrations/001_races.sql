CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    bot INTEGER NOT NULL,
    created_ms INTEGER NOT NULL
) WITHOUT ROWID;

-- Only the SHA-256 of each token is kept.
CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (id),
    created_ms INTEGER NOT NULL
) WITHOUT ROWID;

-- Open rooms. `race` is the latest, which is in either `journal` or `races`.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    race TEXT,
    state BLOB NOT NULL
);

-- Open races: the deal, then every move and stop.
CREATE TABLE journal (
    race TEXT NOT NULL,
    number INTEGER NOT NULL,
    entry BLOB NOT NULL,
    PRIMARY KEY (race, number)
) WITHOUT ROWID;

CREATE TABLE races (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    ended_ms INTEGER NOT NULL,
    record BLOB NOT NULL
);

CREATE TABLE results (
    race TEXT NOT NULL REFERENCES races (id),
    player TEXT NOT NULL REFERENCES players (id),
    rank INTEGER NOT NULL,
    score INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    move_count INTEGER NOT NULL,
    status TEXT NOT NULL,
    PRIMARY KEY (race, player)
) WITHOUT ROWID;
