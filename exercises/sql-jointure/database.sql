-- Toutes ces données sont inventées.
CREATE TABLE village (
    id INTEGER PRIMARY KEY,
    nom TEXT NOT NULL,
    altitude INTEGER NOT NULL
);
CREATE TABLE randonnee (
    id INTEGER PRIMARY KEY,
    nom TEXT NOT NULL,
    distance INTEGER NOT NULL,
    village_id INTEGER NOT NULL REFERENCES village (id)
);

INSERT INTO village VALUES
    (1, 'Pont-Muguet', 620), (2, 'Valbrune', 1050), (3, 'Roche-Fauve', 1480), (4, 'Les Givrettes', 1710);
INSERT INTO randonnee VALUES
    (1, 'Source aux loutres', 8, 2), (2, 'Pic du Corbeau gris', 11, 3), (3, 'Lac des Brumes', 12, 2),
    (4, 'Moulin perdu', 4, 1), (5, 'Col du Sablier', 19, 3);
