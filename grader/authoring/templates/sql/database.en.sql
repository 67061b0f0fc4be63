-- Each case starts from a fresh copy of this database. The statement shows its schema and its first rows.
CREATE TABLE studio (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE film (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    minutes INTEGER,
    studio_id INTEGER REFERENCES studio (id)
);

INSERT INTO studio VALUES (1, 'Lantern'), (2, 'Open Sea');
INSERT INTO film VALUES (1, 'Low Tide', 112, 2), (2, 'The Attic', 85, 1), (3, 'Orbit Nine', 140, 1);
