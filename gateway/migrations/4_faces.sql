-- How often each face came in a roll, as `sides:face:count` between spaces. Earlier rolls have none.
ALTER TABLE rolls ADD COLUMN faces TEXT NOT NULL DEFAULT '';
