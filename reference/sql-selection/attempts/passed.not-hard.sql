select r.nom as promenade, r.distance as km
from randonnee as r
where not (r.niveau = 'difficile' or r.distance > 12)
order by -km, 1 asc
