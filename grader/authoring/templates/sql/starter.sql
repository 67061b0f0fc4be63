SELECT titre
FROM film;
