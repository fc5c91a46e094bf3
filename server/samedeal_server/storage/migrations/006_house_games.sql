-- How the house bots played each daily, as a list of ghosts.
CREATE TABLE house_games (
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    ghosts BLOB NOT NULL,
    PRIMARY KEY (game, day)
);
