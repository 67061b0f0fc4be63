DELETE FROM article
WHERE stock = 0 AND saison = 'été';

UPDATE article SET prix = prix * 0.7
WHERE saison = 'été' AND prix >= 20;
