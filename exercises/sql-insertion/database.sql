-- Toutes ces données sont inventées.
CREATE TABLE village (
    id INTEGER PRIMARY KEY,
    nom TEXT NOT NULL,
    altitude INTEGER NOT NULL
);
CREATE TABLE randonnee (
    id INTEGER PRIMARY KEY,
    nom TEXT NOT NULL,
    distance INTEGER,
    village_id INTEGER NOT NULL REFERENCES village (id)
);

INSERT INTO village VALUES (1, 'Pont-Muguet', 620), (2, 'Valbrune', 1050), (3, 'Roche-Fauve', 1480);
INSERT INTO randonnee VALUES
    (1, 'Source aux loutres', 8, 2), (2, 'Pic du Corbeau gris', 11, 3), (3, 'Moulin perdu', NULL, 1);
