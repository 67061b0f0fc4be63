select r.nom, (select v.nom from village v where v.id = r.village_id)
from randonnee r
where r.village_id in (select id from village where altitude > 999)
order by 1
