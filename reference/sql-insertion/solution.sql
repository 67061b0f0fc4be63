INSERT INTO village (id, nom, altitude)
VALUES (12, 'Combe-l''Orage', 1340);

INSERT INTO randonnee (id, nom, distance, village_id)
VALUES (21, 'Plateau des marmottes', 14, 12), (22, 'Sentier des myrtilles', NULL, 2);
