from grader.cases import hide, rng, section, show

# The expected rows are those of solution.sql. Their order counts only if it has an ORDER BY.
section("The example")
show("run_query()")

# `setup` changes the database before the query, for this case alone.
section("Other films", points=3, hint="A film of exactly 100 minutes does not count.")
for minutes in [100, 101, rng.randint(113, 139)]:
    hide("run_query(setup)", setup=f"INSERT INTO film VALUES (4, 'Unreleased', {minutes}, {rng.randint(1, 2)})")
