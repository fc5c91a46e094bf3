-- The latest lines of each open room. They hold no names.
CREATE TABLE room_chat (
    room TEXT NOT NULL,
    number INTEGER NOT NULL,
    player TEXT NOT NULL,
    line BLOB NOT NULL,
    PRIMARY KEY (room, number)
) WITHOUT ROWID;
CREATE INDEX room_chat_by_player ON room_chat (player);

CREATE TABLE tournament_chat (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament TEXT NOT NULL,
    player TEXT NOT NULL,
    at_ms INTEGER NOT NULL,
    text TEXT,
    emote TEXT,
    seen TEXT NOT NULL  -- The numbers of the sealed deals that its writer had seen, with spaces.
);
CREATE INDEX tournament_chat_in_order ON tournament_chat (tournament, id);
CREATE INDEX tournament_chat_by_player ON tournament_chat (player);

-- In a report of chat, the lines that it is about, each on a line of its own.
ALTER TABLE reports ADD COLUMN said TEXT NOT NULL DEFAULT '';
