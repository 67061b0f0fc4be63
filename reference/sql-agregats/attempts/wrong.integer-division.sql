-- message: Le dénivelé moyen a perdu sa partie décimale.
-- message.en: The mean climb has lost its decimals.
SELECT COUNT(*), SUM(distance), SUM(denivele) / COUNT(*), MAX(denivele)
FROM randonnee
WHERE depart = 'Valbrune';
