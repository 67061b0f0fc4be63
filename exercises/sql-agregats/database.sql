-- Toutes ces données sont inventées.
CREATE TABLE randonnee (
    id INTEGER PRIMARY KEY,
    nom TEXT NOT NULL,
    depart TEXT NOT NULL,
    distance INTEGER NOT NULL,
    denivele INTEGER NOT NULL
);

INSERT INTO randonnee VALUES
    (1, 'Source aux loutres', 'Valbrune', 8, 150), (2, 'Pic du Corbeau gris', 'Roche-Fauve', 11, 1200),
    (3, 'Lac des Brumes', 'Valbrune', 12, 640), (4, 'Tour des granges', 'Valbrune', 15, 280),
    (5, 'Bois des lanternes', 'Valbrune', 8, 420), (6, 'Moulin perdu', 'Pont-Muguet', 4, 60),
    (7, 'Col du Sablier', 'Roche-Fauve', 19, 830);
