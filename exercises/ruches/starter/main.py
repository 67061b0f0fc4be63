from rucher import charger


def tournee(colonie):
    # Question 5
    ...


if __name__ == "__main__":
    iris = charger("colonies.csv")
    print("Introuvables :", [nom for nom in iris.noms() if iris.chercher(nom) is None])
