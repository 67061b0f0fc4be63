-- Toutes ces données sont inventées.
CREATE TABLE adherent (
    id INTEGER PRIMARY KEY,
    prenom TEXT NOT NULL,
    ville TEXT
);
CREATE TABLE livre (
    id INTEGER PRIMARY KEY,
    titre TEXT NOT NULL
);
CREATE TABLE emprunt (
    id INTEGER PRIMARY KEY,
    adherent_id INTEGER NOT NULL REFERENCES adherent (id),
    livre_id INTEGER NOT NULL REFERENCES livre (id),
    retour TEXT
);

INSERT INTO adherent VALUES
    (1, 'Inès', 'Amont'), (2, 'Malo', 'Aval'), (3, 'Zoé', NULL), (4, 'Yanis', 'Amont'), (5, 'Lou', 'Le Pré');
INSERT INTO livre VALUES
    (1, 'Le Phare éteint'), (2, 'L''Île aux horloges'), (3, 'Sept Ponts'), (4, 'La Dernière Luciole'),
    (5, 'Carnet de brume'), (6, 'Un hiver à vélo'), (7, 'Les Dunes bleues'), (8, 'Le Train de minuit dix');
INSERT INTO emprunt VALUES
    (1, 1, 1, '2025-09-20'), (2, 1, 2, NULL), (3, 3, 3, NULL), (4, 2, 4, '2025-10-02'), (5, 3, 1, NULL),
    (6, 2, 5, NULL), (7, 1, 4, NULL), (8, 3, 6, NULL), (9, 4, 7, NULL), (10, 4, 8, NULL);
