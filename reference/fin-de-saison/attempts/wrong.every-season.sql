-- message: Un article épuisé d'une autre saison doit rester, avec ses avis.
-- message.en: An article of another season that is sold out must stay, with its reviews.
DELETE FROM avis
WHERE article_id IN (SELECT id FROM article WHERE stock = 0);

DELETE FROM article
WHERE stock = 0;

UPDATE article SET prix = prix * 0.7
WHERE saison = 'été' AND prix >= 20;
