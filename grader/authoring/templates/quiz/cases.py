from grader.cases import ask_choice, ask_text, ask_value, rng

# Chaque question se place dans prompt.md, là où son nom est entre doubles accolades.
ask_choice("muables", right=["une liste", "un dictionnaire"], wrong=["un tuple", "une chaîne de caractères"])

# La bonne réponse vient de l’exécution de ce code : sa valeur, ou ce qu’il affiche.
ask_value("valeur", "t[1:3]", t=rng.sample(range(10), 4))
ask_value("affichage", "for i in range(n, 0, -2):\n    print(i)", n=rng.randint(5, 8))

# Vous corrigez cette réponse, en cochant les critères du barème.
ask_text("copie", points=2, rubric=["Dit que les deux noms désignent la même liste", "Propose une vraie copie"])
