SELECT prenom, COUNT(*) AS livres
FROM adherent
JOIN emprunt ON emprunt.adherent_id = adherent.id
WHERE retour IS NULL AND COUNT(*) >= 2
GROUP BY adherent.id
ORDER BY livres DESC;
