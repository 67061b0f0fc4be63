-- message: La deuxième colonne compte les distances, au lieu de les additionner.
-- message.en: The second column counts the distances, instead of adding them up.
SELECT COUNT(*), COUNT(distance), AVG(denivele), MAX(denivele)
FROM randonnee
WHERE depart = 'Valbrune';
