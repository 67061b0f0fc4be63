DELETE FROM article
WHERE stock = 0 AND saison = 'été';

UPDATE article SET prix = prix * 0.7
WHERE saison = 'été' AND prix >= 20;
-- message: Vous supprimez un article alors que des avis y font encore référence.
-- message.en: You delete an article while some reviews still refer to it.
