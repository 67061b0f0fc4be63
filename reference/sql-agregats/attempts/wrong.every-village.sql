-- message: Votre bilan porte sur toutes les randonnées, quel que soit leur village de départ.
-- message.en: Your figures cover all the hikes, whichever village they start from.
SELECT COUNT(*), SUM(distance), AVG(denivele), MAX(denivele)
FROM randonnee;
