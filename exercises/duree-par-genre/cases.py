import pandas as pd

from grader.cases import hide, rng, section, show, text


def loans(count):
    titles = [f"Livre {number}" for number in rng.sample(range(100, 1000), count)]
    genres = rng.choices(["BD", "essai", "poésie", "roman"], k=count)
    return pd.DataFrame({"titre": titles, "genre": genres, "jours": rng.sample(range(1, 61), count)})


section(text("Le fichier donné", en="The given file"))
show('import pandas as pd\nduree_moyenne(pd.read_csv("emprunts.csv"))')

section(text("D'autres emprunts", en="Other loans"), points=3)
for count in (1, 6, 40):
    hide("duree_moyenne(emprunts)", emprunts=loans(count))
