-- message: La distance du sentier est un texte de quatre lettres, et non une absence de valeur.
-- message.en: The distance of the second hike is a text of four letters, and not the absence of a value.
INSERT INTO village VALUES (12, 'Combe-l''Orage', 1340);
INSERT INTO randonnee VALUES (21, 'Plateau des marmottes', 14, 12);
INSERT INTO randonnee VALUES (22, 'Sentier des myrtilles', 'NULL', 2);
