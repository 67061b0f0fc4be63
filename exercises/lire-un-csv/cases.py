from grader.cases import hide, rng, section, show, text

CALL = "lire_randonnees(fichier)"
HEADER = "nom;distance;denivele\n"
NAMES = ["Val Secret", "Pré aux Ânes", "Roche Bleue", "Pas de l'Ours", "Bois Léger", "Source Froide", "Mont Têtu"]


def random_line():
    return f"{rng.choice(NAMES)};{rng.randint(20, 250) / 10};{rng.randrange(0, 1500, 10)}\n"


section(text("Le fichier donné", en="The given file"))
show(CALL, fichier="randonnees.csv").strict()

section(
    text("D'autres fichiers", en="Other files"),
    points=3,
    hint=text(
        "Vérifiez le nom du fichier ouvert, et le type de chaque valeur.",
        en="Check the name of the file opened, and the type of each value.",
    ),
)
show(CALL, fichier="sans_randonnee.csv").file("sans_randonnee.csv", HEADER).strict()
# The last of these does not end with a line break.
for lines in ("Plage;3;0\n", "Lac, rive nord;5.5;40\n", "Bois;2.5;10\nBois;2.5;10\n", "Val;8.1;200\nCol;9.4;750"):
    hide(CALL, fichier="autre.csv").file("autre.csv", HEADER + lines).strict()
for count in (2, 3, 6, 12):
    lines = "".join(random_line() for _ in range(count))
    hide(CALL, fichier="autre.csv").file("autre.csv", HEADER + lines).strict()
