begin;
update article set prix = prix - prix * 30 / 100 where not prix < 20 and saison = "été";
delete from avis where exists (select * from article a where a.id = article_id and stock < 1 and saison = 'été');
delete from article where saison = 'été' and stock < 1;
commit;
select * from article
