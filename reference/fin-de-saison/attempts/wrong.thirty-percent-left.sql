-- message: Baisser un prix de 30 %, c'est en garder 70 %.
-- message.en: To take 30% off a price is to keep 70% of it.
DELETE FROM avis
WHERE article_id IN (SELECT id FROM article WHERE saison = 'été' AND stock = 0);

DELETE FROM article
WHERE stock = 0 AND saison = 'été';

UPDATE article SET prix = prix * 0.3
WHERE saison = 'été' AND prix >= 20;
