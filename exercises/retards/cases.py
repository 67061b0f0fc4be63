import pandas as pd

from grader.cases import hide, rng, section, show, text


def loans(count):
    titles = [f"Livre {number}" for number in rng.sample(range(100, 1000), count)]
    genres = rng.choices(["BD", "essai", "poésie", "roman"], k=count)
    return pd.DataFrame({"titre": titles, "genre": genres, "jours": rng.sample(range(1, 61), count)})


section(text("Le fichier donné", en="The given file"))
show('import pandas as pd\nretards(pd.read_csv("emprunts.csv"), 21)')

section(text("D'autres emprunts", en="Other loans"), points=3)
hide("retards(emprunts, limite)", emprunts=loans(3), limite=60)
for count in (5, 30):
    table = loans(count)
    hide("retards(emprunts, limite)", emprunts=table, limite=int(table["jours"].sort_values().iloc[count // 3]))
