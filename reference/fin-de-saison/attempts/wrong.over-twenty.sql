DELETE FROM avis
WHERE article_id IN (SELECT id FROM article WHERE saison = 'été' AND stock = 0);

DELETE FROM article
WHERE stock = 0 AND saison = 'été';

UPDATE article SET prix = prix * 0.7
WHERE saison = 'été' AND prix > 20;
-- message: Un article d'été à 20 € tout juste garde son prix, alors qu'il doit être soldé.
-- message.en: A summer article at exactly €20 keeps its price, though it should be reduced.
