-- message: Les distances croissent et les noms décroissent : `DESC` ne porte que sur l'attribut qui le précède.
-- message.en: The distances go up and the names go down: `DESC` applies only to the attribute before it.
SELECT nom, distance
FROM randonnee
WHERE (niveau = 'facile' OR niveau = 'moyen') AND distance <= 12
ORDER BY distance, nom DESC;
