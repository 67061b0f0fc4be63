SELECT title
FROM film;
