-- message: Deux adhérents du même prénom sont comptés ensemble : regroupez selon ce qui les distingue.
-- message.en: Two members with the same first name are counted together: group by what tells them apart.
SELECT prenom, COUNT(*) AS livres
FROM adherent
JOIN emprunt ON emprunt.adherent_id = adherent.id
WHERE retour IS NULL
GROUP BY prenom
HAVING COUNT(*) >= 2
ORDER BY livres DESC;
