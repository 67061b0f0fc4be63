-- message: Les randonnées de 12 km tout juste manquent : « au plus » les comprend.
-- message.en: The hikes of exactly 12 km are missing: “at most” includes them.
SELECT nom, distance
FROM randonnee
WHERE (niveau = 'facile' OR niveau = 'moyen') AND distance < 12
ORDER BY distance DESC, nom;
