-- message: Une randonnée fait référence à un village que la base ne connaît pas au moment où vous l'ajoutez.
-- message.en: A hike refers to a village that the database does not know at the time when you add it.
INSERT INTO randonnee VALUES (21, 'Plateau des marmottes', 14, 12);
INSERT INTO randonnee VALUES (22, 'Sentier des myrtilles', NULL, 2);
INSERT INTO village VALUES (12, 'Combe-l''Orage', 1340);
