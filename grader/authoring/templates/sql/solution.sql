SELECT titre, nom
FROM film
JOIN studio ON studio.id = film.studio_id
WHERE minutes > 100
ORDER BY minutes DESC;
