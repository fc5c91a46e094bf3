-- Written for SQLite. storage/postgres.py respells the types. Times are milliseconds since 1970.

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,  -- Empty once deleted.
    name_key BLOB UNIQUE,  -- A hash, so that a deleted name can be held without being kept.
    bot INTEGER NOT NULL,
    banned INTEGER NOT NULL DEFAULT 0,
    created_ms INTEGER NOT NULL,
    deleted_ms INTEGER
) WITHOUT ROWID;

-- Only the SHA-256 of each is kept. `kind` is token, revoked, link or recovery.
CREATE TABLE secrets (
    hash BLOB PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (id),
    kind TEXT NOT NULL,
    created_ms INTEGER NOT NULL,
    expires_ms INTEGER
) WITHOUT ROWID;
CREATE INDEX secrets_by_player ON secrets (player);

-- Running servers and their leases, on PostgreSQL. On SQLite the one server has epoch 0.
CREATE TABLE nodes (
    epoch INTEGER PRIMARY KEY AUTOINCREMENT,
    until_ms INTEGER NOT NULL,
    inbox TEXT,  -- Its NATS subject. A node without one must be alone.
    linked INTEGER NOT NULL  -- Whether it reaches NATS.
);

-- Open rooms. `race` is the latest, which is in either `journal` or `races`.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    race TEXT,
    state BLOB NOT NULL,
    epoch INTEGER NOT NULL,
    broken INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX rooms_by_race ON rooms (race);

CREATE TABLE seats (
    player TEXT NOT NULL,
    room TEXT NOT NULL,
    PRIMARY KEY (player, room)
) WITHOUT ROWID;

-- Open races: the deal, then every move and stop. On SQLite it has no index, because with one
-- each move of a commit would write a page of its own. See `forget_journals` in storage/sqlite.py.
CREATE TABLE journal (
    race TEXT NOT NULL,
    number INTEGER NOT NULL,
    entry BLOB NOT NULL
);
-- PostgreSQL only: CREATE UNIQUE INDEX journal_order ON journal (race, number);

-- Finished races. A record holds no names, and is NULL once it has been pruned.
CREATE TABLE races (
    id TEXT PRIMARY KEY,
    ended_ms INTEGER NOT NULL,
    record BLOB
);
CREATE INDEX races_with_records ON races (ended_ms) WHERE record IS NOT NULL;

CREATE TABLE results (
    race TEXT NOT NULL REFERENCES races (id),
    player TEXT NOT NULL REFERENCES players (id),
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    private INTEGER NOT NULL,
    ended_ms INTEGER NOT NULL,
    entrants INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    score INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    move_count INTEGER NOT NULL,
    status TEXT NOT NULL,
    flagged INTEGER NOT NULL,
    voided INTEGER NOT NULL DEFAULT 0,
    mu_change DOUBLE PRECISION,
    rating_change INTEGER,
    PRIMARY KEY (race, player)
) WITHOUT ROWID;
CREATE INDEX results_by_player ON results (player, ended_ms, race);

-- Winnable deals that nobody has seen.
CREATE TABLE pool (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    grade TEXT NOT NULL,
    deal BLOB NOT NULL
);

-- `opened` is set once, when the day is over and its last attempt has ended.
CREATE TABLE dailies (
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    deal BLOB NOT NULL,
    opened INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, day)
);

CREATE TABLE attempts (
    player TEXT NOT NULL REFERENCES players (id),
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    room TEXT NOT NULL,
    race TEXT NOT NULL,
    ended INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, game, day)
) WITHOUT ROWID;
CREATE INDEX attempts_in_play ON attempts (game, day) WHERE ended = 0;

CREATE TABLE ratings (
    player TEXT NOT NULL REFERENCES players (id),
    game TEXT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    races INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

-- Leaderboards, derived from attempts and ratings. See storage/boards.py.
CREATE TABLE board_rows (
    player TEXT NOT NULL REFERENCES players (id),
    board TEXT NOT NULL,
    merit INTEGER NOT NULL,
    points INTEGER NOT NULL,
    played INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    race TEXT,
    PRIMARY KEY (player, board)
) WITHOUT ROWID;
CREATE INDEX board_order ON board_rows (board, merit, player);

CREATE TABLE board_counts (
    board TEXT NOT NULL,
    shift INTEGER NOT NULL,
    prefix INTEGER NOT NULL,
    total INTEGER NOT NULL,
    PRIMARY KEY (board, shift, prefix)
) WITHOUT ROWID;

-- Who is waiting for a quick match, and on which server.
CREATE TABLE tickets (
    player TEXT PRIMARY KEY REFERENCES players (id),
    game TEXT NOT NULL,
    rating INTEGER NOT NULL,
    since_ms INTEGER NOT NULL,
    epoch INTEGER NOT NULL
) WITHOUT ROWID;

-- News for every running server: a player changed or, with `room`, was matched.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at_ms INTEGER NOT NULL,
    player TEXT NOT NULL,
    room TEXT
);

-- What the operator did.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at_ms INTEGER NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    reason TEXT NOT NULL
);

-- Written to find out whether a failing database takes writes again.
CREATE TABLE probe (filler BLOB NOT NULL);
