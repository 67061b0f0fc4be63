-- Toutes ces données sont inventées.
CREATE TABLE randonnee (
    id INTEGER PRIMARY KEY,
    nom TEXT NOT NULL,
    niveau TEXT NOT NULL,
    distance INTEGER NOT NULL
);

INSERT INTO randonnee VALUES
    (1, 'Source aux loutres', 'facile', 8), (2, 'Pic du Corbeau gris', 'difficile', 11),
    (3, 'Lac des Brumes', 'moyen', 12), (4, 'Tour des granges', 'facile', 15),
    (5, 'Bois des lanternes', 'moyen', 8), (6, 'Moulin perdu', 'facile', 4), (7, 'Col du Sablier', 'moyen', 19);
