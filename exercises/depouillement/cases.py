from grader.cases import hide, rng, section, show, text

COUNT = "depouiller(bulletins)"
WINNERS = "vainqueurs(voix)"
NAMES = ["hibou", "lynx", "panda", "loutre", "renard", "koala", "castor"]

section(
    text("Compter les voix", en="Counting the votes"),
    points=2,
    hint=text("Un bulletin blanc ne crée pas de clé.", en="A blank ballot creates no key."),
)
show(COUNT, bulletins=["lynx", "hibou", "lynx", "", "panda", "lynx"])
for bulletins in ([], ["koala"], ["", ""], ["", "loutre", "loutre"]):
    hide(COUNT, bulletins=bulletins)
for size in (8, 15, 30):
    hide(COUNT, bulletins=rng.choices([*rng.sample(NAMES, 4), ""], k=size))

section(text("Trouver les vainqueurs", en="Finding the winners"))
show(WINNERS, voix={"hibou": 4, "lynx": 9, "panda": 2}).any_order()
show(WINNERS, voix={"hibou": 5, "lynx": 3, "panda": 5}).any_order()
for voix in ({}, {"koala": 1}, {"castor": 2, "lynx": 2, "koala": 3}, {"renard": 1, "hibou": 1, "lynx": 1}):
    hide(WINNERS, voix=voix).any_order()
for size in (3, 5, 7):
    hide(WINNERS, voix={name: rng.randint(8, 11) for name in rng.sample(NAMES, size)}).any_order()
