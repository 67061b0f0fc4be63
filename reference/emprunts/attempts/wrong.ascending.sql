SELECT prenom, COUNT(*) AS livres
FROM adherent
JOIN emprunt ON emprunt.adherent_id = adherent.id
WHERE retour IS NULL
GROUP BY adherent.id
HAVING COUNT(*) >= 2
ORDER BY livres;
-- message: Les lignes sont les bonnes, mais le plus grand nombre de livres doit venir en premier.
-- message.en: The rows are right, but the largest number of books must come first.
