from grader.cases import ask_choice, hide, rng, section, show, text

CALL = "total(panier, prix)"
PRICES = {"pain": 120, "lait": 95, "pomme": 40}
ITEMS = ["riz", "thé", "miel", "sel", "poire", "beurre", "farine", "savon"]


def random_prices(items):
    return {item: rng.randrange(30, 600, 5) for item in items}


ask_choice(
    "cles",
    right=['`"poule" in pattes`', '`pattes["fourmi"] == 6`'],
    wrong=["`4 in pattes`", '`pattes[0] == "poule"`', '`pattes["loup"] == 0`'],
)

section(text("Tout est en vente", en="Everything is on sale"), points=2)
show(CALL, panier=["lait", "pain"], prix=PRICES)
show(CALL, panier=["pomme", "pain", "pomme"], prix=PRICES)
for panier in ([], ["lait"], ["pomme"] * 5):
    hide(CALL, panier=panier, prix=PRICES)
for size in (3, 6, 12):
    hide(CALL, panier=rng.choices(ITEMS, k=size), prix=random_prices(ITEMS))

section(
    text("Des articles inconnus", en="Unknown items"),
    points=2,
    hint=text("Après un article inconnu, le compte continue.", en="After an unknown item, the count goes on."),
)
show(CALL, panier=["pain", "licorne", "pomme"], prix=PRICES)
hide(CALL, panier=["licorne"], prix=PRICES)
hide(CALL, panier=["pain", "lait"], prix={})
for size in (6, 8, 12):
    hide(CALL, panier=rng.choices(ITEMS, k=size), prix=random_prices(rng.sample(ITEMS, 4)))
