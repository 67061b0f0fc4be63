SELECT *
FROM randonnee;
