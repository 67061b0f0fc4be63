from grader.cases import hide, rng, section, show, text

NAMES = ["Ballon", "Bonnet", "Gourde", "Lampe", "Raquette", "Sac", "Tente"]


def articles(*rows):
    """Return statements that add an article, with one review, for each season, price and stock."""
    statements = []
    for article, (season, price, stock) in enumerate(rows, start=rng.randint(10, 80)):
        name = rng.choice(NAMES)
        statements.append(f"INSERT INTO article VALUES ({article}, '{name}', '{season}', {price}, {stock});")
        statements.append(f"INSERT INTO avis (article_id, note) VALUES ({article}, {rng.randint(1, 5)});")
    return "\n".join(statements)


def high_price():
    return rng.randint(2100, 9900) / 100


section(text("La base donnée", en="The given database"))
show("run_query()")

section(text("D'autres articles", en="Other articles"), points=2)
hide("run_query(setup)", setup=articles(("été", high_price(), 0), ("été", 9.9, 0), ("été", high_price(), 1)))
hide("run_query(setup)", setup=articles(("hiver", high_price(), 0), ("automne", high_price(), 5)))

section(
    text("Autour de 20 €", en="Around €20"),
    hint=text("Un article à 20 € tout juste est soldé.", en="An article at exactly €20 is reduced."),
)
hide("run_query(setup)", setup=articles(("été", 20, rng.randint(1, 9)), ("été", 19.99, rng.randint(1, 9))))
