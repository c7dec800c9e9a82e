-- Public rolls. `at` is in microseconds since 1970. `deviation` is the sum, in millionths, of how many
-- standard deviations each die fell above its mean.
CREATE TABLE rolls (
    place TEXT NOT NULL,
    at BIGINT NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    summary TEXT NOT NULL,
    dice BIGINT NOT NULL,
    deviation BIGINT NOT NULL,
    d20s BIGINT NOT NULL,
    d20_sum BIGINT NOT NULL,
    twenties BIGINT NOT NULL,
    ones BIGINT NOT NULL,
    PRIMARY KEY (place, at)
);
CREATE INDEX rolls_by_player ON rolls (player);
CREATE INDEX rolls_by_time ON rolls (at);
