from grader.cases import hide, rng, section, show, text

FIRST_NAMES = ["Adam", "Camille", "Hugo", "Jade", "Malo", "Nour", "Rose", "Sacha", "Yanis", "Zoé"]
TOWNS = ["Albi", "Bastia", "Cayenne", "Dijon", "Lille", "Metz", "Nîmes", "Pau", "Rouen", "Tours"]

section(
    text("Les deux lignes", en="The two lines"),
    hint=text("Vérifiez chaque espace et chaque signe.", en="Check each space and each sign."),
)
show("run_program()").stdin("Lina\nBrest\n")
show("run_program()").stdin("Noah\nLa Rochelle\n")
hide("run_program()").stdin("Anne-Laure\nAix-en-Provence\n")
for first_name, town in zip(rng.sample(FIRST_NAMES, 7), rng.sample(TOWNS, 7), strict=True):
    hide("run_program()").stdin(f"{first_name}\n{town}\n")
