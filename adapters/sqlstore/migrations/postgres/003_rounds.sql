-- +goose Up

-- Without the lock, two processes that run this at once can deadlock.
LOCK TABLE schema_versions IN SHARE ROW EXCLUSIVE MODE;

-- The columns are explained in the SQLite migration of the same name.
ALTER TABLE members ADD COLUMN removed boolean NOT NULL DEFAULT false;

-- Restoring a dump of version 1 leaves this table as it was.
ALTER TABLE community_settings
    ADD COLUMN IF NOT EXISTS post_fmc boolean NOT NULL DEFAULT false,
    ADD COLUMN IF NOT EXISTS account  text    NOT NULL DEFAULT '';

ALTER TABLE claims ADD COLUMN message text NOT NULL DEFAULT '';

ALTER TABLE boards
    ADD COLUMN kind text NOT NULL DEFAULT '3x3',
    ADD COLUMN solution bytea,
    ALTER COLUMN par DROP NOT NULL,
    ADD CHECK (par IS NOT NULL OR kind <> '3x3'),
    DROP CONSTRAINT boards_pkey,
    ADD PRIMARY KEY (kind, day);

ALTER TABLE attempts
    ADD COLUMN kind text NOT NULL DEFAULT '3x3',
    ALTER COLUMN par DROP NOT NULL,
    ADD CHECK (par IS NOT NULL OR kind <> '3x3'),
    DROP CONSTRAINT attempts_pkey,
    ADD PRIMARY KEY (player, kind, day);

ALTER TABLE players ADD COLUMN token text NOT NULL DEFAULT gen_random_uuid();

UPDATE players SET token = concat(
    (SELECT to_char(tstamp, 'YYYY-MM-DD HH24:MI:SS.US') FROM schema_versions WHERE version_id = 1), '/',
    id, '/',
    coalesce((SELECT min(started) FROM attempts WHERE player = players.id)::text, gen_random_uuid()::text));

ALTER TABLE players
    ADD COLUMN begun  integer NOT NULL DEFAULT 0,
    ADD COLUMN points integer NOT NULL DEFAULT 0;

UPDATE players SET
    begun  = (SELECT count(started) FROM attempts WHERE player = players.id),
    points = (SELECT coalesce(sum(100 * par / length(tiles)), 0) FROM attempts
              WHERE player = players.id AND finished IS NOT NULL AND NOT assisted);

-- Until it has figures for kind, the planner expects a query to find few attempts.
ANALYZE attempts;
