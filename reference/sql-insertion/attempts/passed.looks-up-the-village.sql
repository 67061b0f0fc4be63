insert into randonnee (nom, village_id, id)
select 'Sentier des myrtilles', id, 22 from village where nom = 'Valbrune';
insert into village values (12, 'Combe-l''Orage', 1340);
insert into randonnee values (21, 'Plateau des marmottes', 14, (select id from village where nom like 'Combe%'))
