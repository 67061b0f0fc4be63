SELECT nom, distance
FROM randonnee
WHERE (niveau = 'facile' OR niveau = 'moyen') AND distance <= 12
ORDER BY distance DESC, nom;
