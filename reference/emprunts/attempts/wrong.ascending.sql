SELECT prenom, COUNT(*) AS livres
FROM adherent
JOIN emprunt ON emprunt.adherent_id = adherent.id
WHERE retour IS NULL
GROUP BY adherent.id
HAVING COUNT(*) >= 2
ORDER BY livres;
