-- message: Les randonnées qui partent de 1 000 m tout juste manquent.
-- message.en: The hikes that start at exactly 1,000 m are missing.
SELECT randonnee.nom, village.nom
FROM randonnee
JOIN village ON randonnee.village_id = village.id
WHERE village.altitude > 1000
ORDER BY randonnee.nom;
