SELECT nom, village_id
FROM randonnee;
