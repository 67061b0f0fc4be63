DELETE FROM avis
WHERE article_id IN (SELECT id FROM article WHERE saison = 'été' AND stock = 0);

DELETE FROM article
WHERE stock = 0 AND saison = 'été';

UPDATE article SET prix = prix * 0.7
WHERE saison = 'été' AND prix >= 20;
