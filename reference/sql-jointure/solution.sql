SELECT randonnee.nom, village.nom
FROM randonnee
JOIN village ON randonnee.village_id = village.id
WHERE village.altitude >= 1000
ORDER BY randonnee.nom;
