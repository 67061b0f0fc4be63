# message: Votre programme répond `non` pour tous les multiples de 100. Relisez le second cas de la règle.
# message.en: Your program answers `non` for every multiple of 100. Read the rule's second case again.
annee = int(input("Quelle année ? "))
if annee % 4 == 0 and annee % 100 != 0:
    print("oui")
else:
    print("non")
