from grader.cases import ask_value, hide, rng, section, show, text

TEAMS = ["Albi", "Bastia", "Dijon", "Le Mans", "Metz", "Nîmes", "Pau", "Rouen"]

WITH_RETURN = """def double(x):
    return 2 * x

double(a)
resultat = double(b)
print(resultat)"""

WITH_PRINT = """def double(x):
    print(2 * x)

resultat = double(a)
print(resultat)"""

ask_value("avec_return", WITH_RETURN, a=rng.randint(2, 9), b=rng.randint(11, 24))
ask_value("avec_print", WITH_PRINT, a=rng.randint(11, 44))

section(
    text("Renvoyer les points", en="Returning the points"),
    points=2,
    hint=text("On doit pouvoir calculer avec le résultat.", en="It must be possible to calculate with the result."),
)
show("points(4, 2)")
show("points(1, 0) + points(2, 1)")
hide("points(0, 0)")
for _ in range(4):
    hide("points(victoires, nuls)", victoires=rng.randint(1, 20), nuls=rng.randint(1, 12))

section(
    text("Afficher l'annonce", en="Printing the announcement"),
    points=2,
    hint=text("Cette fonction affiche, et ne renvoie rien.", en="This function prints, and returns nothing."),
)
show("annoncer('Brest', 14)")
for team in rng.sample(TEAMS, 4):
    hide("annoncer(equipe, total)", equipe=team, total=rng.randint(2, 70))
