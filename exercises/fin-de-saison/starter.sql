SELECT * FROM article WHERE saison = 'été';
