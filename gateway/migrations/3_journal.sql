-- Each change that its author may yet undo. `needs` holds the rights that it took, a bit for each.
CREATE TABLE IF NOT EXISTS journal (
    revision BIGINT NOT NULL PRIMARY KEY,
    place TEXT NOT NULL,
    player TEXT NOT NULL,
    command TEXT NOT NULL,
    needs BIGINT NOT NULL,
    at BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    was_refused BIGINT NOT NULL
);
CREATE INDEX IF NOT EXISTS journal_by_author ON journal (player, place, revision);

-- What it did to each document, and the digest of the text that it left.
CREATE TABLE IF NOT EXISTS patches (
    revision BIGINT NOT NULL REFERENCES journal ON DELETE CASCADE,
    place TEXT NOT NULL,
    player TEXT NOT NULL,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (revision, place, player, kind)
);
CREATE INDEX IF NOT EXISTS patches_by_document ON patches (player, place, kind, revision);

-- Small facts that the bot keeps for itself, such as a player's last roll. One whose `expires` is 0 stays.
CREATE TABLE IF NOT EXISTS notes (
    place TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    player TEXT NOT NULL,
    value TEXT NOT NULL,
    expires BIGINT NOT NULL,
    PRIMARY KEY (place, kind, name)
);
CREATE INDEX IF NOT EXISTS notes_by_player ON notes (player);
CREATE INDEX IF NOT EXISTS notes_by_expiry ON notes (expires);

-- Until now, only a player's private conversation with the bot had such a place on Discord.
INSERT INTO notes (place, kind, name, player, value, expires)
SELECT place, 'conversation', '', MIN(player), '', 0
FROM (SELECT place, player FROM rolls UNION SELECT place, player FROM documents) AS seen
WHERE place LIKE 'discord:@me/%' AND player <> '' GROUP BY place
ON CONFLICT DO NOTHING;

-- For some minutes, the digest of each id that was forgotten, so that other processes drop what they hold of it.
CREATE TABLE IF NOT EXISTS forgotten (
    revision BIGINT NOT NULL,
    digest TEXT NOT NULL,
    at BIGINT NOT NULL
);

-- How much of each document each account has added. `payer` is the digest of the account's id.
CREATE TABLE IF NOT EXISTS charges (
    place TEXT NOT NULL,
    player TEXT NOT NULL,
    kind TEXT NOT NULL,
    payer TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    PRIMARY KEY (place, player, kind, payer),
    FOREIGN KEY (place, player, kind) REFERENCES documents ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX IF NOT EXISTS charges_by_payer ON charges (payer);
