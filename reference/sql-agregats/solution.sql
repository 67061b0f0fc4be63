SELECT COUNT(*) AS nombre, SUM(distance) AS distance_totale, AVG(denivele) AS moyenne, MAX(denivele) AS maximum
FROM randonnee
WHERE depart = 'Valbrune';
