from grader.cases import ask_choice, ask_tests, ask_text, ask_value, checkpoint, hide, rng, section, show

# Chaque question se place dans prompt.md, là où son nom est entre doubles accolades.
ask_choice("vide", right=["elle lève une exception"], wrong=["elle renvoie 0", "elle renvoie None"])

# La bonne réponse vient de l’exécution de ce code, après la solution.
ask_value("valeur", "moyenne(notes)", notes=[rng.randrange(0, 20, 2), rng.randrange(1, 20, 2)])

# Les tests de l’élève doivent accepter la solution, et refuser ces programmes de attempts/.
ask_tests("tests", against=["wrong.division"], points=2)

section("La correction", points=2)
show("moyenne(notes)", notes=[10, 14])
hide("moyenne(notes)", notes=[rng.randrange(0, 20, 2), rng.randrange(1, 20, 2)])

# Vous corrigez cette réponse, en cochant les critères du barème.
ask_text("explication", points=2, rubric=["Désigne la division entière", "Donne un exemple"])

section("Au-dessus de la moyenne", points=2)
show("au_dessus(notes)", notes=[8, 12, 16])
for size in range(1, 6):
    hide("au_dessus(notes)", notes=[rng.randint(0, 20) for _ in range(size)])

# L’élève vous appelle. Avec points=1, votre validation lui rapporte un point.
checkpoint("appel")
