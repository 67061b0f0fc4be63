from grader.cases import hide, rng, section, show

# Les lignes attendues sont celles de solution.sql. Leur ordre ne compte que si elle a un ORDER BY.
section("L’exemple")
show("run_query()")

# `setup` modifie la base avant la requête, pour ce cas seulement.
section("D’autres films", points=3, hint="Un film de 100 minutes tout juste ne compte pas.")
for minutes in [100, 101, rng.randint(113, 139)]:
    hide("run_query(setup)", setup=f"INSERT INTO film VALUES (4, 'Inédit', {minutes}, {rng.randint(1, 2)})")
