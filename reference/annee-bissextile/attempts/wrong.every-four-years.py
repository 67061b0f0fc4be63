# message: Votre programme répond `oui` pour tous les multiples de 4. Pourtant, 1900 n'est pas bissextile.
# message.en: Your program answers `oui` for every multiple of 4. Yet 1900 is not a leap year.
annee = int(input("Quelle année ? "))
if annee % 4 == 0:
    print("oui")
else:
    print("non")
