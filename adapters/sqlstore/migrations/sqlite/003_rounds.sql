-- +goose Up

-- Whether an admin has taken the member off the community's tables.
ALTER TABLE members ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;

-- Whether the daily post has the fewest-moves round.
ALTER TABLE community_settings ADD COLUMN post_fmc INTEGER NOT NULL DEFAULT 0;

-- The bot account that was first known to be in the community.
ALTER TABLE community_settings ADD COLUMN account TEXT NOT NULL DEFAULT '';

-- The ID of the message that the holder posted.
ALTER TABLE claims ADD COLUMN message TEXT NOT NULL DEFAULT '';

-- A round is a kind and a day. Only a 3x3's par is sure to be known when its board is drawn.
ALTER TABLE boards RENAME TO old_boards;

CREATE TABLE boards (
    kind     TEXT    NOT NULL DEFAULT '3x3',
    day      INTEGER NOT NULL,
    cells    BLOB    NOT NULL, -- a byte a cell, in reading order
    par      INTEGER CHECK (par IS NOT NULL OR kind <> '3x3'),
    solution BLOB,             -- a shortest one of a 4x4, a byte a move
    PRIMARY KEY (kind, day)
) STRICT, WITHOUT ROWID;

INSERT INTO boards (day, cells, par) SELECT day, cells, par FROM old_boards;

DROP TABLE old_boards;

ALTER TABLE attempts RENAME TO old_attempts;

CREATE TABLE attempts (
    player   INTEGER NOT NULL,
    kind     TEXT    NOT NULL DEFAULT '3x3',
    day      INTEGER NOT NULL,
    par      INTEGER CHECK (par IS NOT NULL OR kind <> '3x3'),
    assisted INTEGER NOT NULL,
    started  INTEGER,
    finished INTEGER,
    tiles    BLOB    NOT NULL, -- a byte a move
    PRIMARY KEY (player, kind, day)
) STRICT, WITHOUT ROWID;

INSERT INTO attempts (player, day, par, assisted, started, finished, tiles)
SELECT player, day, par, assisted, started, finished, tiles FROM old_attempts;

DROP TABLE old_attempts;

-- A token tells a player's record from every other, in any backup, and names nobody.
-- A new record's is random. An older one's is made of what earlier backups have too:
-- when the database was set up, the row's number, and its first start, if any.
ALTER TABLE players RENAME TO old_players;

CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    platform   TEXT    NOT NULL,
    account    TEXT    NOT NULL,
    solved     INTEGER NOT NULL DEFAULT 0, -- this and the next three are sums over 3x3 rounds
    unassisted INTEGER NOT NULL DEFAULT 0,
    over_par   INTEGER NOT NULL DEFAULT 0,
    elapsed    INTEGER NOT NULL DEFAULT 0,
    token      TEXT    NOT NULL DEFAULT (hex(randomblob(16))),
    UNIQUE (platform, account)
) STRICT;

INSERT INTO players (id, platform, account, solved, unassisted, over_par, elapsed, token)
SELECT id, platform, account, solved, unassisted, over_par, elapsed, concat(
    (SELECT tstamp FROM schema_versions WHERE version_id = 1), '/',
    id, '/',
    coalesce((SELECT min(started) FROM attempts WHERE player = old_players.id), hex(randomblob(16))))
FROM old_players;

DROP TABLE old_players;

-- Two more sums over 3x3 rounds: how many were begun, and 100 * par / moves of each solved without help.
ALTER TABLE players ADD COLUMN begun INTEGER NOT NULL DEFAULT 0;

ALTER TABLE players ADD COLUMN points INTEGER NOT NULL DEFAULT 0;

UPDATE players SET
    begun  = (SELECT count(started) FROM attempts WHERE player = players.id),
    points = (SELECT coalesce(sum(100 * par / length(tiles)), 0) FROM attempts
              WHERE player = players.id AND finished IS NOT NULL AND NOT assisted);
