-- Chaque cas part d’une copie neuve de cette base. L’énoncé montre son schéma et ses premières lignes.
CREATE TABLE studio (id INTEGER PRIMARY KEY, nom TEXT NOT NULL);
CREATE TABLE film (
    id INTEGER PRIMARY KEY,
    titre TEXT NOT NULL,
    minutes INTEGER,
    studio_id INTEGER REFERENCES studio (id)
);

INSERT INTO studio VALUES (1, 'Lanterne'), (2, 'Grand Large');
INSERT INTO film VALUES (1, 'Marée basse', 112, 2), (2, 'Le Grenier', 85, 1), (3, 'Orbite neuf', 140, 1);
