-- Toutes ces données sont inventées.
CREATE TABLE article (
    id INTEGER PRIMARY KEY,
    nom TEXT NOT NULL,
    saison TEXT NOT NULL,
    prix REAL NOT NULL,
    stock INTEGER NOT NULL
);
CREATE TABLE avis (
    id INTEGER PRIMARY KEY,
    article_id INTEGER NOT NULL REFERENCES article (id),
    note INTEGER NOT NULL
);

INSERT INTO article VALUES
    (1, 'Palmes', 'été', 34.9, 12), (2, 'Luge', 'hiver', 45.0, 3), (3, 'Parasol', 'été', 25.0, 0),
    (4, 'Frisbee', 'été', 7.5, 40), (5, 'Kayak', 'été', 310.0, 2);
INSERT INTO avis VALUES (1, 1, 4), (2, 3, 2), (3, 2, 5), (4, 3, 3);
