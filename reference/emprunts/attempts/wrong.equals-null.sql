SELECT prenom, COUNT(*) AS livres
FROM adherent
JOIN emprunt ON emprunt.adherent_id = adherent.id
WHERE retour = NULL
GROUP BY adherent.id
HAVING COUNT(*) >= 2
ORDER BY livres DESC;
-- message: Votre requête ne donne jamais aucune ligne. Vérifiez comment elle reconnaît un livre non rendu.
-- message.en: Your query never gives any row. Check how it recognises a book that is not back.
