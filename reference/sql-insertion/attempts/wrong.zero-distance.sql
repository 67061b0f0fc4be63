-- message: Une distance inconnue n'est pas une distance de 0 km.
-- message.en: An unknown distance is not a distance of 0 km.
INSERT INTO village VALUES (12, 'Combe-l''Orage', 1340);
INSERT INTO randonnee VALUES (21, 'Plateau des marmottes', 14, 12);
INSERT INTO randonnee VALUES (22, 'Sentier des myrtilles', 0, 2);
