select * from (
    select prenom, (select count(*) from emprunt e where e.adherent_id = a.id and e.retour is null) as n
    from adherent a
)
where n > 1
order by n desc, prenom
