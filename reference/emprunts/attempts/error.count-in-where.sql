SELECT prenom, COUNT(*) AS livres
FROM adherent
JOIN emprunt ON emprunt.adherent_id = adherent.id
WHERE retour IS NULL AND COUNT(*) >= 2
GROUP BY adherent.id
ORDER BY livres DESC;
-- message: Une fonction d'agrégation est placée là où les groupes ne sont pas encore formés.
-- message.en: An aggregate function stands where the groups are not made yet.
