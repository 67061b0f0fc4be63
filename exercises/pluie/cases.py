from grader.cases import hide, rng, section, show, text

section(text("Le fichier donné", en="The given file"))
show("cumuls(fichier)", fichier="pluie.csv")

section(text("D'autres fichiers", en="Other files"), points=3)
for count in (0, 1, 3, 8, 20):
    rows = [f"{rng.choice(['Amont', 'Aval', 'Le Pré'])};{day + 1};{rng.randint(0, 40)}\n" for day in range(count)]
    hide("cumuls(fichier)", fichier="autre.csv").file("autre.csv", "village;jour;mm\n" + "".join(rows))
