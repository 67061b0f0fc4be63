SELECT prenom
FROM adherent;
