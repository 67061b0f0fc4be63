-- message: Chaque randonnée est associée à tous les villages d'altitude : rien ne la relie au sien.
-- message.en: Each hike is paired with all the high villages: nothing links it to its own.
SELECT randonnee.nom, village.nom
FROM randonnee
JOIN village
WHERE village.altitude >= 1000
ORDER BY randonnee.nom;
