-- message: Les randonnées de même distance ne sont pas rangées par nom.
-- message.en: The hikes of the same distance are not sorted by name.
SELECT nom, distance
FROM randonnee
WHERE (niveau = 'facile' OR niveau = 'moyen') AND distance <= 12
ORDER BY distance DESC;
