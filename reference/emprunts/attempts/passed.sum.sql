SELECT a.prenom, SUM(e.retour IS NULL)
FROM emprunt AS e, adherent AS a
WHERE a.id = e.adherent_id
GROUP BY a.id, a.prenom
HAVING SUM(e.retour IS NULL) > 1
ORDER BY 2 DESC, 1 DESC;
