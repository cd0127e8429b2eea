-- +goose Up

-- When two processes run a migration at once, this rolls the second one back.
CREATE UNIQUE INDEX schema_versions_once ON schema_versions (version_id);

-- Days are counted from 1970-01-01, and times are in milliseconds.
CREATE TABLE boards (
    day   INTEGER PRIMARY KEY,
    cells BLOB    NOT NULL, -- a byte a cell, in reading order
    par   INTEGER NOT NULL
) STRICT;

-- The sums over finished attempts spare the all-time leaderboard reading them.
CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    platform   TEXT    NOT NULL,
    account    TEXT    NOT NULL,
    solved     INTEGER NOT NULL DEFAULT 0,
    unassisted INTEGER NOT NULL DEFAULT 0,
    over_par   INTEGER NOT NULL DEFAULT 0,
    elapsed    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (platform, account)
) STRICT;

-- There are no foreign keys, because erasing a player rewrites all of players.
CREATE TABLE members (
    community TEXT    NOT NULL,
    player    INTEGER NOT NULL,
    name      TEXT    NOT NULL,
    PRIMARY KEY (community, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX members_by_player ON members (player);

CREATE TABLE attempts (
    player   INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    par      INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    started  INTEGER,
    finished INTEGER,
    tiles    BLOB    NOT NULL, -- a byte a move
    PRIMARY KEY (player, day)
) STRICT, WITHOUT ROWID;

CREATE TABLE claims (
    task    TEXT    PRIMARY KEY,
    holder  TEXT    NOT NULL,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
