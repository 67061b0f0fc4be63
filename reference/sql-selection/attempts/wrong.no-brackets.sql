-- message: Des randonnées faciles de plus de 12 km sont gardées : la limite doit valoir pour les deux niveaux.
-- message.en: Easy hikes of more than 12 km are kept: the limit must hold for both levels.
SELECT nom, distance
FROM randonnee
WHERE niveau = 'facile' OR niveau = 'moyen' AND distance <= 12
ORDER BY distance DESC, nom;
