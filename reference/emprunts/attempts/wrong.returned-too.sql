-- message: Les livres déjà rendus sont comptés eux aussi.
-- message.en: The books that are already back are counted too.
SELECT prenom, COUNT(*) AS livres
FROM adherent
JOIN emprunt ON emprunt.adherent_id = adherent.id
GROUP BY adherent.id
HAVING COUNT(*) >= 2
ORDER BY livres DESC;
