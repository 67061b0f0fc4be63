-- message: Chaque randonnée est associée au village qui a le même numéro qu'elle, et non à son village de départ.
-- message.en: Each hike is paired with the village that has the same number, and not with the one that it starts from.
SELECT randonnee.nom, village.nom
FROM randonnee
JOIN village ON randonnee.id = village.id
WHERE village.altitude >= 1000
ORDER BY randonnee.nom;
