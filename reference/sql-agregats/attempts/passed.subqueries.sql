with locales as (select * from randonnee where depart in ('Valbrune'))
select
    (select count(id) from locales),
    (select sum(distance) from locales),
    (select 1.0 * sum(denivele) / count(id) from locales),
    (select denivele from locales order by denivele desc limit 1)
