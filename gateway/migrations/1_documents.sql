-- All that players set up. `player` is empty for a place's own, and `place` for what follows a player everywhere.
CREATE TABLE documents (
    place TEXT NOT NULL,
    player TEXT NOT NULL,
    kind TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (place, player, kind)
);
CREATE INDEX documents_by_player ON documents (player);

-- Every change starts by raising this one number, so changes wait for each other and commit in its order.
CREATE TABLE revision (number BIGINT NOT NULL);
INSERT INTO revision VALUES (0);

-- Whose documents the last minute's changes touched, for other processes' caches.
CREATE TABLE changes (
    revision BIGINT NOT NULL,
    place TEXT NOT NULL,
    player TEXT NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX changes_by_revision ON changes (revision);
